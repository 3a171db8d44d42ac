"""Guesses at which moves are good, made without playing them.

Ties go by spelling, so that no change to move generation can disturb a search.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import inf

from chesslang import Game, Move, glance

_ROYAL_WORTH = 10.0  # To take one may well win.
_EVEN_TRADE = 1.3  # A piece that is worth at most this many times its victim is not thrown away.


class Ordering:
    """For the present position of `game`. `worths` are by type."""

    def __init__(self, game: Game, worths: Mapping[str, float]) -> None:
        self.cutoffs: dict[Move, int] = defaultdict(int)  # How often each has been good enough.
        self._game = game
        self._worths = worths

    def all(self, moves: Sequence[Move], first: Move | None = None) -> list[Move]:
        """The moves, with the likeliest first."""
        if len(moves) < 2:
            return list(moves)
        ordered = sorted(sorted(moves, key=Move.uci), key=self.cutoffs.__getitem__, reverse=True)
        gains = self._gains(moves)
        if first and first in ordered:
            gains[first] = inf
        return [
            *_best_first(gains),
            *[move for move in ordered if move not in gains],
        ]

    def gainful(self, moves: Sequence[Move], least: float = -inf) -> list[Move]:
        """The captures and promotions that may win at least so much, with the best first."""
        gains = self._gains(moves)
        return [move for move in _best_first(gains) if gains[move] >= least]

    def _gains(self, moves: Sequence[Move]) -> dict[Move, float]:
        """A capture is left out if it gives up a better piece than it takes."""
        game, worths = self._game, self._worths
        gains = {move: worths[move.promotion] for move in moves if move.promotion}
        for move, victim in glance.captures(game, moves).items():
            captor = glance.occupants(game)[move.from_square]
            won = _ROYAL_WORTH if victim.royal else worths[victim.type]
            risked = worths[captor.type] if captor else 0
            if not (0 < _EVEN_TRADE * won < risked and glance.is_guarded(game, move, victim)):
                gains[move] = gains.get(move, 0) + won - risked / 16
        return gains


def _best_first(gains: Mapping[Move, float]) -> list[Move]:
    if len(gains) < 2:
        return list(gains)
    return sorted(gains, key=lambda move: (-gains[move], move.uci()))
