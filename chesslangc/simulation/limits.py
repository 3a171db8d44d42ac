"""Thresholds that fail a CI job. They test the measured figures, not their intervals."""

from collections.abc import Iterator
from dataclasses import dataclass

from chesslangc.simulation.report import Report


@dataclass(frozen=True)
class Limits:
    max_advantage: float | None = None
    max_draws: float | None = None
    max_unfinished: float | None = None
    require_triggers: bool = False

    def breaches(self, report: Report) -> Iterator[str]:
        if self.max_advantage is not None:
            yield from _unfairness(report, self.max_advantage)
        for what, found, limit in (
            ("drawn", report.draws, self.max_draws),
            ("unfinished", report.unfinished, self.max_unfinished),
        ):
            if limit is not None and found.count / report.games > limit:
                yield (
                    f"{found.count} of {report.games} games were {what} ({found.share:.1%}); "
                    f"the limit is {100 * limit:g}%"
                )
        if self.require_triggers and report.never_fired:
            yield f"never fired: {', '.join(report.never_fired)}"


def _unfairness(report: Report, limit: float) -> Iterator[str]:
    lead = report.white_wins.count - report.black_wins.count
    ended = report.white_wins.count + report.black_wins.count + report.draws.count
    if not ended:
        yield "no game ended, so there is no score to hold to a limit"
    elif (advantage := abs(lead) / (2 * ended)) > limit:
        yield (
            f"{'White' if lead > 0 else 'Black'} scores {0.5 + advantage:.1%}; "
            f"the limit is {100 * (0.5 + limit):g}%"
        )
