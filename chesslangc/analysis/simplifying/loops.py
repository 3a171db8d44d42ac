"""Narrows a loop whose body only acts if a test holds, so that it visits no others."""

from collections.abc import Callable
from dataclasses import replace

from chesslangc.analysis.model.access import OFF_THE_BOARD, Read, Write
from chesslangc.analysis.model.operations import Op, StepOp
from chesslangc.analysis.model.terms import (
    Kind,
    Step,
    Steps,
    Term,
    is_coordinate,
    joined,
    own_reads,
    walk,
    walk_steps,
    writes_of,
)
from chesslangc.analysis.simplifying.selectors import Selectors, is_listing

_ANYTHING = Write.CANCELS | Write.CAPTURES  # These can change any member of a piece.
_RECASTING = {op for op in StepOp if op.writes & (Write.RECASTS | _ANYTHING)}
_CHANGED_BY = {
    "pos": {op for op in StepOp if op.writes & (Write.MOVES | _ANYTHING)},
    "type": _RECASTING - {StepOp.SET_OWNER},
    "owner": _RECASTING - {StepOp.TRANSFORM},
}
_OF_MARKS = Write.MARKS | Write.UNMARKS


def narrowed_loop(
    selectors: Selectors, each: Term, listed: Term, test: Term, body: Steps
) -> tuple[Term, Term]:
    """What is left to loop over, and what is left of the test."""
    kind = Kind.PIECE if listed.op is Op.PIECES_ON else Kind.SQUARE
    if not is_listing(listed) or each.kind is not kind:
        return listed, test
    listed, rest = selectors.narrowed_listing(each, listed, test, _left_alone_by(body))
    return listed, joined(Op.AND, rest)


def narrowed_for(selectors: Selectors, step: Step) -> Step:
    (each, listed), (body,) = step.args, step.bodies
    if len(body) != 1 or body[0].op is not StepOp.IF or body[0].bodies[1:] != ((),):
        return step
    (test,), actions = body[0].args, body[0].bodies[0]
    listed, rest = narrowed_loop(selectors, each, listed, test, actions)
    if rest.op is not Op.CONSTANT or not rest.value:
        actions = (replace(body[0], args=(replace(rest, span=test.span),)),)
    return replace(step, args=(each, listed), bodies=(actions,))


def _left_alone_by(body: Steps) -> Callable[[Term], bool]:
    """Tells whether a test gives the same answer before the loop as at any time in it."""
    actions, writes = {step.op for step in walk_steps(body)}, writes_of(body)
    steady = Read.NOTHING
    if not writes & ~(OFF_THE_BOARD | _OF_MARKS):
        steady |= Read.BOARD
    if not writes & (_OF_MARKS | Write.CANCELS | Write.CAPTURES):
        steady |= Read.MARKS

    def is_steady(term: Term) -> bool:
        if term.op is Op.MEMBER and term.value in _CHANGED_BY:
            return not actions & _CHANGED_BY[term.value]
        return is_coordinate(term) or not own_reads(term) & ~steady

    return lambda test: all(map(is_steady, walk(test)))
