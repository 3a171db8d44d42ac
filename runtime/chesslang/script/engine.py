"""The top layer of the engine, for games that have scripts. Other games never import it."""

from functools import partial
from typing import ClassVar

from chesslang.chance import Chance
from chesslang.engine import Engine
from chesslang.engine.position import Saved
from chesslang.errors import RuleError
from chesslang.events import Event
from chesslang.locate import RULE_FAILURES, function_place
from chesslang.moves import Move
from chesslang.rulebook import Trigger
from chesslang.script.game import Handler
from chesslang.script.places import SIDE_NAMES
from chesslang.script.realm import Realm, Script
from chesslang.script.values import UNDEFINED, Object, Thing, Value, restore_items
from chesslang.sides import SIDES

# These handlers run as one more trigger of their event. Those of `move` wait for step 3.
_AS_TRIGGERS = {
    "capture": "capture",
    "promotion": "promotion",
    "check": "check",
    "turnStart": "turn_start",
    "turnEnd": "turn_end",
}


class ScriptedEngine(Engine):
    script: ClassVar[Script]

    __slots__ = ("_cancellable", "js")

    @classmethod
    def prepare(cls) -> None:
        super().prepare()
        for name, on in _AS_TRIGGERS.items():
            run = partial(cls._dispatch, name=name)
            cls.on[on].append(Trigger("script", on, run, random=True))  # so no trial runs it
        cls._looks_for_check = True

    def __init__(self, chance: Chance) -> None:
        super().__init__(chance)
        self.js = Realm(self, self.script)
        self._cancellable: Event | None = None

    def begin(self) -> None:
        self.js.run(self._run_script)
        super().begin()

    def _run_script(self) -> None:
        self.script.run(self.js)
        self._renew_state(self.script.run)

    def _renew_state(self, function: object) -> None:
        try:
            self.js.renew_state()
        except RuleError as error:  # the function that is at fault has returned by now
            error.path, error.line = function_place(function) or (None, None)
            raise

    def make(self, move: Move, before: Saved, left_out: tuple[object, ...] = ()) -> Event:
        if self.trying:
            return super().make(move, before, left_out)
        if self.js.validators:
            self._validate(move)  # a failure that listing the moves kept quiet about
        event = super().make(move, before, left_out)
        self._dispatch(event, "move")
        return event

    def _land(self, move: Move, event: Event) -> None:
        super()._land(move, event)
        if not self.trying:
            moves = self.js.moves.items
            self.journal.append((restore_items, moves, slice(len(moves), None), []))
            moves.append(Object(self.js, self._move_fields(move, event), fixed=True))

    def _move_fields(self, move: Move, event: Event) -> dict[str, Value]:
        places = self.js.places
        return {
            "piece": places.view(event.piece),
            "from": None if event.origin is None else places.positions[event.origin],
            "to": places.positions[event.target],
            "player": SIDE_NAMES[self.side],
            "captured": places.view(event.captured),
            "promotion": move.promotion,
        }

    def _dispatch(self, event: Event, name: str) -> None:
        if handlers := self.js.handlers.get(name):
            self._cancellable = event if name in ("move", "capture") else None
            try:
                self.js.run(self._call_handlers, handlers, event, name)
            finally:
                self._cancellable = None

    def _call_handlers(self, handlers: tuple[Handler, ...], event: Event, name: str) -> None:
        js = self.js
        shown = Object(js, self._event_fields(event, name))
        subjects = ("piece", "captured") if name == "capture" else ("piece",)
        for function, piece_type in handlers:
            if event.cancelled or self.result:
                return
            if piece_type is None:
                js.call(function, shown)
            elif piece_type == event.mover:
                js.call(function, *map(js.moves.items[-1].get, subjects), shown)
            self._renew_state(function)

    def _event_fields(self, event: Event, name: str) -> dict[str, Value]:
        places, cancel = self.js.places, partial(self._cancel, event)
        if name in ("turnStart", "turnEnd"):
            return {"player": SIDE_NAMES[self.side], "cancel": cancel}
        fields: dict[str, Value] = self.js.moves.items[-1].fields | {"cancel": cancel}
        if name == "promotion":
            fields |= {"originalType": event.mover, "newType": fields["promotion"]}
        elif name == "check":
            fields |= {
                "player": SIDE_NAMES[1 - self.side],
                "king": places.view(event.king),
                "checkingPieces": places.views(self.assailants(self.side, event.king.pos)),
            }
        return fields

    def _cancel(self, event: Event, *_: Value) -> Value:
        if event is not self._cancellable:
            raise RuleError("only the move or capture that is being handled can be cancelled")
        self.js.changing().cancel(event)
        return UNDEFINED

    def _turn_goes_on(self) -> bool:
        js = self.js
        is_owed_a_move, was_ended = self._take_wish(SIDES[self.side]), self._take_wish("end")
        if is_owed_a_move or not self._may_end_turn():
            return bool(self.options())
        if js.script.ends_turns and not self.has_long_turns:
            return not was_ended and bool(self.options())
        return not was_ended and super()._turn_goes_on()

    def _may_end_turn(self) -> bool:
        setting = self.js.settings["canEndTurn"]
        if callable(setting):
            return bool(self.js.run(self.js.call, setting, onlooker="canEndTurn"))
        return bool(setting)

    def _change_side(self) -> None:
        self._take_wish("end")
        super()._change_side()

    def _take_wish(self, name: str) -> bool:
        if wished := self.js.wishes.get(name, False):
            self.journal.write(self.js.wishes, name, False)
        return wished

    def without_forbidden(self, moves: list[Move]) -> list[Move]:
        moves = super().without_forbidden(moves)
        if not self.js.validators:
            return moves
        return [move for move in moves if not self.objection(move)]

    def objection(self, move: Move) -> str:
        try:
            return self._validate(move)
        except RULE_FAILURES:
            return ""  # listing raises nothing; playing the move reports the failure

    def _validate(self, move: Move) -> str:
        if move.drop or not self.js.validators.get(self.squares[move.from_square].type):
            return ""
        return self.js.run(self._ask_validator, move, onlooker="validate")

    def _ask_validator(self, move: Move) -> str:
        js, event = self.js, self.describe(move)
        validator, fields = js.validators[event.mover], self._move_fields(move, event)
        verdict = js.call(validator, fields["piece"], Object(js, fields))
        if isinstance(verdict, bool):
            verdict = js.object(("valid", verdict))
        if isinstance(verdict, Thing) and verdict.get("valid"):
            return ""
        place = function_place(validator)
        if not isinstance(verdict, Thing) or not verdict.has("valid"):
            found = js.describe(verdict)
            raise RuleError(f"validate must return {{valid, reason}}, not {found}", *place or ())
        rule = f"{event.mover}.validate" + (f" ({place[0]}:{place[1]})" if place else "")
        reason = verdict.get("reason")
        return f"{rule} refuses it" + (f": {js.text(reason)}" if reason else "")

    def status(self) -> str | None:
        js = self.js
        js.at_rest = True
        try:
            return js.run(self._status, onlooker="getStatus")
        finally:
            js.at_rest = False

    def _status(self) -> str | None:
        js = self.js
        line = js.settings["getStatus"]
        line = js.call(line) if callable(line) else line
        return None if js.nullish(line) else js.text(line)
