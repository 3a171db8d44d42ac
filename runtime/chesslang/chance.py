"""A game's dice and random picks."""

import random
from _thread import allocate_lock
from collections.abc import Callable, Sequence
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


class Throw(NamedTuple):
    """One die, or one random pick, which counts as a die with a face for each option."""

    face: int
    sides: int
    lowest: int
    is_die: bool


# Gives a face in place of the game's own dice. It takes the sides, the lowest face, and `is_die`.
Thrower = Callable[[int, int, bool], int]


class Stream:
    """The values that a seed gives. They never change, so copies of a game share them."""

    def __init__(self, seed: Seed, forks: Sequence[Fork] = ()) -> None:
        self.values: list[float] = []
        self._seeds = {0: seed} | {fork.drawn: fork.seed for fork in forks}
        self._lock = allocate_lock()

    def extend(self, length: int) -> None:
        with self._lock:
            for index in range(len(self.values), length):
                if index in self._seeds:
                    self._generator = random.Random(self._seeds[index])
                self.values.append(self._generator.random())


class Chance:
    """A cursor in a stream of values, so that rewinding is moving the cursor."""

    __slots__ = (
        *("_rolls", "_script_ends", "_stream", "drawn", "frozen", "guesser", "log", "thrower"),
        *("before_roll", "thrown", "throws", "used"),
    )

    def __init__(
        self, stream: Stream, rolls: Sequence[int] | None, script_ends: int | None
    ) -> None:
        self.drawn = 0  # Values taken from the stream.
        self.used = 0  # Scripted faces.
        self.thrown = 0  # Faces that came from a `thrower`.
        self.thrower: Thrower | None = None
        self.before_roll: Callable[[str], None] | None = None  # It is told each roll's notation.
        self.guesser: random.Random | None = None  # In a search, this rolls for the stream.
        self.frozen = False  # Set while looking ahead, which must not reveal a roll.
        self.log: list[Roll] | None = None  # If it is a list, it gains each roll in detail.
        self.throws: list[Throw] | None = None  # If it is a list, it gains each die and pick.
        self._stream = stream
        self._rolls = rolls
        self._script_ends = script_ends

    @classmethod
    def seeded(
        cls, seed: Seed, rolls: Sequence[int] | None = None, forks: Sequence[Fork] = ()
    ) -> "Chance":
        return cls(Stream(seed, forks), rolls, forks[0].used if forks else None)

    def reseed(self, seed: Seed, forks: Sequence[Fork]) -> None:
        self._stream, self._script_ends = Stream(seed, forks), forks[0].used

    def copy(self) -> "Chance":
        chance = Chance(self._stream, self._rolls, self._script_ends)
        chance.drawn, chance.used, chance.thrown = self.drawn, self.used, self.thrown
        chance.guesser = self.guesser
        return chance

    def pick(self, count: int) -> int:
        """An index below `count`."""
        return self._throw(count, 1, is_die=False) - 1

    def face(self, sides: int, lowest: int = 1) -> int:
        return self._throw(sides, lowest, is_die=True)

    def _throw(self, sides: int, lowest: int, is_die: bool) -> int:
        if self.frozen:
            raise RuleError("no die is rolled while looking ahead")
        if self.thrower:
            face = self.thrower(sides, lowest, is_die)
            self.thrown += 1
        elif is_die and self._rolls is not None and self.used != self._script_ends:
            face = scripted_face(self._rolls, self.used, sides, lowest)
            self.used += 1
        else:
            values = self._stream.values
            if self.drawn >= len(values):
                self._stream.extend(self.drawn + 8)
            face = lowest + int(values[self.drawn] * sides)
            self.drawn += 1
        if self.throws is not None:
            self.throws.append(Throw(face, sides, lowest, is_die))
        return face


def scripted_face(rolls: Sequence[int], used: int, sides: int, lowest: int) -> int:
    if used == len(rolls):
        raise RuleError(f"a d{sides} is rolled, but all {used} scripted rolls are used up")
    face = rolls[used]
    if type(face) is not int or not lowest <= face < lowest + sides:
        raise RuleError(
            f"scripted roll {used + 1} is {face!r}, "
            f"but this die shows {lowest} to {lowest + sides - 1}"
        )
    return face
