"""Making, taking apart and calling values: what the standard methods are built on."""

from collections.abc import Iterator

from chesslang.errors import RuleError
from chesslang.script.conversions import expected, to_text
from chesslang.script.values import (
    MAX_DEPTH,
    MAX_LENGTH,
    UNDEFINED,
    Array,
    Cell,
    Function,
    Heap,
    Object,
    Thing,
    Value,
)


def new_cell(heap: Heap, name: str, *value: Value) -> Value:
    cell = Cell(heap, name)
    if value:
        cell.value = value[0]
    return cell


def new_array(heap: Heap, *items: Value) -> Value:
    return Array(heap, list(items))


def new_object(heap: Heap, *entries: tuple[Value, Value]) -> Value:
    fields = {}
    for key, value in entries:
        fields[key if type(key) is str else to_text(heap, key)] = value
    heap.steps -= len(entries)
    if len(fields) > MAX_LENGTH or heap.steps < 0:
        heap.fit_items(len(fields), 0)
    return Object(heap, fields)


def call(heap: Heap, function: Value, *arguments: Value) -> Value:
    if not callable(function):
        raise expected(heap, "a function", function)
    if heap.depth >= MAX_DEPTH:
        raise too_deep()
    heap.steps -= 1
    if heap.steps < 0:
        heap.step()
    heap.depth += 1  # an error ends the event, and the next one starts afresh
    result = function(*arguments)
    heap.depth -= 1
    return result


def too_deep() -> RuleError:
    return RuleError(f"the script's calls are nested more than {MAX_DEPTH} deep")


def as_function(heap: Heap, value: Value) -> Function:
    if not callable(value):
        raise expected(heap, "a function", value)
    return value  # type: ignore[no-any-return]


def each(heap: Heap, source: Value) -> Iterator[Value]:
    """Like JavaScript's iterators, this sees items that are added on the way."""
    for item in _sequence(heap, source):
        heap.step()
        yield item


def spread(heap: Heap, source: Value) -> list[Value]:
    items = list(_sequence(heap, source))
    heap.step(len(items))
    return items


def unpack(heap: Heap, source: Value, count: int, *, rest: bool = False) -> list[Value]:
    """At least `count` items, with undefined for those that are missing."""
    items = list(_sequence(heap, source)[: None if rest else count])
    return items + [UNDEFINED] * (count - len(items))


def _sequence(heap: Heap, source: Value) -> list[Value] | str:
    if isinstance(source, Array):
        return source.items
    if isinstance(source, str):
        return source
    raise expected(heap, "an array or a string", source)


def entries(heap: Heap, source: Value) -> list[tuple[str, Value]]:
    if isinstance(source, Thing):
        names = source.names()
        heap.step(len(names))
        return [(key, source.get(key)) for key in names]
    if isinstance(source, str):
        return [(str(index), char) for index, char in enumerate(spread(heap, source))]
    return []


def keys(heap: Heap, source: Value) -> Iterator[Value]:
    """For `for … in`, which passes over a key that was deleted on the way."""
    for key, _ in entries(heap, source):
        heap.step()
        if isinstance(source, str) or source.has(key):
            yield key


def without(heap: Heap, source: Value, *keys: Value) -> Value:
    taken = {to_text(heap, key) for key in keys}
    return new_object(heap, *(entry for entry in entries(heap, source) if entry[0] not in taken))
