"""What a run found. It holds no timings, so the same settings always give the same report."""

import json
from collections import Counter
from dataclasses import asdict, dataclass, field

from chesslangc.analysis.model.game import TriggerModel
from chesslangc.compiler import Compiled
from chesslangc.simulation.changes import Change
from chesslangc.simulation.estimates import Share, Spread, proportion, score, spread
from chesslangc.simulation.games import Plan, Settings
from chesslangc.simulation.tally import Failure, Tally

FORMAT_VERSION = 1
OTHER_REASONS = "(other reasons)"


@dataclass(frozen=True)
class Reason:
    reason: str
    result: str  # "white", "black" or "draw"
    games: int


@dataclass(frozen=True)
class TriggerUse:
    name: str
    path: str
    line: int
    fired: int
    games: int  # in which it fired at least once


@dataclass(frozen=True)
class Survival:
    type: str
    side: str
    started: int  # In all the games together.
    survived: int


@dataclass(frozen=True)
class Learning:
    """The play that the `learned` player learned from."""

    nodes: int
    games: int
    decided: int


@dataclass(frozen=True)
class WeakerRun:
    """The same games with fewer nodes. The change is from those to the report's own."""

    nodes: int
    white_score: Change | None


@dataclass(frozen=True)
class Report:
    game: str
    settings: Settings
    games: int  # fewer than the settings ask for, if the run was interrupted
    white_wins: Share
    black_wins: Share
    draws: Share
    unfinished: Share
    failed: Share
    white_score: Share | None  # in the games that ended
    lengths: Spread | None  # of the games that ended, in plies
    branching: Spread | None
    reasons: list[Reason]
    triggers: list[TriggerUse]
    never_fired: list[str]
    errors: list[Failure]
    survival: list[Survival] = field(default_factory=list)
    arrivals: dict[str, int] = field(default_factory=dict)  # The moves that ended on each square.
    different_games: int = 0  # The count stops at `MOST_FINGERPRINTS`.
    learning: Learning | None = None
    weaker: WeakerRun | None = None
    cautions: list[str] = field(default_factory=list)

    def to_json(self) -> str:
        return json.dumps({"version": FORMAT_VERSION, **asdict(self)}, indent=2)


def report_of(compiled: Compiled, plan: Plan, tally: Tally) -> Report:
    model, spec, learned = compiled.model, compiled.module().Game.spec, plan.model
    results, games = tally.results, tally.games
    triggers = [
        TriggerUse(
            _name(trigger),
            trigger.span.source.name,
            trigger.span.line,
            tally.firings[number],
            tally.games_fired_in[number],
        )
        for number, trigger in enumerate(model.all_triggers)
    ]
    return Report(
        game=model.title,
        settings=plan.settings,
        games=games,
        white_wins=proportion(results["white"], games),
        black_wins=proportion(results["black"], games),
        draws=proportion(results["draw"], games),
        unfinished=proportion(results["unfinished"], games),
        failed=proportion(results["error"], games),
        white_score=score(results["white"], results["draw"], results["black"]),
        lengths=spread(tally.lengths),
        branching=spread(tally.branching),
        reasons=_reasons(tally),
        triggers=triggers,
        never_fired=[trigger.name for trigger in triggers if not trigger.fired],
        errors=list(tally.failures),
        survival=[
            Survival(name, side, tally.started[name, side], tally.survived[name, side])
            for name in spec.piece_types
            for side in ("White", "Black")
            if tally.started[name, side]
        ],
        arrivals={spec.square_names[square]: n for square, n in sorted(tally.arrivals.items())},
        different_games=len(tally.fingerprints),
        learning=Learning(learned.nodes, learned.games, learned.decided) if learned else None,
    )


def _name(trigger: TriggerModel) -> str:
    return f"{trigger.name}.on_enter" if trigger.event == "enter" else trigger.name


def _reasons(tally: Tally) -> list[Reason]:
    reasons = [Reason(reason, result, games) for (result, reason), games in tally.endings.items()]
    reasons.sort(key=lambda each: (-each.games, each.reason, each.result))
    unnamed = Counter({result: tally.results[result] for result in ("white", "black", "draw")})
    for each in reasons:
        unnamed[each.result] -= each.games
    return reasons + [Reason(OTHER_REASONS, result, games) for result, games in (+unnamed).items()]
