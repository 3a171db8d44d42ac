"""`chesslangc check`."""

import argparse

from chesslangc.cli.games import add_game_argument, compiled_or_reported


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_argument(parser, "+")


def run(args: argparse.Namespace) -> int:
    compiled = [compiled_or_reported(name) for name in args.games]
    return 0 if all(compiled) else 1
