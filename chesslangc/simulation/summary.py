"""A report as text."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count

from chesslangc.simulation.cautions import strength_verdict
from chesslangc.simulation.estimates import Share, Spread
from chesslangc.simulation.report import Report
from chesslangc.simulation.text import paragraphs, plain, table, wrapped

_BAR_WIDTH = 30
_MOST_BARS = 10
RESULT_NAMES = {"white": "White wins", "black": "Black wins", "draw": "draw"}


def summary(report: Report) -> str:
    sections: list[Iterable[str]] = [[plain(heading(report))]]
    if report.games:
        sections += [
            _results(report),
            *map(wrapped, remarks(report)),
            _reasons(report),
            _spread("Length in plies", report.lengths),
            _spread("Legal moves", report.branching),
            _triggers(report),
        ]
    return paragraphs(sections)


def heading(report: Report) -> str:
    settings = report.settings
    games = f"{settings.games} game{'s' * (settings.games != 1)}"
    if report.games < settings.games:
        games = f"interrupted after {report.games} of {games}"
    return (
        f"{report.game}: {games}, {settings.white} against {settings.black}, seed {settings.seed}"
    )


def remarks(report: Report) -> list[str]:
    return [*filter(None, [strength_verdict(report)]), *report.cautions]


def results(report: Report) -> dict[str, Share]:
    shares = {
        "White wins": report.white_wins,
        "Black wins": report.black_wins,
        "Draws": report.draws,
        "Unfinished": report.unfinished,
    }
    if report.failed.count:
        shares["Rule errors"] = report.failed
    return shares


def _results(report: Report) -> Iterator[str]:
    lines = [(name, str(share.count), share) for name, share in results(report).items()]
    if report.white_score:
        lines.append(("White's score", "", report.white_score))
    width = max(len(f"{share.high:.1%}") for _, _, share in lines)
    rows = [
        (name, games, f"{share.share:.1%}", f"{share.low:.1%} to {share.high:{width}.1%}")
        for name, games, share in lines
    ]
    return table(("Result", "games", "share", "95% interval"), "<>>>", rows)


def _reasons(report: Report) -> Iterator[str]:
    rows = [(each.reason, RESULT_NAMES[each.result], each.games) for each in report.reasons]
    return table(("Reason", "result", "games"), "<<>", rows)


def _triggers(report: Report) -> Iterator[str]:
    rows = [(t.name, f"{t.path}:{t.line}", t.fired, t.games) for t in report.triggers]
    yield from table(("Trigger", "place", "fired", "in games"), "<<>>", rows)
    if report.never_fired:
        yield f"Never fired: {', '.join(report.never_fired)}"


def _spread(title: str, spread: Spread | None) -> Iterator[str]:
    if spread is None:
        return
    yield f"{title}: mean {spread.mean:.1f}, median {spread.median}, from {spread.least} to {spread.most}"
    bars = histogram(spread)
    tallest, total, width = max(bars.values()), sum(bars.values()), max(map(len, bars))
    for label, times in bars.items():
        drawn = "#" * round(_BAR_WIDTH * times / tallest)
        yield f"  {label:>{width}}  {times / total:6.1%}  {drawn}".rstrip()


def histogram(spread: Spread) -> dict[str, int]:
    """The counts in a few even ranges, by the label of each."""
    step = _round_step(spread)
    bars: Counter[int] = Counter()
    for value, times in spread.counts.items():
        bars[value // step] += times
    return {
        f"{bar * step}-{bar * step + step - 1}" if step > 1 else str(bar): bars[bar]
        for bar in range(min(bars), max(bars) + 1)
    }


def _round_step(spread: Spread) -> int:
    """The least of 1, 2, 5, 10, 20, ... that needs no more than `_MOST_BARS` bars."""
    steps = (int(first + "0" * zeros) for zeros in count() for first in "125")
    return next(step for step in steps if spread.most // step - spread.least // step < _MOST_BARS)
