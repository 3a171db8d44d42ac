"""Checks a direction such as `forward-diagonal`."""

from chesslang.board.directions import COMPASS, OUTWARD, WORDS, offsets
from chesslangc.analysis.checking import advice
from chesslangc.diagnostics import Report
from chesslangc.syntax.nodes import Name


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
    if not offsets("-".join(word for word in words if word != OUTWARD) or "any", 0):
        report.error(node.span, f"'{node.name}' points nowhere")
        return None
    return node.name
