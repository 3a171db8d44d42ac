"""`chesslangc play`."""

import argparse
import importlib
import io
import sys
from contextlib import suppress
from pathlib import Path

from chesslang import Game
from chesslangc.cli.files import write_atomically
from chesslangc.cli.games import compiled_or_reported
from chesslangc.cli.seating import add_play_arguments, script_output_shown, seats_of
from chesslangc.cli.self_play import learn_with_a_bar
from chesslangc.cli.terminal import has_colour, styled
from chesslangc.play.record import Record
from chesslangc.play.saving import loaded
from chesslangc.play.seats import humans
from chesslangc.play.terminal import TerminalGame
from chesslangc.players import LEARNED


def configure(parser: argparse.ArgumentParser) -> None:
    add_play_arguments(parser)
    parser.add_argument("--load", type=Path, metavar="FILE", help="resume a saved game")


def run(args: argparse.Namespace) -> int:
    if args.load and (args.fen is not None or args.seed is not None):
        args.usage_error("a saved game has its own start and seed")
    compiled = compiled_or_reported(args.game)
    if compiled is None:
        return 1
    is_typed = sys.stdin.isatty()
    _prepare_input(is_typed)
    paint = styled if has_colour(sys.stdout) else _unstyled
    variant = compiled.module().Game
    with script_output_shown(is_secret=variant.spec.has_secrets and bool(humans(seats_of(args)))):
        record = _started(args, variant)
        if LEARNED in seats_of(args).values():
            learn_with_a_bar(variant, args.learn_nodes)
        tests = {test.name for test in compiled.model.tests}
        table = TerminalGame(
            record, seats_of(args), paint, write_atomically, is_typed, tests, args.learn_nodes
        )
        table.run()
    return int(table.has_refused and not is_typed)


def _prepare_input(is_typed: bool) -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if is_typed:
        with suppress(ImportError):
            importlib.import_module("readline")  # gives `input` history and editing


def _unstyled(text: str, *styles: str) -> str:
    return text


def _started(args: argparse.Namespace, variant: type[Game]) -> Record:
    if args.load is None:
        return Record(variant(args.fen, seed=args.seed))
    return Record.of(loaded(variant, args.load.name, args.load.read_bytes()))
