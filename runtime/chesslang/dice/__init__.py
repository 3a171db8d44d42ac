"""Dice notation: quick closures, rolls in detail, and exact odds."""

import random
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Protocol

from chesslang.dice import closures, notation
from chesslang.dice.rolls import Roll as Roll
from chesslang.dice.rolls import roll_in_detail
from chesslang.errors import DiceError, RuleError

if TYPE_CHECKING:
    from chesslang.dice.odds import Distribution

__all__ = ["compile", "distribution", "roll"]

_parse = lru_cache(maxsize=256)(notation.parse)


def compile(text: str) -> Callable[[random.Random], int]:
    """A function that rolls `text` with the generator it is given and returns the total."""
    return closures.over_random(text, _parse(text))


def roll(text: str, rng: random.Random | None = None) -> Roll:
    """Roll `text` and keep every die. Without `rng`, the `random` module's generator is used."""
    uniform = random.random if rng is None else rng.random
    return roll_in_detail(text, _parse(text), closures.faces_from(uniform))


def distribution(text: str, *, depth: int | None = None) -> "Distribution":
    """The exact odds of `text`, following an exploding die for `depth` extra rolls.

    By default the depth is chosen so that at most one roll in a billion goes deeper.
    """
    from chesslang.dice.odds import distribution_of  # games import this package, and need no odds

    return distribution_of(text, _parse(text), depth)


class Chance(Protocol):
    """Where a game's dice come from."""

    log: list[Roll] | None  # when it is a list, each roll is appended in detail
    before_roll: Callable[[str], None] | None  # it is told the notation of each roll

    def face(self, sides: int, lowest: int = 1) -> int:
        """Throw one die whose faces run from `lowest` to `lowest + sides - 1`."""


@lru_cache(maxsize=256)  # a script's roll(text) comes here on every call
def in_play(text: str) -> Callable[[Chance], int]:
    """The closure that a generated module holds. Dividing by a rolled zero is a `RuleError`."""
    tree = _parse(text)
    total = closures.over_faces(text, tree)

    def roll_in_play(chance: Chance) -> int:
        if chance.before_roll:
            chance.before_roll(text)
        try:
            if chance.log is None:
                return total(chance.face)
            detail = roll_in_detail(text, tree, chance.face)
        except DiceError as error:
            raise RuleError(f"{error.message} in the roll {text!r}") from error
        chance.log.append(detail)
        return detail.total

    return roll_in_play


def pool_in_play(text: str) -> Callable[[float, Chance], int]:
    """The same for `(n)d6`, whose `text` lacks the count. No dice make 0."""

    def roll_some(count: float, chance: Chance) -> int:
        if count % 1:
            raise RuleError(f"expected a whole number of dice, but found {count!r}")
        try:
            return in_play(f"{int(count)}{text}")(chance) if count > 0 else 0
        except DiceError as error:
            raise RuleError(f"{error.message} in the roll '({int(count)}){text}'") from error

    return roll_some
