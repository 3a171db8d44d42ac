"""Tries a move that sets off no rule, without describing it to any."""

from chesslang.board.moves import Move
from chesslang.engine.fast.attacks import checked
from chesslang.engine.moves import legal
from chesslang.engine.position.state import State


def is_safe(state: State, move: Move) -> bool:
    plan, squares = state.cuts.fast, state.squares
    if not move.mask:
        return legal.is_safe(state, move)
    piece, captured = squares[move.from_square], squares[move.to_square]
    if captured is None:
        is_unheard = piece.kind in plan.unheard_movers and move.crossed is None
    else:
        is_unheard = piece.kind in plan.unheard_captors and not captured.royal
    if not is_unheard:
        return legal.is_safe(state, move)
    state.spend(1)
    saved = state.save()
    state.trying += 1
    try:
        state.double_step = None
        state.shift(piece, move.to_square)
        return not checked(state, state.side)
    finally:
        state.trying -= 1
        state.restore(saved)
