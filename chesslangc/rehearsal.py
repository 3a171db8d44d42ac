"""Starts a new game, since some faults show only when the rules are applied to the setup."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType, ModuleType
from typing import Any

from chesslang import InvalidPositionError, Outcome, RuleError, tooling
from chesslangc.analysis.model.game import GameModel
from chesslangc.diagnostics import Report
from chesslangc.source import Source, Span

MOST_STEPS = 2_000_000  # calls, and lines of the module; Standard Chess takes a few thousand

_SEEDS = range(8)  # a fault that hangs on the dice is left to show in play


class _OutOfStepsError(BaseException):
    """No `Exception`, so that nothing in a game mistakes it for a failing rule."""


def rehearse(module: ModuleType, model: GameModel, sources: list[Source], report: Report) -> None:
    faults: list[Outcome | RuleError] = []
    try:
        with _limited(module):
            for seed in _SEEDS:
                if (fault := _start(module, seed)) is None:
                    return
                faults.append(fault)
    except InvalidPositionError as error:
        report.error(model.setup.span, f"the setup is impossible: {error}")
        return
    except _OutOfStepsError:
        if not faults:
            message = f"starting this game takes more than {MOST_STEPS:,} steps, so it is untried"
            hint = "look for loops inside loops, or a pattern with very many paths"
            report.warning(Span(model.source, 0, 0), message, hint)
            return
    if isinstance(faults[0], RuleError):
        message = f"this fails as soon as the game starts: {faults[0].message}"
        report.warning(_line_of(faults[0], sources), message)
    else:
        _warn_of_ending(faults[0], model, report)


def _start(module: ModuleType, seed: int) -> Outcome | RuleError | None:
    try:
        outcome: Outcome | None = tooling.quiet_game(module.Game, seed).outcome()
    except RuleError as error:
        return error
    return outcome


@contextmanager
def _limited(module: ModuleType) -> Iterator[None]:
    """A few nested loops are enough to keep the compiler busy for ever."""
    left, names, outer = MOST_STEPS, vars(module), sys.gettrace()

    def count(frame: FrameType, *_: object) -> Any:
        nonlocal left
        left -= 1
        if left < 0:
            raise _OutOfStepsError
        return count if frame.f_globals is names else None

    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(outer)


def _line_of(error: RuleError, sources: list[Source]) -> Span:
    source = next((each for each in reversed(sources) if each.name == error.path), sources[-1])
    return source.line_span(min(error.line or 1, len(source.lines)))


def _warn_of_ending(outcome: Outcome, model: GameModel, report: Report) -> None:
    named = [each.span for each in model.victories + model.draws if each.name == outcome.reason]
    named += [each.span for each in model.triggers if each.name == outcome.reason]
    own = (span for span in (*named, model.setup.span) if span.source is model.source)
    result = f"{outcome.winner} wins" if outcome.winner else "a draw"
    message = f"the game is over before the first move: {result} by '{outcome.reason}'"
    report.warning(next(own, Span(model.source, 0, 0)), message)
