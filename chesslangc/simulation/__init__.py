"""Self-play: is a game fair, does it end, does every rule matter, and what is each piece worth?"""

import os
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from typing import Any

from chesslangc.compiler import compile_game
from chesslangc.learning.model import DEFAULT_LEARN_NODES
from chesslangc.loading import find_source
from chesslangc.players import DEFAULT_NODES, LEARNED, PlayerError
from chesslangc.players.uci import DEFAULT_TIMEOUT
from chesslangc.simulation.comparison import Comparison, comparison_of
from chesslangc.simulation.games import DEFAULT_GAMES, DEFAULT_MAX_PLIES, Settings
from chesslangc.simulation.pricing import DEFAULT_RUNS, Prices
from chesslangc.simulation.report import Report
from chesslangc.simulation.run import Interrupted, Options, Progress, price, self_play
from chesslangc.simulation.venue import Venue
from chesslangc.simulation.workers import SimulationError

__all__ = [
    "Comparison",
    "Interrupted",
    "PlayerError",
    "Prices",
    "Report",
    "SimulationError",
    "compare",
    "simulate",
    "values",
]

_GameName = str | os.PathLike[str]


def simulate(
    game: _GameName,
    *,
    games: int = DEFAULT_GAMES,
    seed: int = 0,
    white: str = "random",
    black: str = "random",
    max_plies: int = DEFAULT_MAX_PLIES,
    nodes: int = DEFAULT_NODES,
    fen: str | None = None,
    learn_nodes: int = DEFAULT_LEARN_NODES,
    two_strengths: bool = False,
    engine_options: Mapping[str, str] | None = None,
    engine_timeout: float = DEFAULT_TIMEOUT,
    jobs: int | None = None,
    scheduler: str | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Report:
    """Plays a `.cl` file or a library game against itself.

    The games run on `jobs` local processes (one for each core by default), on the Dask cluster at
    `scheduler`, or on an `executor`, which is left open. The report is the same wherever they run.
    `progress` is called with the number of games played so far. Ctrl-C raises `Interrupted`.
    """
    return self_play(
        compile_game(find_source(game)),
        Settings(games, seed, white, black, max_plies, nodes, fen),
        Options(learn_nodes, two_strengths, dict(engine_options or {}), engine_timeout),
        Venue(jobs, scheduler, executor),
        Progress(games=progress),
    )


def compare(before: _GameName, after: _GameName, **options: Any) -> Comparison:
    """Simulates both games with these options of `simulate`. The players are `learned` by default."""
    options = {"white": LEARNED, "black": LEARNED, **options}
    return comparison_of(simulate(before, **options), simulate(after, **options))


def values(
    game: _GameName,
    *,
    seed: int = 0,
    runs: int = DEFAULT_RUNS,
    learn_nodes: int = DEFAULT_LEARN_NODES,
    jobs: int | None = None,
    scheduler: str | None = None,
    executor: Executor | None = None,
) -> Prices:
    """What each piece is worth, by `runs` runs of learning, each of `learn_nodes` nodes."""
    variant = compile_game(find_source(game)).module().Game
    return price(variant, seed, runs, learn_nodes, Venue(jobs, scheduler, executor), Progress())
