"""Where scripts come into the steps of a move. A game with no script never imports this."""

import weakref
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from chesslang.board.geometry import squares_of
from chesslang.board.moves import Move
from chesslang.board.pieces import Effect
from chesslang.engine.history.plain import marks_notice
from chesslang.engine.moves import steps, turn
from chesslang.engine.position.journal import Entry
from chesslang.engine.position.state import Saved
from chesslang.engine.rule_api import RuleApi
from chesslang.engine.rules.declarations import Trigger
from chesslang.engine.rules.short_cuts import NEVER_PLAIN
from chesslang.errors import OverBudgetError, RuleError
from chesslang.events import Event
from chesslang.locate import RULE_FAILURES, blame, function_place
from chesslang.script.events import EventView, MoveView
from chesslang.script.game import TYPE_EVENTS, Handler
from chesslang.script.places import SIDE_NAMES, PieceView
from chesslang.script.realm import Realm
from chesslang.script.values import Object, restore_items
from chesslang.sides import SIDES

_FAILURES = (*RULE_FAILURES, NameError, RecursionError)  # `Realm.run` rewords the last two.

# These handlers run as one more trigger of their event. Those of `move` wait for step 3.
_AS_TRIGGERS = {
    "capture": "capture",
    "promotion": "promotion",
    "check": "check",
    "turnStart": "turn_start",
    "turnEnd": "turn_end",
}


class Script(NamedTuple):
    """How a generated module hands its scripts to the engine."""

    run: Callable[[Realm], None]
    events: tuple[str, ...] = ()  # All that it might listen to.
    effects: tuple[type[Effect], ...] = ()
    ends_turns: bool = False  # It mentions `game.endTurn`.

    def triggers(self) -> list[Trigger]:
        # They count as random, so that no trial runs them.
        return [
            Trigger("script", on, partial(_dispatch, name), random=True)
            for name, on in _AS_TRIGGERS.items()
            if name in self.events
        ]

    def attach(self, state: RuleApi) -> "Hooks":
        return Hooks(state, self)


def _dispatch(name: str, game: Any, event: Event) -> None:
    game.script.dispatch(event, name)


class Hooks:
    """`engine/position/hooks.py` says when each public method is called."""

    def __init__(self, state: RuleApi, script: Script) -> None:
        # A script's closures form cycles, which must not keep a finished game alive.
        self._state: Callable[[], Any] = weakref.ref(state)
        self._journal = state.journal
        self.js = Realm(weakref.proxy(state), script)
        self._forget_move: Entry = restore_items, self.js.moves.items, slice(-1, None), []
        state.plain_move_info = [NEVER_PLAIN] * len(state.boards)  # A handler may change anything.
        if script.ends_turns:
            self.js.expect_hanging_royals()

    def __del__(self) -> None:
        """Left in the script's cycles, the history would slow the collector."""
        self._journal.clear()
        self.js.moves.items.clear()

    def begin(self) -> None:
        js = self.js
        js.run(partial(self._call, "script", js.script.run, js, always=False))

    def play_unnoticed(self, move: Move, before: Saved) -> bool:
        state, js = self._state(), self.js
        if not _sets_off_no_trigger(state, move):
            return False
        self.before_move(move)
        js.has_acted = js.has_written = False
        event = steps.describe(state, move)
        event.before = before
        steps.land(state, move, event)
        if event.captured:
            self.dispatch(event, "capture")
        self.dispatch(event, "move")
        if js.has_acted or js.steers_turns or state.rules.looks_for_check:
            turn.after_step_3(state, event)
        else:
            state.clock = 0 if event.captured or event.piece.resets_clock else state.clock + 1
            state.side ^= 1
            state.turns_ahead += 1
            if not js.has_written and not state.piece_state:
                return True
        turn.settle(state)
        return True

    def before_move(self, move: Move) -> None:
        if self.js.validators:
            self._validate(move)

    def landed(self, event: Event) -> None:
        self._journal.append(self._forget_move)
        self.js.moves.items.append(MoveView(self.js, event))

    def moved(self, event: Event) -> None:
        self.dispatch(event, "move")

    def dispatch(self, event: Event, name: str) -> None:
        js = self.js
        if handlers := js.handlers.get(name):
            js.cancellable = event if name in TYPE_EVENTS else None
            js.run(self._call_handlers, handlers, event, name)

    def _call_handlers(self, handlers: tuple[Handler, ...], event: Event, name: str) -> None:
        state, shown = self._state(), self._view(event, name)
        for function, piece_type, subjects in handlers:
            if event.cancelled or state.result:
                return
            if piece_type is None or piece_type == event.mover:
                title = state.tracer and f'{piece_type or "game"}.on("{name}")'
                self._call(title, function, *map(shown.get, subjects), shown)

    def _call(self, title: Any, function: Any, *arguments: object, always: bool = True) -> None:
        if tracer := self._state().tracer:
            tracer.run(title, function, lambda _: function(*arguments), always=always)
        else:
            function(*arguments)
        if self.js.state_is_stale:
            try:
                self.js.state.renew()
            except RuleError as error:  # The function that is at fault has returned by now.
                blame(error, function)
                raise
        self.js.charge(function)

    def _view(self, event: Event, name: str) -> MoveView | EventView:
        js, state = self.js, self._state()
        if name in ("turnStart", "turnEnd"):
            return EventView(js, name, {"player": SIDE_NAMES[state.side]})
        if name == "capture":
            return MoveView(js, event, name)
        move: MoveView = MoveView(js, event) if event.depth else js.moves.items[-1]
        if name == "move":
            return move
        if name == "promotion":
            return EventView(
                js, name, {"originalType": event.mover, "newType": event.promotion}, move
            )
        checking = state.cuts.attackers(state, state.side, event.king.pos)
        fields = {
            "player": SIDE_NAMES[1 - state.side],
            "king": js.places.view(event.king),
            "checkingPieces": js.places.views(checking),
        }
        return EventView(js, name, fields, move)

    def turn_goes_on(self) -> bool | None:
        js, state = self.js, self._state()
        was_ended = js.turn_requests and self._take_request("end")
        is_owed_a_move = js.turn_requests and self._take_request(SIDES[state.side])
        if is_owed_a_move or (js.settings["canEndTurn"] is not True and not self._may_end_turn()):
            return True
        if was_ended:
            return False
        return True if js.script.ends_turns and not state.rules.has_long_turns else None

    def _may_end_turn(self) -> bool:
        setting = self.js.settings["canEndTurn"]
        if callable(setting):
            return bool(self.js.run(self.js.call, setting, onlooker="canEndTurn"))
        return bool(setting)

    def side_changes(self) -> None:
        if self.js.turn_requests:
            self._take_request("end")

    def _take_request(self, name: str) -> bool:
        if is_requested := self.js.turn_requests.get(name, False):
            self._journal.write(self.js.turn_requests, name, False)
        return is_requested

    def refused(self, moves: list[Move]) -> set[Move]:
        js, state, watched = self.js, self._state(), 0
        for name, validator in js.validators.items():
            watched |= state.boards[state.rules.types[name].kind] if validator else 0
        if not (watched := watched & state.boards[state.side]):
            return set()
        origins = set(squares_of(watched))
        asked = [
            move for move in moves if move.from_square in origins and move.to_square is not None
        ]
        return js.run(self._refused, asked, onlooker="validate")

    def _refused(self, moves: list[Move]) -> set[Move]:
        """A `validate` can keep nothing that it is shown, so one piece's steps share their views."""
        js, state, refused = self.js, self._state(), set()
        depth, group = js.depth, None
        for move in moves:
            if move.group is None or move.group != group:
                event = steps.describe(state, move)
                piece, validator = event.piece, js.validators[event.mover]
                views = PieceView(js, piece), MoveView(js, event)
                group = None if piece.takes_afar else move.group
            else:
                event.target, event.captured = move.to_square, state.squares[move.to_square]
            js.refill()
            try:
                if not _is_valid(js, validator, validator(*views)):
                    refused.add(move)
            except OverBudgetError:
                raise
            except _FAILURES:
                js.depth = depth  # The move is listed, and playing it reports the failure.
            js.charge(validator)
        return refused

    def objection(self, move: Move) -> str:
        if not self.refused([move]):
            return ""
        name = self._state().squares[move.from_square].type
        place, reason = function_place(self.js.validators[name]), self._validate(move)
        rule = f"{name}.validate" + (f" ({place[0]}:{place[1]})" if place else "")
        return f"{rule} refuses it" + (f": {reason}" if reason else "")

    def _validate(self, move: Move) -> str | None:
        """The reason, which may be empty, if the move is refused."""
        js = self.js
        if move.from_square is None or move.to_square is None:
            return None
        if not js.validators.get(self._state().squares[move.from_square].type):
            return None
        return js.run(self._ask_validator, move, onlooker="validate")

    def _ask_validator(self, move: Move) -> str | None:
        js, event = self.js, steps.describe(self._state(), move)
        validator = js.validators[event.mover]
        verdict = validator(PieceView(js, event.piece), MoveView(js, event))
        if _is_valid(js, validator, verdict):
            return None
        return "" if verdict is False else js.text(verdict.get("reason") or "")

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


def _is_valid(js: Realm, validator: Any, verdict: Any) -> bool:
    if type(verdict) is Object and "valid" in verdict.fields:
        return bool(verdict.fields["valid"])
    if type(verdict) is bool:
        return verdict
    found = js.describe(verdict)
    if type(verdict) is Object and verdict.fields:
        found += f" with {js.describe(', '.join(verdict.fields))} and no 'valid'"
    message = f"validate must return {{valid, reason}}, not {found}"
    raise RuleError(message, *function_place(validator) or ())


def _sets_off_no_trigger(state: RuleApi, move: Move) -> bool:
    if not move.mask or (state.marks and marks_notice(state, move.to_square)):
        return False
    _, way, may_take, _, _ = state.cuts.plain_move_info[state.squares[move.from_square].kind]
    captured = state.squares[move.to_square]
    return way is not None if captured is None else may_take and not captured.royal
