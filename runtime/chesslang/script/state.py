"""The `state` of the game, a side or a piece, as scripts see them.

The engine's state holds only values that never change, so that triggers, the repetition key and
Python programs can use them as they are. When a script stores an array or object there, the engine
gets a frozen copy and the script keeps the live one. The copy is renewed after each change.
"""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from chesslang.board.pieces import Piece
from chesslang.errors import RuleError
from chesslang.script.natives import Namespace
from chesslang.script.numeric import MAX_SAFE, double
from chesslang.script.values import (
    UNDEFINED,
    Array,
    Container,
    Object,
    Thing,
    Value,
    journal_deletion,
)

if TYPE_CHECKING:
    from chesslang.script.realm import Realm

MAX_NESTING = 32


class Record(Mapping[str, Any]):
    """A script's object, frozen."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields

    def __getitem__(self, name: str) -> Any:
        return self._fields[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __hash__(self) -> int:
        return hash(frozenset(self._fields.items()))

    def __eq__(self, other: object) -> bool:
        return self._fields == (other._fields if isinstance(other, Record) else other)

    def __repr__(self) -> str:
        return repr(self._fields)


class _Link(NamedTuple):
    fields: dict[str, Any]
    name: str
    live: Container
    frozen: object


class SharedState:
    def __init__(self, js: "Realm") -> None:
        self._js = js
        self._links: dict[str, _Link] = {}

    def read(self, fields: dict[str, Any], name: str) -> Value:
        frozen = fields.get(name, UNDEFINED)
        if not isinstance(frozen, (str, tuple, Record)):
            return self._thawed(frozen)
        link = self._links.get(_key(fields, name))
        if link and link.frozen is frozen:
            return link.live
        live = self._thawed(frozen)
        if isinstance(live, Container) and not self._js.onlooker:
            self._link(fields, name, live, frozen)
        return live

    def write(self, fields: dict[str, Any], name: str, value: Value) -> None:
        js = self._js
        js.has_written = True
        old = fields.get(name)
        if type(value) is int and old is not None:
            js.write(fields, name, value)
        else:
            self._write_any(fields, name, value)
        if tracer := js.engine.tracer:
            tracer.note_write(fields, name, old)

    def _write_any(self, fields: dict[str, Any], name: str, value: Value) -> None:
        js = self._js
        js.before_change()
        js.fit_items(len(fields), 1)
        if value is UNDEFINED:
            if name in fields:
                journal_deletion(js, fields, name)
                del fields[name]
            return
        frozen = self._frozen(value, 0)
        js.journal.write(fields, name, frozen)
        if isinstance(value, Container):
            self._link(fields, name, value, frozen)
        elif isinstance(value, str) and _key(fields, name) in self._links:
            self._link(fields, name, self._links[_key(fields, name)].live, UNDEFINED)

    def renew(self) -> None:
        """Brings the frozen copies up to date."""
        self._js.state_is_stale = False
        self._js.step(len(self._links))
        for link in list(self._links.values()):
            if link.fields.get(link.name) is link.frozen:
                self.write(link.fields, link.name, link.live)

    def _link(self, fields: dict[str, Any], name: str, live: Container, frozen: object) -> None:
        self._js.write(self._links, _key(fields, name), _Link(fields, name, live, frozen))

    def _frozen(self, value: Value, depth: int) -> object:
        if callable(value):
            raise RuleError("state cannot hold a function: keep it in a variable")
        if isinstance(value, float) and value != value:
            raise RuleError(
                "state cannot hold NaN. A field never set is undefined in a script, "
                "so declare it under 'state:' before counting with it"
            )
        if not isinstance(value, Thing):
            return None if value is UNDEFINED else value
        js = self._js
        if (piece := js.places.piece_behind(value)) is not None:
            return piece
        if isinstance(value, Namespace):
            raise RuleError(f"state cannot hold {value.called}")
        if depth >= MAX_NESTING:
            raise RuleError(f"a value in state contains itself, or is over {MAX_NESTING} deep")
        if isinstance(value, Container):
            value.in_state = True
        if isinstance(value, Array):
            js.step(1 + len(value.items))
            return tuple([self._frozen(item, depth + 1) for item in value.items])
        fields = {key: self._frozen(item, depth + 1) for key, item in js.entries(value)}
        return js.places.name_of(fields) or Record(fields)

    def _thawed(self, value: object) -> Value:
        js = self._js
        if isinstance(value, bool) or value is None or value is UNDEFINED:
            return value
        if isinstance(value, (int, float)):
            return double(value)
        if isinstance(value, Piece):
            return js.places.view(value)
        live: Container
        if isinstance(value, tuple):
            live = Array(js, [self._thawed(item) for item in value], fixed=bool(js.onlooker))
        elif isinstance(value, Record):
            js.step(len(value))
            fields = {key: self._thawed(item) for key, item in value.items()}
            live = Object(js, fields, fixed=bool(js.onlooker))
        else:
            return str(value)  # a side is a `str` of another class
        live.in_state = True
        return live


class StateView(Thing):
    __slots__ = ("_fields", "_js")

    called = "a state"

    def __init__(self, js: "Realm", fields: dict[str, Any]) -> None:
        self._js = js
        self._fields = fields

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StateView) and other._fields is self._fields

    def get(self, key: str) -> Value:
        value = self._fields.get(key, UNDEFINED)
        if type(value) is int and -MAX_SAFE < value < MAX_SAFE:
            return value
        return self._js.state.read(self._fields, key)

    def names(self) -> list[str]:
        return list(self._fields)

    def has(self, key: str) -> bool:
        return key in self._fields

    def put(self, key: str, value: Value) -> None:
        js, fields = self._js, self._fields
        white, black = js.engine.sides
        if (
            fields is not js.engine.fields
            and fields is not white.fields
            and fields is not black.fields
        ):
            js.engine.piece_state = True
            js.engine.cooldowns |= key == "cooldown"
        js.state.write(fields, key, value)

    def delete(self, key: str) -> None:
        self.put(key, UNDEFINED)


def _key(fields: dict[str, Any], name: str) -> str:
    """A link keeps its `fields` alive, so no other can have that identity."""
    return f"{id(fields)} {name}"
