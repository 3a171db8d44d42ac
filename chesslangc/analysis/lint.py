"""Warnings about a game as a whole: what compiles, but cannot be meant."""

from chesslangc.analysis.footprint import assignments, game_terms
from chesslangc.analysis.model import GameModel
from chesslangc.analysis.terms import field_key
from chesslangc.diagnostics import Report, nearest


def lint(game: GameModel, report: Report) -> None:
    _fields_never_set(game, report)


def _fields_never_set(game: GameModel, report: Report) -> None:
    given = {key for key, _ in assignments(game)}
    if game.script:
        given |= {(holder, word) for holder in ("game", "piece") for word in game.script.words}
    for term in game_terms(game):
        if term.op == "field" and term.span and field_key(term) not in given:
            holder, name = field_key(term)
            close = nearest(name, [field for owner, field in given if owner == holder])
            hint = f"did you mean '{close}'?" if close else "declare it under 'state:'"
            report.warning(term.span, f"nothing declares or sets '{name}', so it is always 0", hint)
