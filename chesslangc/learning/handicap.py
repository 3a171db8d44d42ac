"""Starts with some pieces missing.

From the full setup, games seldom come to a rook against a bishop and a pawn. Yet it is such unlike
armies of about equal strength that show what each piece is worth.
"""

import random
from collections import defaultdict
from collections.abc import Mapping

from chesslang import Game, InvalidPositionError, Piece, tooling

_SHARE_REMOVED = 0.1, 0.45  # The least and the most, on average over the types.
_CANDIDATES = 12


def thinned(start: Game, worths: Mapping[str, float], rng: random.Random) -> Game:
    """A new game without some pieces, or `start` itself if the rules allow no such game."""
    spare, share = [each for each in start.pieces() if not each.royal], rng.uniform(*_SHARE_REMOVED)

    def unfairness(pieces: list[Piece]) -> float:
        return abs(sum(-worths[each.type] if each.side else worths[each.type] for each in pieces))

    candidates = (_some_of(spare, share, rng) for _ in range(_CANDIDATES))
    fen = tooling.fen_without(start, min(candidates, key=unfairness))
    try:
        game = tooling.quiet_game(type(start), start.seed, fen)
    except InvalidPositionError:
        return start
    return start if game.outcome() else game


def _some_of(pieces: list[Piece], share: float, rng: random.Random) -> list[Piece]:
    """Each side loses a share of its own of each type. A cheap piece tells only in numbers."""
    shares: dict[tuple[int, str], float] = defaultdict(lambda: rng.uniform(0, 2 * share))
    return [each for each in pieces if rng.random() < shares[each.side, each.type]]
