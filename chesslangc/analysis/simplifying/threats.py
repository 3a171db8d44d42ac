"""Finds the only targets from which a `takes` line could take a given piece."""

from chesslangc.analysis.checking.conversions import member
from chesslangc.analysis.checking.scope import event_name
from chesslangc.analysis.checking.tracks import is_own
from chesslangc.analysis.model.access import Read
from chesslangc.analysis.model.game import PieceModel, Taking
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import (
    PLAYER,
    VICTIM,
    Kind,
    Term,
    constant,
    is_coordinate,
    joined,
    negation,
    own_reads,
    substitute,
)
from chesslangc.analysis.simplifying.bounds import ALL, narrowest
from chesslangc.analysis.simplifying.selectors import Selectors, is_listing, listed_squares

_ITS_SQUARE = member(VICTIM, "pos", Kind.SQUARE)
_ENDS = event_name("origin", Kind.SQUARE), event_name("target", Kind.SQUARE)


def threatens(selectors: Selectors, piece: PieceModel) -> Term | None:
    """It looks only at the two pieces and the taker's royals, so other moves leave it as it is."""
    royals = {each.name for each in selectors.game.pieces if "royal" in each.traits}

    def is_steady(term: Term) -> bool:
        if term.op is Op.MEMBER and term.value in ("pos", "type", "owner"):
            (holder,) = term.args
            army = holder.args[0].args if holder.op is Op.FIRST else ()
            is_royal = len(army) == 2 and army[0] == PLAYER and army[1].value in royals
            return holder == VICTIM or is_own(holder, "piece") or is_royal
        is_fixed = is_coordinate(term) or own_reads(term) is Read.NOTHING
        return is_fixed and term.op not in (Op.STOP, Op.VARIABLE) and all(map(is_steady, term.args))

    is_taken = joined(
        Op.OR, (_takes_the_victim(each, selectors.game.board.is_flat) for each in piece.takings)
    )
    targets, _ = narrowest(selectors, is_taken, is_steady, lambda term: True)
    return None if targets == ALL else targets


def _takes_the_victim(taking: Taking, is_flat: bool) -> Term:
    test, passing = _holds_the_victim(taking.victims), taking.track.passing
    if passing is None or taking.track.way.legs[0].leap or not is_flat:
        return test
    is_in_the_way = _holds_the_victim(Term(Op.BETWEEN, Kind.AREA, _ENDS))
    return joined(
        Op.AND, (test, joined(Op.OR, (negation(is_in_the_way), _holds_the_victim(passing))))
    )


def _holds_the_victim(squares: Term) -> Term:
    op, args = squares.op, squares.args
    if op in (Op.INTERSECT, Op.UNION):
        return joined(Op.AND if op is Op.INTERSECT else Op.OR, map(_holds_the_victim, args))
    if op is Op.COMPLEMENT:
        return negation(_holds_the_victim(args[0]))
    if op is Op.SQUARES_IN and (mask := listed_squares(args[0])):
        return _holds_the_victim(mask)
    if op is Op.EVERY and args[0].op is Op.CLASS:
        its_type = member(VICTIM, "type", Kind.TYPE)
        return Term(Op.EQUAL, Kind.TRUTH, (its_type, constant(args[0].value, Kind.TYPE)))
    if op is Op.SQUARES_IN and args[0].op is Op.FILTER and is_listing(args[0].args[1]):
        candidate, listed, condition = args[0].args
        test = substitute(condition, lambda term: VICTIM if term == candidate else None)
        return joined(Op.AND, (_holds_the_victim(listed.args[0]), test))
    return Term(Op.WITHIN, Kind.TRUTH, (_ITS_SQUARE, squares))
