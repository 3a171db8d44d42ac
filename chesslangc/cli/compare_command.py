"""`chesslangc compare`."""

import argparse
import sys

from chesslangc.cli.games import compiled_or_reported, once_each, say, show
from chesslangc.cli.self_play import add_match_options, played, show_rule_errors
from chesslangc.players import LEARNED
from chesslangc.simulation.comparison import comparison_of, comparison_text


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("before", metavar="A", help="a .cl file or a library game")
    parser.add_argument("after", metavar="B", help="the game after your change")
    add_match_options(parser, player=LEARNED)


def run(args: argparse.Namespace) -> int:
    names, report_once = (args.before, args.after), once_each(show)
    before, after = (compiled_or_reported(name, report_once) for name in names)
    if before is None or after is None:
        return 1
    comparison = comparison_of(played(before, args), played(after, args))
    say(comparison.to_json() if args.json else comparison_text(comparison, names), sys.stdout)
    show_rule_errors(comparison.before, before, args.error_folder / "before")
    show_rule_errors(comparison.after, after, args.error_folder / "after")
    return 1 if comparison.before.errors or comparison.after.errors else 0
