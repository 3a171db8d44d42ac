"""How much of a `must` or `forbid` can be told without trying the move."""

from dataclasses import dataclass

from chesslangc.analysis.deductions.footprint import types_required
from chesslangc.analysis.deductions.needs import Needs
from chesslangc.analysis.model.game import Condition
from chesslangc.analysis.model.terms import (
    OPPONENT,
    PLAYER,
    Term,
    conjuncts,
    is_number,
    joined,
    walk,
    walk_steps,
)

# Terms that read nothing which a move changes.
_ABOUT_THE_MOVE = {
    *("constant", "player", "opponent", "is_capture", "is_drop", "exists", "is_null", "truthy"),
    *("and", "or", "not", "==", "!=", "ordered", "in", "list", "within", "area", "own_area"),
    *("distance", "square_name", "game", "turn_number"),
}


@dataclass(frozen=True)
class MoveRule:
    """A `must` or `forbid`, split into what can be told before the move and what only after."""

    condition: Condition
    before: Term | None
    after: Term | None
    only: str
    movers: list[str]  # the only types whose moves can match, if it says
    needs_check: bool  # only a move that gives check can match
    facing: Term | None  # a `facing` that must hold for it to match


def move_rule(condition: Condition, needs: Needs) -> MoveRule:
    sets_state = any(
        step.op == "set"
        for each in needs.footprints
        if each.is_tried
        for step in walk_steps(each.trigger.steps)
    )

    def is_known_before(term: Term) -> bool:
        if term.op == "event":
            return not term.args and term.value != "piece"
        if term.op == "field":
            return term.args[0].op == "game" and not sets_state
        return term.op in _ABOUT_THE_MOVE

    parts = conjuncts(condition.term)
    before: list[Term] = []
    after: list[Term] = []
    for part in parts:
        may_fail = any(
            term.op == "ordered"
            and not all(is_number(arg, needs.numeric_fields) for arg in term.args)
            for term in walk(part)
        )
        is_early = all(map(is_known_before, walk(part))) and not (may_fail and after)
        (before if is_early else after).append(part)
    only = next((part.op[3:] for part in before if part.op in ("is_capture", "is_drop")), "")
    return MoveRule(
        condition,
        joined("and", before) if before else None,
        joined("and", after) if after else None,
        only,
        needs.in_order(set(types_required(joined("and", before), "piece") or ())),
        needs_check=any(
            part.op in ("in_check", "checkmated") and part.args == (OPPONENT,) for part in after
        ),
        facing=next((part for part in after if _is_of_two_armies(part)), None),
    )


def _is_of_two_armies(term: Term) -> bool:
    armies = (arg for arg in term.args if arg.op == "army" and arg.args[0] in (PLAYER, OPPONENT))
    return term.op == "facing" and len(list(armies)) == 2
