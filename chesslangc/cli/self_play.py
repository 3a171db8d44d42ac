"""What the commands that play many games have in common."""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from pathlib import Path
from typing import Any

from tqdm import tqdm

from chesslang import Game
from chesslangc.cli.files import write_atomically
from chesslangc.cli.games import say
from chesslangc.compiler import Compiled
from chesslangc.diagnostics import printable
from chesslangc.learning.model import DEFAULT_LEARN_NODES, Course
from chesslangc.players import DEFAULT_NODES, PLAYER_NAMES, check_name
from chesslangc.players.uci import DEFAULT_TIMEOUT
from chesslangc.simulation.games import DEFAULT_GAMES, DEFAULT_MAX_PLIES, Settings
from chesslangc.simulation.report import Report
from chesslangc.simulation.run import Options, Progress, fault_of_options, learn, self_play
from chesslangc.simulation.tally import Failure
from chesslangc.simulation.venue import Venue


def add_learn_nodes(parser: argparse.ArgumentParser) -> None:
    add_count(parser, "--learn-nodes", DEFAULT_LEARN_NODES, "how much play to learn a game from")


def add_learning_options(parser: argparse.ArgumentParser) -> None:
    add_learn_nodes(parser)
    parser.add_argument("--seed", type=int, default=0, help="the same seed, the same report (0)")
    parser.add_argument("--jobs", type=_count, metavar="N", help="workers (one for each core)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")


def add_match_options(parser: argparse.ArgumentParser, player: str) -> None:
    add_count(parser, "--games", DEFAULT_GAMES, "games to play")
    players = f"{', '.join(PLAYER_NAMES)}, package.module:function or uci:COMMAND ({player})"
    for flag in ("--white", "--black"):
        parser.add_argument(flag, type=_player, default=player, metavar="PLAYER", help=players)
    add_count(parser, "--nodes", DEFAULT_NODES, "how much a player may look at for a move")
    add_count(
        parser, "--max-plies", DEFAULT_MAX_PLIES, "leave a game unfinished after so many moves"
    )
    parser.add_argument("--fen", help="start from this position")
    add_learning_options(parser)
    parser.add_argument(
        "--error-folder",
        type=Path,
        default=Path("rule-errors"),
        metavar="FOLDER",
        help="where to save the games in which a rule fails (rule-errors)",
    )
    engines = parser.add_argument_group("outside engines")
    engines.add_argument(
        "--engine-option",
        type=_setting,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="set a UCI option; give it once for each",
    )
    engines.add_argument(
        "--engine-timeout",
        type=_seconds,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help=f"how long to wait for an answer ({DEFAULT_TIMEOUT:g})",
    )


def add_count(parser: argparse.ArgumentParser, flag: str, default: int, meaning: str) -> None:
    parser.add_argument(
        flag, type=_count, default=default, metavar="N", help=f"{meaning} ({default})"
    )


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, 1 or more")
    return int(text)


def _seconds(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or not 0 < float(text) < inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds, more than 0")
    return float(text)


def _player(text: str) -> str:
    try:
        check_name(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return text


def _setting(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals or not text.isprintable():
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=VALUE")
    return name.strip(), value.strip()


def played(compiled: Compiled, args: argparse.Namespace, two_strengths: bool = False) -> Report:
    settings = Settings(
        args.games, args.seed, args.white, args.black, args.max_plies, args.nodes, args.fen
    )
    options = Options(
        args.learn_nodes, two_strengths, dict(args.engine_option), args.engine_timeout
    )
    if fault := fault_of_options(settings, options):
        args.usage_error(fault)
    if not {args.white, args.black} <= set(PLAYER_NAMES):
        sys.path.append(os.getcwd())  # The user's own player may be in the present folder.
    with progress_bars(args.learn_nodes, args.games * (2 if two_strengths else 1)) as progress:
        return self_play(compiled, settings, options, Venue(args.jobs, args.scheduler), progress)


def learn_with_a_bar(variant: type[Game], nodes: int) -> None:
    """Fills the cache for a `learned` player, which by itself would learn on one core, unseen."""
    with progress_bars(nodes) as progress:
        learn(variant, [Course(nodes=nodes)], Venue(), progress.learn_nodes)


class _Bar(tqdm):  # type: ignore[type-arg]
    monitor_interval = 0  # No thread is started, since the workers may be forked.


@contextmanager
def progress_bars(learn_nodes: int, games: int = 0) -> Iterator[Progress]:
    """One bar at a time, on a terminal only: first for the learning, and then for the games."""
    stages: dict[str, dict[str, Any]] = {
        "learning": {"total": learn_nodes, "unit": "node", "unit_scale": True},
        "playing": {"total": games, "unit": "game"},
    }
    bars: dict[str, _Bar] = {}

    def show(stage: str, done: int) -> None:
        if stage not in bars:
            close()
            bars[stage] = _Bar(desc=stage, leave=False, miniters=1, disable=None, **stages[stage])
        bars[stage].update(done - bars[stage].n)

    def close() -> None:
        for bar in bars.values():
            bar.close()

    try:
        yield Progress(lambda done: show("playing", done), lambda done: show("learning", done))
    finally:
        close()


def show_rule_errors(report: Report, compiled: Compiled, folder: Path) -> None:
    paths = {source.name: source.path for source in compiled.sources}
    source = compiled.model.source
    for number, failure in enumerate(report.errors, 1):
        saved = folder / f"{Path(source.name).stem}-{number}.json"
        place = f"{paths.get(failure.path or '', source.path)}:{failure.line or 1}:1"
        say(printable(f"{place}: error: {failure.message}"), sys.stderr)
        say(printable(f"  {_recipe(failure, saved)}"), sys.stderr)


def _recipe(failure: Failure, path: Path) -> str:
    met = f"met in {failure.games} game{'s' * (failure.games != 1)}"
    if failure.saved_game is None:
        return f"{met}, before the first move; to see it, start a game with seed={failure.seed}"
    try:
        write_atomically(path, failure.saved_game.encode())
    except OSError as error:
        return f"{met}; cannot write {path} ({error.strerror}), but --json includes the saved game"
    return f"{met}; to see it, load {path} and play {failure.move}"
