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
from chesslang.script.events import EventView, MoveView
from chesslang.script.game import Handler
from chesslang.script.places import SIDE_NAMES, PieceView
from chesslang.script.realm import Realm, Script
from chesslang.script.values import Function, Object, Value, restore_items
from chesslang.sides import SIDES


class ScriptedEngine(Engine):
    script: ClassVar[Script]

    __slots__ = ("js",)

    @classmethod
    def prepare(cls) -> None:
        """Handlers run as one more trigger of their event, but those of `move` wait for step 3."""
        super().prepare()
        for name, on, run in (
            ("capture", "capture", cls._on_capture),
            ("promotion", "promotion", cls._on_promotion),
            ("check", "check", cls._on_check),
            ("turnStart", "turn_start", partial(cls._on_turn, name="turnStart")),
            ("turnEnd", "turn_end", partial(cls._on_turn, name="turnEnd")),
        ):
            if name in cls.script.events:
                cls.on[on].append(Trigger("script", on, run, random=True))  # so no trial runs it
        cls._looks_for_check = cls._looks_for_check or "check" in cls.script.events

    def __init__(self, chance: Chance) -> None:
        super().__init__(chance)
        self.js = Realm(self, self.script)

    def begin(self) -> None:
        js = self.js
        js.run(js.notify, (Handler(self.script.run),), Event(SIDES[self.side]), js)
        super().begin()

    def make(self, move: Move, before: Saved, left_out: tuple[object, ...] = ()) -> Event:
        if self.trying:
            return super().make(move, before, left_out)
        if self.js.validators:
            self._validate(move)  # a failure that listing the moves kept quiet about
        event = super().make(move, before, left_out)
        self._on_move(event, "move")
        return event

    def _land(self, move: Move, event: Event) -> None:
        super()._land(move, event)
        if not self.trying:
            moves = self.js.moves.items
            self.journal.append((restore_items, moves, slice(-1, None), []))
            moves.append(MoveView(self.js, event, move.promotion))

    def _on_move(self, event: Event, name: str) -> None:
        js = self.js
        if handlers := js.handlers.get(name):
            js.cancellable = event
            try:
                js.run(js.notify, handlers, event, js.moves.items[-1])
            finally:
                js.cancellable = None

    def _on_capture(self, event: Event) -> None:
        self._on_move(event, "capture")

    def _on_promotion(self, event: Event) -> None:
        move = self.js.moves.items[-1]
        fields = {"originalType": event.mover, "newType": move.promotion}
        self._announce_to_scripts("promotion", event, fields, move)

    def _on_check(self, event: Event) -> None:
        js = self.js
        if handlers := js.handlers.get("check"):
            js.run(self._notify_of_check, handlers, event)

    def _notify_of_check(self, handlers: tuple[Handler, ...], event: Event) -> None:
        js = self.js
        fields = {
            "player": SIDE_NAMES[1 - self.side],
            "king": js.places.view(event.king),
            "checkingPieces": js.places.views(self.assailants(self.side, event.king.pos)),
        }
        js.notify(handlers, event, EventView(js, fields, js.moves.items[-1]))

    def _on_turn(self, event: Event, name: str) -> None:
        self._announce_to_scripts(name, event, {"player": SIDE_NAMES[self.side]})

    def _announce_to_scripts(
        self, name: str, event: Event, fields: dict[str, Value], move: MoveView | None = None
    ) -> None:
        js = self.js
        if handlers := js.handlers.get(name):
            js.run(js.notify, handlers, event, EventView(js, fields, move))

    def _turn_goes_on(self) -> bool:
        js = self.js
        was_ended = js.wishes and self._take_wish("end")
        is_owed_a_move = js.wishes and self._take_wish(SIDES[self.side])
        if is_owed_a_move or (js.settings["canEndTurn"] is not True and not self._may_end_turn()):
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
        if self.js.wishes:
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
        watched = self.union(self.types[name].kind for name in self.js.validators)
        return [m for m in moves if m.drop or not watched >> m.from_square & 1 or self._allows(m)]

    def _allows(self, move: Move) -> bool:
        try:
            return self._validate(move) is None
        except RULE_FAILURES:
            return True  # listing raises nothing; playing the move reports the failure

    def objection(self, move: Move) -> str:
        if self._allows(move):
            return ""
        name = self.squares[move.from_square].type
        place, reason = function_place(self.js.validators[name]), self._validate(move)
        rule = f"{name}.validate" + (f" ({place[0]}:{place[1]})" if place else "")
        return f"{rule} refuses it" + (f": {reason}" if reason else "")

    def _validate(self, move: Move) -> str | None:
        """The reason, which may be empty, if the move is refused."""
        js = self.js
        if move.drop or not (validator := js.validators.get(self.squares[move.from_square].type)):
            return None
        return js.run(self._ask_validator, validator, move, onlooker="validate")

    def _ask_validator(self, validator: Function, move: Move) -> str | None:
        js, event = self.js, self.describe(move)
        verdict = validator(PieceView(js, event.piece), MoveView(js, event, move.promotion))
        if type(verdict) is bool:
            return None if verdict else ""
        if type(verdict) is not Object or "valid" not in verdict.fields:
            message = f"validate must return {{valid, reason}}, not {js.describe(verdict)}"
            raise RuleError(message, *function_place(validator) or ())
        return None if verdict.fields["valid"] else js.text(verdict.get("reason") or "")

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
