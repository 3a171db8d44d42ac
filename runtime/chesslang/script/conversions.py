"""JavaScript's conversions of one type of value to another."""

from collections.abc import Iterable
from typing import Any

from chesslang.errors import RuleError
from chesslang.script import numeric
from chesslang.script.numeric import MAX_SAFE, NUMBER_TYPES
from chesslang.script.values import MAX_LENGTH, UNDEFINED, Array, Heap, Thing, Value

_FEW_PARTS = 8  # So few cannot take much memory before their length is checked.


def to_number(heap: Heap, value: Value) -> Any:
    if type(value) in NUMBER_TYPES:
        return value
    if value is None or isinstance(value, bool):
        return int(value is True)
    text = to_text(heap, value)
    heap.step(len(text) // 16)
    return numeric.parse(text)


def to_integer(heap: Heap, value: Value, default: int = 0) -> int:
    """Cut to a whole number, as the standard methods do with an index or a count."""
    if value is UNDEFINED:
        return default
    return int(max(-MAX_SAFE, min(to_number(heap, value) or 0, MAX_SAFE)))


def to_index(heap: Heap, value: Value, length: int, default: int = 0) -> int:
    """An index from the start, or from the end if it is negative, kept in range."""
    index = to_integer(heap, value, default)
    return max(0, length + index) if index < 0 else min(index, length)


def to_text(heap: Heap, value: Value) -> str:
    if isinstance(value, str):
        return value
    if type(value) in NUMBER_TYPES:
        return numeric.spell(value)
    if isinstance(value, Array):
        return join(heap, value, ",")
    if callable(value):
        return "function"
    if isinstance(value, Thing):
        return "[object Object]"
    return "null" if value is None else repr(value).lower()


def to_primitive(heap: Heap, value: Value) -> Value:
    return to_text(heap, value) if isinstance(value, Thing) or callable(value) else value


def join(heap: Heap, array: Array, separator: str, around: tuple[Array, ...] = ()) -> str:
    if array in around:
        return ""
    heap.step(1 + len(array.items))
    around += (array,)
    parts = (
        join(heap, item, ",", around) if isinstance(item, Array) else to_text(heap, item)
        for item in ("" if nullish(each) else each for each in array.items)
    )
    return concatenate(heap, parts, separator)


def concatenate(heap: Heap, parts: Iterable[str], separator: str = "") -> str:
    """Stops at the limit, before the memory is taken."""
    kept, length = [], -len(separator)
    for part in parts:
        kept.append(part)
        length += len(separator) + len(part)
        if length > MAX_LENGTH:
            break
    heap.fit_text(max(length, 0))
    return separator.join(kept)


def template(heap: Heap, *parts: Value) -> Value:
    if len(parts) > _FEW_PARTS:
        return concatenate(heap, (to_text(heap, part) for part in parts))
    text = "".join([part if type(part) is str else to_text(heap, part) for part in parts])
    heap.fit_text(len(text))
    return text


def typeof(value: Value) -> Value:
    if type(value) in NUMBER_TYPES:
        return "number"
    if isinstance(value, (str, bool)):
        return "string" if isinstance(value, str) else "boolean"
    return "undefined" if value is UNDEFINED else "function" if callable(value) else "object"


def nullish(value: Value) -> bool:
    return value is None or value is UNDEFINED


def describe(heap: Heap, value: Value) -> str:
    """A value as an error message names it."""
    if isinstance(value, str):
        return repr(value if len(value) <= 40 else value[:40] + "...")
    if callable(value):
        return "a function"
    return value.called if isinstance(value, Thing) else to_text(heap, value)


def expected(heap: Heap, wanted: str, value: Value) -> RuleError:
    return RuleError(f"expected {wanted}, but found {describe(heap, value)}")
