"""What the dice can make of a move, found by playing it once for each way they can fall.

Rules see only the total of a roll, so one set of faces stands for all that have its total.
"""

from collections import deque
from collections.abc import Hashable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from chesslang.board.moves import Move
from chesslang.dice import distribution, notation
from chesslang.dice.faces import faces_by_total
from chesslang.dice.tree import MAX_EXTRA_ROLLS
from chesslang.dice.weights import TooLarge
from chesslang.engine.history import play
from chesslang.engine.history.calls import Playable
from chesslang.engine.history.repetition import position_key
from chesslang.engine.position.state import State
from chesslang.errors import ChancesError, DiceError

MOST_WAYS = 100_000


class Possibility(NamedTuple):
    """One thing that can come of a move. `push(move, rolls=rolls)` brings it about."""

    probability: Fraction
    rolls: tuple[int, ...]


def chances(game: Playable, move: Move, most_ways: int = MOST_WAYS) -> list[Possibility]:
    """The likeliest comes first."""
    found: dict[Hashable, Possibility] = {}
    search = _Search(most_ways)
    while search.start_next_way():
        position = _position_after(game, move, search)
        probability, rolls = search.probability, tuple(search.rolls)
        if earlier := found.get(position):
            probability, rolls = probability + earlier.probability, earlier.rolls
        found[position] = Possibility(probability, rolls)
    return sorted(found.values(), key=lambda each: each.probability, reverse=True)


def _position_after(game: Playable, move: Move, search: "_Search") -> Hashable:
    state, chance = game._state, game._state.chance
    was_quiet, state.quiet = state.quiet, True
    chance.thrower, chance.before_roll = search.throw, search.before_roll
    try:
        play.push(game, move)
        try:
            return _position(state)
        finally:
            play.pop(game)
    finally:
        game._state.quiet, chance.thrower, chance.before_roll = was_quiet, None, None


def _position(state: State) -> Hashable:
    """Positions that count as repeats may still differ in these."""
    scratch, pieces = state.rules.declared.scratch, [*filter(None, state.squares)]
    holders: list[Any] = [state, *state.sides, *pieces]
    return (
        *(position_key(state), state.result, state.verdict, state.clock, state.tallies),
        *(repr(holder.fields[name]) for name in scratch for holder in holders),
        *(piece.promoted_from for piece in pieces if state.rules.reads_base_type),
    )


class _Search:
    """A way is a choice for each roll. The first time that a roll is met, it adds its other ways."""

    def __init__(self, most_ways: int) -> None:
        self._most_ways = most_ways
        self._waiting: deque[tuple[int, ...]] = deque([()])
        self._ways = 1

    def start_next_way(self) -> bool:
        if not self._waiting:
            return False
        self._decided = self._waiting.popleft()
        self._taken: list[int] = []
        self._faces: Iterator[int] = iter(())
        self.probability = Fraction(1)
        self.rolls: list[int] = []
        return True

    def before_roll(self, text: str) -> None:
        totals = _totals(text)
        probability, faces = totals[self._choose(len(totals))]
        self.probability *= probability
        self._faces = iter(faces)

    def throw(self, sides: int, lowest: int, _is_die: bool) -> int:
        face = next(self._faces, None)
        if face is None:  # It is a random pick, which no roll has announced.
            face = lowest + self._choose(sides)
            self.probability /= sides
        self.rolls.append(face)
        return face

    def _choose(self, options: int) -> int:
        if len(self._taken) < len(self._decided):
            self._taken.append(self._decided[len(self._taken)])
            return self._taken[-1]
        self._ways += options - 1
        if self._ways > (most := self._most_ways):
            raise ChancesError(f"the rolls of this move can fall in more than {most:,} ways")
        self._waiting += ((*self._taken, other) for other in range(1, options))
        self._taken.append(0)
        return 0


@lru_cache(maxsize=64)
def _totals(text: str) -> list[Possibility]:
    try:
        odds = distribution(text, depth=MAX_EXTRA_ROLLS)
        faces = faces_by_total(notation.parse(text))
    except DiceError as error:
        raise ChancesError(f"{text!r} has no exact chances: {error.message}") from None
    except TooLarge as limit:
        raise ChancesError(f"{text!r} has no exact chances: the limit is {limit}") from None
    return [Possibility(probability, faces[total]) for total, probability in odds.items()]
