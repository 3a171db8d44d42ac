"""The places `attacking`, `attacked by` and `in reach of`, which look at patterns alone."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from chesslang import values
from chesslang.board.geometry import bitboard_of, squares_of
from chesslang.board.pieces import Fields, Piece
from chesslang.engine.moves.candidates import en_passant_targets
from chesslang.engine.moves.steps import takings, threatened
from chesslang.engine.position.queries import pieces_on
from chesslang.engine.position.state import State
from chesslang.sides import Side

_Asked = TypeVar("_Asked", int, Piece | None)


def _not_inside_another(query: Callable[[State, _Asked, int], int]) -> Callable[..., int]:
    """A pattern that such a query is reading finds these places empty, so none can recurse.

    The answer holds only squares of `among`, so the query need not look for others.
    """

    @wraps(query)
    def guarded(state: State, asked: _Asked, among: int = -1) -> int:
        if state.in_reach_query or not among:
            return 0
        state.in_reach_query = True
        try:
            state.spend(asked.bit_count() if isinstance(asked, int) else 1)
            return query(state, asked, among) & among
        finally:
            state.in_reach_query = False

    return guarded


@_not_inside_another
def attacking(state: State, squares: int, among: int) -> int:
    """The pieces whose capture patterns reach one of these squares, whatever stands there."""
    found, attackers = 0, state.cuts.attackers
    for side in (0, 1):
        for square in squares_of(squares) if among & state.boards[side] else ():
            for piece in attackers(state, side, square, among):
                found |= 1 << piece.pos
    return found


@_not_inside_another
def attacked_by(state: State, pieces: int, among: int) -> int:
    """The squares that the capture patterns of these pieces reach."""
    found = 0
    for piece in pieces_on(state, pieces):
        found |= attacks_of(state, piece, among)
    return found


@_not_inside_another
def reach_of(state: State, pieces: int, among: int) -> int:
    victim = state.squares[among.bit_length() - 1] if among > 0 and among.bit_count() == 1 else None
    if victim and not (state.double_step or pieces & state.boards[victim.side]):
        # Only the attackers of a piece can reach it.
        attackers = pieces and state.cuts.attackers(state, 1 - victim.side, victim.pos, pieces)
        return _reach(state, attackers) if attackers else 0
    return _reach(state, pieces_on(state, pieces))


@_not_inside_another
def reach_of_piece(state: State, piece: Piece | None, among: int) -> int:
    """A captured piece reaches from its last square."""
    return _reach(state, [piece] if piece else [])


def reach_from(state: State, mover: object, square: int | None, player: Side) -> int:
    """Where a piece could go or capture if it stood on a square. A type is one of the player's."""
    if mover is None or square is None:
        return 0
    if isinstance(mover, Piece):
        twin = type(mover)(mover.id, mover.side, square, mover.fields)
        twin.moved, twin.start = mover.moved, mover.start
    elif kind := state.rules.types.get(str(mover)):
        twin = kind(0, player.number, square, Fields(kind.starting_state(state)))
        twin.moved = True
    else:
        raise values.wrong(mover, "a piece or a piece type")
    return reach_of_piece(state, twin)


def _reach(state: State, pieces: list[Piece]) -> int:
    """Where these pieces could go or capture now. En passant reaches the piece it takes, too."""
    found, boards = 0, state.boards
    immune = state.union(state.rules.immune_kinds) if state.rules.immune_kinds else 0
    for piece in pieces:
        enemies, reached = boards[1 - piece.side] & ~immune, piece.moves(state)
        if piece.is_simple:
            reached &= ~(boards[piece.side] | immune)
        else:
            reached &= ~(boards[0] | boards[1])
            reached |= piece.attacks(state, enemies) & enemies if piece.capture_patterns else 0
        if piece.takes_friends:
            reached |= piece.friendly_captures(state) & boards[piece.side] & ~immune
        if piece.takes_afar:
            reached |= bitboard_of(takings(state, piece))
        if (step := state.double_step) and (targets := en_passant_targets(state, piece)):
            reached |= targets | 1 << step.to_square
        found |= reached & ~state.blocked[piece.side]
    return found


def attacks_of(state: State, piece: Piece, wanted: int = -1) -> int:
    """A `takes` line attacks its victims, and not its target."""
    attacked = piece.attacks(state, wanted) & ~state.blocked[piece.side]
    if piece.takes_afar:
        victim = (
            state.squares[wanted.bit_length() - 1]
            if wanted > 0 and wanted.bit_count() == 1
            else None
        )
        for victims in takings(state, piece, threatened(state, piece, victim)).values():
            attacked |= victims
    return attacked
