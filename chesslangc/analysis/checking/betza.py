"""Turns `betza("…")` into the patterns that say the same."""

from typing import Literal, NamedTuple

from chesslangc.diagnostics import Report
from chesslangc.source import Span
from chesslangc.syntax import nodes
from chesslangc.syntax.betza import BetzaError, Motion, Stride, read_betza, strides

_EXAMPLE = 'as in betza("fmWfcF")'


class Part(NamedTuple):
    pattern: nodes.Pattern
    only: Literal["", "move", "capture"]
    needs_en_passant: bool


def betza_parts(node: nodes.Motion, report: Report) -> list[Part]:
    given = node.arguments[0] if len(node.arguments) == 1 else None
    if not (isinstance(given, nodes.Literal) and isinstance(given.value, str)):
        report.error(node.span, "'betza' takes one text in quotes", _EXAMPLE)
        return []
    text, span = given.value, given.span
    try:
        rays = read_betza(text)
    except BetzaError as error:
        place = Span(span.source, span.start + 1 + error.start, span.start + 1 + error.end)
        report.error(place if place.text == text[error.start : error.end] else span, str(error))
        return []
    if not rays:
        report.error(span, "this gives no move", _EXAMPLE)
    quiet, capturing = (strides(r for r in rays if r.captures == each) for each in (False, True))
    return [
        Part(
            _pattern(stride, node.span),
            "capture" if stride not in quiet else "" if stride in capturing else "move",
            "e" in text,
        )
        for stride in dict.fromkeys(quiet + capturing)
    ]


def _pattern(stride: Stride, span: Span) -> nodes.Pattern:
    def argument(value: str | int | Motion) -> nodes.Motion | nodes.Name | nodes.Literal:
        if isinstance(value, Motion):
            return motion(value)
        return nodes.Name(span, value) if isinstance(value, str) else nodes.Literal(span, value)

    def motion(each: Motion) -> nodes.Motion:
        return nodes.Motion(span, nodes.Name(span, each.name), tuple(map(argument, each.arguments)))

    words = ["clear"] * stride.is_clear + ["first_move"] * stride.is_initial
    conditions: list[nodes.Expression] = [nodes.Name(span, word) for word in words]
    if stride.longest:
        ends = nodes.Name(span, "origin"), nodes.Name(span, "target")
        distance = nodes.Call(span, nodes.Name(span, "distance"), ends)
        limit = nodes.Literal(span, stride.longest)
        conditions.append(nodes.Operation(span, "<=", (distance, limit)))
    pattern: nodes.Pattern = nodes.Compound(span, "+", tuple(map(motion, stride.motions)))
    for condition in conditions:
        pattern = nodes.Modified(span, pattern, None, condition, None, stays=False)
    return pattern
