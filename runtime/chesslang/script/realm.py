"""One game's scripts: the `js` that generated code calls on."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from chesslang.dice import Chance as Dice
from chesslang.dice import Roll
from chesslang.engine.moves import endings
from chesslang.engine.position import memory
from chesslang.engine.rule_api import RuleApi
from chesslang.errors import RuleError
from chesslang.events import Event, Outcome
from chesslang.locate import blame
from chesslang.script import board, game, library, printing, properties
from chesslang.script.interpreter import Interpreter
from chesslang.script.natives import Namespace
from chesslang.script.numeric import MAX_SAFE, double
from chesslang.script.places import SIDE_NAMES, Places
from chesslang.script.state import SharedState, StateView
from chesslang.script.values import MAX_STEPS, UNDEFINED, Array, Value

if TYPE_CHECKING:
    from chesslang.script.hooks import Script

_Result = TypeVar("_Result")

_CHANGE_STEPS = 10
_LOG_STEPS = 100
_BYTES_PER_STEP = 100
_BYTES_PER_CHARACTER = 4

# What the compiler checks names against.
MEMBERS = library.MEMBERS | {
    "game": ["state", *game.PROPERTIES, *game.METHODS, *game.SETTINGS],
    "board": ["pieces", *board.METHODS],
    "console": [*printing.LOG_LEVELS],
    "Math": [*library.MEMBERS["Math"], "random"],
}
GLOBALS = list(dict.fromkeys([*MEMBERS, *board.FUNCTIONS, *library.FUNCTIONS]))


class Realm(Interpreter):
    present = properties.present
    get = properties.get
    put = properties.put
    delete = properties.delete
    has = properties.has
    method = properties.method

    def __init__(self, engine: RuleApi, script: "Script") -> None:
        super().__init__(engine.journal)
        self.engine: RuleApi = engine
        self.script = script
        self.places: Places = Places(self)
        self.state: SharedState = SharedState(self)
        self.moves: Array = Array(self, [], fixed=True)
        self.handlers: dict[str, tuple[game.Handler, ...]] = {}
        self.validators: dict[str, Value] = {}
        self.settings = dict(game.SETTINGS)
        self.turn_requests: dict[str, bool] = {}  # "end", or a side that is owed an extra move
        self.cancellable: Event | None = None  # that of the latest handlers, if it can be
        self.at_rest = False  # no move is under way, so the endings can be judged
        self.has_acted = False  # in this move: on the board, or on the result
        self.has_written = False  # in this move, to state
        # Once true, it stays so: that costs only speed.
        self.steers_turns = script.ends_turns or bool({"turnStart", "turnEnd"} & {*script.events})
        self._epochs = 0
        self._charged = self.steps  # what was left at the last `charge`
        self._runs = 0  # events under way, one inside another

    def run(self, work: Callable[..., _Result], *arguments: Any, onlooker: str = "") -> _Result:
        """Runs one event."""
        outer = self.epoch, self.depth, self.onlooker, self._runs
        self._runs += 1
        self._epochs += 1
        self.epoch, self.onlooker = self._epochs, onlooker
        self.refill()
        try:
            return work(*arguments)
        except NameError as error:
            name = error.name or str(error).split("'")[1]
            failure = RuleError(f"'{name}' is used before its declaration has run")
            raise failure.with_traceback(error.__traceback__) from None
        except RecursionError as error:
            failure = RuleError("the script's calls or values are nested too deeply")
            raise failure.with_traceback(error.__traceback__) from None
        finally:
            self.epoch, self.depth, self.onlooker, self._runs = outer

    def refill(self) -> None:
        """A `validate` that a handler sets off shares that handler's budget."""
        if self._runs == 1:
            self.steps, self.characters = MAX_STEPS, 0
            self._charged = MAX_STEPS

    def charge(self, function: Any) -> None:
        """Counts what a function has just done against the budgets of the call and the game."""
        steps, self._charged = self._charged - self.steps, self.steps
        characters, self.characters = self.characters, 0
        try:
            self.engine.spend(steps)
            if not self.onlooker:
                size = steps * _BYTES_PER_STEP + characters * _BYTES_PER_CHARACTER
                memory.note_made(self.engine, size)
        except RuleError as error:  # The function has returned, so no traceback leads to it.
            blame(error, function)
            raise

    def cancel(self, event: Event | None, *_: Value) -> Value:
        engine = self.changing()
        if event is None or event is not self.cancellable:
            raise RuleError("only the move or capture that is being handled can be cancelled")
        engine.cancel(event)
        return UNDEFINED

    def changing(self) -> RuleApi:
        """The engine, for an action."""
        self.before_change()
        self.step(_CHANGE_STEPS)
        self.has_acted = True
        self.expect_hanging_royals()
        engine = self.engine
        acting: RuleApi = engine.tracer.acting if engine.tracer else engine
        return acting

    def expect_hanging_royals(self) -> None:
        """The short cuts hold for the rules alone, so a game gives this one up once its script acts."""
        if not self.engine.cuts.found.royals_may_hang:
            self.engine.cuts = self.engine.cuts.with_hanging_royals()

    def steer(self, holder: dict[str, Any], name: str, value: Value) -> None:
        """Sets something that bears on when a turn ends."""
        self.write(holder, name, value)
        self.steers_turns = True
        self.expect_hanging_royals()

    def asking(self, steps: int) -> RuleApi:
        """The engine, for a question that runs other rules."""
        self.step(steps)
        if self.state_is_stale and not self.onlooker:
            self.state.renew()
        return self.engine

    def outcome(self) -> Outcome | None:
        if not self.at_rest:
            return self.engine.result
        self.at_rest = False  # judging runs `validate`, which may ask too
        try:
            return endings.outcome(self.asking(_CHANGE_STEPS))
        finally:
            self.at_rest = True

    def roll(self, dice: Callable[[Dice], int]) -> Value:
        self.before_change()
        return double(dice(_CountedDice(self)))

    def builtin(self, name: str) -> Value:
        match name:
            case "game":
                return game.GameObject(self)
            case "board":
                return board.Board(self)
            case "console":
                levels = printing.LOG_LEVELS.items()
                return Namespace(name, {key: partial(self._log, level) for key, level in levels})
            case "Math":
                return library.standard(self, name, random=self._random)
        if name in board.FUNCTIONS:
            return partial(board.FUNCTIONS[name], self)
        return library.standard(self, name)

    def type_member(self, name: str, key: str) -> Value:
        """A type or a side is its name, and has a few members besides those of a string."""
        if key == "state" and name in SIDE_NAMES:
            return StateView(self, self.engine.sides[SIDE_NAMES.index(name)].fields)
        if name not in self.engine.rules.types:
            return UNDEFINED
        if key in game.TYPE_METHODS:
            return partial(game.TYPE_METHODS[key], self, name)
        return self.validators.get(name, UNDEFINED) if key == "validate" else UNDEFINED

    def set_type_member(self, name: Value, key: str, value: Value) -> bool:
        if key != "validate" or not isinstance(name, str) or name not in self.engine.rules.types:
            return False
        self.write(self.validators, name, value if self.nullish(value) else self.function(value))
        self.engine.cuts = replace(self.engine.cuts, screens_moves=True)
        return True

    def _random(self, *_: Value) -> Value:
        self.before_change()
        return double(self.engine.chance.pick(MAX_SAFE + 1) / (MAX_SAFE + 1))  # the value drawn

    def _log(self, level: int, *values: Value) -> Value:
        # The line is paid for even if nobody reads it, so that logging cannot change a game.
        line = printing.log_line(self, values)
        self.step(_LOG_STEPS + len(line) // 8)
        if not self.engine.quiet:
            printing.logger.log(level, "%s", line)
        return UNDEFINED


class _CountedDice:
    """The game's dice, at a step each."""

    def __init__(self, js: Realm) -> None:
        self._js = js
        self.log: list[Roll] | None = js.engine.chance.log
        self.before_roll = js.engine.chance.before_roll

    def face(self, sides: int, lowest: int = 1) -> int:
        self._js.step()
        return self._js.engine.chance.face(sides, lowest)
