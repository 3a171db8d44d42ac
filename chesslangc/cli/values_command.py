"""`chesslangc values`."""

import argparse
import sys

from chesslangc.cli.games import add_game_argument, compiled_or_reported, say
from chesslangc.cli.self_play import add_count, add_learning_options, progress_bars
from chesslangc.simulation.pricing import DEFAULT_RUNS, prices_text
from chesslangc.simulation.run import price
from chesslangc.simulation.venue import Venue


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_argument(parser)
    add_count(parser, "--runs", DEFAULT_RUNS, "how many times to learn the game afresh")
    add_learning_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.runs < 2:
        args.usage_error("--runs must be 2 or more, since one run cannot show how sure it is")
    compiled = compiled_or_reported(args.game)
    if compiled is None:
        return 1
    variant, venue = compiled.module().Game, Venue(args.jobs, args.scheduler)
    with progress_bars(args.runs * args.learn_nodes) as progress:
        prices = price(variant, args.seed, args.runs, args.learn_nodes, venue, progress)
    say(prices.to_json() if args.json else prices_text(prices), sys.stdout)
    return 0
