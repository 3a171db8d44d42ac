"""A report as text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from chesslangc.simulation.estimates import Spread
from chesslangc.simulation.report import Report

_BAR_WIDTH = 30
_MOST_BARS = 10
_RESULTS = {"white": "White wins", "black": "Black wins", "draw": "draw"}


def summary(report: Report) -> str:
    sections = [_heading(report)]
    if report.games:
        sections += [
            _results(report),
            _reasons(report),
            _spread("Length in plies", report.lengths),
            _spread("Legal moves", report.branching),
            _triggers(report),
        ]
    return "\n\n".join(filter(None, map("\n".join, sections)))


def _heading(report: Report) -> Iterator[str]:
    settings = report.settings
    games = f"{settings.games} game{'s' * (settings.games != 1)}"
    if report.games < settings.games:
        games = f"interrupted after {report.games} of {games}"
    yield (
        f"{_printable(report.game)}: {games}, "
        f"{settings.white} against {settings.black}, seed {settings.seed}"
    )


def _results(report: Report) -> Iterator[str]:
    shares = {
        "White wins": report.white_wins,
        "Black wins": report.black_wins,
        "Draws": report.draws,
        "Unfinished": report.unfinished,
    }
    if report.failed.count:
        shares["Rule errors"] = report.failed
    lines = [(name, str(share.count), share) for name, share in shares.items()]
    if report.white_score:
        lines.append(("White's score", "", report.white_score))
    width = max(len(f"{share.high:.1%}") for _, _, share in lines)
    rows = [
        (name, games, f"{share.share:.1%}", f"{share.low:.1%} to {share.high:{width}.1%}")
        for name, games, share in lines
    ]
    return _table(("Result", "games", "share", "95% interval"), "<>>>", rows)


def _reasons(report: Report) -> Iterator[str]:
    rows = [(each.reason, _RESULTS[each.result], each.games) for each in report.reasons]
    return _table(("Reason", "result", "games"), "<<>", rows)


def _triggers(report: Report) -> Iterator[str]:
    rows = [(t.name, f"{t.path}:{t.line}", t.fired, t.games) for t in report.triggers]
    yield from _table(("Trigger", "place", "fired", "in games"), "<<>>", rows)
    if report.never_fired:
        yield f"Never fired: {', '.join(report.never_fired)}"


def _spread(title: str, spread: Spread | None) -> Iterator[str]:
    if spread is None:
        return
    yield f"{title}: mean {spread.mean:.1f}, median {spread.median}, from {spread.least} to {spread.most}"
    step = _round_step(spread)
    bars: Counter[int] = Counter()
    for value, times in spread.counts.items():
        bars[value // step] += times
    tallest, total = max(bars.values()), bars.total()
    labels = {
        bar: f"{bar * step}-{bar * step + step - 1}" if step > 1 else str(bar)
        for bar in range(min(bars), max(bars) + 1)
    }
    width = max(map(len, labels.values()))
    for bar, label in labels.items():
        drawn = "#" * round(_BAR_WIDTH * bars[bar] / tallest)
        yield f"  {label:>{width}}  {bars[bar] / total:6.1%}  {drawn}".rstrip()


def _round_step(spread: Spread) -> int:
    """The least of 1, 2, 5, 10, 20, ... that needs no more than `_MOST_BARS` bars."""
    steps = (int(first + "0" * zeros) for zeros in count() for first in "125")
    return next(step for step in steps if spread.most // step - spread.least // step < _MOST_BARS)


def _table(head: Sequence[str], aligns: str, rows: Iterable[Sequence[object]]) -> Iterator[str]:
    body = [[_printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(head, *body, strict=True)]
    for row in [head, *body] if body else ():
        cells = zip(row, aligns, widths, strict=True)
        yield "  ".join(f"{cell:{align}{width}}" for cell, align, width in cells).rstrip()


def _printable(text: str) -> str:
    """A title or a reason must not drive the terminal."""
    return "".join(char if char.isprintable() else " " for char in text)
