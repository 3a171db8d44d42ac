"""One run, from a compiled game to its report."""

from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import AbstractContextManager, nullcontext

from chesslangc.compiler import Compiled
from chesslangc.players import make_player
from chesslangc.simulation.counting import counting_code
from chesslangc.simulation.dealing import Dealer
from chesslangc.simulation.games import Plan, Settings
from chesslangc.simulation.report import Report, report_of
from chesslangc.simulation.workers import Workers, available_cores, local_workers


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the `report` of the games that were complete by then."""

    def __init__(self, report: Report) -> None:
        super().__init__(f"after {report.games} of {report.settings.games} games")
        self.report = report


def self_play(
    compiled: Compiled,
    settings: Settings,
    jobs: int | None = None,
    scheduler: str | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Report:
    _check(settings, jobs)
    dealer = Dealer(Plan(counting_code(compiled.model), settings), progress)
    try:
        with _workers(settings.games, jobs, scheduler, executor) as workers:
            dealer.run(workers)
    except KeyboardInterrupt:
        raise Interrupted(report_of(compiled.model, settings, dealer.total)) from None
    return report_of(compiled.model, settings, dealer.total)


def _check(settings: Settings, jobs: int | None) -> None:
    counts = {
        "games": settings.games,
        "max_plies": settings.max_plies,
        "nodes": settings.nodes,
        "jobs": 1 if jobs is None else jobs,
    }
    for name, count in counts.items():
        if type(count) is not int or count < 1:
            raise ValueError(f"{name} must be a whole number, 1 or more, not {count!r}")
    if type(settings.seed) is not int:
        raise ValueError(f"seed must be a whole number, not {settings.seed!r}")
    for name in (settings.white, settings.black):
        make_player(name, settings.seed)


def _workers(
    games: int, jobs: int | None, scheduler: str | None, executor: Executor | None
) -> AbstractContextManager[Workers]:
    if scheduler is not None:
        if executor is not None:
            raise ValueError("give a scheduler or an executor, not both")
        from chesslangc.simulation.cluster import dask_workers  # it reads all of our code

        return dask_workers(scheduler, jobs)
    count = min(games, jobs or available_cores())
    return nullcontext(Workers(executor, lambda: count)) if executor else local_workers(count)
