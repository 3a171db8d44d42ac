"""What a report must say of itself, so that it is not taken for more than it is."""

from collections.abc import Iterator

from chesslangc.learning.model import FEWEST_DECIDED
from chesslangc.simulation.games import Settings
from chesslangc.simulation.report import Report
from chesslangc.simulation.tally import MOST_FINGERPRINTS

_MANY_UNFINISHED = 0.1


def cautions(report: Report) -> Iterator[str]:
    if fault := fault_of_players(report.settings):
        yield fault
    elif report.settings.white == "search":
        yield (
            "The search player seeks only material and quick wins, so it misjudges a game that "
            "has another goal. The learned player does not."
        )
    if report.learning and report.learning.decided < FEWEST_DECIDED:
        yield (
            f"The learned player saw only {report.learning.decided} wins in the "
            f"{report.learning.games} games that it learned from, so it may not know how to win. "
            "Try more --learn-nodes."
        )
    if report.white_score and report.unfinished.share > _MANY_UNFINISHED:
        yield f"The score leaves out the {report.unfinished.count} unfinished games."
    if report.different_games <= min(report.games, MOST_FINGERPRINTS) / 2:
        yield (
            f"Only {report.different_games} of the {report.games} games were different, "
            "so they say less than their number suggests."
        )


def fault_of_players(settings: Settings) -> str | None:
    """Why the score says nothing of fairness, if it does not."""
    if blind := [name for name in ("random", "greedy") if name in (settings.white, settings.black)]:
        return (
            f"This score is no evidence of fairness: {' and '.join(blind)} play cannot use an "
            "advantage. For that, use --white learned --black learned."
        )
    if settings.white != settings.black:
        return "This score is no evidence of fairness: it compares two different players."
    return None


def strength_verdict(report: Report) -> str | None:
    weaker = report.weaker
    if weaker is None:
        return None
    if weaker.white_score is None:
        return "Too few games ended to compare the two strengths."
    change = weaker.white_score
    scores = (
        f"White scores {change.before:.1%} at {weaker.nodes} nodes, "
        f"and {change.after:.1%} at {report.settings.nodes}"
    )
    if change.more_than_noise:
        return f"The verdict depends on strength: {scores}. Stronger play may move it further."
    return f"These games do not show that the verdict depends on strength: {scores}."
