"""JavaScript's operators."""

from chesslang.script import numeric
from chesslang.script.conversions import to_number, to_primitive, to_text
from chesslang.script.numeric import MAX_SAFE, double, int32
from chesslang.script.values import CHARACTERS_PER_STEP, UNDEFINED, Heap, Value


def last(*values: Value) -> Value:
    return values[-1]


def same(left: Value, right: Value) -> bool:
    """`===`"""
    return bool(left == right and (type(left) is bool) is (type(right) is bool))


def equal(heap: Heap, left: Value, right: Value) -> bool:
    """`==`"""
    if left is None or left is UNDEFINED:
        return right is None or right is UNDEFINED
    return same(left, right)


def less(heap: Heap, left: Value, right: Value) -> bool:
    if type(left) is not int or type(right) is not int:
        left, right = _comparable(heap, left, right)
    return bool(left < right)


def at_most(heap: Heap, left: Value, right: Value) -> bool:
    if type(left) is not int or type(right) is not int:
        left, right = _comparable(heap, left, right)
    return bool(left <= right)


def greater(heap: Heap, left: Value, right: Value) -> bool:
    return left > right if type(left) is type(right) is int else less(heap, right, left)


def at_least(heap: Heap, left: Value, right: Value) -> bool:
    return left >= right if type(left) is type(right) is int else at_most(heap, right, left)


def _comparable(heap: Heap, left: Value, right: Value) -> tuple[Value, Value]:
    left, right = to_primitive(heap, left), to_primitive(heap, right)
    if isinstance(left, str) and isinstance(right, str):
        heap.step(min(len(left), len(right)) // CHARACTERS_PER_STEP)
        return left, right
    return to_number(heap, left), to_number(heap, right)


def add(heap: Heap, total: Value, *terms: Value) -> Value:
    for term in terms:
        if type(total) is int and type(term) is int and -MAX_SAFE < total + term < MAX_SAFE:
            total += term
            continue
        total, term = to_primitive(heap, total), to_primitive(heap, term)
        if isinstance(total, str) or isinstance(term, str):
            total = to_text(heap, total) + to_text(heap, term)
            heap.fit_text(len(total))
        else:
            total = double(to_number(heap, total) + to_number(heap, term))
    return total


def subtract(heap: Heap, left: Value, right: Value) -> Value:
    return double(to_number(heap, left) - to_number(heap, right))


def increment(heap: Heap, value: Value) -> Value:
    if type(value) is int and value < MAX_SAFE:
        return value + 1
    return double(to_number(heap, value) + 1)


def decrement(heap: Heap, value: Value) -> Value:
    return double(to_number(heap, value) - 1)


def negate(heap: Heap, value: Value) -> Value:
    return double(-float(to_number(heap, value)))


def multiply(heap: Heap, left: Value, right: Value) -> Value:
    return numeric.multiply(to_number(heap, left), to_number(heap, right))


def divide(heap: Heap, left: Value, right: Value) -> Value:
    return numeric.divide(to_number(heap, left), to_number(heap, right))


def remainder(heap: Heap, left: Value, right: Value) -> Value:
    if type(left) is int and type(right) is int and left >= 0 and right > 0:
        return left % right
    return numeric.remainder(to_number(heap, left), to_number(heap, right))


def power(heap: Heap, left: Value, right: Value) -> Value:
    return numeric.power(to_number(heap, left), to_number(heap, right))


def bit_not(heap: Heap, value: Value) -> Value:
    return ~_bits(heap, value)


def bit_and(heap: Heap, left: Value, right: Value) -> Value:
    return _bits(heap, left) & _bits(heap, right)


def bit_or(heap: Heap, left: Value, right: Value) -> Value:
    return _bits(heap, left) | _bits(heap, right)


def bit_xor(heap: Heap, left: Value, right: Value) -> Value:
    return _bits(heap, left) ^ _bits(heap, right)


def shift_left(heap: Heap, left: Value, right: Value) -> Value:
    return int32(_bits(heap, left) << _bits(heap, right) % 32)


def shift_right(heap: Heap, left: Value, right: Value) -> Value:
    return _bits(heap, left) >> _bits(heap, right) % 32


def shift_unsigned(heap: Heap, left: Value, right: Value) -> Value:
    return _bits(heap, left) % 2**32 >> _bits(heap, right) % 32


def _bits(heap: Heap, value: Value) -> int:
    return int32(to_number(heap, value))
