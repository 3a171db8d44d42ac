"""From a place in a generated module to the `.cl` line it came from."""

import traceback
from collections.abc import Mapping
from functools import cache
from types import FrameType, FunctionType
from typing import Any

from chesslang.errors import RuleError

# What a rule can raise by being wrong about a value.
RULE_FAILURES = (RuleError, ArithmeticError, TypeError)


@cache
def line_table(table: str) -> Mapping[int, int]:
    """Reads `"python_line:source_line ..."`."""
    pairs = (pair.split(":") for pair in table.split())
    return {int(python_line): int(source_line) for python_line, source_line in pairs}


def source_place(frame: FrameType, python_line: int) -> tuple[str, int] | None:
    return _place(frame.f_globals, python_line)


def function_place(function: object) -> tuple[str, int] | None:
    """Where a generated function begins."""
    if not isinstance(function, FunctionType):
        return None
    return _place(function.__globals__, function.__code__.co_firstlineno)


def _place(module: Mapping[str, Any], python_line: int) -> tuple[str, int] | None:
    for name, table in module.get("SOURCE_LINES", {}).items():
        if line := line_table(table).get(python_line):
            return name, line
    return None


def located(error: Exception) -> Exception:
    """The `RuleError` for a failure in a rule. A fault of the engine's is returned as it is."""
    places = [source_place(*entry) for entry in traceback.walk_tb(error.__traceback__)]
    place = next(filter(None, reversed(places)), None)
    if isinstance(error, RuleError):
        if place and error.line is None:
            error.path, error.line = place
        return error
    if place is None:
        return error
    if isinstance(error, ZeroDivisionError):
        return RuleError("division by zero", *place)
    if isinstance(error, ArithmeticError):
        return RuleError("a number has grown too large", *place)
    return RuleError("a value here is of the wrong type", *place) if places[-1] else error
