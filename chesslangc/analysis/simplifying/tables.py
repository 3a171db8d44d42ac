"""Finds the terms that follow from a few squares and sides alone, so that a table can hold them."""

from dataclasses import replace
from functools import cache
from itertools import groupby

from chesslangc.analysis.model.access import Read
from chesslangc.analysis.model.failure import may_fail
from chesslangc.analysis.model.operations import Family, Op
from chesslangc.analysis.model.terms import (
    Kind,
    Table,
    Term,
    is_coordinate,
    joined,
    reads_of,
    variable,
    walk,
)

# What each costs in play, roughly in calls. Any other operation may look at the game.
_COSTS = {
    **{op: 0 for op in Op if op.family in (Family.ARITHMETIC, Family.LOGIC, Family.COMPARISON)},
    **dict.fromkeys((Op.CONSTANT, Op.LIST, Op.AREA, Op.OWN_AREA, Op.HEADING, Op.OPPONENT), 0),
    **dict.fromkeys((Op.IN, Op.EXISTS, Op.IS_NULL, Op.NUMBER, Op.CONDITIONAL, Op.WITHIN), 0),
    **dict.fromkeys((Op.INTERSECT, Op.UNION, Op.COMPLEMENT), 0),
    **dict.fromkeys((Op.MEMBER, Op.DISTANCE, Op.BIT, Op.AROUND, Op.RADIUS, Op.BETWEEN), 1),
    **dict.fromkeys((Op.SQUARE_NAME, Op.RANK, Op.FILE, Op.OFFSET, Op.SCALED, Op.TABLED), 1),
    **dict.fromkeys((Op.SQUARE_AT, Op.TOWARD, Op.BEARING), 3),
}
_WORTH_A_TABLE = 3
_MOST_SQUARES = 3  # With more, the same ones would seldom come again.
_RESULTS = (Kind.TRUTH, Kind.NUMBER, Kind.SQUARE, Kind.AREA, Kind.DIRECTION)
_QUICK_READS = Read.BOARD | Read.MOVED | Read.LAST_MOVE
_SPARE_NAMES = {Kind.SQUARE: "square", Kind.SIDE: "side"}


def inputs_of(term: Term) -> list[Term] | None:
    """The squares and sides that a term follows from, if it needs nothing else."""
    is_fixed = term.op in _COSTS and (term.op is not Op.MEMBER or is_coordinate(term))
    found: list[Term] = []
    for arg in term.args if is_fixed else ():
        if (more := inputs_of(arg)) is None:
            is_fixed = False
            break
        found += [each for each in more if each not in found]
    if is_fixed:
        return found
    # A table is given its inputs even where the term would not have got as far as them.
    is_input = term.kind in _SPARE_NAMES and not reads_of(term) & ~_QUICK_READS
    return [term] if is_input and not may_fail(term, frozenset()) else None


def fits_a_table(inputs: list[Term]) -> bool:
    return sum(each.kind is Kind.SQUARE for each in inputs) <= _MOST_SQUARES


def table_of(term: Term, inputs: list[Term]) -> Table:
    names: list[str] = []
    for each in inputs:
        is_named = each.op is Op.EVENT and not each.args and each.value in ("origin", "target")
        name = each.value if is_named else _SPARE_NAMES[each.kind]
        names.append(f"{name}_{len(names) + 1}" if name in names else name)
    parameters = [_parameter(n, e.kind, e.nullable) for n, e in zip(names, inputs, strict=True)]
    body = with_inputs(term, dict(zip(inputs, parameters, strict=True)))
    return Table(tuple(parameters), body, _said(term))


def _said(term: Term) -> str:
    if term.span:
        return " ".join(term.span.text.split())
    parts = [_said(arg) for arg in term.args if term.op is Op.AND]
    return " and ".join(parts) if all(parts) else ""


def with_inputs(term: Term, given: dict[Term, Term]) -> Term:
    if term.kind in _SPARE_NAMES and term in given:
        return given[term]
    return replace(term, args=tuple(with_inputs(arg, given) for arg in term.args))


@cache
def _parameter(name: str, kind: Kind, nullable: bool) -> Term:
    """Tables share their parameters, so that two of the same term are equal."""
    return variable(name, kind, nullable)


def with_tables(term: Term) -> Term:
    """The term, with each costly part that a table can hold looked up in one."""
    if not term.args or _cost(term) < _WORTH_A_TABLE:
        return term
    inputs = inputs_of(term) if term.kind in _RESULTS else None
    if inputs is not None and inputs != [term] and fits_a_table(inputs):
        if _cost(term) - sum(map(_cost, inputs)) >= _WORTH_A_TABLE:
            arguments = tuple(map(with_tables, inputs))
            table = table_of(term, inputs)
            return Term(Op.TABLED, term.kind, arguments, table, term.nullable, term.span)
    args = term.args
    if term.op in (Op.AND, Op.OR) and inputs is None:
        runs = groupby(args, lambda arg: inputs_of(arg) is not None)
        args = tuple(e for fixed, run in runs for e in ([joined(term.op, run)] if fixed else run))
        return replace(joined(term.op, map(with_tables, args)), span=term.span)
    return replace(term, args=tuple(map(with_tables, args)))


def _cost(term: Term) -> int:
    return sum(_COSTS.get(each.op, 0) for each in walk(term))
