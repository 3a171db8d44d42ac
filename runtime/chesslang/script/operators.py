"""JavaScript's conversions and operators."""

import math
from collections.abc import Iterable
from typing import Any

from chesslang.errors import RuleError
from chesslang.script import numeric
from chesslang.script.numeric import MAX_SAFE, NAN, NUMBER_TYPES, double, int32
from chesslang.script.values import (
    CHARACTERS_PER_STEP,
    MAX_LENGTH,
    UNDEFINED,
    Array,
    Heap,
    Thing,
    Value,
)


class Operators(Heap):
    def number(self, value: Value) -> Any:
        if type(value) in NUMBER_TYPES:
            return value
        if value is None or isinstance(value, bool):
            return int(value is True)
        text = self.text(value)
        self.step(len(text) // 16)
        return numeric.parse(text)

    def integer(self, value: Value, default: int = 0) -> int:
        """Cut to a whole number, as the standard methods do with an index or a count."""
        if value is UNDEFINED:
            return default
        return int(max(-MAX_SAFE, min(self.number(value) or 0, MAX_SAFE)))

    def position(self, value: Value, length: int, default: int = 0) -> int:
        """An index from the start, or from the end if it is negative, kept in range."""
        index = self.integer(value, default)
        return max(0, length + index) if index < 0 else min(index, length)

    def text(self, value: Value) -> str:
        if isinstance(value, str):
            return value
        if type(value) in NUMBER_TYPES:
            return numeric.spell(value)
        if isinstance(value, Array):
            return self.join(value, ",")
        if callable(value):
            return "function"
        if isinstance(value, Thing):
            return "[object Object]"
        return "null" if value is None else repr(value).lower()

    def join(self, array: Array, separator: str, around: tuple[Array, ...] = ()) -> str:
        if array in around:
            return ""
        self.step(1 + len(array.items))
        around += (array,)
        parts = (
            self.join(item, ",", around) if isinstance(item, Array) else self.text(item)
            for item in ("" if self.nullish(each) else each for each in array.items)
        )
        return self.concatenate(parts, separator)

    def concatenate(self, parts: Iterable[str], separator: str = "") -> str:
        """Stops at the limit, before the memory is taken."""
        kept, length = [], -len(separator)
        for part in parts:
            kept.append(part)
            length += len(separator) + len(part)
            if length > MAX_LENGTH:
                break
        self.fit_text(max(length, 0))
        return separator.join(kept)

    def template(self, *parts: Value) -> Value:
        return self.concatenate(map(self.text, parts))

    def describe(self, value: Value) -> str:
        """A value as an error message names it."""
        if isinstance(value, str):
            return repr(value if len(value) <= 40 else value[:40] + "...")
        if callable(value):
            return "a function"
        return value.called if isinstance(value, Thing) else self.text(value)

    def _primitive(self, value: Value) -> Value:
        return self.text(value) if isinstance(value, Thing) or callable(value) else value

    @staticmethod
    def typeof(value: Value) -> Value:
        if type(value) in NUMBER_TYPES:
            return "number"
        if isinstance(value, (str, bool)):
            return "string" if isinstance(value, str) else "boolean"
        return "undefined" if value is UNDEFINED else "function" if callable(value) else "object"

    @staticmethod
    def nullish(value: Value) -> bool:
        return value is None or value is UNDEFINED

    @staticmethod
    def first(*values: Value) -> Value:
        return values[0]

    @staticmethod
    def last(*values: Value) -> Value:
        return values[-1]

    @staticmethod
    def same(left: Value, right: Value) -> bool:
        """`===`"""
        return bool(left == right and (type(left) is bool) is (type(right) is bool))

    def equal(self, left: Value, right: Value) -> bool:
        """`==`"""
        if left is None or left is UNDEFINED:
            return right is None or right is UNDEFINED
        return self.same(left, right)

    def less(self, left: Value, right: Value) -> bool:
        if type(left) is not int or type(right) is not int:
            left, right = self._comparable(left, right)
        return bool(left < right)

    def at_most(self, left: Value, right: Value) -> bool:
        if type(left) is not int or type(right) is not int:
            left, right = self._comparable(left, right)
        return bool(left <= right)

    def greater(self, left: Value, right: Value) -> bool:
        return self.less(right, left)

    def at_least(self, left: Value, right: Value) -> bool:
        return self.at_most(right, left)

    def _comparable(self, left: Value, right: Value) -> tuple[Value, Value]:
        left, right = self._primitive(left), self._primitive(right)
        if isinstance(left, str) and isinstance(right, str):
            self.step(min(len(left), len(right)) // CHARACTERS_PER_STEP)
            return left, right
        return self.number(left), self.number(right)

    def add(self, total: Value, *terms: Value) -> Value:
        for term in terms:
            if type(total) is int and type(term) is int and -MAX_SAFE < total + term < MAX_SAFE:
                total += term
                continue
            total, term = self._primitive(total), self._primitive(term)
            if isinstance(total, str) or isinstance(term, str):
                total = self.text(total) + self.text(term)
                self.fit_text(len(total))
            else:
                total = double(self.number(total) + self.number(term))
        return total

    def subtract(self, left: Value, right: Value) -> Value:
        return double(self.number(left) - self.number(right))

    def increment(self, value: Value) -> Value:
        if type(value) is int and value < MAX_SAFE:
            return value + 1
        return double(self.number(value) + 1)

    def decrement(self, value: Value) -> Value:
        return double(self.number(value) - 1)

    def negate(self, value: Value) -> Value:
        return double(-float(self.number(value)))

    def multiply(self, left: Value, right: Value) -> Value:
        return numeric.multiply(self.number(left), self.number(right))

    def divide(self, left: Value, right: Value) -> Value:
        return numeric.divide(self.number(left), self.number(right))

    def remainder(self, left: Value, right: Value) -> Value:
        if type(left) is int and type(right) is int and left >= 0 and right > 0:
            return left % right
        return numeric.remainder(self.number(left), self.number(right))

    def power(self, left: Value, right: Value) -> Value:
        return numeric.power(self.number(left), self.number(right))

    def bit_not(self, value: Value) -> Value:
        return ~self._bits(value)

    def bit_and(self, left: Value, right: Value) -> Value:
        return self._bits(left) & self._bits(right)

    def bit_or(self, left: Value, right: Value) -> Value:
        return self._bits(left) | self._bits(right)

    def bit_xor(self, left: Value, right: Value) -> Value:
        return self._bits(left) ^ self._bits(right)

    def shift_left(self, left: Value, right: Value) -> Value:
        return int32(self._bits(left) << self._bits(right) % 32)

    def shift_right(self, left: Value, right: Value) -> Value:
        return self._bits(left) >> self._bits(right) % 32

    def shift_unsigned(self, left: Value, right: Value) -> Value:
        return self._bits(left) % 2**32 >> self._bits(right) % 32

    def _bits(self, value: Value) -> int:
        return int32(self.number(value))

    def expected(self, wanted: str, value: Value) -> RuleError:
        return RuleError(f"expected {wanted}, but found {self.describe(value)}")

    undefined: Value = UNDEFINED
    nan: Value = NAN
    infinity: Value = math.inf
