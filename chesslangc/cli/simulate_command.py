"""`chesslangc simulate`."""

import argparse
import sys
from pathlib import Path

from tqdm import tqdm

from chesslangc.cli.files import write_atomically
from chesslangc.cli.games import add_game_argument, compiled_or_reported, say
from chesslangc.compiler import Compiled
from chesslangc.diagnostics import printable
from chesslangc.players import DEFAULT_NODES, PLAYER_NAMES
from chesslangc.simulation.games import DEFAULT_GAMES, DEFAULT_MAX_PLIES, Settings
from chesslangc.simulation.limits import Limits
from chesslangc.simulation.report import Report
from chesslangc.simulation.run import Interrupted, self_play
from chesslangc.simulation.summary import summary
from chesslangc.simulation.tally import Failure

_INTERRUPTED = 130


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_argument(parser)
    for flag, default, meaning in (
        ("--games", DEFAULT_GAMES, "games to play"),
        ("--max-plies", DEFAULT_MAX_PLIES, "leave a game unfinished after this many moves"),
        ("--nodes", DEFAULT_NODES, "how much the search player may look at for a move"),
    ):
        parser.add_argument(
            flag, type=_count, default=default, metavar="N", help=f"{meaning} ({default})"
        )
    for flag in ("--white", "--black"):
        parser.add_argument(flag, choices=PLAYER_NAMES, default="random", help="a player (random)")
    parser.add_argument("--seed", type=int, default=0, help="the same seed, the same report (0)")
    parser.add_argument("--fen", help="start from this position")
    parser.add_argument("--jobs", type=_count, metavar="N", help="workers (one for each core)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    parser.add_argument(
        "--error-folder",
        type=Path,
        default=Path("rule-errors"),
        metavar="FOLDER",
        help="where to save the games in which a rule fails (rule-errors)",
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


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, 1 or more")
    return int(text)


def _share(text: str) -> float:
    try:
        # Moving the point in the text gives the same float for 7% as for 0.07.
        share = float(f"{text[:-1]}e-2" if text.endswith("%") else text)
    except ValueError:
        share = -1
    if not 0 <= share <= 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a share: write it as 5% or 0.05")
    return share


def run(args: argparse.Namespace) -> int:
    if args.max_advantage is not None and args.max_advantage >= 0.5:
        args.usage_error("--max-advantage must be under 50%: a side that wins every game has 50%")
    compiled = compiled_or_reported(args.game)
    if compiled is None:
        return 1
    report = _played(compiled, args)
    say(report.to_json() if args.json else summary(report), sys.stdout)
    paths = {source.name: source.path for source in compiled.sources}
    for number, failure in enumerate(report.errors, 1):
        saved = args.error_folder / f"{Path(compiled.model.source.name).stem}-{number}.json"
        place = f"{paths.get(failure.path or '', args.game)}:{failure.line or 1}:1"
        say(printable(f"{place}: error: {failure.message}"), sys.stderr)
        say(printable(f"  {_recipe(failure, saved)}"), sys.stderr)
    if report.games < args.games:
        return _INTERRUPTED
    limits = Limits(args.max_advantage, args.max_draws, args.max_unfinished, args.require_triggers)
    breaches = list(limits.breaches(report))
    for breach in breaches:
        say(printable(f"chesslangc: failed: {breach}"), sys.stderr)
    return 1 if breaches or report.errors else 0


class _Bar(tqdm):  # type: ignore[type-arg]
    monitor_interval = 0  # no thread, since the workers may be forked


def _played(compiled: Compiled, args: argparse.Namespace) -> Report:
    settings = Settings(
        args.games, args.seed, args.white, args.black, args.max_plies, args.nodes, args.fen
    )
    with _Bar(total=args.games, unit="game", leave=False, miniters=1, disable=None) as bar:
        try:
            return self_play(
                compiled,
                settings,
                args.jobs,
                args.scheduler,
                progress=lambda games: bar.update(games - bar.n),
            )
        except Interrupted as interrupt:
            return interrupt.report


def _recipe(failure: Failure, path: Path) -> str:
    met = f"met in {failure.games} game{'s' * (failure.games != 1)}"
    if failure.saved_game is None:
        return f"{met}, before the first move; to see it, start a game with seed={failure.seed}"
    try:
        write_atomically(path, failure.saved_game.encode())
    except OSError as error:
        return f"{met}; cannot write {path} ({error.strerror}), but --json includes the saved game"
    return f"{met}; to see it, load {path} and play {failure.move}"
