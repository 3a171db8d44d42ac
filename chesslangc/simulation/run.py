"""One run, from a compiled game to its report or its prices."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from math import inf
from pathlib import Path

from chesslang import Game
from chesslangc.compiler import Compiled
from chesslangc.learning.model import DEFAULT_LEARN_NODES, Course, Model
from chesslangc.players import LEARNED, EngineSettings, counts_nodes, is_engine, make_player
from chesslangc.players.uci import DEFAULT_TIMEOUT
from chesslangc.simulation.cautions import cautions
from chesslangc.simulation.changes import change_in_share
from chesslangc.simulation.counting import counting_code
from chesslangc.simulation.dealing import Dealer
from chesslangc.simulation.games import Plan, Settings
from chesslangc.simulation.pricing import Prices, prices_of
from chesslangc.simulation.report import Report, WeakerRun, report_of
from chesslangc.simulation.venue import Venue

_WEAKER = 8  # The second of two strengths has this many times fewer nodes.

_Counter = Callable[[int], object] | None


@dataclass(frozen=True)
class Options:
    """What only some players need."""

    learn_nodes: int = DEFAULT_LEARN_NODES
    two_strengths: bool = False
    engine_options: Mapping[str, str] = field(default_factory=dict)
    engine_timeout: float = DEFAULT_TIMEOUT


@dataclass(frozen=True)
class Progress:
    """Each is called with the amount done so far."""

    games: _Counter = None
    learn_nodes: _Counter = None


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the `report` of the games that were complete by then."""

    def __init__(self, report: Report) -> None:
        super().__init__(f"after {report.games} of {report.settings.games} games")
        self.report = report


def self_play(
    compiled: Compiled, settings: Settings, options: Options, venue: Venue, progress: Progress
) -> Report:
    _check(settings, options, venue)
    name = Path(compiled.model.source.name).stem
    engine = EngineSettings(options.engine_options, options.engine_timeout, variant=name)
    plan = Plan(counting_code(compiled.model), settings, engine)
    if LEARNED in (settings.white, settings.black):
        variant, course = compiled.module().Game, Course(settings.seed, options.learn_nodes)
        variant(settings.fen, seed=0)  # A bad position should not have to wait for the learning.
        plan = replace(plan, model=learn(variant, [course], venue, progress.learn_nodes)[0])
    report = _play(compiled, plan, venue, progress.games)
    if not options.two_strengths:
        return report
    nodes = settings.nodes // _WEAKER
    plan = replace(plan, settings=replace(settings, nodes=nodes))
    try:
        weaker = _play(compiled, plan, venue, _after(settings.games, progress.games))
    except Interrupted:
        raise Interrupted(report) from None
    change = change_in_share(weaker.white_score, report.white_score)
    return replace(report, weaker=WeakerRun(nodes, change))


def price(
    variant: type[Game], seed: int, runs: int, learn_nodes: int, venue: Venue, progress: Progress
) -> Prices:
    _check_numbers(seed, venue, learn_nodes=learn_nodes, runs=runs)
    if runs < 2:
        raise ValueError("runs must be 2 or more, since one run cannot show how sure it is")
    courses = [Course(seed, learn_nodes, run) for run in range(runs)]
    return prices_of(variant, seed, learn(variant, courses, venue, progress.learn_nodes))


def learn(
    variant: type[Game], courses: list[Course], venue: Venue, progress: _Counter
) -> list[Model]:
    from chesslangc.simulation.learning import learn_on  # numpy is slow to import.

    with venue.workers() as workers:
        return [
            learn_on(workers, variant, course, _after(number * course.nodes, progress))
            for number, course in enumerate(courses)
        ]


def _play(compiled: Compiled, plan: Plan, venue: Venue, progress: _Counter) -> Report:
    dealer = Dealer(plan, progress)

    def report() -> Report:
        figures = report_of(compiled, plan, dealer.total)
        return replace(figures, cautions=list(cautions(figures)) if figures.games else [])

    try:
        with venue.workers(most=plan.settings.games) as workers:
            dealer.run(workers)
    except KeyboardInterrupt:
        raise Interrupted(report()) from None
    return report()


def _after(done: int, progress: _Counter) -> _Counter:
    return None if progress is None else lambda more: progress(done + more)


def _check(settings: Settings, options: Options, venue: Venue) -> None:
    _check_numbers(
        settings.seed,
        venue,
        games=settings.games,
        max_plies=settings.max_plies,
        nodes=settings.nodes,
        learn_nodes=options.learn_nodes,
    )
    if not 0 < options.engine_timeout < inf:
        raise ValueError(f"engine_timeout must be more than 0, not {options.engine_timeout!r}")
    for name in (settings.white, settings.black):
        make_player(name, settings.seed)
    if fault := fault_of_options(settings, options):
        raise ValueError(fault)


def fault_of_options(settings: Settings, options: Options) -> str | None:
    """An option that could have no effect is refused."""
    players = settings.white, settings.black
    if options.two_strengths and not all(map(counts_nodes, players)):
        return "two strengths need both players to search: search, learned or an engine"
    if options.two_strengths and settings.nodes < _WEAKER:
        return f"two strengths need {_WEAKER} nodes or more"
    if options.engine_options and not any(map(is_engine, players)):
        return "there are engine options, but neither player is an engine"
    return None


def _check_numbers(seed: int, venue: Venue, **counts: int) -> None:
    for name, count in {**counts, "jobs": 1 if venue.jobs is None else venue.jobs}.items():
        if type(count) is not int or count < 1:
            raise ValueError(f"{name} must be a whole number, 1 or more, not {count!r}")
    if type(seed) is not int:
        raise ValueError(f"seed must be a whole number, not {seed!r}")
