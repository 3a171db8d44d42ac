"""From a place in a generated module to the `.cl` line it came from."""

import sys
from collections.abc import Mapping
from types import CodeType, FrameType, FunctionType
from typing import Any

from chesslang.errors import RuleError

# What a rule can raise by being wrong about a value.
RULE_FAILURES = (RuleError, ArithmeticError, TypeError)

Place = tuple[str | None, int | None]


def source_place(frame: FrameType, python_line: int) -> Place | None:
    return _place(frame.f_globals, frame.f_code, python_line)


def function_place(function: object) -> Place | None:
    """Where a generated function begins."""
    if not isinstance(function, FunctionType):
        return None
    return _place(function.__globals__, function.__code__, function.__code__.co_firstlineno)


def rule_running() -> str:
    """The name of the generated function that led to this call."""
    import traceback  # It is slow to import, and play does not need it.

    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
    return next(
        (each.f_code.co_qualname for each in frames if "SOURCE_LINES" in each.f_globals), ""
    )


def _place(module: Mapping[str, Any], code: CodeType, python_line: int) -> Place | None:
    """Any line of a reformatted module may be a rule's, but from where is not known."""
    if "SOURCE_LINES" not in module:
        return None
    from chesslang.source_lines import table_of

    table = table_of(module, code)
    return (None, None) if table is None else table.get(python_line)


def located(error: Exception) -> Exception:
    """The `RuleError` for a failure in a rule. A fault of the engine's is returned as it is."""
    import traceback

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


def blame(error: RuleError, function: object) -> None:
    """Places an error where a rule begins, unless its traceback leads to a line of a rule."""
    located(error)
    if error.line is None:
        error.path, error.line = function_place(function) or (None, None)
