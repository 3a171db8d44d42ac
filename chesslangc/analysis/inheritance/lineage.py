"""Follows `extends:` from a program up to the game that extends nothing."""

from collections.abc import Callable

from chesslangc.analysis.inheritance.entries import Reader
from chesslangc.diagnostics import Report
from chesslangc.source import Source, Span
from chesslangc.syntax.nodes import Entry, Program

LONGEST_LINEAGE = 32


class NoBaseError(Exception):
    def __init__(self, message: str, hint: str = "") -> None:
        self.message, self.hint = message, hint


# Given a source and its `extends:` text, if any: its base, or None for the root of all games.
BaseFinder = Callable[[Source, str | None], Program | None]


def sections(program: Program, name: str) -> list[Entry]:
    return [each for each in program.declarations if isinstance(each, Entry) and each.name == name]


def lineage(program: Program, find_base: BaseFinder, report: Report) -> list[Program] | None:
    """The root first. None if it cannot be followed, and so nothing else can be checked."""
    reader, found = Reader(report), [program]
    while True:
        child = found[-1]
        name, span = None, Span(child.source, 0, 0)
        if declared := sections(child, "extends"):
            value = reader.single(declared).value
            name, span = reader.name(value, "game"), value.span
        if name is None and (declared or "extends" in child.excused):
            return None
        try:
            base = find_base(child.source, name)
            if base is None:
                return found[::-1]
            _refuse_endless(base, found)
        except NoBaseError as error:
            report.error(span, error.message, error.hint)
            return None
        found.append(base)


def _refuse_endless(base: Program, descendants: list[Program]) -> None:
    if any(base is each for each in descendants):
        circle = " -> ".join(each.source.name for each in [*descendants, base])
        raise NoBaseError(f"'extends' goes round in a circle: {circle}")
    if len(descendants) > LONGEST_LINEAGE:
        raise NoBaseError(f"'extends' goes more than {LONGEST_LINEAGE} games deep")
