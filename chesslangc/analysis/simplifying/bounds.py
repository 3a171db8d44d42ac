"""What a `must`, `forbid` or `restrict` says of many moves at once."""

from collections.abc import Callable
from functools import partial, reduce
from itertools import takewhile

from chesslangc.analysis.checking.masks import both, occupant_of, union
from chesslangc.analysis.checking.scope import event_name
from chesslangc.analysis.checking.tracks import is_own
from chesslangc.analysis.model.failure import may_fail
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import (
    TRUE,
    Kind,
    Term,
    conjuncts,
    constant,
    joined,
    negation,
    substitute,
    walk,
)
from chesslangc.analysis.simplifying.selectors import Selectors, complement

ALL, NONE = constant(-1, Kind.AREA), constant(0, Kind.AREA)
_TARGET = event_name("target", Kind.SQUARE)

# The targets for which a test may hold, and those for which it is sure to. A target for which it
# might fail is among the first and not the second, so that the test itself is made.
Bounds = tuple[Term, Term]


def of_the_position(selectors: Selectors, test: Term | None) -> Term | None:
    """The parts of a test that are the same for every move."""
    sure = takewhile(lambda part: not may_fail(part, selectors.numeric), conjuncts(test))
    parts = [part for part in sure if all(each.op is not Op.EVENT for each in walk(part))]
    return joined(Op.AND, parts) if parts else None


def bounds_of(selectors: Selectors, test: Term, is_known: Callable[[Term], bool]) -> Bounds:
    """For the moves of one piece. `is_known` says what may be asked before a move is made."""

    def is_sure(term: Term) -> bool:
        return not may_fail(term, selectors.numeric)

    first = joined(
        Op.AND, takewhile(lambda e: is_known(e) and _is_of_the_piece(e), conjuncts(test))
    )
    if is_sure(first):
        return narrowest(selectors, test, is_known, is_sure)
    # It would be asked of the first move in any case, so it may as well fail here.
    rest = joined(Op.AND, conjuncts(test)[len(conjuncts(first)) :])
    may, sure = (
        meet(_either(first, ALL, NONE), each)
        for each in narrowest(selectors, rest, is_known, is_sure)
    )
    return may, sure


def _is_of_the_piece(test: Term) -> bool:
    return not any(is_own(each, "target") or is_own(each, "captured") for each in walk(test))


def narrowest(
    selectors: Selectors,
    test: Term,
    is_known: Callable[[Term], bool],
    is_sure: Callable[[Term], bool],
) -> Bounds:
    if is_known(test) and is_sure(test):
        if _TARGET not in walk(by_target := substitute(test, _by_target)):
            return (exact := _either(by_target, ALL, NONE)), exact
        if mask := selectors.mask(_TARGET, by_target):
            return mask, mask
    if test.op is Op.NOT:
        may, sure = narrowest(selectors, test.args[0], is_known, is_sure)
        return _without(sure), _without(may)
    if test.op not in (Op.AND, Op.OR):
        return ALL, NONE
    parts = [narrowest(selectors, arg, is_known, is_sure) for arg in test.args]
    # What follows a part that can fail must not keep that part from being asked.
    sure_of = sum(1 for _ in takewhile(is_sure, test.args))
    mays, sures = zip(*parts, strict=True)
    if test.op is Op.AND:
        return reduce(meet, mays[: sure_of + 1]), reduce(meet, sures)
    return reduce(join, mays), reduce(join, sures[: sure_of + 1])


def _by_target(term: Term) -> Term | None:
    """Before a plain step or a drop, what it captures is whatever stands on its target."""
    if term.op is Op.EXISTS and is_own(term.args[0], "target"):
        return TRUE
    if term.op is Op.IS_CAPTURE and is_own(term.args[0], "captured"):
        return Term(Op.EXISTS, Kind.TRUTH, (occupant_of(_TARGET),))
    if is_own(term, "captured"):
        return occupant_of(_TARGET)
    return _TARGET if is_own(term, "target") else None


def _either(test: Term, then: Term, otherwise: Term) -> Term:
    return (
        then
        if then == otherwise or test == TRUE
        else Term(Op.CONDITIONAL, Kind.AREA, (test, then, otherwise))
    )


def _test_of(mask: Term) -> Term | None:
    """The test, if a mask is all squares or none by it."""
    return mask.args[0] if mask.op is Op.CONDITIONAL and mask.args[1:] == (ALL, NONE) else None


def _without(mask: Term) -> Term:
    if test := _test_of(mask):
        return _either(negation(test), ALL, NONE)
    return NONE if mask == ALL else ALL if mask == NONE else complement(mask)


def _combined(op: Op, first: Term, second: Term) -> Term:
    """The squares where both hold, for `AND`, or where either does, for `OR`."""
    neutral, decisive = (ALL, NONE) if op is Op.AND else (NONE, ALL)
    if decisive in (first, second):
        return decisive
    if neutral in (first, second):
        return second if first == neutral else first
    one, other = _test_of(first), _test_of(second)
    if one and other:
        return _either(joined(op, (one, other)), ALL, NONE)
    if test := one or other:
        mask = second if one else first
        return _either(test, mask, NONE) if op is Op.AND else _either(test, ALL, mask)
    return both(first, second) if op is Op.AND else union([first, second])


meet, join = partial(_combined, Op.AND), partial(_combined, Op.OR)
