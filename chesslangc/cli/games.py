"""How every command compiles a game and reports on it."""

import argparse
import sys
from collections.abc import Callable, Iterable
from typing import TextIO

from chesslangc.cli.files import silence
from chesslangc.cli.github import annotation_of
from chesslangc.cli.rendering import render
from chesslangc.cli.terminal import has_colour
from chesslangc.compiler import Compiled, compile_game
from chesslangc.diagnostics import CompileError, Diagnostic
from chesslangc.loading import find_source

Reporter = Callable[[Iterable[Diagnostic]], None]


def add_game_argument(parser: argparse.ArgumentParser, nargs: str | None = None) -> None:
    name, files = ("games", "a .cl file, a folder of them,") if nargs else ("game", "a .cl file")
    parser.add_argument(name, nargs=nargs, metavar="GAME", help=f"{files} or a library game")


def add_format_options(parser: argparse.ArgumentParser) -> None:
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument(
        "--format", choices=("text", "json", "github"), help="how to report (text)"
    )
    formats.add_argument(
        "--json", action="store_const", const="json", dest="format", help="as --format json"
    )


def say(text: str, stream: TextIO) -> None:
    """A reader that stops early, as `head` does, must not change the exit status."""
    try:
        print(text, file=stream, flush=True)
    except BrokenPipeError:
        silence(stream)


def show(diagnostics: Iterable[Diagnostic]) -> None:
    stream = sys.stderr
    for each in diagnostics:
        say(render(each, colour=has_colour(stream), encoding=stream.encoding or "utf-8"), stream)


def annotate(diagnostics: Iterable[Diagnostic]) -> None:
    for each in diagnostics:
        say(annotation_of(each), sys.stdout)


def once_each(report: Reporter) -> Reporter:
    """Games that share a base would each report its faults."""
    seen: set[Diagnostic] = set()

    def report_new(diagnostics: Iterable[Diagnostic]) -> None:
        new = [each for each in diagnostics if each not in seen]
        seen.update(new)
        report(new)

    return report_new


def compiled_or_reported(name: str, report: Reporter = show) -> Compiled | None:
    """Prints the game's warnings, or its errors; then there is no game."""
    try:
        compiled = compile_game(find_source(name))
    except CompileError as error:
        report(error.diagnostics)
        return None
    report(compiled.warnings)
    return compiled
