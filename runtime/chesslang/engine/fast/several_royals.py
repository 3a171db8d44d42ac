"""Finds the safe moves of a side that has several royals.

The routes to them do not say which moves are safe, since that depends on the rule about royals. They
do say which moves can make no difference to any royal, and only the others are tried.
"""

from chesslang.board.geometry import squares_of
from chesslang.board.moves import Move
from chesslang.engine.fast.attacks import routes_at
from chesslang.engine.fast.doubts import may_be_opened
from chesslang.engine.fast.trials import settled
from chesslang.engine.moves import legal
from chesslang.engine.moves.candidates import candidates, free_to_move
from chesslang.engine.position.state import State


def safe_moves(state: State) -> list[Move]:
    plan, squares = state.cuts.fast, state.squares
    if plan.taker_kinds or not state.rules.declared.may_give_check:
        return legal.safe_moves(state)
    movers, watched = free_to_move(state), _watched_squares(state)

    def is_doubtful(move: Move) -> bool:
        if not move.mask or move.mask & watched:
            return True
        unheard = plan.unheard_captors if squares[move.to_square] else plan.unheard_movers
        return squares[move.from_square].kind not in unheard

    moves = candidates(state, movers)
    return settled(state, moves, [*filter(is_doubtful, moves)]) + legal.safe_castlings(
        state, movers
    )


def _watched_squares(state: State) -> int:
    """A plain move that touches none of these leaves every route to a royal shut."""
    watched = royals = state.royals(state.side)
    for square in squares_of(royals):
        occupied = state.occupied ^ 1 << square
        for route in routes_at(state, 1 - state.side, square):
            if route.is_open(occupied, 0):
                return -1
            if route.screens:
                watched |= route.span if may_be_opened(route, occupied) else 0
            elif (shields := route.empty & occupied).bit_count() == 1:
                watched |= shields & state.boards[state.side]
    return watched
