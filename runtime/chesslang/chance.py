"""A game's dice and random picks."""

import random
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from chesslang.errors import RuleError

if TYPE_CHECKING:
    from chesslang.dice import Roll

Seed = int | float | str | bytes


class Fork(NamedTuple):
    """Where a copy took a new seed: after so many values drawn and scripted faces used."""

    drawn: int
    used: int
    seed: Seed


class Chance:
    """Keeps the values it has drawn, so that rewinding is moving a cursor."""

    def __init__(self, seed: Seed, rolls: Sequence[int] | None, forks: Sequence[Fork] = ()) -> None:
        self.drawn = 0
        self.used = 0
        self.log: list[Roll] | None = None
        self.frozen = False  # set while looking ahead, which must not reveal a roll
        self._values: list[float] = []
        self._generator = random.Random(seed)
        self._seeds = {fork.drawn: fork.seed for fork in forks}
        self._rolls = rolls
        self._script_ends = forks[0].used if forks else None

    def pick(self, count: int) -> int:
        """An index below `count`."""
        self._refuse_if_frozen()
        if self.drawn == len(self._values):
            if self.drawn in self._seeds:
                self._generator = random.Random(self._seeds[self.drawn])
            self._values.append(self._generator.random())
        self.drawn += 1
        return int(self._values[self.drawn - 1] * count)

    def face(self, sides: int, lowest: int = 1) -> int:
        if self._rolls is None or self.used == self._script_ends:
            return lowest + self.pick(sides)
        self._refuse_if_frozen()
        if self.used == len(self._rolls):
            raise RuleError(f"a d{sides} is rolled, but all {self.used} scripted rolls are used up")
        face = self._rolls[self.used]
        if type(face) is not int or not lowest <= face < lowest + sides:
            raise RuleError(
                f"scripted roll {self.used + 1} is {face!r}, "
                f"but this die shows {lowest} to {lowest + sides - 1}"
            )
        self.used += 1
        return face

    def _refuse_if_frozen(self) -> None:
        if self.frozen:
            raise RuleError("no die is rolled while looking ahead")
