"""How every command compiles a game and reports on it."""

import argparse
import sys
from collections.abc import Iterable

from chesslangc.compiler import Compiled, compile_game
from chesslangc.diagnostics import CompileError, Diagnostic
from chesslangc.loading import find_source


def add_game_argument(parser: argparse.ArgumentParser, nargs: str | None = None) -> None:
    name = "games" if nargs else "game"
    parser.add_argument(name, nargs=nargs, metavar="GAME", help="a .cl file or a library game")


def show(diagnostics: Iterable[Diagnostic]) -> None:
    for diagnostic in diagnostics:
        print(diagnostic, file=sys.stderr)


def compiled_or_reported(name: str) -> Compiled | None:
    """Prints the game's warnings, or its errors; then there is no game."""
    try:
        compiled = compile_game(find_source(name))
    except CompileError as error:
        show(error.diagnostics)
        return None
    show(compiled.warnings)
    return compiled
