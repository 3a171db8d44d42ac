"""`chesslangc check`."""

import argparse
import json
import sys

from chesslangc.cli.games import add_format_options, add_game_argument, annotate, say, show
from chesslangc.compiler import compile_game
from chesslangc.diagnostics import CompileError, Diagnostic
from chesslangc.folders import games_named
from chesslangc.loading import find_source

_JSON_FIELDS = ("path", "line", "column", "length", "severity", "message", "hint")


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_argument(parser, "+")
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    add_format_options(parser)


def run(args: argparse.Namespace) -> int:
    names = games_named(args.games)
    # Games that share a base would each report its faults.
    found = list(dict.fromkeys(each for name in names for each in _diagnostics(name)))
    errors = sum(each.severity == "error" for each in found)
    if args.format == "json":
        listed = [{name: getattr(each, name) for name in _JSON_FIELDS} for each in found]
        report = {"errors": errors, "warnings": len(found) - errors, "diagnostics": listed}
        say(json.dumps(report), sys.stdout)
    elif args.format == "github":
        annotate(found)
    else:
        show(found)
    return 1 if errors or (args.strict and found) else 0


def _diagnostics(name: str) -> list[Diagnostic]:
    try:
        return compile_game(find_source(name)).warnings
    except CompileError as error:
        return error.diagnostics
