"""What a `progress` rule says of the moves that set off nothing, where that is known in advance."""

from typing import Literal

from chesslangc.analysis.checking.conversions import is_type_name
from chesslangc.analysis.checking.tracks import is_own
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import Term

# A move is known by the test that holds for it. A quiet move has none.
MoveKind = Literal[Op.IS_CAPTURE, Op.IS_DROP] | None


def known_value(condition: Term, mover: str, kind: MoveKind) -> bool | None:
    """Its value for every plain move of this kind by this type, or None if that can vary."""
    if condition.op in (Op.IS_CAPTURE, Op.IS_DROP):
        return condition.op is kind
    if condition.op in (Op.EQUAL, Op.UNEQUAL):
        left, right = (_type_named(each, mover) for each in condition.args)
        return (left == right) == (condition.op is Op.EQUAL) if left and right else None
    if condition.op is Op.NOT:
        value = known_value(condition.args[0], mover, kind)
        return None if value is None else not value
    if condition.op in (Op.AND, Op.OR):
        # The parts are taken in order, since one whose value is not known might fail in play.
        for each in condition.args:
            value = known_value(each, mover, kind)
            if value is None or value == (condition.op is Op.OR):
                return value
        return condition.op is Op.AND
    return None


def _type_named(term: Term, mover: str) -> str | None:
    if is_type_name(term):
        return str(term.value)
    if term.op is Op.MEMBER and term.value == "type":
        holder = term.args[0]
        is_landed = holder.op is Op.PIECE_AT and is_own(holder.args[0], "target")
        return mover if is_landed else None
    return mover if is_own(term, "mover") else None
