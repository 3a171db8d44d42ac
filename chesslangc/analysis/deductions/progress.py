"""What a `progress` rule says of the moves that set off nothing, where that is known in advance."""

from typing import Literal

from chesslangc.analysis.checking.conversions import is_type_name
from chesslangc.analysis.checking.tracks import is_own
from chesslangc.analysis.model.terms import Term

Deed = Literal["shift", "is_capture", "is_drop"]


def foretold(condition: Term, mover: str, deed: Deed) -> bool | None:
    """Its value whenever a piece of this type does this and no more. None if that can vary."""
    if condition.op in ("is_capture", "is_drop"):
        return condition.op == deed
    if condition.op in ("==", "!="):
        left, right = (_type_named(each, mover) for each in condition.args)
        return (left == right) == (condition.op == "==") if left and right else None
    if condition.op == "not":
        value = foretold(condition.args[0], mover, deed)
        return None if value is None else not value
    if condition.op in ("and", "or"):
        # In order, since a part that cannot be foretold might fail in play.
        for each in condition.args:
            value = foretold(each, mover, deed)
            if value is None or value == (condition.op == "or"):
                return value
        return condition.op == "and"
    return None


def _type_named(term: Term, mover: str) -> str | None:
    if is_type_name(term):
        return str(term.value)
    if term.op == "member" and term.value == "type":
        holder = term.args[0]
        is_landed = holder.op == "piece_at" and is_own(holder.args[0], "target")
        return mover if is_landed else None
    return mover if is_own(term, "mover") else None
