"""Finds the lines of a section or declaration, for warnings to point at."""

from chesslangc.source import Span
from chesslangc.syntax import nodes


def entries_of(owner: nodes.Entry) -> tuple[nodes.Entry, ...]:
    return owner.value.entries if isinstance(owner.value, nodes.Record) else ()


def line_of(node: nodes.Braced, key: str) -> Span | None:
    lines = (each for each in node.fields if isinstance(each, nodes.Entry))
    return next((each.span for each in lines if each.name == key), None)
