"""Finds the only targets from which a `takes` line could take a given piece."""

from dataclasses import replace
from functools import partial

from chesslangc.analysis.checking.conversions import member
from chesslangc.analysis.checking.scope import event_name
from chesslangc.analysis.checking.tracks import is_own
from chesslangc.analysis.model.access import Read
from chesslangc.analysis.model.game import GameModel, PieceModel, Taking
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import (
    IN_REACH,
    PLAYER,
    TRUE,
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
    is_steady = partial(_is_steady, selectors.game)
    targets, _ = narrowest(selectors, _is_taken(selectors, piece), is_steady, lambda term: True)
    if targets == ALL:
        return None

    def in_reach(term: Term) -> Term | None:
        """A table that fills on first use is then asked about fewer squares."""
        is_of_all = term.op is Op.SIFTED and term.args[0] == selectors.all_squares
        return replace(term, args=(IN_REACH, *term.args[1:])) if is_of_all else None

    return substitute(targets, in_reach)


def support(selectors: Selectors, piece: PieceModel) -> Term | None:
    """The part of a taking that needs other friends in place. No enemy move can make it true."""

    def needed(test: Term) -> Term:
        if test.op in (Op.AND, Op.OR):
            return joined(test.op, map(needed, test.args))
        holder = test.args[0].args[0] if test.op is Op.EQUAL and test.args[0].args else test
        is_of_a_friend = holder.op is Op.PIECE_AT and test.args == (
            member(holder, "owner", Kind.SIDE),
            PLAYER,
        )
        return test if is_of_a_friend and _is_steady(selectors.game, holder.args[0]) else TRUE

    test = needed(_is_taken(selectors, piece))
    return None if test.op is Op.CONSTANT else test


def _is_steady(game: GameModel, term: Term) -> bool:
    if term.op is Op.MEMBER and term.value in ("pos", "type", "owner"):
        (holder,) = term.args
        army = holder.args[0].args if holder.op is Op.FIRST else ()
        royals = {each.name for each in game.pieces if "royal" in each.traits}
        is_royal = len(army) == 2 and army[0] == PLAYER and army[1].value in royals
        return holder == VICTIM or is_own(holder, "piece") or is_royal
    is_fixed = is_coordinate(term) or own_reads(term) is Read.NOTHING
    if not is_fixed or term.op in (Op.STOP, Op.VARIABLE):
        return False
    return all(_is_steady(game, arg) for arg in term.args)


def _is_taken(selectors: Selectors, piece: PieceModel) -> Term:
    is_flat = selectors.game.board.is_flat
    return joined(Op.OR, dict.fromkeys(_takes_the_victim(each, is_flat) for each in piece.takings))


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
