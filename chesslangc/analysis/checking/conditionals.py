"""`if a then b else c`."""

from dataclasses import replace
from typing import TYPE_CHECKING

from chesslangc.analysis.checking.conversions import area, without_square_name
from chesslangc.analysis.checking.names import could_be_a_die
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import ERROR, Kind, Term
from chesslangc.syntax import nodes

if TYPE_CHECKING:
    from chesslangc.analysis.checking.expressions import Checker

LONGEST_CHAIN = 40

# Values of these kinds together are all turned into the last one.
_MIXTURES = (
    (Kind.PIECE, Kind.SQUARE),
    (Kind.GROUP, Kind.PIECES),
    (Kind.TEXT, Kind.TYPE, Kind.SIDE, Kind.NUMBER, Kind.TRUTH, Kind.LIST, Kind.ANY),
)
_NEVER_NULL = (Kind.GROUP, Kind.AREA, Kind.PIECES, Kind.LIST)


def conditional(checker: "Checker", node: nodes.Conditional, wanted: Kind | None) -> Term:
    if len(node.branches) > LONGEST_CHAIN:
        return checker.fail(node, f"this 'if' has more than {LONGEST_CHAIN} branches")
    tests = [checker.check(test, Kind.TRUTH) for test, _ in node.branches]
    places = [*(value for _, value in node.branches), node.otherwise]
    values = _values(checker, places, wanted)
    if ERROR in (*tests, *values):
        return ERROR
    kind = _common_kind(values, wanted)
    if kind is None:
        kinds = dict.fromkeys(each.kind.value for each in values if each.kind is not Kind.NULL)
        message = f"this 'if' gives {' or '.join(kinds)}"
        return checker.fail(node, message, "let every branch give the same kind of value")
    values = [_as_kind(checker, *each, kind) for each in zip(values, places, strict=True)]
    if ERROR in values:
        return ERROR
    found = values.pop()
    for test, value in zip(tests[::-1], values[::-1], strict=True):
        nullable = value.nullable or found.nullable
        found = Term(Op.CONDITIONAL, kind, (test, value, found), nullable=nullable)
    return found


def _values(checker: "Checker", places: list[nodes.Expression], wanted: Kind | None) -> list[Term]:
    """A name such as `d8` is read last, in the light of the other branches."""
    sure = {each: checker.infer(each, wanted) for each in places if not could_be_a_die(each)}
    kinds = {each.kind for each in sure.values()}
    if any(isinstance(each, nodes.Name) and each.name.lower() == "d1" for each in places):
        kinds.add(Kind.SQUARE)  # There is no die of one side.
    if kinds & {Kind.SQUARE, Kind.PIECE}:
        wanted = Kind.SQUARE
    elif Kind.NUMBER in kinds:
        wanted = Kind.NUMBER
    return [sure.get(each) or checker.infer(each, wanted) for each in places]


def _common_kind(values: list[Term], wanted: Kind | None) -> Kind | None:
    kinds = {each.kind for each in values} - {Kind.NULL}
    if wanted is Kind.TRUTH:
        return wanted
    if kinds <= {Kind.LIST, Kind.SQUARE} and kinds and all(map(_is_one_square, values)):
        return Kind.SQUARE
    if kinds & {Kind.GAME, Kind.STATE}:
        return None
    if len(kinds) <= 1:
        return next(iter(kinds), Kind.ANY)
    if Kind.ANY in kinds:
        return Kind.ANY
    if Kind.AREA in kinds and kinds <= {Kind.AREA, Kind.LIST}:
        return Kind.AREA
    return next((each[-1] for each in _MIXTURES if kinds <= set(each)), None)


def _is_one_square(term: Term) -> bool:
    """`[d6]` is the square."""
    term = without_square_name(term.args[0]) if term.op is Op.LIST and len(term.args) == 1 else term
    return term.kind in (Kind.SQUARE, Kind.NULL)


def _as_kind(checker: "Checker", term: Term, node: nodes.Expression, kind: Kind) -> Term:
    if term.kind is Kind.NULL and kind in _NEVER_NULL:
        is_listed = kind in (Kind.PIECES, Kind.LIST)
        return Term(Op.LIST, kind) if is_listed else replace(area(0, "no squares"), kind=kind)
    return term if term.kind in (kind, Kind.NULL) else checker.convert(term, kind, node)
