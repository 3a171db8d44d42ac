"""Which rule threw which die, and what a move would do with other dice."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from chesslang.board.moves import Move
from chesslang.chance import Chance, Throw
from chesslang.engine.start import start
from chesslang.locate import rule_running
from chesslang.opening import Opening
from chesslang.trace import Trace, noting
from chesslang.trace.notebook import Notebook

if TYPE_CHECKING:
    from chesslang.game import Game


class Luck(NamedTuple):
    rule: str
    throw: Throw


class Dice:
    """Gives each rule the faces that it threw before, in order, and then those from `fresh`."""

    def __init__(self, thrown: Iterable[Luck], fresh: Chance) -> None:
        self.has_run_out = False
        self._fresh = fresh
        self._kept: defaultdict[Luck, deque[int]] = defaultdict(deque)
        for rule, throw in thrown:
            self._kept[Luck(rule, throw._replace(face=0))].append(throw.face)

    def __call__(self, sides: int, lowest: int, is_die: bool) -> int:
        if kept := self._kept[Luck(rule_running(), Throw(0, sides, lowest, is_die))]:
            return kept.popleft()
        self.has_run_out = True
        return self._fresh.face(sides, lowest)


class _Throws(list[Throw]):
    def __init__(self, note: Callable[[Luck], None]) -> None:
        self._note = note

    def append(self, throw: Throw) -> None:
        self._note(Luck(rule_running(), throw))


def push(game: "Game", move: Move, faces: Iterable[int] | None = None) -> list[Luck]:
    """Plays a move, and returns its dice and random picks."""
    chance, thrown = game._state.chance, list[Luck]()
    chance.throws = _Throws(thrown.append)
    try:
        game.push(move, faces)
    finally:
        chance.throws = None
    return thrown


@contextmanager
def trying(game: "Game", move: Move, dice: Dice | None) -> Iterator[tuple[list[Luck], Trace]]:
    """Meanwhile the move stands made, with these dice or else with the game's own."""
    chance, notebook = game._state.chance, Notebook()
    chance.thrower = dice
    try:
        with noting(game, notebook):
            thrown = push(game, move)
    finally:
        chance.thrower = None
    try:
        yield thrown, Trace(notebook.entries)
    finally:
        game.pop()


def of_start(game_class: type["Game"], opening: Opening, dice: Dice | None = None) -> list[Luck]:
    """What starting a game throws. Random picks always follow the seed, as in `Game(rolls=)`."""
    chance, thrown = Chance.seeded(opening.seed, opening.rolls, opening.forks), list[Luck]()
    picks = chance.copy()

    def throw(sides: int, lowest: int, is_die: bool) -> int:
        return dice(sides, lowest, is_die) if dice and is_die else picks.pick(sides) + 1

    chance.throws, chance.thrower = _Throws(thrown.append), dice and throw
    start(game_class._variant, opening, quiet=True, chance=chance)
    return thrown
