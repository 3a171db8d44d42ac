"""The `game` object, and what piece types can be told."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from chesslang.errors import RuleError
from chesslang.script.natives import Namespace, Natives
from chesslang.script.places import SIDE_NAMES
from chesslang.script.state import StateView
from chesslang.script.values import UNDEFINED, Function, Value

if TYPE_CHECKING:
    from chesslang.script.realm import Realm

EVENTS = ("move", "capture", "promotion", "check", "turnStart", "turnEnd")
TYPE_EVENTS = ("move", "capture")
SETTINGS = {"canEndTurn": True, "getStatus": UNDEFINED}  # the members that a script may assign to

METHODS, TYPE_METHODS = Natives(), Natives()

_CHECK_STEPS, _CHECKMATE_STEPS = 20, 200

PROPERTIES: dict[str, Callable[["Realm"], Value]] = {
    "currentPlayer": lambda js: SIDE_NAMES[js.engine.side],
    "turnNumber": lambda js: js.engine.turn_number,
    "moveHistory": lambda js: js.moves,
    "lastMove": lambda js: js.moves.items[-1] if js.moves.items else None,
    "isOver": lambda js: js.outcome() is not None,
    "winner": lambda js: (outcome := js.outcome()) and outcome.winner and outcome.winner.value,
}


class Handler(NamedTuple):
    function: Function
    piece_type: str | None = None
    subjects: tuple[str, ...] = ()  # the members of the move that a type's handler takes first


class GameObject(Namespace):
    def __init__(self, js: "Realm") -> None:
        super().__init__("game", METHODS.bound_to(js) | {"state": StateView(js, js.engine.fields)})
        self._js = js

    def get(self, key: str) -> Value:
        if key in self._members:
            return self._members[key]
        if read := PROPERTIES.get(key):
            return read(self._js)
        return self._js.settings.get(key, UNDEFINED)

    def answer(self, key: Value) -> Value:
        js = self._js
        if key == "getStatus":
            line = js.settings[key]
            return f"{SIDE_NAMES[js.engine.side]} to move" if js.nullish(line) else js.text(line)
        return bool(js.settings[key]) if key == "canEndTurn" else UNDEFINED

    def put(self, key: str, value: Value) -> None:
        if key not in SETTINGS:
            raise RuleError(f"cannot set '{key}' of game: keep your own fields in game.state")
        js = self._js
        (js.steer if key == "canEndTurn" else js.write)(js.settings, key, value)


@METHODS("on")
def _on(js: "Realm", event: Value, function: Value) -> Value:
    return _listen(js, event, EVENTS, Handler(js.function(function)))


@TYPE_METHODS("on")
def _on_type(js: "Realm", name: str, event: Value, function: Value) -> Value:
    subjects = ("piece", "captured") if event == "capture" else ("piece",)
    return _listen(js, event, TYPE_EVENTS, Handler(js.function(function), name, subjects))


def _listen(js: "Realm", event: Value, events: tuple[str, ...], handler: Handler) -> Value:
    if event not in events:
        raise js.expected(f"one of the events {', '.join(events)}", event)
    handlers = (*js.handlers.get(event, ()), handler)
    js.fit_items(len(handlers), len(handlers))
    js.write(js.handlers, event, handlers)
    return UNDEFINED


@METHODS("endTurn")
def _end_turn(js: "Realm") -> Value:
    js.steer(js.turn_requests, "end", True)
    return UNDEFINED


@METHODS("allowExtraMove")
def _allow_extra_move(js: "Realm", side: Value) -> Value:
    js.steer(js.turn_requests, js.places.side_or_player(side), True)
    return UNDEFINED


@METHODS("declareWinner")
def _declare_winner(js: "Realm", side: Value, reason: Value) -> Value:
    js.changing().win(js.places.side(side), _reason(js, reason))
    return UNDEFINED


@METHODS("declareDraw")
def _declare_draw(js: "Realm", reason: Value) -> Value:
    js.changing().draw(_reason(js, reason))
    return UNDEFINED


def _reason(js: "Realm", reason: Value) -> str:
    return "script" if js.nullish(reason) else js.text(reason)


@METHODS("isCheck")
def _is_check(js: "Realm", side: Value) -> Value:
    return js.asking(_CHECK_STEPS).in_check(js.places.side_or_player(side))


@METHODS("isCheckmate")
def _is_checkmate(js: "Realm", side: Value) -> Value:
    return js.asking(_CHECKMATE_STEPS).checkmated(js.places.side_or_player(side))
