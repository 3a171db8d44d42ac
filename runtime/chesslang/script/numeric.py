"""JavaScript's numbers: doubles, held as `int` while they are whole and exact."""

import math
import re
from decimal import Decimal

MAX_SAFE = 2**53 - 1

SPACES = " \t\n\v\f\r\xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(
    map(chr, range(0x2000, 0x200B))
)
DECIMAL = re.compile(r"[-+]?(?:Infinity|(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?)")
_RADIX = re.compile(r"0[xX][0-9a-fA-F]+|0[bB][01]+|0[oO][0-7]+")


class _NotANumber(float):
    """False as a condition. With that, Python's `if`, `and`, `or` and `not` are JavaScript's."""

    def __bool__(self) -> bool:
        return False


NAN: float = _NotANumber("nan")
NUMBER_TYPES = frozenset({int, float, _NotANumber})


def double(value: float) -> float:
    """The JavaScript number nearest to a Python one."""
    if isinstance(value, int):
        if -MAX_SAFE <= value <= MAX_SAFE:
            return value
        try:
            return float(value)
        except OverflowError:
            return math.inf if value > 0 else -math.inf
    if value.is_integer() and abs(value) <= MAX_SAFE and (value or not is_negative(value)):
        return int(value)
    return value if value == value else NAN


def is_negative(value: float) -> bool:
    """Minus zero is, too."""
    return math.copysign(1, value) < 0


def parse(text: str) -> float:
    text = text.strip(SPACES)
    if DECIMAL.fullmatch(text):
        return double(float(text))
    if _RADIX.fullmatch(text):
        return double(int(text, 0))
    return NAN if text else 0


def spell(value: float) -> str:
    if isinstance(value, int):
        return str(value)
    if not math.isfinite(value):
        return "NaN" if value != value else "Infinity" if value > 0 else "-Infinity"
    if not value:
        return "0"
    shortest = Decimal(repr(value))
    if 1e-6 <= abs(value) < 1e21:
        return f"{shortest:f}".removesuffix(".0")
    return f"{shortest:e}"


def multiply(left: float, right: float) -> float:
    return double(left * right or float(left) * right)  # only floats know the sign of zero


def divide(left: float, right: float) -> float:
    return double(left / right if right != 0 else left * math.copysign(math.inf, right))


def remainder(left: float, right: float) -> float:
    return NAN if right == 0 or math.isinf(left) else double(math.fmod(left, right))


def power(base: float, exponent: float) -> float:
    if abs(base) == 1 and not math.isfinite(exponent):
        return NAN
    try:
        return double(math.pow(base, exponent))
    except (OverflowError, ValueError):
        if base < 0 and exponent % 1:
            return NAN
        return -math.inf if is_negative(base) and exponent % 2 == 1 else math.inf


def int32(value: float) -> int:
    return (int(value) + 2**31) % 2**32 - 2**31 if math.isfinite(value) else 0
