"""Checks a direction such as `forward-diagonal`, in a pattern or as a value."""

from typing import TYPE_CHECKING

from chesslang.board.directions import COMPASS, OUTWARD, SQUARES, WORDS
from chesslangc.analysis.checking import advice
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import ERROR, PLAYER, Kind, Term
from chesslangc.diagnostics import Report
from chesslangc.syntax.nodes import Name

if TYPE_CHECKING:
    from chesslangc.analysis.checking.expressions import Checker


def read_direction(node: Name, report: Report) -> str | None:
    words = node.name.split("-")
    for word in words:
        if hint := advice.DIRECTIONS.get(word):
            report.error(node.span, f"unknown direction '{word}'", hint)
            return None
        if word not in WORDS:
            report.unknown(node.span, "direction", word, WORDS)
            return None
    if len(words) > 1 and set(words) & set(COMPASS):
        report.error(
            node.span, f"'{node.name}' combines a compass point", "write it alone, as in NE"
        )
        return None
    if not SQUARES.offsets("-".join(word for word in words if word != OUTWARD) or "any", 0):
        hint = f"for either, write {' | '.join(f'step({word})' for word in words)}"
        report.error(node.span, f"'{node.name}' points nowhere", hint)
        return None
    return node.name


def is_heading(name: str) -> bool:
    return all(word in WORDS and word != OUTWARD for word in name.split("-"))


def heading(checker: "Checker", node: Name) -> Term:
    """One direction, or the list of those that a word such as `diagonal` stands for."""
    if any(word in checker.scope.names for word in node.name.split("-")):
        hint = "to subtract, put spaces around the '-'"
        return checker.fail(node, f"'{node.name}' is the name of a direction", hint)
    board = checker.world.board
    if read_direction(node, checker.report) is None or not board.allows(node.name, node.span):
        return ERROR
    white, black = map(set, board.geometry.headings(node.name))
    if white != black and "player" not in checker.scope.names:
        message = f"'{node.name}' depends on the side, so it means nothing in {checker.scope.place}"
        return checker.fail(node, message, "write a compass point, such as N")
    kind = Kind.DIRECTION if len(white) == 1 else Kind.LIST
    return Term(Op.HEADING, kind, (PLAYER,) * (white != black), node.name)
