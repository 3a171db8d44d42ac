"""The methods of arrays."""

from collections.abc import Callable, Iterable, Iterator
from itertools import repeat

from chesslang.errors import RuleError
from chesslang.script.calls import too_deep
from chesslang.script.interpreter import Interpreter
from chesslang.script.natives import Natives
from chesslang.script.numeric import NAN
from chesslang.script.values import MAX_DEPTH, UNDEFINED, Array, Value

METHODS = Natives()


@METHODS("push")
def _push(js: Interpreter, array: Array, *items: Value) -> Value:
    array.splice(len(array.items), len(array.items), list(items))
    return len(array.items)


@METHODS("unshift")
def _unshift(js: Interpreter, array: Array, *items: Value) -> Value:
    array.splice(0, 0, list(items))
    return len(array.items)


@METHODS("pop")
def _pop(js: Interpreter, array: Array) -> Value:
    length = len(array.items)
    return array.splice(length - 1, length, [])[0] if length else UNDEFINED


@METHODS("shift")
def _shift(js: Interpreter, array: Array) -> Value:
    return array.splice(0, 1, [])[0] if array.items else UNDEFINED


@METHODS("splice")
def _splice(js: Interpreter, array: Array, *arguments: Value) -> Value:
    if not arguments:
        return js.array()
    start = js.position(arguments[0], len(array.items))
    count = max(0, js.integer(arguments[1])) if arguments[1:] else len(array.items)
    return Array(js, array.splice(start, start + count, list(arguments[2:]))[:])


@METHODS("fill")
def _fill(js: Interpreter, array: Array, value: Value, start: Value, end: Value) -> Value:
    length = len(array.items)
    first, stop = js.position(start, length), js.position(end, length, length)
    array.splice(first, stop, [value] * (stop - first))
    return array


@METHODS("reverse")
def _reverse(js: Interpreter, array: Array) -> Value:
    array.splice(0, len(array.items), array.items[::-1])
    return array


@METHODS("toReversed")
def _to_reversed(js: Interpreter, array: Array) -> Value:
    return Array(js, array.items[::-1])


@METHODS("sort")
def _sort(js: Interpreter, array: Array, compare: Value) -> Value:
    ordered = _to_sorted(js, array, compare).items
    array.splice(0, len(array.items), ordered)
    return array


@METHODS("toSorted")
def _to_sorted(js: Interpreter, array: Array, compare: Value) -> Array:
    def precedes(later: Value, earlier: Value) -> bool:
        if compare is not UNDEFINED:
            return js.less(js.call(compare, later, earlier), 0)
        js.step()
        return js.less(js.text(later), js.text(earlier))

    defined = [item for item in array.items if item is not UNDEFINED]
    missing = [UNDEFINED] * (len(array.items) - len(defined))
    return Array(js, _merge_sort(defined, precedes) + missing)


def _merge_sort(items: list[Value], precedes: Callable[[Value, Value], bool]) -> list[Value]:
    """Not Python's sort: its comparisons vary by version, and a script may roll dice in them."""
    if len(items) < 2:
        return items
    middle = len(items) // 2
    left, right = _merge_sort(items[:middle], precedes), _merge_sort(items[middle:], precedes)
    merged, taken = [], 0
    for item in left:
        while taken < len(right) and precedes(right[taken], item):
            merged.append(right[taken])
            taken += 1
        merged.append(item)
    return merged + right[taken:]


@METHODS("at")
def _at(js: Interpreter, array: Array, index: Value) -> Value:
    place, length = js.integer(index), len(array.items)
    return array.items[place] if -length <= place < length else UNDEFINED


@METHODS("slice")
def _slice(js: Interpreter, array: Array, start: Value, end: Value) -> Value:
    length = len(array.items)
    return Array(js, array.items[js.position(start, length) : js.position(end, length, length)])


@METHODS("concat")
def _concat(js: Interpreter, array: Array, *others: Value) -> Value:
    return _flattened(js, [array, *others], 1)


@METHODS("flat")
def _flat(js: Interpreter, array: Array, depth: Value) -> Value:
    return _flattened(js, array.items, js.integer(depth, 1))


@METHODS("flatMap")
def _flat_map(js: Interpreter, array: Array, function: Value) -> Value:
    return _flattened(js, _map(js, array, function).items, 1)


def _flattened(js: Interpreter, items: list[Value], depth: int) -> Array:
    def leaves(items: list[Value], depth: int) -> Iterator[Value]:
        js.step(len(items))
        for item in items:
            if depth > 0 and isinstance(item, Array):
                yield from leaves(item.items, depth - 1)
            else:
                yield item

    return Array(js, list(leaves(items, depth)))


@METHODS("join")
def _join(js: Interpreter, array: Array, separator: Value) -> Value:
    return js.join(array, "," if separator is UNDEFINED else js.text(separator))


@METHODS("keys")
def _keys(js: Interpreter, array: Array) -> Value:
    return Array(js, list(range(len(array.items))))


@METHODS("entries")
def _entries(js: Interpreter, array: Array) -> Value:
    return Array(js, [js.array(*entry) for entry in enumerate(array.items)])


@METHODS("indexOf")
def _index_of(js: Interpreter, array: Array, wanted: Value, start: Value) -> Value:
    length = len(array.items)
    return _search(js, array, wanted, range(js.position(start, length), length))


@METHODS("lastIndexOf")
def _last_index_of(js: Interpreter, array: Array, wanted: Value, start: Value) -> Value:
    length, last = len(array.items), js.integer(start, -1)
    last = length + last if last < 0 else min(last, length - 1)
    return _search(js, array, wanted, range(last, -1, -1))


@METHODS("includes")
def _includes(js: Interpreter, array: Array, wanted: Value, start: Value) -> Value:
    found = _index_of(js, array, wanted, start) >= 0
    return found or (wanted is NAN and NAN in array.items[js.position(start, len(array.items)) :])


def _search(js: Interpreter, array: Array, wanted: Value, indexes: range) -> int:
    js.step(len(indexes) // 4)
    return next((index for index in indexes if js.same(array.items[index], wanted)), -1)


def _visit(
    js: Interpreter, array: Array, function: Value, *, backwards: bool = False
) -> Iterator[tuple[int, Value, Value]]:
    """Each index and item, with what the function makes of it."""
    js.function(function)
    call = js.call
    for index in range(len(array.items))[:: -1 if backwards else 1]:
        if index < len(array.items):  # It may shrink on the way.
            item = array.items[index]
            yield index, item, call(function, item, index, array)


def _gathered(
    js: Interpreter, array: Array, function: Value, gather: Callable[..., Value]
) -> Value:
    """What `gather` makes of the function's result for each item. Most loops come this way."""
    js.function(function)
    if js.depth >= MAX_DEPTH and array.items:
        raise too_deep()
    indexes = iter(range(length := len(array.items)))
    js.depth += 1
    gathered = gather(map(function, array.items, indexes, repeat(array)))
    js.depth -= 1
    js.step(next(indexes, length))
    return gathered


def _indexes(array: Array, backwards: bool) -> Iterable[int]:
    indexes = range(len(array.items))[:: -1 if backwards else 1]
    return (index for index in indexes if index < len(array.items))  # it may shrink on the way


@METHODS("forEach")
def _for_each(js: Interpreter, array: Array, function: Value) -> Value:
    _gathered(js, array, function, list)
    return UNDEFINED


@METHODS("map")
def _map(js: Interpreter, array: Array, function: Value) -> Array:
    return Array(js, _gathered(js, array, function, list))


@METHODS("filter")
def _filter(js: Interpreter, array: Array, test: Value) -> Value:
    return Array(js, [item for _, item, holds in _visit(js, array, test) if holds])


@METHODS("some")
def _some(js: Interpreter, array: Array, test: Value) -> Value:
    return _gathered(js, array, test, any)


@METHODS("every")
def _every(js: Interpreter, array: Array, test: Value) -> Value:
    return _gathered(js, array, test, all)


@METHODS("find")
def _find(js: Interpreter, array: Array, test: Value) -> Value:
    return _first_match(_visit(js, array, test))[1]


@METHODS("findIndex")
def _find_index(js: Interpreter, array: Array, test: Value) -> Value:
    return _first_match(_visit(js, array, test))[0]


@METHODS("findLast")
def _find_last(js: Interpreter, array: Array, test: Value) -> Value:
    return _first_match(_visit(js, array, test, backwards=True))[1]


@METHODS("findLastIndex")
def _find_last_index(js: Interpreter, array: Array, test: Value) -> Value:
    return _first_match(_visit(js, array, test, backwards=True))[0]


def _first_match(visits: Iterator[tuple[int, Value, Value]]) -> tuple[int, Value]:
    return next(((index, item) for index, item, holds in visits if holds), (-1, UNDEFINED))


@METHODS("reduce")
def _reduce(js: Interpreter, array: Array, function: Value, *start: Value) -> Value:
    return _fold(js, array, function, list(start[:1]), backwards=False)


@METHODS("reduceRight")
def _reduce_right(js: Interpreter, array: Array, function: Value, *start: Value) -> Value:
    return _fold(js, array, function, list(start[:1]), backwards=True)


def _fold(
    js: Interpreter, array: Array, function: Value, total: list[Value], backwards: bool
) -> Value:
    """`total` holds the value so far, if there is one."""
    js.function(function)
    for index in _indexes(array, backwards):
        item = array.items[index]
        total = [js.call(function, total[0], item, index, array) if total else item]
    if not total:
        raise RuleError("reducing an empty array needs a starting value")
    return total[0]
