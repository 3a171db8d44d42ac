"""How every command compiles a game and reports on it."""

import argparse
import sys
from collections.abc import Iterable
from typing import TextIO

from chesslangc.cli.files import silence
from chesslangc.cli.rendering import render
from chesslangc.cli.terminal import has_colour
from chesslangc.compiler import Compiled, compile_game
from chesslangc.diagnostics import CompileError, Diagnostic
from chesslangc.loading import find_source


def add_game_argument(parser: argparse.ArgumentParser, nargs: str | None = None) -> None:
    name = "games" if nargs else "game"
    parser.add_argument(name, nargs=nargs, metavar="GAME", help="a .cl file or a library game")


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


def compiled_or_reported(name: str) -> Compiled | None:
    """Prints the game's warnings, or its errors; then there is no game."""
    try:
        compiled = compile_game(find_source(name))
    except CompileError as error:
        show(error.diagnostics)
        return None
    show(compiled.warnings)
    return compiled
