"""What can be said of a piece from where it stands, on any board."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from chesslang import BLACK, WHITE, Game, glance
from chesslang.board.geometry import squares_of
from chesslang.board.pieces import PieceType
from chesslangc.learning.priors import DETAIL, ON_BOARD, SMOOTH, Array, Prior, prior_of_worth

_CENTRE = 0.0625  # The first guess at the weight of being near the centre.
_MOST_RANK_BANDS = 12
MOST_ROYAL_PLACES = 256  # How many placings of one side's royals have their tables kept.


class SquareFeatures:
    """Tables with a row for each square, and a column for each feature.

    The first feature counts the piece. The others average zero over the board, so that the weight
    of the first says what the piece is worth wherever it stands.
    """

    def __init__(self, start: Game) -> None:
        board = start.spec.board
        squares = range(board.size)
        self._distances = np.array([[board.distance(a, b) for b in squares] for a in squares])
        ranks = np.array([board.rank(square) for square in squares])
        mirrored = np.array([board.rank(board.mirror(square)) for square in squares])
        bands = min(ranks.max() + 1, _MOST_RANK_BANDS)
        self._fixed = [
            [
                *_rank_bands(own_ranks, bands),
                _spread(own_ranks),
                _spread(-self._distances.mean(axis=1)),
                _spread(own_ranks**4),  # The last steps may matter far more than the first.
                *(self._approach(zone[side]) for zone in start.spec.zones.values()),
            ]
            for side, own_ranks in enumerate([ranks, mirrored if _start_apart(start) else ranks])
        ]
        self.count, self._bands = len(self._fixed[0]) + 4, bands
        self._has_a_goal = glance.has_a_goal(start)
        self.at_home = lru_cache(2 * MOST_ROYAL_PLACES)(self._at_home)
        self.abroad = lru_cache(2 * MOST_ROYAL_PLACES)(self._abroad)

    def priors(self, kind: PieceType, worth: float) -> list[Prior]:
        """In a race or a fight for a zone, where a piece stands can matter more than what it is."""
        smooth = SMOOTH * ((40 if kind.royal else 4) if self._has_a_goal else 1)
        detail = DETAIL * (10 if self._has_a_goal else 1)
        variances = [*[detail] * self._bands, *[smooth] * (self.count - self._bands - 1)]
        means = {} if kind.royal else {self._bands + 1: _CENTRE}
        return [prior_of_worth(worth, ON_BOARD)] + [
            Prior(variance, None if kind.royal else place, means.get(place, 0))
            for place, variance in enumerate(variances)
        ]

    def _at_home(self, side: int, own_royals: int) -> Array:
        """The features that do not depend on the enemy. They come first."""
        columns = _centred([*self._fixed[side], self._nearness(own_royals)])
        return np.column_stack([np.ones(len(columns)), columns])

    def _abroad(self, enemy_royals: int) -> Array:
        return _centred([self._approach(enemy_royals), self._nearness(enemy_royals)])

    def _approach(self, targets: int) -> Array:
        """Rises evenly with each step towards the nearest target."""
        return _spread(-self._steps_to(targets))

    def _nearness(self, targets: int) -> Array:
        """Rises steeply in the last few steps."""
        return 2 / np.maximum(self._steps_to(targets), 1)

    def _steps_to(self, targets: int) -> Array:
        steps: Array = np.zeros(len(self._distances))
        return self._distances[squares_of(targets)].min(axis=0) if targets else steps


def _start_apart(start: Game) -> bool:
    """Armies that start side by side run the same way, so Black's ranks are not mirrored."""
    rank = start.spec.board.rank
    white, black = (
        [rank(each.pos) for each in start.pieces(owner=side)] for side in (WHITE, BLACK)
    )
    return not white or not black or bool(abs(np.mean(white) - np.mean(black)) >= 1)


def _rank_bands(ranks: NDArray[np.int64], bands: int) -> list[Array]:
    band_of = ranks * bands // (ranks.max() + 1)
    return [(band_of == band).astype(np.float64) for band in range(bands)]


def _spread(values: NDArray[np.int64] | Array) -> Array:
    """Scaled to a range of 2, so that one ridge suits boards of every size."""
    return np.asarray(2 * values / (np.ptp(values) or 1), dtype=np.float64)


def _centred(columns: list[Array]) -> Array:
    """In 256ths. Sums of such fractions are exact, so every machine gets the same ones."""
    table = np.column_stack(columns)
    return np.asarray(np.round((table - table.mean(axis=0)) * 256) / 256, dtype=np.float64)
