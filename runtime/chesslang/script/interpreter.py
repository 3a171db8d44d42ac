"""JavaScript's own operations as methods of one object, the `js` of the standard functions."""

import math

from chesslang.script import calls, conversions, operators
from chesslang.script.numeric import NAN
from chesslang.script.values import UNDEFINED, Heap, Value


class Interpreter(Heap):
    nan: Value = NAN
    infinity: Value = math.inf

    number = conversions.to_number
    integer = conversions.to_integer
    position = conversions.to_index
    text = conversions.to_text
    join = conversions.join
    concatenate = conversions.concatenate
    template = conversions.template
    typeof = staticmethod(conversions.typeof)
    nullish = staticmethod(conversions.nullish)
    describe = conversions.describe
    expected = conversions.expected

    last = staticmethod(operators.last)
    same = staticmethod(operators.same)
    equal = operators.equal
    less = operators.less
    at_most = operators.at_most
    greater = operators.greater
    at_least = operators.at_least
    add = operators.add
    subtract = operators.subtract
    increment = operators.increment
    decrement = operators.decrement
    negate = operators.negate
    multiply = operators.multiply
    divide = operators.divide
    remainder = operators.remainder
    power = operators.power
    bit_not = operators.bit_not
    bit_and = operators.bit_and
    bit_or = operators.bit_or
    bit_xor = operators.bit_xor
    shift_left = operators.shift_left
    shift_right = operators.shift_right
    shift_unsigned = operators.shift_unsigned

    cell = calls.new_cell
    array = calls.new_array
    object = calls.new_object
    call = calls.call
    function = calls.as_function
    each = calls.each
    spread = calls.spread
    unpack = calls.unpack
    entries = calls.entries
    keys = calls.keys
    without = calls.without

    # A piece type is its name, so a game gives some strings further members.

    def type_member(self, name: str, key: str) -> Value:
        return UNDEFINED

    def set_type_member(self, name: Value, key: str, value: Value) -> bool:
        return False
