"""`chesslangc simulate`."""

import argparse
import json
import sys
from dataclasses import asdict
from pathlib import Path

from chesslangc.cli.files import write_atomically
from chesslangc.cli.games import add_game_argument, compiled_or_reported, say
from chesslangc.cli.self_play import add_match_options, played, show_rule_errors
from chesslangc.diagnostics import printable
from chesslangc.simulation.cautions import fault_of_players
from chesslangc.simulation.limits import Limits
from chesslangc.simulation.page import page
from chesslangc.simulation.profile import Profile, profile, profile_text
from chesslangc.simulation.report import Report
from chesslangc.simulation.run import Interrupted
from chesslangc.simulation.summary import summary

_INTERRUPTED = 130


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_argument(parser)
    add_match_options(parser, player="random")
    parser.add_argument(
        "--two-strengths",
        action="store_true",
        help="play again with an eighth of the nodes, to see if the score depends on strength",
    )
    parser.add_argument("--html", type=_page, metavar="FILE", help="also write a page with plots")
    parser.add_argument(
        "--profile", action="store_true", help="also time random play, by .cl rule and line"
    )
    _configure_limits(parser)


def _configure_limits(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("thresholds", "Exit with 1 if... (a SHARE is 5% or 0.05)")
    for flag, meaning in (
        ("--max-advantage", "either side's score is further than this above a half"),
        ("--max-draws", "more of the games are drawn"),
        ("--max-unfinished", "more of the games are unfinished"),
    ):
        group.add_argument(flag, type=_share, metavar="SHARE", help=meaning)
    group.add_argument("--require-triggers", action="store_true", help="a trigger never fires")


def _share(text: str) -> float:
    try:
        # Moving the point in the text gives the same float for 7% as for 0.07.
        share = float(f"{text[:-1]}e-2" if text.endswith("%") else text)
    except ValueError:
        share = -1
    if not 0 <= share <= 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a share: write it as 5% or 0.05")
    return share


def _page(text: str) -> Path:
    """The suffix is required so that a slip cannot overwrite the game itself."""
    if Path(text).suffix.lower() not in (".html", ".htm"):
        raise argparse.ArgumentTypeError(f"{text!r} does not end in .html")
    return Path(text)


def run(args: argparse.Namespace) -> int:
    if args.max_advantage is not None and args.max_advantage >= 0.5:
        args.usage_error("--max-advantage must be under 50%: a side that wins every game has 50%")
    compiled = compiled_or_reported(args.game)
    if compiled is None:
        return 1
    try:
        report, is_whole = played(compiled, args, args.two_strengths), True
    except Interrupted as interrupt:
        report, is_whole = interrupt.report, False
    timings = profile(compiled, report.settings) if args.profile and is_whole else None
    say(_written(report, timings, args.json), sys.stdout)
    show_rule_errors(report, compiled, args.error_folder)
    if args.html and report.games:
        write_atomically(args.html, page(report, compiled.module().Game.spec).encode())
    return _judged(report, args) if is_whole else _INTERRUPTED


def _written(report: Report, timings: Profile | None, as_json: bool) -> str:
    if timings is None:
        return report.to_json() if as_json else summary(report)
    if as_json:
        return json.dumps({**json.loads(report.to_json()), "profile": asdict(timings)}, indent=2)
    return f"{summary(report)}\n\n{profile_text(timings)}"


def _judged(report: Report, args: argparse.Namespace) -> int:
    if args.max_advantage is not None and (fault := fault_of_players(report.settings)):
        say(f"chesslangc: warning: --max-advantage proves little here. {fault}", sys.stderr)
    limits = Limits(args.max_advantage, args.max_draws, args.max_unfinished, args.require_triggers)
    breaches = list(limits.breaches(report))
    for breach in breaches:
        say(printable(f"chesslangc: failed: {breach}"), sys.stderr)
    return 1 if breaches or report.errors else 0
