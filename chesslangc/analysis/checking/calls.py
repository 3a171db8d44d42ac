"""Functions and queries."""

from dataclasses import replace
from typing import TYPE_CHECKING

from chesslang.board.directions import EXACTLY
from chesslangc.analysis.checking import definitions, lines
from chesslangc.analysis.checking.conversions import army, is_type_name
from chesslangc.analysis.checking.masks import all_squares, both
from chesslangc.analysis.checking.members import of_known_side
from chesslangc.analysis.checking.places import file_area, lines_area
from chesslangc.analysis.checking.scope import judging_moves
from chesslangc.analysis.inheritance.board import is_lines
from chesslangc.analysis.model.operations import Family, Op
from chesslangc.analysis.model.terms import ERROR, PLAYER, Kind, Term, variable
from chesslangc.syntax import nodes

if TYPE_CHECKING:
    from chesslangc.analysis.checking.expressions import Checker

# Each function has an operation, and takes between a least and a greatest number of arguments.
FUNCTIONS = {
    "piece_at": (Op.PIECE_AT, 1, 1),
    "distance": (Op.DISTANCE, 2, 2),
    "min": (Op.MIN, 2, 99),
    "max": (Op.MAX, 2, 99),
    "abs": (Op.ABS, 1, 1),
    "floor": (Op.FLOOR, 1, 1),
    "count": (Op.COUNT, 1, 2),
    "attacked": (Op.ATTACKED, 1, 1),
    "facing": (Op.FACING, 2, 2),
    "can_move": (Op.CAN_MOVE, 1, 1),
}
# A `def` may take one of these names.
_GEOMETRY = {
    "direction": (Op.BEARING, 2, 2),
    "between": (Op.BETWEEN, 2, 2),
    "offset": (Op.OFFSET, 2, 2),
}
_ALL = FUNCTIONS | _GEOMETRY | lines.FUNCTIONS


def call(checker: "Checker", node: nodes.Call, wanted: Kind | None) -> Term:
    name, arguments = node.function.name, node.arguments
    if name in checker.world.definitions and not node.holder and name not in FUNCTIONS:
        return definitions.value_of(checker, node, wanted)
    if is_lines(node):
        return lines_area(checker, node)
    known = ["can_move"] if node.holder else [*_ALL, *checker.world.definitions]
    if name not in known:
        checker.report.unknown(node.function.span, "function", name, [*known, "roll"])
        return ERROR
    op, fewest, most = _ALL[name]
    if not fewest <= len(arguments) <= most:
        takes = (
            f"{fewest}"
            if fewest == most
            else f"{fewest} or {'more' if most > fewest + 1 else most}"
        )
        message = f"'{name}' takes {takes} argument{'s' * (most > 1)}, not {len(arguments)}"
        return checker.fail(node, message)
    if op.family is Family.ARITHMETIC:
        return Term(op, Kind.NUMBER, tuple(checker.check(each, Kind.NUMBER) for each in arguments))
    if "game" not in checker.scope.names:
        return checker.fail(node, f"'{name}' means nothing in {checker.scope.place}")
    if op is Op.COUNT:
        return _count(checker, *arguments)
    if name in lines.FUNCTIONS:
        return lines.call(checker, op, arguments)
    if op is Op.CAN_MOVE:
        return _can_move(checker, node)
    if op is Op.FACING:
        return Term(op, Kind.TRUTH, tuple(_group(checker, each) for each in arguments))
    if op is Op.OFFSET:
        if not checker.world.board.allows(EXACTLY, node.span):
            return ERROR
        numbers = (checker.check(each, Kind.NUMBER) for each in arguments)
        return Term(op, Kind.DIRECTION, (*numbers, PLAYER))
    squares = tuple(checker.check(each, Kind.SQUARE) for each in arguments)
    if op is Op.BEARING:
        return Term(op, Kind.DIRECTION, squares, nullable=True)
    if op is Op.BETWEEN:
        return Term(op, Kind.AREA, squares)
    if op is Op.PIECE_AT:
        return Term(op, Kind.PIECE, squares, nullable=True)
    if op is Op.ATTACKED:
        return Term(op, Kind.TRUTH, (*squares, PLAYER))
    return Term(op, Kind.NUMBER, squares, nullable=any(square.nullable for square in squares))


def _count(checker: "Checker", counted: nodes.Expression, *file: nodes.Expression) -> Term:
    term = checker.infer(counted, Kind.TYPE)
    if term.op is Op.OVERLAPS:
        hint = "count a selector, as in count(player.pieces in zone.mid where Pawn)"
        return checker.fail(counted, f"'{counted.span.text}' is true or false", hint)
    if term.op is Op.IN and term.args[1].op is Op.HAND and not file:
        return Term(Op.COPIES, Kind.NUMBER, term.args)
    if is_type_name(term):
        term = army(PLAYER, term)
    elif term.kind is Kind.AREA:
        term = replace(both(all_squares(checker.world), term), kind=Kind.GROUP)
    elif term.kind is Kind.TYPE:
        term = Term(Op.ARMY_OF_TYPE, Kind.GROUP, (PLAYER, term))
    if file and term.kind is Kind.GROUP:
        term = Term(Op.INTERSECT, Kind.GROUP, (term, file_area(checker, file[0])))
    elif not file and term.kind is Kind.ANY:
        return Term(Op.COUNT_VALUE, Kind.NUMBER, (term, PLAYER))
    elif file or term.kind not in (Kind.PIECES, Kind.LIST):
        term = checker.convert(term, Kind.GROUP, counted)
    return Term(Op.COUNT, Kind.NUMBER, (term,))


def _group(checker: "Checker", node: nodes.Expression) -> Term:
    term = checker.infer(node, Kind.SQUARE)
    if is_type_name(term):
        return army(PLAYER, term)
    if term.kind is Kind.GROUP:
        return term
    return Term(Op.BIT, Kind.GROUP, (checker.convert(term, Kind.SQUARE, node),))


def _can_move(checker: "Checker", node: nodes.Call) -> Term:
    side = checker.check(node.holder, Kind.SIDE) if node.holder else PLAYER
    move = variable("move", Kind.ANY)
    scope = judging_moves(checker.scope, checker.world, move)
    test = checker.within(replace(scope, place="'can_move'")).check(node.arguments[0], Kind.TRUTH)
    return of_known_side(side, lambda known: Term(Op.CAN_MOVE, Kind.TRUTH, (known, move, test)))
