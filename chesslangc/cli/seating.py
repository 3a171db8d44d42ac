"""What `play` and `serve` have in common."""

import argparse
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from chesslang import BLACK, WHITE
from chesslang.script.printing import logger
from chesslangc.cli.games import add_game_argument
from chesslangc.cli.self_play import add_learn_nodes
from chesslangc.diagnostics import printable
from chesslangc.play.seats import HUMAN, SEAT_NAMES, Seats


def add_play_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_argument(parser)
    for side in (WHITE, BLACK):
        summary = f"who plays {side} ({HUMAN})"
        parser.add_argument(f"--{side.lower()}", choices=SEAT_NAMES, default=HUMAN, help=summary)
    parser.add_argument("--fen", help="start from this position")
    parser.add_argument("--seed", type=_seed, help="for the dice and the computer (a fresh one)")
    add_learn_nodes(parser)


def seats_of(args: argparse.Namespace) -> Seats:
    return {WHITE: args.white, BLACK: args.black}


def _seed(text: str) -> int:
    if not text.isdecimal() or len(text) > 15:
        raise argparse.ArgumentTypeError("a seed is a whole number of up to 15 digits")
    return int(text)


class _Console(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print(f"script: {printable(record.getMessage())}", file=sys.stderr)


@contextmanager
def script_output_shown(*, is_secret: bool = False) -> Iterator[None]:
    """Sends a script's `console.log` to standard error, or nowhere if it could tell a secret."""
    console, level = logging.NullHandler() if is_secret else _Console(), logger.level
    logger.addHandler(console)
    logger.setLevel(logging.INFO)
    try:
        yield
    finally:
        logger.removeHandler(console)
        logger.setLevel(level)
