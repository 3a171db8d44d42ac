"""A report as one web page, with plots. It has no script, and loads nothing."""

from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files
from string import Template

from chesslang.formats.svg.layout import Layout
from chesslang.spec import Spec
from chesslangc.simulation.estimates import Share, Spread
from chesslangc.simulation.report import Report
from chesslangc.simulation.summary import RESULT_NAMES, heading, histogram, remarks, results
from chesslangc.simulation.text import plain


def page(report: Report, spec: Spec) -> str:
    sections = [
        _section("Results", _of_intervals(report.white_score), _bars(_results(report))),
        _section("How games ended", "", _bars(_reasons(report))),
        _section("Length in plies", _typical(report.lengths), _bars(_lengths(report.lengths))),
        _section(
            "Survival by piece",
            "The share of the starting pieces that stood on the board, unchanged, at the end.",
            _bars(_survival(report)),
        ),
        _section(
            "Where pieces go",
            "The moves that ended on each square, in an average game.",
            _heat_map(report, spec),
        ),
        _section("Triggers", "The share of games in which each fired.", _bars(_triggers(report))),
    ]
    template = files(__package__).joinpath("page.html").read_text(encoding="utf-8")
    return Template(template).substitute(
        title=_text(heading(report)),
        remarks="".join(f'<p class="remark">{_text(each)}</p>' for each in remarks(report)),
        sections="\n".join(sections),
    )


def _section(title: str, caption: str, plot: str) -> str:
    return f"<section><h2>{title}</h2><p>{caption}</p>{plot}</section>" if plot else ""


def _bars(rows: Iterable[str]) -> str:
    body = "\n".join(rows)
    return body and f'<table class="bars">\n{body}\n</table>'


def _of_intervals(score: Share | None) -> str:
    caption = "The thin line is the 95% interval."
    return f"{caption} For White's score it runs from {_ends(score)}." if score else caption


def _ends(interval: Share) -> str:
    return f"{interval.low:.1%} to {interval.high:.1%}"


def _results(report: Report) -> Iterator[str]:
    for name, share in results(report).items():
        yield _bar(name, share.share, f"{share.share:.1%}", name.split()[0].lower(), share)
    if score := report.white_score:
        yield _bar("White's score", score.share, f"{score.share:.1%}", "", score)


def _reasons(report: Report) -> Iterator[str]:
    for each in report.reasons:
        label = f"{each.reason}: {RESULT_NAMES[each.result]}"
        yield _bar(label, each.games / report.games, str(each.games), each.result)


def _typical(lengths: Spread | None) -> str:
    return f"Half of the games that ended took {lengths.median} or fewer." if lengths else ""


def _lengths(lengths: Spread | None) -> Iterator[str]:
    bars = histogram(lengths) if lengths else {}
    for label, games in bars.items():
        yield _bar(label, games / max(bars.values()), str(games))


def _survival(report: Report) -> Iterator[str]:
    for each in report.survival:
        share = each.survived / each.started
        yield _bar(f"{each.side} {each.type}", share, f"{share:.0%}", each.side.lower())


def _triggers(report: Report) -> Iterator[str]:
    for each in report.triggers:
        yield _bar(each.name, each.games / report.games, f"{each.games / report.games:.0%}")


def _bar(
    label: str, share: float, figure: str, colour: str = "", interval: Share | None = None
) -> str:
    marks = f'<div class="bar {colour}" style="width: {share:.1%}"></div>'
    if interval:
        place = f"left: {interval.low:.1%}; width: {interval.high - interval.low:.1%}"
        marks += f'<div class="interval" style="{place}" title="{_ends(interval)}"></div>'
    return f'<tr><th>{_text(label)}</th><td class="track">{marks}</td><td>{figure}</td></tr>'


def _heat_map(report: Report, spec: Spec) -> str:
    if not report.arrivals:
        return ""
    layout, hottest = Layout(spec.board), max(report.arrivals.values())

    def cell(square: int, name: str) -> str:
        moves, (x, y) = report.arrivals.get(name, 0), layout.centre(square)
        points = " ".join(f"{across:g},{down:g}" for across, down in layout.outline(square))
        return (
            f'<polygon points="{points}" style="--heat: {moves / hottest:.2f}"/>'
            f'<text class="name" x="{x:g}" y="{y - 9:g}">{name}</text>'
            f'<text x="{x:g}" y="{y + 9:g}">{moves / report.games:.1f}</text>'
        )

    cells = [cell(*each) for each in enumerate(spec.square_names) if not spec.holes >> each[0] & 1]
    width, height = layout.size
    return "\n".join([f'<svg class="board" viewBox="0 0 {width:g} {height:g}">', *cells, "</svg>"])


def _text(text: str) -> str:
    return escape(plain(text))
