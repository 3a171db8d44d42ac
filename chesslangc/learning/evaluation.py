"""Weighs a position's features, quickly enough to do so at every node of a search."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from operator import mul

import numpy as np

from chesslang import WHITE, Game, Move, glance
from chesslang.board.geometry import squares_of
from chesslangc.learning.features import Features, features_of
from chesslangc.learning.model import Weights
from chesslangc.learning.squares import MOST_ROYAL_PLACES

_MOST_SUMS = 256


class _Sums(dict[int, float]):
    """What one side's pieces of one type are worth, by their bitboard."""

    __slots__ = ("by_square",)

    def __init__(self, by_square: Sequence[float]) -> None:
        self.by_square = by_square

    def __missing__(self, pieces: int) -> float:
        if len(self) >= _MOST_SUMS:
            self.clear()
        total = self[pieces] = sum(map(self.by_square.__getitem__, squares_of(pieces)))
        return total


class Evaluation:
    def __init__(self, features: Features, weights: Weights) -> None:
        self.features = features
        self.worths = {name: weights[features.count_column(name)] for name in features.types}
        end = len(features.types) * features.per_type
        self._by_type = np.reshape(weights[:end], (-1, features.per_type))
        self._around_white, self._around_black = (
            lru_cache(MOST_ROYAL_PLACES)(partial(self._sums_around, side)) for side in (0, 1)
        )
        self._measures = []
        for priors, read in features.measures:
            start, end = end, end + len(priors)
            if any(weights[start:end]):
                self._measures.append((read, weights[start:end]))

    def lead(self, game: Game) -> float:
        """White's, as the logarithm of the odds. It is the weights times the features."""
        white, black, by_type, royals = self.features.boards(game)
        tables = self._around_white(royals & white), self._around_black(royals & black)
        lead = 0.0
        for pieces, (white_home, black_abroad), (black_home, white_abroad) in zip(  # noqa: B905
            by_type, *tables
        ):
            if pieces:
                whites, blacks = pieces & white, pieces & black
                lead += white_home[whites] + white_abroad[whites]
                lead -= black_home[blacks] + black_abroad[blacks]
        for read, weights in self._measures:
            lead += sum(map(mul, read(game), weights))
        return lead

    def shifts(self, game: Game, moves: Sequence[Move]) -> list[float]:
        """What the mover gains by each move's change of square alone, found without making it."""
        white, black, _, royals = self.features.boards(game)
        tables = self._around_white(royals & white), self._around_black(royals & black)
        ours, theirs = tables if game.turn is WHITE else tables[::-1]
        by_type = {
            name: (home.by_square, abroad.by_square)
            for name, (home, _), (_, abroad) in zip(self.worths, ours, theirs, strict=True)
        }
        occupants, gains = glance.occupants(game), []
        for move in moves:
            origin, target, gain = move.from_square, move.to_square, 0.0
            if move.drop:
                home, abroad = by_type[move.drop]
                gain = home[target] + abroad[target] - self.worths[move.drop]
            elif origin is not None and target is not None and (piece := occupants[origin]):
                home, abroad = by_type[piece.type]
                gain = home[target] + abroad[target] - home[origin] - abroad[origin]
            gains.append(gain)
        return gains

    def _sums_around(self, side: int, royals: int) -> list[tuple[_Sums, _Sums]]:
        """For each type, given one side's royals: the sums for that side, and for its enemy."""
        squares = self.features.squares
        at_home, abroad = squares.at_home(side, royals).T, squares.abroad(royals).T
        own = self._by_type[:, : len(at_home)] @ at_home
        enemy = self._by_type[:, len(at_home) :] @ abroad
        return list(zip(map(_Sums, own.tolist()), map(_Sums, enemy.tolist()), strict=True))


def _evaluation_of(variant: type[Game], weights: Weights) -> Evaluation:
    return Evaluation(features_of(variant), weights)


evaluation_of: Callable[..., Evaluation] = lru_cache(maxsize=2)(_evaluation_of)
