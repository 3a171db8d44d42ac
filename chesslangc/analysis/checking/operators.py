"""Arithmetic, comparisons, logic and the tests such as `in` and `has`."""

from typing import TYPE_CHECKING

from chesslangc.analysis.checking import advice
from chesslangc.analysis.checking.conversions import army, hint_for, is_type_name, member, scaled
from chesslangc.analysis.checking.directions import is_heading
from chesslangc.analysis.checking.places import needs_anchor, region
from chesslangc.analysis.checking.selections import empty_squares
from chesslangc.analysis.inheritance.entries import is_name
from chesslangc.analysis.model.operations import Family, Op
from chesslangc.analysis.model.terms import (
    ERROR,
    OPPONENT,
    PLAYER,
    Kind,
    Term,
    constant,
    joined,
    negation,
    walk,
)
from chesslangc.syntax import nodes

if TYPE_CHECKING:
    from chesslangc.analysis.checking.expressions import Checker

_ORDERINGS = ("<", "<=", ">", ">=")
_COMPARISONS = (*_ORDERINGS, "==", "!=")
ARITHMETIC = {"negate": Op.NEGATE, "-": Op.MINUS, "*": Op.TIMES, "/": Op.DIVIDE, "%": Op.REMAINDER}
_FOLDED_BY_PYTHON = (Family.LITERAL, Family.ARITHMETIC, Family.LOGIC)
_NUMERIC = (Kind.NUMBER, Kind.TRUTH)


def operate(checker: "Checker", node: nodes.Operation, wanted: Kind | None) -> Term:
    operator, operands = node.operator, node.operands
    if operator in ("and", "or", "not"):
        tests = [checker.check(each, Kind.TRUTH) for each in operands]
        if ERROR in tests:
            return ERROR
        if operator == "not":
            return negation(tests[0])
        return joined(Op.AND if operator == "and" else Op.OR, tests)
    if operator in ("+", "-"):
        return _sum(checker, node)
    if operator in ARITHMETIC:
        return _arithmetic(checker, node)
    if squares := empty_squares(checker, node):
        return squares
    if operator == "captured":
        return _captured(checker, operands[0])
    left, right = operands
    if operator in _COMPARISONS:
        return _compare(checker, node)
    if operator == "..":
        return Term(Op.RANGE, Kind.LIST, tuple(checker.check(e, Kind.NUMBER) for e in operands))
    if operator == "[]":
        return _index(checker, left, right)
    if operator == "has":
        return _has(checker, left, right)
    if operator == "where":
        return checker.fail(
            right, "only 'pieces', 'squares' and 'any' take a 'where'", "join conditions with 'and'"
        )
    if operator == "from":
        if isinstance(left, nodes.Operation) and left.operator in ("in", "in reach of"):
            return _within(checker, left, right)
        hint = advice.SQUARES_AROUND if isinstance(left, nodes.Call) else ""
        return checker.fail(right, advice.TAKES_NO_FROM, hint)
    return _within(checker, node, None)


def _arithmetic(checker: "Checker", node: nodes.Operation) -> Term:
    terms = [checker.infer(each, Kind.NUMBER) for each in node.operands]
    if node.operator in ("*", "negate") and any(each.kind is Kind.DIRECTION for each in terms):
        return _scaled(checker, node, terms)
    divisor = node.operands[-1]
    if node.operator in ("/", "%") and isinstance(divisor, nodes.Literal) and divisor.value == 0:
        return checker.fail(node, "this divides by zero")
    return _of_numbers(checker, node, terms)


def _of_numbers(checker: "Checker", node: nodes.Operation, terms: list[Term]) -> Term:
    pairs = zip(terms, node.operands, strict=True)
    numbers = tuple(checker.convert(term, Kind.NUMBER, place) for term, place in pairs)
    return Term(ARITHMETIC[node.operator], Kind.NUMBER, numbers)


def _scaled(checker: "Checker", node: nodes.Operation, terms: list[Term]) -> Term:
    if node.operator == "negate":
        return scaled(constant(-1, Kind.NUMBER), terms[0])
    at = int(terms[0].kind is Kind.DIRECTION)
    times = terms[at]
    if times.kind not in (Kind.NUMBER, Kind.ANY, Kind.NULL):
        times = checker.convert(times, Kind.NUMBER, node.operands[at])
    return scaled(times, terms[1 - at])


def _sum(checker: "Checker", node: nodes.Operation) -> Term:
    """The right side is read first, since it tells whether `d4` on the left is a square."""
    first, second = node.operands
    right = checker.infer(second, Kind.NUMBER)
    meanings = {Kind.DIRECTION: Kind.SQUARE, Kind.ERROR: Kind.PIECE}
    left = checker.infer(first, meanings.get(right.kind, Kind.NUMBER))
    if ERROR in (left, right):
        return ERROR
    is_moved = left.kind in (Kind.SQUARE, Kind.PIECE) and (
        right.kind is Kind.LIST or checker.attempt(right, Kind.DIRECTION, second)
    )
    if is_moved or right.kind is Kind.DIRECTION:
        square = checker.convert(left, Kind.SQUARE, first)
        step = checker.convert(right, Kind.DIRECTION, second)
        if node.operator == "-" and step is not ERROR:
            step = scaled(constant(-1, Kind.NUMBER), step)
        return Term(Op.TOWARD, Kind.SQUARE, (square, step), nullable=True)
    if left.kind is Kind.SQUARE and right.kind is Kind.NUMBER:
        hint = f"step in a direction, as in '{first.span.text} + forward', or read its '.file' or '.rank'"
        return checker.fail(first, f"expected a number, but '{first.span.text}' is a square", hint)
    if node.operator == "+":
        return add(checker, [left, right], node.operands)
    return _of_numbers(checker, node, [left, right])


def add(checker: "Checker", terms: list[Term], places: tuple[nodes.Expression, ...]) -> Term:
    """Numbers add; two texts, or two lists, join."""
    kinds = {Kind.TEXT if term.kind in (Kind.TYPE, Kind.SIDE) else term.kind for term in terms}
    if kinds <= {Kind.ANY, Kind.TEXT} or kinds <= {Kind.ANY, Kind.LIST}:
        return Term(Op.ADD, next(iter(kinds - {Kind.ANY}), Kind.ANY), tuple(terms))
    numbers = (checker.convert(t, Kind.NUMBER, node) for t, node in zip(terms, places, strict=True))
    return Term(Op.PLUS, Kind.NUMBER, tuple(numbers))


def _index(checker: "Checker", values: nodes.Expression, index: nodes.Expression) -> Term:
    term = checker.infer(values)
    if term.kind in (Kind.AREA, Kind.PIECES):
        term = checker.convert(term, Kind.ANY, values)
    elif term.kind is Kind.GROUP:
        term = Term(Op.TUPLE, Kind.LIST, (checker.convert(term, Kind.PIECES, values),))
    elif term.kind is not Kind.ANY:
        term = checker.convert(term, Kind.LIST, values)
    if is_name(index, "player", "opponent", "White", "Black"):
        return checker.fail(index, "a list is indexed by a number, not a side", advice.SIDE_STATE)
    return Term(Op.ITEM, Kind.ANY, (term, checker.check(index, Kind.NUMBER)))


def _compare(checker: "Checker", node: nodes.Operation) -> Term:
    first = node.operands[0]
    is_bracketed = ")" in node.span.source.text[first.span.end : node.operands[1].span.start]
    if isinstance(first, nodes.Operation) and first.operator in _ORDERINGS and not is_bracketed:
        return checker.fail(node, "comparisons do not chain", "write 'a < b and b < c'")
    if node.operator in _ORDERINGS:
        return Term(
            Op.ORDERED,
            Kind.TRUTH,
            tuple(_orderable(checker, n) for n in node.operands),
            node.operator,
        )
    left, right = _equatable(checker, *node.operands)
    if ERROR in (left, right):
        return ERROR
    if Kind.NULL in (left.kind, right.kind):
        exists = Term(Op.EXISTS, Kind.TRUTH, (right if left.kind is Kind.NULL else left,))
        if not exists.args[0].nullable and all(
            part.op.family in _FOLDED_BY_PYTHON for part in walk(*exists.args)
        ):
            return constant(node.operator == "!=", Kind.TRUTH)  # Python warns of `1 is None`.
        return exists if node.operator == "!=" else Term(Op.IS_NULL, Kind.TRUTH, exists.args)
    for subject, name, place in ((left, right, node.operands[1]), (right, left, node.operands[0])):
        if subject.value == "action" and subject.op in (Op.EVENT, Op.OF_MOVE):
            if name.op is Op.CONSTANT and name.value not in checker.world.actions:
                checker.report.unknown(place.span, "action", str(name.value), checker.world.actions)
    if pair := _alike(checker, left, right, node):
        if Kind.ANY in (left.kind, right.kind) and {left.kind, right.kind} & {
            Kind.PIECE,
            Kind.SQUARE,
        }:
            # In play, this may turn out to compare a piece with a square.
            same = Term(Op.SAME, Kind.TRUTH, pair)
            return same if node.operator == "==" else negation(same)
        return Term(Op.EQUAL if node.operator == "==" else Op.UNEQUAL, Kind.TRUTH, pair)
    message = f"'{node.span.text}' compares {left.kind.value} with {right.kind.value}"
    return checker.fail(
        node, message, hint_for(left.kind, right.kind) or hint_for(right.kind, left.kind)
    )


def _orderable(checker: "Checker", node: nodes.Expression) -> Term:
    term = checker.infer(node, Kind.NUMBER)
    may_be_null = term.kind in (Kind.ANY, Kind.NUMBER, Kind.NULL)
    return term if may_be_null else checker.convert(term, Kind.NUMBER, node)


def _equatable(
    checker: "Checker", left: nodes.Expression, right: nodes.Expression
) -> tuple[Term, Term]:
    """A bare name is read last, in the light of the other side."""
    if isinstance(left, nodes.Name) and not isinstance(right, nodes.Name):
        return _equatable(checker, right, left)[::-1]
    first = checker.infer(left, _meaning(checker, left, Kind.SQUARE))
    second = checker.infer(right, _meaning(checker, right, first.kind))
    return _singular(checker, first, second, left), _singular(checker, second, first, right)


def _meaning(checker: "Checker", node: nodes.Expression, other: Kind) -> Kind:
    if other in (Kind.SQUARE, Kind.PIECE) and not isinstance(node, nodes.Name):
        return Kind.SQUARE
    if isinstance(node, nodes.Name) and checker.world.board.geometry.find(node.name) is not None:
        return Kind.SQUARE
    if other in (Kind.TYPE, Kind.TEXT):
        return Kind.TYPE
    return Kind.ANY if other is Kind.ANY else Kind.PIECE


def _singular(checker: "Checker", term: Term, other: Term, node: nodes.Expression) -> Term:
    if term.kind not in (Kind.GROUP, Kind.PIECES):
        return term
    as_piece = other.kind in (Kind.PIECE, Kind.SQUARE, Kind.NULL)
    return checker.convert(term, Kind.PIECE if as_piece else Kind.NUMBER, node)


def _alike(
    checker: "Checker", left: Term, right: Term, node: nodes.Operation
) -> tuple[Term, Term] | None:
    kinds = {left.kind, right.kind}
    if (len(kinds) == 1 or kinds <= set(_NUMERIC)) and not kinds & {Kind.GAME, Kind.STATE}:
        return left, right
    if Kind.ANY in kinds:
        common = Kind.ANY
    elif kinds in ({Kind.TEXT, Kind.TYPE}, {Kind.TEXT, Kind.SIDE}):
        (common,) = kinds - {Kind.TEXT}
    elif kinds & {Kind.SQUARE, Kind.PIECE} and Kind.TYPE not in kinds:
        common = Kind.SQUARE
    else:
        return None
    first = checker.attempt(left, common, node.operands[0])
    second = checker.attempt(right, common, node.operands[1])
    return (first, second) if first and second else None


def _captured(checker: "Checker", node: nodes.Expression) -> Term:
    term = checker.infer(node, Kind.TYPE)
    group = army(OPPONENT, term) if is_type_name(term) else checker.convert(term, Kind.GROUP, node)
    return Term(Op.NONE_LEFT, Kind.TRUTH, (group,))


def _has(checker: "Checker", holder: nodes.Expression, name: nodes.Expression) -> Term:
    world, term = checker.world, checker.infer(holder, Kind.SQUARE)
    if is_name(name, "piece"):
        piece = Term(
            Op.PIECE_AT, Kind.PIECE, (checker.convert(term, Kind.SQUARE, holder),), nullable=True
        )
        return Term(Op.EXISTS, Kind.TRUTH, (piece,))
    if is_name(name, *world.pieces) and not is_name(name, *world.effects, *world.traits):
        subject = holder.span.text if term.kind is Kind.PIECE else f"piece_at({holder.span.text})"
        hint = f"write '{subject}.type == {name.span.text}'"
        return checker.fail(name, "'has' takes an effect or a trait, not a piece type", hint)
    known = (
        [*world.effects, "piece"]
        if term.kind is Kind.SQUARE
        else [*sorted(world.traits), *world.effects]
    )
    found = world.reader.one_of(name, "effect" if term.kind is Kind.SQUARE else "trait", known)
    if found is None:
        return ERROR
    if found in world.traits and term.kind is not Kind.SQUARE:
        return Term(Op.HAS_TRAIT, Kind.TRUTH, (checker.convert(term, Kind.PIECE, holder),), found)
    effect = Term(Op.EFFECT, Kind.ANY, value=found)
    return Term(Op.HAS_MARK, Kind.TRUTH, (checker.convert(term, Kind.SQUARE, holder), effect))


def _within(checker: "Checker", node: nodes.Operation, anchor: nodes.Expression | None) -> Term:
    subject, place = node.operands
    term = checker.infer(subject, Kind.SQUARE)
    if (
        node.operator == "in"
        and anchor is None
        and (among := _among(checker, term, subject, place))
    ):
        return among
    if is_type_name(term):
        term = army(PLAYER, term)
    owner = term.args[0] if term.op is Op.ARMY else PLAYER
    if term.kind is Kind.PIECE:
        owner = member(term, "owner", Kind.SIDE)
    squares, _ = region(checker, node.operator, place, anchor, owner)
    if term.kind is Kind.GROUP:
        return Term(Op.OVERLAPS, Kind.TRUTH, (term, squares))
    return Term(Op.WITHIN, Kind.TRUTH, (checker.convert(term, Kind.SQUARE, subject), squares))


def _among(
    checker: "Checker", term: Term, subject: nodes.Expression, place: nodes.Expression
) -> Term | None:
    """`x in list`, unless the list is a zone."""
    if not may_be_a_list(checker, place):
        return None
    values = checker.infer(place)
    if values is ERROR:
        return ERROR
    if values.kind not in (Kind.LIST, Kind.ANY) or (
        values.args and checker.attempt(values, Kind.AREA, place)
    ):
        return None
    is_of_types = values.op is Op.LIST and all(map(is_type_name, values.args))
    if term.kind is Kind.PIECE and (is_of_types or values.op is Op.HAND):
        return checker.fail(
            subject, "this looks for a piece among types", hint_for(Kind.PIECE, Kind.TYPE)
        )
    listed = values if values.kind is Kind.LIST else Term(Op.ITEMS, Kind.LIST, (values,))
    return Term(Op.IN, Kind.TRUTH, (checker.convert(term, Kind.ANY, subject), listed))


def may_be_a_list(checker: "Checker", place: nodes.Expression) -> bool:
    """Whether what follows `in` is a value, and not the name of a zone or a selector."""
    if not isinstance(place, nodes.Name):
        return not (isinstance(place, nodes.Selection) or needs_anchor(place))
    if place.name in checker.scope.names:
        return True
    is_word = place.name == "hand" or is_heading(place.name)
    return is_word and not checker.world.is_own_name(place.name)
