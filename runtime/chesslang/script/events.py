"""What handlers, `validate` and `game.moveHistory` are shown of a move or a turn."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from chesslang.events import Event
from chesslang.script.places import SIDE_NAMES, PieceView
from chesslang.script.values import UNDEFINED, Thing, Value, View

if TYPE_CHECKING:
    from chesslang.script.realm import Realm

_MEMBERS: dict[str, Callable[["MoveView"], Value]] = {
    "piece": lambda move: move.event.piece and PieceView(move.js, move.event.piece),
    "from": lambda move: (
        None if move.event.origin is None else move.js.places.positions[move.event.origin]
    ),
    "to": lambda move: (
        None if move.event.target is None else move.js.places.positions[move.event.target]
    ),
    "player": lambda move: SIDE_NAMES[move.event.player.number],
    "captured": lambda move: move.event.captured and PieceView(move.js, move.event.captured),
    "promotion": lambda move: move.event.promotion,
}


class MoveView(View):
    __slots__ = ("_type", "event", "js")

    called = "a move"
    members = _MEMBERS
    js: "Realm"
    event: Event

    def __init__(self, js: "Realm", event: Event, event_type: str = "move") -> None:
        self.js = js
        self._type = event_type
        self.event = event

    def get(self, key: str) -> Value:
        if member := _MEMBERS.get(key):
            return member(self)
        if key == "type":
            return self._type
        if key == "action":
            return self.event.action
        return partial(self.js.cancel, self.event) if key == "cancel" else UNDEFINED


class EventView(Thing):
    """Any event but a move or a capture: its own members, then those of its move."""

    __slots__ = ("_fields", "_js", "_move", "_type")

    called = "an event"

    def __init__(
        self, js: "Realm", event_type: str, fields: dict[str, Value], move: MoveView | None = None
    ) -> None:
        self._js = js
        self._type = event_type
        self._fields = fields
        self._move = move

    def get(self, key: str) -> Value:
        if key in self._fields:
            return self._fields[key]
        if key == "type":
            return self._type
        if key == "cancel":
            return partial(self._js.cancel, None)
        return self._move.get(key) if self._move else UNDEFINED

    def names(self) -> list[str]:
        return list(dict.fromkeys([*(_MEMBERS if self._move else ()), *self._fields]))
