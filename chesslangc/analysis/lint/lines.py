"""Finds the lines of a section or declaration, for warnings to point at."""

from chesslangc.analysis.inheritance.lineage import sections
from chesslangc.source import Span
from chesslangc.syntax import nodes

Finding = tuple[Span, str, str]  # It holds a place, a message and a hint.


def braced(layer: nodes.Program, keyword: str) -> dict[str, nodes.Braced]:
    found = (each for each in layer.declarations if isinstance(each, nodes.Braced))
    return {each.name.name: each for each in found if each.keyword == keyword}


def lines_under(layer: nodes.Program, section: str) -> list[nodes.Entry]:
    return [line for owner in sections(layer, section) for line in entries_of(owner)]


def entries_of(owner: nodes.Entry) -> tuple[nodes.Entry, ...]:
    return owner.value.entries if isinstance(owner.value, nodes.Record) else ()


def line_of(node: nodes.Braced, key: str) -> Span | None:
    lines = (each for each in node.fields if isinstance(each, nodes.Entry))
    return next((each.span for each in lines if each.name == key), None)
