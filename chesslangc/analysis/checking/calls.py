"""Functions and queries."""

from dataclasses import replace
from typing import TYPE_CHECKING

from chesslangc.analysis.checking.conversions import army, is_type_name
from chesslangc.analysis.checking.members import of_known_side
from chesslangc.analysis.checking.scope import judging_moves
from chesslangc.analysis.checking.selections import file_area
from chesslangc.analysis.model.terms import ERROR, PLAYER, Kind, Term, variable
from chesslangc.syntax import nodes

if TYPE_CHECKING:
    from chesslangc.analysis.checking.expressions import Checker

_ARITIES = {
    "piece_at": (1, 1),
    "distance": (2, 2),
    "min": (2, 99),
    "max": (2, 99),
    "abs": (1, 1),
    "floor": (1, 1),
    "count": (1, 2),
    "attacked": (1, 1),
    "facing": (2, 2),
    "can_move": (1, 1),
}
_OF_NUMBERS = ("min", "max", "abs", "floor")


def call(checker: "Checker", node: nodes.Call, wanted: Kind | None) -> Term:
    name, arguments = node.function.name, node.arguments
    known = ["can_move"] if node.holder else list(_ARITIES)
    if name not in known:
        checker.report.unknown(node.function.span, "function", name, [*known, "roll"])
        return ERROR
    fewest, most = _ARITIES[name]
    if not fewest <= len(arguments) <= most:
        takes = f"{fewest}" if fewest == most else f"{fewest} or {'more' if most > 2 else most}"
        message = f"'{name}' takes {takes} argument{'s' * (most > 1)}, not {len(arguments)}"
        return checker.fail(node, message)
    if name in _OF_NUMBERS:
        return Term(
            name, Kind.NUMBER, tuple(checker.check(each, Kind.NUMBER) for each in arguments)
        )
    if "game" not in checker.scope.names:
        return checker.fail(node, f"'{name}' means nothing in {checker.scope.place}")
    if name == "count":
        return _count(checker, *arguments)
    if name == "can_move":
        return _can_move(checker, node)
    if name == "facing":
        return Term(name, Kind.TRUTH, tuple(_group(checker, each) for each in arguments))
    squares = tuple(checker.check(each, Kind.SQUARE) for each in arguments)
    if name == "piece_at":
        return Term(name, Kind.PIECE, squares, nullable=True)
    if name == "attacked":
        return Term(name, Kind.TRUTH, (*squares, PLAYER))
    return Term(name, Kind.NUMBER, squares, nullable=any(square.nullable for square in squares))


def _count(checker: "Checker", counted: nodes.Expression, *file: nodes.Expression) -> Term:
    term = checker.infer(counted, Kind.TYPE)
    if term.op == "overlaps":
        hint = "count a selector, as in count(player.pieces in zone.mid where Pawn)"
        return checker.fail(counted, f"'{counted.span.text}' is true or false", hint)
    if is_type_name(term):
        term = army(PLAYER, term)
    elif term.kind is Kind.TYPE:
        term = Term("army_of_type", Kind.GROUP, (PLAYER, term))
    if file and term.kind is Kind.GROUP:
        term = Term("&", Kind.GROUP, (term, file_area(checker, file[0])))
    elif not file and term.kind is Kind.ANY:
        return Term("count_value", Kind.NUMBER, (term, PLAYER))
    elif file or term.kind not in (Kind.PIECES, Kind.LIST):
        term = checker.convert(term, Kind.GROUP, counted)
    return Term("count", Kind.NUMBER, (term,))


def _group(checker: "Checker", node: nodes.Expression) -> Term:
    term = checker.infer(node, Kind.SQUARE)
    if is_type_name(term):
        return army(PLAYER, term)
    if term.kind is Kind.GROUP:
        return term
    return Term("bit", Kind.GROUP, (checker.convert(term, Kind.SQUARE, node),))


def _can_move(checker: "Checker", node: nodes.Call) -> Term:
    side = checker.check(node.holder, Kind.SIDE) if node.holder else PLAYER
    move = variable("move", Kind.ANY)
    scope = judging_moves(checker.scope, checker.world.has_hands, move)
    test = checker.within(replace(scope, place="'can_move'")).check(node.arguments[0], Kind.TRUTH)
    return of_known_side(side, lambda known: Term("can_move", Kind.TRUTH, (known, move, test)))
