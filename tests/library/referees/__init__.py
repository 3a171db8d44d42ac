"""Plain referees for the games that no installed program plays. They share no code with the product.

A referee is a set of functions of a `Position`: `moves` gives each legal move's spelling with the
position that it leads to, and `result` judges a position that has none.
"""

from tests.library.referees import brandubh, conditions, draughts, ultima

REFEREES = {
    "alice": conditions.Alice(),
    "andernach": conditions.Andernach(),
    "anticirce": conditions.Anticirce(),
    "brandubh": brandubh,
    "circe": conditions.Circe(),
    "draughts": draughts,
    "madrasi": conditions.Madrasi(),
    "monster": conditions.Monster(),
    "patrol": conditions.Patrol(),
    "rifle": conditions.Rifle(),
    "ultima": ultima,
}
