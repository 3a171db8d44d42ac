"""Sets of squares as bitboards, so that a selector need not ask about each square in turn."""

from functools import reduce
from typing import TYPE_CHECKING

from chesslang.board.geometry import bitboard_of, squares_of
from chesslangc.analysis.checking.conversions import area, army, is_type_name, member
from chesslangc.analysis.inheritance.world import World
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import (
    PLAYER,
    Kind,
    Term,
    conjuncts,
    is_random,
    joined,
    walk,
)
from chesslangc.syntax import nodes

if TYPE_CHECKING:
    from chesslangc.analysis.checking.expressions import Checker

EVERYONE = Term(Op.EVERYONE, Kind.GROUP)
COLOURS = ("dark_squares", "light_squares")


def all_squares(world: World) -> Term:
    return area(world.board.geometry.everywhere & ~world.board.holes, "all squares")


def of_colour(world: World, name: str) -> Term:
    """The square a1 is dark."""
    board, is_light = world.board.geometry, bool(COLOURS.index(name))
    squares = (s for s in squares_of(board.everywhere) if bool(board.colour(s)) == is_light)
    return area(bitboard_of(squares) & ~world.board.holes, name)


def both(first: Term, second: Term) -> Term:
    return Term(Op.INTERSECT, first.kind, (first, second))


def union(masks: list[Term]) -> Term:
    return reduce(lambda a, b: Term(Op.UNION, Kind.AREA, (a, b)), dict.fromkeys(masks))


def occupant_of(square: Term) -> Term:
    return Term(Op.PIECE_AT, Kind.PIECE, (square,), nullable=True)


def squares_where(candidate: Term, among: Term, condition: Term) -> Term:
    among, rest = _narrowed(candidate, among, condition)
    if not rest:
        return among
    listed = Term(Op.PLAYABLE, Kind.LIST, (among,))
    return Term(Op.SQUARES_WHERE, Kind.AREA, (candidate, listed, joined(Op.AND, rest)))


def pieces_where(candidate: Term, among: Term, condition: Term) -> Term:
    """The squares of the pieces of a group that match."""
    among, rest = _narrowed(candidate, among, condition)
    if not rest:
        return among
    listed = Term(Op.PIECES_ON, Kind.PIECES, (among,))
    found = Term(Op.FILTER, Kind.PIECES, (candidate, listed, joined(Op.AND, rest)))
    return Term(Op.SQUARES_IN, Kind.GROUP, (found,))


def as_mask(checker: "Checker", term: Term, node: nodes.Expression) -> Term:
    """The squares of a selector, zone, list, piece or square. A captured piece is on none."""
    if is_type_name(term):
        return army(PLAYER, term)
    if term.kind in (Kind.GROUP, Kind.AREA, Kind.ERROR):
        return term
    if term.op is Op.FILTER and term.args[1].op is Op.PIECES_ON:
        return pieces_where(term.args[0], term.args[1].args[0], term.args[2])
    if term.op is Op.PIECE_AT:
        return both(EVERYONE, Term(Op.BIT, Kind.GROUP, term.args))
    if fixed := checker.attempt(term, Kind.AREA, node):
        return fixed
    if term.kind in (Kind.PIECE, Kind.PIECES, Kind.LIST, Kind.ANY):
        return Term(Op.SQUARES_IN, Kind.AREA, (term,))
    square = checker.convert(term, Kind.SQUARE, node)
    return square if square.kind is Kind.ERROR else Term(Op.BIT, Kind.AREA, (square,))


def _narrowed(candidate: Term, among: Term, condition: Term) -> tuple[Term, list[Term]]:
    """Folds into `among` the parts of a condition that a bitboard can say. The rest remain."""
    if is_random(condition):
        return among, [condition]
    rest: list[Term] = []
    for part in conjuncts(condition):
        mask = _mask(candidate, part)
        # A part that remains may be there to keep a later one from failing.
        if mask is None or (rest and any(each.op.can_fail for each in walk(mask))):
            rest.append(part)
        else:
            among = both(among, mask)
    return among, rest


def _mask(candidate: Term, test: Term) -> Term | None:
    if test.op not in (Op.NOT, Op.AND, Op.OR):
        mask = _plain_mask(candidate, test)
        return None if candidate in walk(mask) else mask
    parts = [mask for arg in test.args if (mask := _mask(candidate, arg))]
    if len(parts) < len(test.args):
        return None
    if test.op is Op.NOT:
        return Term(Op.COMPLEMENT, Kind.AREA, tuple(parts))
    return reduce(both, parts) if test.op is Op.AND else union(parts)


def _plain_mask(candidate: Term, test: Term) -> Term | None:
    is_piece = candidate.kind is Kind.PIECE
    piece = candidate if is_piece else occupant_of(candidate)
    square = member(candidate, "pos", Kind.SQUARE) if is_piece else candidate
    if test.op is Op.EXISTS and test.args == (piece,):
        return EVERYONE
    if test.op is Op.WITHIN and test.args[0] == square:
        return test.args[1]
    if test.op is not Op.EQUAL:
        return None
    subject, other = test.args
    if subject == member(piece, "owner", Kind.SIDE) and other.kind is Kind.SIDE:
        return None if other.nullable and not is_piece else Term(Op.ARMY, Kind.GROUP, (other,))
    if subject == member(piece, "type", Kind.TYPE) and is_type_name(other):
        return Term(Op.EVERY, Kind.GROUP, (Term(Op.CLASS, Kind.TYPE, value=other.value),))
    return None
