"""How much of a `must` or `forbid` can be told without trying the move."""

from dataclasses import dataclass
from itertools import takewhile

from chesslangc.analysis.checking.tracks import is_own
from chesslangc.analysis.deductions.facts import Facts
from chesslangc.analysis.deductions.footprint import types_required
from chesslangc.analysis.model.access import Read, Write
from chesslangc.analysis.model.game import Condition
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import (
    OPPONENT,
    PLAYER,
    Term,
    conjuncts,
    is_number,
    joined,
    walk,
)

_OF_THE_ARRIVAL = ("target", "captured", "promotion", "partner")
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
    by_piece: bool = False  # Beyond `only`, it says the same of all the moves of one piece.


def move_rule(condition: Condition, facts: Facts) -> MoveRule:
    sets_state = any(
        Write.STATE in each.trigger.writes for each in facts.footprints if each.is_tried
    )

    captures_later = any(Write.CAPTURES in each.trigger.writes for each in facts.footprints)
    known_after = ("piece", "captured") if captures_later else ("piece",)

    def is_known_before(term: Term) -> bool:
        if term.op is Op.EVENT:
            return not term.args and term.value not in known_after
        if term.op is Op.FIELD:
            return term.args[0].op is Op.GAME and not sets_state
        # A move changes all but the turn number. A comparison that can fail is judged below.
        is_unchanged = term.op.reads in (Read.NOTHING, Read.TURN)
        return is_unchanged and (term.op is Op.ORDERED or not term.op.can_fail)

    parts = conjuncts(condition.term)
    before: list[Term] = []
    after: list[Term] = []
    for part in parts:
        may_fail = any(
            term.op is Op.ORDERED
            and not all(is_number(arg, facts.numeric_fields) for arg in term.args)
            for term in walk(part)
        )
        is_early = all(map(is_known_before, walk(part))) and not (may_fail and after)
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


def restriction(condition: Condition) -> MoveRule:
    """A `restrict` sees only the position before the move."""
    term, parts = condition.term, conjuncts(condition.term)
    # What follows a part that can fail must not keep that part from being asked.
    sure = list(takewhile(lambda part: not any(e.op.can_fail for e in walk(part)), parts))
    kind = next((part for part in sure if part.op in _ONLY), None)
    rest = walk(*(part for part in parts if part is not kind))
    by_piece = not any(is_own(each, name) for each in rest for name in _OF_THE_ARRIVAL)
    only = _ONLY[kind.op] if kind else ""
    return MoveRule(condition, term, None, only, [], False, None, by_piece)


def _is_of_two_armies(term: Term) -> bool:
    armies = (arg for arg in term.args if arg.op is Op.ARMY and arg.args[0] in (PLAYER, OPPONENT))
    return term.op is Op.FACING and len(list(armies)) == 2
