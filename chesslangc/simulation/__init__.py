"""Self-play: is a game fair, does it end, and does every rule matter?"""

import os
from collections.abc import Callable
from concurrent.futures import Executor

from chesslangc.compiler import compile_game
from chesslangc.loading import find_source
from chesslangc.players import DEFAULT_NODES
from chesslangc.simulation.games import DEFAULT_GAMES, DEFAULT_MAX_PLIES, Settings
from chesslangc.simulation.report import Report
from chesslangc.simulation.run import Interrupted, self_play
from chesslangc.simulation.workers import SimulationError

__all__ = ["Interrupted", "Report", "SimulationError", "simulate"]


def simulate(
    game: str | os.PathLike[str],
    *,
    games: int = DEFAULT_GAMES,
    seed: int = 0,
    white: str = "random",
    black: str = "random",
    max_plies: int = DEFAULT_MAX_PLIES,
    nodes: int = DEFAULT_NODES,
    fen: str | None = None,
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
    settings = Settings(games, seed, white, black, max_plies, nodes, fen)
    return self_play(compile_game(find_source(game)), settings, jobs, scheduler, executor, progress)
