"""What a change of rules does to balance, draws and length."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass

from chesslangc.simulation.changes import Change, change_in_mean, change_in_share
from chesslangc.simulation.report import Report
from chesslangc.simulation.text import paragraphs, plain, table, wrapped

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Comparison:
    """A change is None if too few games ended to measure it."""

    white_score: Change | None
    draws: Change | None
    length: Change | None
    before: Report
    after: Report

    def to_json(self) -> str:
        return json.dumps({"version": FORMAT_VERSION, **asdict(self)}, indent=2)


def comparison_of(before: Report, after: Report) -> Comparison:
    return Comparison(
        change_in_share(before.white_score, after.white_score),
        change_in_share(before.draws, after.draws),
        change_in_mean(before.lengths, after.lengths),
        before,
        after,
    )


def comparison_text(comparison: Comparison, names: tuple[str, str]) -> str:
    before, after = comparison.before, comparison.after
    settings = before.settings
    heading = (
        f"From {names[0]} to {names[1]}: "
        f"{settings.games} game{'s' * (settings.games != 1)} of each, "
        f"{settings.white} against {settings.black}, seed {settings.seed}"
    )
    rows = [
        _row("White's score", comparison.white_score, "{:.1%}".format),
        _row("Draws", comparison.draws, "{:.1%}".format),
        _row("Length in plies", comparison.length, "{:.1f}".format),
    ]
    head = "", "before", "after", "change", "95% interval", "verdict"
    shared = [caution for caution in before.cautions if caution in after.cautions]
    if settings.fen:
        shared.append("Both games start from the given FEN, so their own setups are not compared.")
    own = [
        f"{name}: {caution}"
        for name, report in zip(names, (before, after), strict=True)
        for caution in report.cautions
        if caution not in shared
    ]
    return paragraphs([[plain(heading)], table(head, "<>>>><", rows), *map(wrapped, shared + own)])


def _row(name: str, change: Change | None, show: Callable[[float], str]) -> tuple[str, ...]:
    if change is None:
        return name, "", "", "", "", "too few games ended"

    def signed(figure: float) -> str:
        return show(figure) if figure < 0 else f"+{show(abs(figure))}"

    return (
        *(name, show(change.before), show(change.after), signed(change.change)),
        f"{signed(change.low)} to {signed(change.high)}",
        "more than noise" if change.more_than_noise else "could be noise",
    )
