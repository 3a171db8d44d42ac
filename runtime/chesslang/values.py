"""Operations on values whose type is known only in play.

Such a value is a number, a truth value, None, a piece, a tuple, or text. Types, sides and squares
are held as their names.
"""

import operator
from collections.abc import Callable
from typing import Any

from chesslang.board.pieces import Piece
from chesslang.errors import RuleError
from chesslang.sides import SIDES, Side

# A value that doubles every move would otherwise exhaust the machine.
LARGEST_NUMBER = 1e300
_SMALL = 2**30  # the usual number, which is quick to compare
LONGEST_VALUE = 10_000

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def describe(value: object) -> str:
    if isinstance(value, Piece):
        return f"a {value.owner} {value.type}"
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    return "a list" if isinstance(value, tuple) else repr(value)


def wrong(value: object, wanted: str) -> RuleError:
    return RuleError(f"expected {wanted}, but found {describe(value)}")


def is_nothing(value: object) -> bool:
    """Null, or the 0 of a field never set."""
    return value is None or value == 0


def number(value: object) -> float:
    if not isinstance(value, (int, float)):
        raise wrong(value, "a number")
    return value


def whole(value: object) -> int:
    if number(value) % 1:
        raise wrong(value, "a whole number")
    return int(number(value))


def piece(value: object) -> Piece | None:
    if isinstance(value, Piece):
        return value
    if is_nothing(value):
        return None
    raise wrong(value, "a piece")


def side(value: object) -> Side | None:
    if value in SIDES:
        return Side(str(value))
    if is_nothing(value):
        return None
    raise wrong(value, "White or Black")


def items(value: object) -> tuple[Any, ...]:
    if isinstance(value, tuple):
        return value
    if is_nothing(value):
        return ()
    raise wrong(value, "a list")


def item(values: object, index: object) -> Any:
    if values is None or index is None:
        return None
    found, position = items(values), whole(index)
    if not 0 <= position < len(found):
        raise RuleError(f"a list of {len(found)} has no item {position} (the first is item 0)")
    return found[position]


def unless_null(value: Side | None, read: Callable[[Side], object]) -> Any:
    return None if value is None else read(value)


def add(left: Any, right: Any) -> Any:
    if isinstance(left, str) and isinstance(right, str):
        return storable(left + right)
    if isinstance(right, tuple):
        return storable(items(left) + right)
    return number(left) + number(right)


def ordered(left: object, sign: str, right: object) -> bool:
    if type(left) is int and type(right) is int:
        return COMPARISONS[sign](left, right)
    return left is not None and right is not None and COMPARISONS[sign](number(left), number(right))


def storable(value: Any) -> Any:
    if type(value) is int and -_SMALL < value < _SMALL:
        return value
    if isinstance(value, (int, float)):
        if not abs(value) < LARGEST_NUMBER:
            raise RuleError(f"a number has grown past {LARGEST_NUMBER:g}")
        return int(value) if isinstance(value, float) and value.is_integer() else value
    if isinstance(value, str | tuple) and size_of(value) > LONGEST_VALUE:
        raise RuleError(f"a text or list has grown past {LONGEST_VALUE:,} items")
    return value


def size_of(value: object, depth: int = 0) -> int:
    if depth > 32:
        raise RuleError("lists are nested more than 32 deep")
    if isinstance(value, tuple):
        return 1 + sum(size_of(part, depth + 1) for part in value)
    return len(value) if isinstance(value, str) else 1
