"""The numbers that describe a position. Each is White's amount less Black's."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from chesslang import Game, glance, tooling
from chesslangc.learning.measures import measures_of
from chesslangc.learning.priors import Array, first_worth
from chesslangc.learning.squares import SquareFeatures


class Reading(NamedTuple):
    """All that the features need of one position: some bitboards, and what the measures say."""

    white: int
    black: int
    by_type: Sequence[int]
    royals: int
    numbers: list[float]


class Features:
    """A row holds the features of squares, type after type, and then those of each measure."""

    def __init__(self, variant: type[Game]) -> None:
        start = tooling.quiet_game(variant, 0)
        types = start.spec.piece_types
        self.types = list(types)
        self.squares = SquareFeatures(start)
        worths = [first_worth(kind, start.spec) for kind in types.values()]
        self.measures = list(measures_of(start, worths))
        self.per_type = self.squares.count
        self.priors = [
            prior
            for kind, worth in zip(types.values(), worths, strict=True)
            for prior in self.squares.priors(kind, worth)
        ] + [prior for measure in self.measures for prior in measure.priors]
        self._size = start.spec.board.size
        self._royal_places = [place for place, kind in enumerate(types.values()) if kind.royal]

    def count_column(self, name: str) -> int:
        return self.types.index(name) * self.per_type

    def boards(self, game: Game) -> tuple[int, int, Sequence[int], int]:
        """The bitboards of White's pieces, of Black's, of each type, and of the royals."""
        white, black, *by_type = glance.bitboards(game)
        royals = 0
        for place in self._royal_places:
            royals |= by_type[place]
        return white, black, by_type, royals

    def reading(self, game: Game) -> Reading:
        numbers = [number for measure in self.measures for number in measure.read(game)]
        return Reading(*self.boards(game), numbers)

    def matrix(self, readings: Sequence[Reading]) -> Array:
        """A row for each reading. numpy is quick only when it is given many at once."""
        if not readings:
            return np.zeros((0, len(self.priors)))
        squares, sums = self.squares, []
        for side in (0, 1):
            armies = [(each.black if side else each.white, each) for each in readings]
            present = self._bits([army & kind for army, each in armies for kind in each.by_type])
            present = present.reshape(len(readings), len(self.types), -1)
            at_home = [squares.at_home(side, each.royals & army) for army, each in armies]
            abroad = [squares.abroad(each.royals & ~army) for army, each in armies]
            sums.append(np.dstack([present @ np.array(at_home), present @ np.array(abroad)]))
        leads = (sums[0] - sums[1]).reshape(len(readings), -1)
        return np.hstack([leads, [each.numbers for each in readings]])

    def _bits(self, bitboards: list[int]) -> Array:
        """A row for each bitboard, and a column for each square."""
        length = (self._size + 7) // 8
        packed = b"".join([each.to_bytes(length, "little") for each in bitboards])
        rows = np.frombuffer(packed, np.uint8).reshape(-1, length)
        return np.unpackbits(rows, axis=1, count=self._size, bitorder="little").astype(np.float64)


features_of: Callable[..., Features] = lru_cache(maxsize=4)(Features)
