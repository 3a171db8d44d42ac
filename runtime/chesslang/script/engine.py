"""Where scripts come into the steps of a move. A game with no script never imports this."""

import weakref
from functools import partial
from typing import ClassVar

from chesslang.chance import Chance
from chesslang.engine import Engine
from chesslang.engine.position import Saved
from chesslang.errors import RuleError
from chesslang.events import Event
from chesslang.geometry import squares_of
from chesslang.journal import Entry
from chesslang.locate import RULE_FAILURES, function_place
from chesslang.moves import Move
from chesslang.rulebook import Trigger
from chesslang.script.events import EventView, MoveView
from chesslang.script.game import TYPE_EVENTS, Handler
from chesslang.script.places import SIDE_NAMES, PieceView
from chesslang.script.realm import Realm, Script
from chesslang.script.values import Object, restore_items
from chesslang.sides import SIDES

_FAILURES = (*RULE_FAILURES, NameError, RecursionError)  # `Realm.run` rewords the last two

# These handlers run as one more trigger of their event. Those of `move` wait for step 3.
_AS_TRIGGERS = {
    "capture": "capture",
    "promotion": "promotion",
    "check": "check",
    "turnStart": "turn_start",
    "turnEnd": "turn_end",
}


class ScriptedSteps(Engine):
    script: ClassVar[Script]

    __slots__ = ("__dict__", "__weakref__", "_forget_move", "js")

    @classmethod
    def prepare(cls) -> None:
        super().prepare()
        for name, on in _AS_TRIGGERS.items():
            if name in cls.script.events:
                run = partial(cls._dispatch, name=name)
                cls.on[on].append(Trigger("script", on, run, random=True))  # so no trial runs it
        cls._looks_for_check = cls._looks_for_check or "check" in cls.script.events

    def __init__(self, chance: Chance) -> None:
        super().__init__(chance)
        self.js = Realm(weakref.proxy(self), self.script)
        if self.script.ends_turns:
            self.expect_hanging_royals()
        self._forget_move: Entry = restore_items, self.js.moves.items, slice(-1, None), []

    def __del__(self) -> None:
        """A script's closures form cycles. Left in them, the history would slow the collector."""
        self.journal.clear()
        self.js.moves.items.clear()

    # The compiler's short cuts hold for the rules without the script. Each game gives them up, for
    # good, when its script first does something that they do not allow for.

    def expect_hanging_royals(self) -> None:
        if not self.royals_may_hang:
            vars(self).update(
                royals_may_hang=True, _is_calm=False, _only_a_drop_itself_checks=False
            )

    def expect_validation(self) -> None:
        vars(self).update(screens_moves=True)

    def expect_piece_state(self, name: str) -> None:
        self.piece_state = True
        self.cooldowns |= name == "cooldown"

    def begin(self) -> None:
        self.js.run(self._run_script)
        super().begin()

    def _run_script(self) -> None:
        self.script.run(self.js)
        self._renew_state_after(self.script.run)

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
            self._record(move, event)

    def _record(self, move: Move, event: Event) -> None:
        self.journal.append(self._forget_move)
        self.js.moves.items.append(MoveView(self.js, event, move.promotion))

    def _dispatch(self, event: Event, name: str) -> None:
        js = self.js
        if handlers := js.handlers.get(name):
            js.cancellable = event if name in TYPE_EVENTS else None
            js.run(self._call_handlers, handlers, event, name)

    def _call_handlers(self, handlers: tuple[Handler, ...], event: Event, name: str) -> None:
        js = self.js
        shown = js.moves.items[-1] if js.cancellable else self._event_view(event, name)
        for function, piece_type, subjects in handlers:
            if event.cancelled or self.result:
                return
            if piece_type is None:
                function(shown)
            elif piece_type == event.mover:
                function(*map(shown.get, subjects), shown)
            if js.state_is_stale:
                self._renew_state_after(function)

    def _event_view(self, event: Event, name: str) -> EventView:
        js = self.js
        if name in ("turnStart", "turnEnd"):
            return EventView(js, {"player": SIDE_NAMES[self.side]})
        move = js.moves.items[-1]
        if name == "promotion":
            return EventView(js, {"originalType": event.mover, "newType": move.promotion}, move)
        fields = {
            "player": SIDE_NAMES[1 - self.side],
            "king": js.places.view(event.king),
            "checkingPieces": js.places.views(self.assailants(self.side, event.king.pos)),
        }
        return EventView(js, fields, move)

    def _renew_state_after(self, function: object) -> None:
        try:
            self.js.state.renew()
        except RuleError as error:  # the function that is at fault has returned by now
            error.path, error.line = function_place(function) or (None, None)
            raise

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
        watched = 0
        for name, validator in self.js.validators.items():
            watched |= self.boards[self.types[name].kind] if validator else 0
        if watched := watched & self.boards[self.side]:
            origins = set(squares_of(watched))
            asked = [move for move in moves if move.from_square in origins]
            if refused := self.js.run(self._refused, asked, onlooker="validate"):
                return [move for move in moves if move not in refused]
        return moves

    def _refused(self, moves: list[Move]) -> set[Move]:
        js, refused = self.js, set()
        depth = js.depth
        for move in moves:
            js.refill()
            try:
                if self._ask_validator(move) is not None:
                    refused.add(move)
            except _FAILURES:
                js.depth = depth  # listing raises nothing; playing the move reports the failure
        return refused

    def objection(self, move: Move) -> str:
        if move.drop or self.without_forbidden([move]):
            return ""
        name = self.squares[move.from_square].type
        place, reason = function_place(self.js.validators[name]), self._validate(move)
        rule = f"{name}.validate" + (f" ({place[0]}:{place[1]})" if place else "")
        return f"{rule} refuses it" + (f": {reason}" if reason else "")

    def _validate(self, move: Move) -> str | None:
        """The reason, which may be empty, if the move is refused."""
        js = self.js
        if move.drop or not js.validators.get(self.squares[move.from_square].type):
            return None
        return js.run(self._ask_validator, move, onlooker="validate")

    def _ask_validator(self, move: Move) -> str | None:
        js, event = self.js, self.describe(move)
        validator = js.validators[event.mover]
        verdict = validator(PieceView(js, event.piece), MoveView(js, event, move.promotion))
        if type(verdict) is bool:
            return None if verdict else ""
        if type(verdict) is not Object or "valid" not in verdict.fields:
            found = js.describe(verdict)
            if type(verdict) is Object:
                found += f" with {js.describe(', '.join(verdict.fields))} and no 'valid'" * bool(
                    verdict.fields
                )
            message = f"validate must return {{valid, reason}}, not {found}"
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
