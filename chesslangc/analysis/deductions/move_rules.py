"""How much of a `must` or `forbid` can be told without trying the move."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import takewhile

from chesslangc.analysis.checking.tracks import is_own
from chesslangc.analysis.deductions.facts import Facts
from chesslangc.analysis.deductions.footprint import types_required
from chesslangc.analysis.model.access import Read, Write, all_writes
from chesslangc.analysis.model.failure import may_fail
from chesslangc.analysis.model.game import Condition, TriggerModel
from chesslangc.analysis.model.operations import Op, StepOp
from chesslangc.analysis.model.terms import (
    OPPONENT,
    PLAYER,
    Kind,
    Term,
    conjuncts,
    field_key,
    is_coordinate,
    is_number,
    joined,
    substitute,
    walk,
    walk_steps,
)

_OF_A_TYPE = ("type", "owner", "value")
_ONLY = {Op.IS_CAPTURE: "capture", Op.IS_DROP: "drop"}


@dataclass(frozen=True)
class MoveRule:
    """A `must` or `forbid`, split into what can be told before the move and what only after."""

    condition: Condition
    before: Term | None
    after: Term | None
    only: str
    movers: list[str]  # If any are listed, only moves of these types can match.
    needs_check: bool  # Only a move that gives check can match.
    facing: Term | None  # This `facing` must hold for the rule to match.


def known_before(facts: Facts, *, of_plain_steps: bool = False) -> Callable[[Term], bool]:
    """Tells whether a term has the same value before a move as after its third step."""
    tried = [each.trigger for each in facts.footprints if each.is_tried]
    writes = all_writes(each.writes for each in tried)
    steps = (step for each in tried for step in walk_steps(each.steps))
    fields = {field_key(step.args[0]) for step in steps if step.op is StepOp.SET}
    captures_later = any(Write.CAPTURES in each.trigger.writes for each in facts.footprints)
    known_after = ("piece", "captured") if captures_later else ("piece",)
    unchanged = Read.TURN if writes & (Write.MARKS | Write.UNMARKS) else Read.TURN | Read.MARKS

    # A dropped piece is not there before the move, and a plain step promotes none.
    keeps_piece = of_plain_steps and not (facts.has_hands or Write.RECASTS in writes)

    def is_known_as_a_whole(term: Term) -> bool:
        if keeps_piece and term.args and is_own(term.args[0], "piece"):
            if term.op is Op.FIELD:
                return field_key(term) not in fields
            if term.op is Op.HAS_TRAIT or (term.op is Op.MEMBER and term.value in _OF_A_TYPE):
                return True
        return is_known(term) and all(map(is_known_as_a_whole, term.args))

    def is_known(term: Term) -> bool:
        if term.op is Op.EVENT:
            return not term.args and term.value not in known_after
        if term.op is Op.FIELD:
            return term.args[0].kind is not Kind.PIECE and field_key(term) not in fields
        if term.op is Op.HAS_TRAIT or (term.op is Op.MEMBER and term.value in _OF_A_TYPE):
            return is_own(term.args[0], "captured") and Write.RECASTS not in writes
        # A comparison that can fail is judged with its neighbours.
        is_sure = term.op is Op.ORDERED or not may_fail(term, facts.numeric_fields)
        return is_sure and (is_coordinate(term) or not term.op.reads & ~unchanged)

    return is_known_as_a_whole


def move_rule(condition: Condition, facts: Facts) -> MoveRule:
    is_known_before = known_before(facts)
    parts = conjuncts(condition.term)
    before: list[Term] = []
    after: list[Term] = []
    for part in parts:
        is_unsure = any(
            term.op is Op.ORDERED
            and not all(is_number(arg, facts.numeric_fields) for arg in term.args)
            for term in walk(part)
        )
        is_early = is_known_before(part) and not (is_unsure and after)
        (before if is_early else after).append(part)
    only = next((_ONLY[part.op] for part in before if part.op in _ONLY), "")
    return MoveRule(
        condition,
        joined(Op.AND, before) if before else None,
        joined(Op.AND, after) if after else None,
        only,
        sorted(types_required(joined(Op.AND, before), "piece") or ()),
        needs_check=any(
            part.op in (Op.IN_CHECK, Op.CHECKMATED) and part.args == (OPPONENT,) for part in after
        ),
        facing=next((part for part in after if _is_of_two_armies(part)), None),
    )


def split_question(question: Term, facts: Facts) -> tuple[Term | None, Term | None]:
    """The first parts of a `can_move`'s test, which need no trial, and the rest."""
    _, move, test = question.args
    is_known_before, parts = known_before(facts), conjuncts(test)

    def is_early(part: Term) -> bool:
        as_own = substitute(
            part, lambda term: replace(term, args=()) if term.op is Op.EVENT else None
        )
        is_of_the_move = all(e.op is not Op.EVENT or e.args == (move,) for e in walk(part))
        return (
            is_of_the_move and is_known_before(as_own) and not may_fail(part, facts.numeric_fields)
        )

    early = len(list(takewhile(is_early, parts)))
    before, after = (
        joined(Op.AND, each) if each else None for each in (parts[:early], parts[early:])
    )
    return before, after


def needed_in_hand(rider: TriggerModel, facts: Facts) -> Term | None:
    """A test that the hand is not empty, if every move goes without this action when it is."""
    if not (rider.optional and rider.choices):
        return None
    options = rider.choices[0].options
    hand = options.args[1] if options.op is Op.FILTER else options
    of_moves = (e.trigger for e in facts.footprints if e.is_tried and e.trigger.event != "action")
    is_refilled = any(Write.HANDS in each.writes for each in of_moves)
    if hand.op is not Op.HAND or hand.args != (PLAYER,) or is_refilled:
        return None
    return Term(Op.TRUTHY, Kind.TRUTH, (hand,))


def restriction(condition: Condition) -> MoveRule:
    """A `restrict` sees only the position before the move."""
    term, parts = condition.term, conjuncts(condition.term)
    # What follows a part that can fail must not keep that part from being asked.
    sure = list(takewhile(lambda part: not any(e.op.can_fail for e in walk(part)), parts))
    kind = next((part for part in sure if part.op in _ONLY), None)
    only = _ONLY[kind.op] if kind else ""
    return MoveRule(condition, term, None, only, [], False, None)


def _is_of_two_armies(term: Term) -> bool:
    armies = (arg for arg in term.args if arg.op is Op.ARMY and arg.args[0] in (PLAYER, OPPONENT))
    return term.op is Op.FACING and len(list(armies)) == 2
