"""The functions about rows and chains of pieces. Each may end in the directions that count."""

from collections.abc import Sequence
from functools import reduce
from typing import TYPE_CHECKING

from chesslangc.analysis.checking.masks import as_mask
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import ERROR, PLAYER, Kind, Term
from chesslangc.syntax import nodes

if TYPE_CHECKING:
    from chesslangc.analysis.checking.expressions import Checker

FUNCTIONS = {
    "in_a_row": (Op.IN_A_ROW, 1, 2),
    "aligned": (Op.ALIGNED, 1, 2),
    "groups": (Op.GROUPS, 1, 2),
    "connected": (Op.CONNECTED, 3, 4),
    "enclosed": (Op.ENCLOSED, 1, 2),
}
_EVERY_WAY = Term(Op.HEADING, Kind.LIST, value="any")


def call(checker: "Checker", op: Op, arguments: Sequence[nodes.Expression]) -> Term:
    count = 3 if op is Op.CONNECTED else 1
    steps = _steps(checker, arguments[count]) if arguments[count:] else _EVERY_WAY
    if op is Op.ENCLOSED:
        args = [checker.check(arguments[0], Kind.SQUARE), PLAYER, steps]
    else:
        places = arguments[:count]
        args = [*(as_mask(checker, checker.infer(e, Kind.AREA), e) for e in places), steps]
    kind = {Op.CONNECTED: Kind.TRUTH, Op.ENCLOSED: Kind.GROUP}.get(op, Kind.NUMBER)
    return ERROR if ERROR in args else Term(op, kind, tuple(args))


def _steps(checker: "Checker", node: nodes.Expression) -> Term:
    """A direction, a word for several, or a list of these."""
    parts = []
    for item in node.items if isinstance(node, nodes.List) and node.items else [node]:
        term = checker.infer(item, Kind.DIRECTION)
        if not (term.op is Op.HEADING and term.kind is Kind.LIST):
            term = Term(Op.LIST, Kind.LIST, (checker.convert(term, Kind.DIRECTION, item),))
        if ERROR in term.args:
            return ERROR
        parts.append(term)
    return reduce(lambda first, second: Term(Op.PLUS, Kind.LIST, (first, second)), parts)
