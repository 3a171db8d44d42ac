"""`chesslangc show`."""

import argparse

from chesslangc.cli.games import add_game_argument, show
from chesslangc.diagnostics import CompileError
from chesslangc.loading import find_source


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_argument(parser)


def run(args: argparse.Namespace) -> int:
    try:
        source = find_source(args.game)
    except CompileError as error:
        show(error.diagnostics)
        return 1
    print(source.text.rstrip("\n"))
    return 0
