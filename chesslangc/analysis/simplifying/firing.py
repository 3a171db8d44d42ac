"""Finds the only targets of a piece's moves at which a trigger could change the board."""

from functools import reduce

from chesslangc.analysis.checking.scope import event_name
from chesslangc.analysis.deductions.facts import Facts
from chesslangc.analysis.deductions.footprint import Footprint, is_told_by_facts
from chesslangc.analysis.deductions.move_rules import known_before
from chesslangc.analysis.model.access import OFF_THE_BOARD, PLACES, Write
from chesslangc.analysis.model.failure import may_fail
from chesslangc.analysis.model.operations import Op, StepOp
from chesslangc.analysis.model.terms import (
    OPPONENT,
    PLAYER,
    Kind,
    Step,
    Steps,
    Term,
    conjuncts,
    factors,
    writes_of,
)
from chesslangc.analysis.simplifying.bounds import ALL, NONE, join, meet, narrowest
from chesslangc.analysis.simplifying.selectors import Selectors, complement

_BESIDE_THE_TARGET = Term(Op.AROUND, Kind.AREA, (event_name("target", Kind.SQUARE),))
_ENEMIES, _FRIENDS = (Term(Op.ARMY, Kind.GROUP, (side,)) for side in (OPPONENT, PLAYER))


def firing_targets(selectors: Selectors, footprint: Footprint, facts: Facts) -> Term | None:
    """None if that would add nothing to the trigger's facts. A trigger that fails does nothing."""
    trigger, is_known = footprint.trigger, known_before(facts, of_plain_steps=True)
    if not (footprint.is_tried and trigger.writes & ~OFF_THE_BOARD):
        return None

    def is_sure(term: Term) -> bool:
        return not may_fail(term, selectors.numeric)

    parts = (each for each in conjuncts(trigger.when) if not is_told_by_facts(each, footprint))
    targets = reduce(meet, (narrowest(selectors, e, is_known, is_sure)[0] for e in parts), ALL)
    others = (e.trigger for e in facts.footprints if e.is_tried and e is not footprint)
    if not any(each.writes & (PLACES | Write.CANCELS) for each in others):
        targets = meet(targets, _where_they_act(trigger.steps))
    return None if targets == ALL else targets


def _where_they_act(steps: Steps) -> Term:
    acting = (step for step in steps if writes_of((step,)) & ~OFF_THE_BOARD)
    return reduce(join, dict.fromkeys(map(_where_it_acts, acting)), NONE)


def _where_it_acts(step: Step) -> Term:
    """A move adds no enemy, so one that is beside its target was there before."""
    if step.op is StepOp.IF:
        return _where_they_act(sum(step.bodies, ()))
    if step.op not in (StepOp.FOR, StepOp.REMOVE_ALL):
        return ALL
    listed = step.args[-1].args[1] if step.args[-1].op is Op.FILTER else step.args[-1]
    masks = factors(listed.args[0]) if listed.op is Op.PIECES_ON else []
    if _BESIDE_THE_TARGET in masks and (_ENEMIES in masks or complement(_FRIENDS) in masks):
        return Term(Op.AROUND_ANY, Kind.AREA, (_ENEMIES,))
    return ALL
