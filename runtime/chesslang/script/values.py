"""What a script's values are, and how changing them is budgeted and undone.

A value is a number, a `str`, a `bool`, None, `UNDEFINED`, a `Thing`, or a Python function. No
property of any of them is ever looked up with `getattr`, so nothing of Python is reachable.
"""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, NoReturn

from chesslang.engine.position.journal import Journal
from chesslang.errors import OverBudgetError, RuleError

MAX_STEPS = 500_000
MAX_DEPTH = 200
MAX_LENGTH = 100_000
CHARACTERS_PER_STEP = 256

Value = Any
Function = Callable[..., Value]

FIXED = -1  # the `born` of what no script may change


class _Undefined:
    def __bool__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return "undefined"


UNDEFINED: Value = _Undefined()


class Heap:
    """One game's budget and journal.

    Each event is an epoch. What was born in the current one needs no undoing: taking the event back
    leaves nothing that refers to it.
    """

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.epoch = 0
        self.steps = MAX_STEPS
        self.characters = 0  # of the text that those steps have made
        self.depth = 0
        self.onlooker = ""  # names the running function, if it may change nothing
        self.state_is_stale = False  # something that state holds a copy of has changed

    def step(self, count: int = 1) -> None:
        self.steps -= count
        if self.steps < 0:
            raise OverBudgetError(
                f"the script ran past its budget of {MAX_STEPS:,} steps for one event"
            )

    def fit_text(self, length: int) -> None:
        if length > MAX_LENGTH:
            raise RuleError(f"a string has grown past {MAX_LENGTH:,} characters")
        self.characters += length
        self.step(length // CHARACTERS_PER_STEP)

    def fit_items(self, length: int, added: int) -> None:
        if length > MAX_LENGTH:
            raise RuleError(f"an array or object has grown past {MAX_LENGTH:,} items")
        self.step(added)

    def before_change(self) -> None:
        if self.onlooker:
            raise RuleError(f"{self.onlooker} may change nothing, and roll nothing")

    def write(self, fields: dict[str, Any], name: str, value: object) -> None:
        self.before_change()
        self.journal.write(fields, name, value)


class Cell:
    """A variable that a closure assigns to, or that each pass of a loop has its own of."""

    __slots__ = ("_heap", "_name", "_saved_in", "value")

    value: Value

    def __init__(self, heap: Heap, name: str) -> None:
        self._heap = heap
        self._name = name
        self._saved_in = heap.epoch

    def __getattr__(self, _: str) -> NoReturn:
        raise RuleError(f"'{self._name}' is used before its declaration has run")

    def set(self, value: Value) -> Value:
        heap = self._heap
        if self._saved_in != heap.epoch:
            heap.before_change()
            heap.journal.append((_restore_cell, self, None, self.value))
            self._saved_in = heap.epoch
        self.value = value
        return value


class Thing:
    """Anything of type "object". It has no `__len__`, so it is true as a condition."""

    __slots__ = ()

    called = "an object"

    def get(self, key: str) -> Value:
        raise NotImplementedError

    def names(self) -> list[str]:
        raise NotImplementedError

    def has(self, key: str) -> bool:
        return key in self.names()

    def put(self, key: str, value: Value) -> None:
        raise RuleError(f"cannot set '{key}' of {self.called}")

    def delete(self, key: str) -> None:
        raise RuleError(f"cannot delete '{key}' of {self.called}")


class View(Thing):
    """Something of the engine's. Its members are worked out when read, since most never are."""

    __slots__ = ()

    members: ClassVar[Mapping[str, Callable[[Any], Value]]]

    def get(self, key: str) -> Value:
        return self.members[key](self) if key in self.members else UNDEFINED

    def names(self) -> list[str]:
        return list(self.members)


class Container(Thing):
    __slots__ = ("born", "heap", "in_state")

    heap: Heap
    born: int
    in_state: bool

    def _must_journal(self) -> bool:
        """Called before each change."""
        heap = self.heap
        if self.in_state:
            heap.state_is_stale = True
        if self.born == heap.epoch:
            return False
        if self.born == FIXED:
            raise RuleError(f"this is {self.called} that is read-only: change a copy of it")
        heap.before_change()
        return True


class Object(Container):
    __slots__ = ("fields",)

    def __init__(self, heap: Heap, fields: dict[str, Value], *, fixed: bool = False) -> None:
        self.heap = heap
        self.born = FIXED if fixed else heap.epoch
        self.in_state = False
        self.fields = fields

    def get(self, key: str) -> Value:
        return self.fields.get(key, UNDEFINED)

    def names(self) -> list[str]:
        return sorted(self.fields, key=_whole_numbers_first)

    def has(self, key: str) -> bool:
        return key in self.fields

    def put(self, key: str, value: Value) -> None:
        if key not in self.fields:
            self.heap.fit_items(len(self.fields) + 1, 1)
        if self._must_journal():
            self.heap.journal.write(self.fields, key, value)
        else:
            self.fields[key] = value

    def delete(self, key: str) -> None:
        if key in self.fields:
            if self._must_journal():
                journal_deletion(self.heap, self.fields, key)
            del self.fields[key]


class Array(Container):
    __slots__ = ("items",)

    called = "an array"

    def __init__(self, heap: Heap, items: list[Value], *, fixed: bool = False) -> None:
        heap.steps -= len(items)
        if heap.steps < 0 or len(items) > MAX_LENGTH:
            heap.fit_items(len(items), 0)
        self.heap = heap
        self.born = FIXED if fixed else heap.epoch
        self.in_state = False
        self.items = items

    def get(self, key: str) -> Value:
        if key == "length":
            return len(self.items)
        index = index_in(key)
        return UNDEFINED if index is None or index >= len(self.items) else self.items[index]

    def names(self) -> list[str]:
        return list(map(str, range(len(self.items))))

    def has(self, key: str) -> bool:
        index = index_in(key)
        return key == "length" or (index is not None and index < len(self.items))

    def put(self, key: str, value: Value) -> None:
        if key == "length":
            self.resize(value)
        elif (index := index_in(key)) is None:
            raise RuleError(f"cannot set '{key}' of an array: its indexes are whole numbers from 0")
        else:
            self.put_item(index, value)

    def delete(self, key: str) -> None:
        if self.has(key):
            self.put(key, UNDEFINED)

    def put_item(self, index: int, value: Value) -> None:
        if index > len(self.items):
            self.resize(index)
        self.splice(index, index + 1, [value])

    def resize(self, length: Value) -> None:
        if type(length) is not int or length < 0:
            raise RuleError("the length of an array is a whole number from 0")
        self.heap.fit_items(length, 0)
        now = len(self.items)
        self.splice(min(length, now), now, [UNDEFINED] * (length - now))

    def splice(self, start: int, stop: int, new: list[Value]) -> list[Value]:
        """Replaces a stretch and returns what was there. Every change comes through here."""
        items, old = self.items, self.items[start:stop]
        shifted = (len(items) - start) // CHARACTERS_PER_STEP if len(old) != len(new) else 0
        self.heap.fit_items(len(items) - len(old) + len(new), len(new) + shifted)
        if self._must_journal():
            self.heap.journal.append((restore_items, items, slice(start, start + len(new)), old))
        items[start:stop] = new
        return old


def index_in(key: str) -> int | None:
    is_index = len(key) < 11 and key.isascii() and key.isdigit() and (key[0] != "0" or key == "0")
    return int(key) if is_index and int(key) < 2**32 - 1 else None


def journal_deletion(heap: Heap, fields: dict[str, Any], key: str) -> None:
    """Notes where the key stood, since scripts can see the order."""
    heap.step(len(fields) // 16)
    heap.journal.append((_reinsert, fields, key, (list(fields).index(key), fields[key])))


def _whole_numbers_first(key: str) -> int:
    index = index_in(key)
    return 2**32 if index is None else index


# Not `setitem` or `setattr`: the journal takes those for board changes, which `cancel` undoes.


def restore_items(items: list[Value], stretch: slice, old: list[Value]) -> None:
    items[stretch] = old


def _restore_cell(cell: Cell, _: None, old: Value) -> None:
    cell.value = old


def _reinsert(fields: dict[str, Any], key: str, old: tuple[int, Any]) -> None:
    later = list(fields)[old[0] :]
    fields[key] = old[1]
    for name in later:
        fields[name] = fields.pop(name)
