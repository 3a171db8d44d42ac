"""`Math`, `Number`, and the methods of numbers."""

import math
import re
import sys
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal
from string import ascii_lowercase, digits

from chesslang.script import numeric
from chesslang.script.interpreter import Interpreter
from chesslang.script.natives import Natives
from chesslang.script.numeric import MAX_SAFE, NAN, NUMBER_TYPES, SPACES, double
from chesslang.script.values import UNDEFINED, Function, Value

MATH, NUMBER, METHODS = Natives(), Natives(), Natives()

MATH_CONSTANTS = {
    "PI": math.pi,
    "E": math.e,
    "SQRT2": math.sqrt(2),
    "LN2": math.log(2),
    "LN10": math.log(10),
}
NUMBER_CONSTANTS = {
    "MAX_SAFE_INTEGER": MAX_SAFE,
    "MIN_SAFE_INTEGER": -MAX_SAFE,
    "MAX_VALUE": sys.float_info.max,
    "EPSILON": sys.float_info.epsilon,
    "POSITIVE_INFINITY": math.inf,
    "NEGATIVE_INFINITY": -math.inf,
}

_DIGITS = digits + ascii_lowercase


def _rounding(function: Callable[[float], int]) -> Function:
    def rounded(js: Interpreter, value: Value) -> Value:
        number = js.number(value)
        return double(math.copysign(function(number), number)) if math.isfinite(number) else number

    return rounded


def _total(function: Callable[[float], float]) -> Function:
    """Where Python raises, JavaScript has a value."""

    def applied(js: Interpreter, value: Value) -> Value:
        number = js.number(value)
        try:
            return double(function(number))
        except OverflowError:
            return math.inf
        except ValueError:
            return -math.inf if number == 0 else NAN

    return applied


for _whole in (math.floor, math.ceil, math.trunc):
    MATH(_whole.__name__)(_rounding(_whole))
for _real in (math.sqrt, math.cbrt, math.exp, math.sin, math.cos, math.tan, math.atan):
    MATH(_real.__name__)(_total(_real))
for _real in (math.log2, math.log10):
    MATH(_real.__name__)(_total(_real))
MATH("log")(_total(math.log))
MATH("abs")(_total(math.fabs))
MATH("sign")(_total(lambda x: x and math.copysign(1, x)))
MATH("round")(_rounding(lambda x: math.floor(x) + (x - math.floor(x) >= 0.5)))
MATH("pow")(lambda js, base, exponent: js.power(base, exponent))
MATH("atan2")(lambda js, y, x: double(math.atan2(js.number(y), js.number(x))))
MATH("hypot")(lambda js, *sides: double(math.hypot(*map(js.number, sides))))


@MATH("min")
def _min(js: Interpreter, *values: Value) -> Value:
    numbers = [js.number(value) for value in values]
    return NAN if NAN in numbers else min(numbers, key=_with_sign, default=math.inf)


@MATH("max")
def _max(js: Interpreter, *values: Value) -> Value:
    numbers = [js.number(value) for value in values]
    return NAN if NAN in numbers else max(numbers, key=_with_sign, default=-math.inf)


def _with_sign(number: float) -> tuple[float, float]:
    return number, math.copysign(1, number)


NUMBER("isNaN")(lambda js, value: value is NAN)
NUMBER("isFinite")(lambda js, value: type(value) in NUMBER_TYPES and math.isfinite(value))
NUMBER("isInteger")(lambda js, value: type(value) in NUMBER_TYPES and value % 1 == 0)


@NUMBER("parseFloat")
def _parse_float(js: Interpreter, value: Value) -> Value:
    match = numeric.DECIMAL.match(_numeral(js, value))
    return double(float(match[0])) if match else NAN


@NUMBER("parseInt")
def _parse_int(js: Interpreter, value: Value, radix: Value) -> Value:
    text, base = _numeral(js, value).lower(), js.integer(radix)
    sign = -1.0 if text.startswith("-") else 1.0
    text = text[1:] if text.startswith(("-", "+")) else text
    if base in (0, 16) and text.startswith("0x"):
        text, base = text[2:], 16
    base = base or 10
    match = re.match(f"[{_DIGITS[:base]}]+", text) if 2 <= base <= 36 else None
    if not match:
        return NAN
    enough = match[0].lstrip("0")[:1100]  # more digits are infinite in any base
    return double(sign * double(int(enough or "0", base)))


def _numeral(js: Interpreter, value: Value) -> str:
    text = js.text(value)
    js.step(len(text) // 16)
    return text.lstrip(SPACES)


@METHODS("toFixed")
def _to_fixed(js: Interpreter, number: float, places: Value) -> Value:
    count = js.integer(places)
    if not 0 <= count <= 100:
        raise js.expected("0 to 100 decimal places", places)
    if not abs(number) < 1e21:
        return js.text(number)
    context = Context(prec=130, rounding=ROUND_HALF_UP)
    return f"{context.quantize(Decimal(number or 0), Decimal(f'1e-{count}')):f}"


@METHODS("toString")
def _to_string(js: Interpreter, number: float, radix: Value) -> Value:
    base = js.integer(radix)
    if not 2 <= base <= 36 and radix is not UNDEFINED:
        raise js.expected("a base from 2 to 36", radix)
    if base in (0, 10) or not math.isfinite(number):
        return js.text(number)
    if number % 1:
        raise js.expected(f"a whole number to write in base {base}", number)
    rest, text = abs(int(number)), ""
    while rest:
        js.step()
        rest, digit = divmod(rest, base)
        text = _DIGITS[digit] + text
    return "-" * (number < 0) + (text or "0")
