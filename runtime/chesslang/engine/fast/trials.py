"""Tries a move that sets off no rule, without describing it to any."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from chesslang.board.moves import Move
from chesslang.engine.fast.attacks import checked
from chesslang.engine.moves import legal, steps
from chesslang.engine.position.state import State
from chesslang.events import Event
from chesslang.sides import SIDES

_Verdict = TypeVar("_Verdict")


def try_move(state: State, move: Move, judge: Callable[[Event], _Verdict]) -> _Verdict:
    if not _is_unheard(state, move):
        return steps.try_move(state, move, judge)
    event = Event(SIDES[state.side])
    event.origin, event.target = origin, target = move.from_square, move.to_square
    event.piece, event.captured = piece, _ = state.squares[origin], state.squares[target]
    event.mover, event.first_move = piece.type, not piece.moved
    return _with_it_shifted(state, move, judge, event)


def is_safe(state: State, move: Move) -> bool:
    if not (move.mask and state.cuts.fast.only_check_matters):
        return legal.is_safe(state, move)
    captured = state.squares[move.to_square]
    if _is_unheard(state, move) and not (captured and captured.royal):
        return not _with_it_shifted(state, move, checked, state, state.side)
    return steps.try_move(state, move, partial(_is_faultless, state, move))


def _is_faultless(state: State, move: Move, event: Event) -> bool:
    before, boards, side = event.before[0], state.boards, state.side
    had = has = 0
    for kind in state.rules.royal_kinds:
        had, has = had | before[kind], has | boards[kind]
    if has & boards[0] and has & boards[1]:
        return not checked(state, side)
    return not legal.fault(state, move, event, had & before[side], had & before[1 - side])


def _is_unheard(state: State, move: Move) -> bool:
    if not move.mask:
        return False
    plan, piece = state.cuts.fast, state.squares[move.from_square]
    if state.squares[move.to_square] is not None:
        return piece.kind in plan.unheard_captors
    return piece.kind in plan.unheard_movers and (move.crossed is None or not piece.en_passant)


def _with_it_shifted(
    state: State, move: Move, question: Callable[..., _Verdict], *arguments: Any
) -> _Verdict:
    """As `State.shift` between `save` and `restore`, at a third of the cost."""
    state.spend(1)
    squares, origin, target, mask = state.squares, move.from_square, move.to_square, move.mask
    piece, captured = squares[origin], squares[target]
    saved = state.boards, state.castling, state.double_step, state.legal, state.made, piece.moved
    state.boards = boards = state.boards.copy()
    if captured is not None:
        boards[captured.side] ^= 1 << target
        boards[captured.kind] ^= 1 << target
    boards[piece.side] ^= mask
    boards[piece.kind] ^= mask
    if state.castling:
        state.castling &= ~mask
    squares[origin], squares[target], piece.pos, piece.moved = None, piece, target, True
    state.double_step = state.legal = None
    state.trying += 1
    try:
        return question(*arguments)
    finally:
        state.trying -= 1
        state.boards, state.castling, state.double_step, state.legal, state.made, piece.moved = (
            saved
        )
        squares[origin], squares[target], piece.pos = piece, captured, origin
