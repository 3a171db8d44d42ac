"""`chesslangc check`."""

import argparse
import json
import sys

from chesslangc.cli.games import add_game_argument, say, show
from chesslangc.cli.rendering import annotation
from chesslangc.compiler import compile_game
from chesslangc.diagnostics import CompileError, Diagnostic
from chesslangc.loading import find_source

_JSON_FIELDS = ("path", "line", "column", "length", "severity", "message", "hint")


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_argument(parser, "+")
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument(
        "--format", choices=("text", "json", "github"), help="how to report (text)"
    )
    formats.add_argument(
        "--json", action="store_const", const="json", dest="format", help="as --format json"
    )


def run(args: argparse.Namespace) -> int:
    # Games that share a base would each report its faults.
    found = list(dict.fromkeys(each for name in args.games for each in _diagnostics(name)))
    errors = sum(each.severity == "error" for each in found)
    if args.format == "json":
        listed = [{name: getattr(each, name) for name in _JSON_FIELDS} for each in found]
        report = {"errors": errors, "warnings": len(found) - errors, "diagnostics": listed}
        say(json.dumps(report), sys.stdout)
    elif args.format == "github":
        for each in found:
            say(annotation(each), sys.stdout)
    else:
        show(found)
    return 1 if errors or (args.strict and found) else 0


def _diagnostics(name: str) -> list[Diagnostic]:
    try:
        return compile_game(find_source(name)).warnings
    except CompileError as error:
        return error.diagnostics
