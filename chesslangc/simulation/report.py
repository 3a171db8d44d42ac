"""What a run found. It holds no timings, so the same settings always give the same report."""

import json
from collections import Counter
from dataclasses import asdict, dataclass

from chesslangc.analysis.model.game import GameModel, TriggerModel
from chesslangc.simulation.estimates import Share, Spread, proportion, score, spread
from chesslangc.simulation.games import Settings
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

    def to_json(self) -> str:
        return json.dumps({"version": FORMAT_VERSION, **asdict(self)}, indent=2)


def report_of(model: GameModel, settings: Settings, tally: Tally) -> Report:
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
        settings=settings,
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
