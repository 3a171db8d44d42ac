"""`chesslangc test`."""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from chesslangc.analysis.model.game import TestModel
from chesslangc.cli.games import (
    Reporter,
    add_format_options,
    add_game_argument,
    annotate,
    compiled_or_reported,
    once_each,
    say,
    show,
)
from chesslangc.cli.github import annotation
from chesslangc.cli.terminal import has_colour, styled
from chesslangc.diagnostics import printable
from chesslangc.folders import games_named
from chesslangc.testing.coverage import Coverage
from chesslangc.testing.failure import Failure
from chesslangc.testing.suite import Suite
from chesslangc.testing.targets import Target


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_argument(parser, "+")
    parser.add_argument("-k", metavar="TEXT", default="", help="only tests whose name holds TEXT")
    parser.add_argument(
        "--coverage",
        action="store_true",
        help="list the triggers, branches and endings that no test reached",
    )
    parser.add_argument(
        "--min-coverage",
        type=_percentage,
        metavar="PERCENT",
        help="fail if a game's tests reach less than this; implies --coverage",
    )
    add_format_options(parser)


def _percentage(text: str) -> float:
    try:
        if 0 <= (number := float(text.removesuffix("%"))) <= 100:
            return number
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 100")


@dataclass
class _Run:
    """The tests of one game."""

    path: str
    compiles: bool = True
    results: list[tuple[TestModel, Failure | None]] = field(default_factory=list)
    coverage: Coverage | None = None

    @property
    def failed(self) -> int:
        return sum(failure is not None for _, failure in self.results)

    @property
    def passed(self) -> int:
        return len(self.results) - self.failed


def run(args: argparse.Namespace) -> int:
    runs = []
    is_github = args.format == "github"
    reporter = once_each(annotate if is_github else show)
    lines = _annotations if is_github else _report
    for name in games_named(args.games):
        runs.append(_test(name, args, reporter))
        if runs[-1].compiles and args.format != "json":
            for line in lines(runs[-1]):
                say(line, sys.stdout)
    faults = list(_faults(runs, args))
    is_fine = not faults and all(each.compiles and not each.failed for each in runs)
    passed, failed = sum(each.passed for each in runs), sum(each.failed for each in runs)
    if args.format == "json":
        games = [_as_json(each) for each in runs]
        report = {"ok": is_fine, "passed": passed, "failed": failed, "games": games}
        say(json.dumps(report, indent=2), sys.stdout)
    elif len(runs) > 1 or is_github:
        broken = sum(not each.compiles for each in runs)
        note = f"; {broken} did not compile" * bool(broken)
        say(f"in all: {_tally(passed, failed)}{note}", sys.stdout)
    for fault in faults:
        say(f"chesslangc: error: {printable(fault)}", sys.stderr)
    return 0 if is_fine else 1


def _test(name: str, args: argparse.Namespace, reporter: Reporter) -> _Run:
    compiled = compiled_or_reported(name, reporter)
    if compiled is None:
        return _Run(name, compiles=False)
    measures = args.coverage or args.min_coverage is not None
    coverage = Coverage(compiled.model) if measures else None
    suite = Suite(compiled, coverage)
    chosen = (test for test in suite.tests if args.k.casefold() in test.name.casefold())
    return _Run(name, results=[(test, suite.run(test)) for test in chosen], coverage=coverage)


def _faults(runs: list[_Run], args: argparse.Namespace) -> Iterator[str]:
    """What fails the command, besides a test or a compile error."""
    if all(each.compiles and not each.results for each in runs):
        yield f"no test's name holds {args.k!r}" if args.k else "there are no test blocks to run"
    for each in runs:
        if each.coverage and args.min_coverage is not None:
            total = len(each.coverage.targets)
            if (total - len(each.coverage.missed)) * 100 < args.min_coverage * total:
                yield f"the coverage of {each.path} is under {args.min_coverage:g}%"


def _coloured(text: str, colour: str) -> str:
    return styled(text, "bold", colour) if has_colour(sys.stdout) else text


def _tally(passed: int, failed: int) -> str:
    if failed:
        return f"{passed} passed, {_coloured(f'{failed} failed', 'red')}"
    return _coloured(f"{passed} passed", "green") if passed else "no tests"


def _report(each: _Run) -> Iterator[str]:
    for test, failure in each.results:
        if failure:
            yield f"{_coloured('FAILED', 'red')} {printable(test.name)}\n{failure}\n"
    summary = _tally(each.passed, each.failed)
    if each.coverage:
        missed, total = each.coverage.missed, len(each.coverage.targets)
        for target in missed:
            place = f"{target.span.source.path}:{target.span.line}"
            yield printable(f"{place}: not reached: {target.kind} {target.name}")
        reached = total - len(missed)
        summary += (
            f"; reached {reached} of {total} ({reached * 100 // total}%)"
            if total
            else "; no trigger, branch or ending of its own to reach"
        )
    yield f"{printable(each.path)}: {summary}"


def _annotations(each: _Run) -> Iterator[str]:
    for test, failure in each.results:
        if failure:
            text = f"FAILED {printable(test.name)}\n{failure}"
            yield annotation("error", failure.span.source.path, text, line=failure.span.line)
    for target in each.coverage.missed if each.coverage else ():
        text = printable(f"not reached: {target.kind} {target.name}")
        yield annotation("warning", target.span.source.path, text, line=target.span.line)


def _as_json(each: _Run) -> dict[str, Any]:
    tests = [
        {
            "name": test.name,
            "line": test.span.line,
            "passed": failure is None,
            "failure": failure and failure.as_json(),
        }
        for test, failure in each.results
    ]
    report: dict[str, Any] = {"path": each.path, "compiles": each.compiles, "tests": tests}
    if each.coverage:
        missed, total = each.coverage.missed, len(each.coverage.targets)
        report["coverage"] = {
            "reached": total - len(missed),
            "total": total,
            "missed": [_target_as_json(target) for target in missed],
        }
    return report


def _target_as_json(target: Target) -> dict[str, Any]:
    return {"kind": target.kind, "name": target.name, "line": target.span.line}
