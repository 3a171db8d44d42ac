"""Tries moves one after another. One that no rule hears of needs no journal."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import compress
from typing import TypeVar

from chesslang.board.moves import Move
from chesslang.engine.fast.bounds import unrestricted
from chesslang.engine.moves import legal, steps
from chesslang.engine.position.state import State
from chesslang.events import Event
from chesslang.sides import SIDES

_Verdict = TypeVar("_Verdict")


def try_each(
    state: State, moves: Iterable[Move], judge: Callable[[Event], _Verdict]
) -> Iterator[_Verdict]:
    """Such a move is made inline, since the calls of a full trial cost more than its work."""
    plan, squares, side = state.cuts.fast, state.squares, state.side
    event = Event(SIDES[side])
    for move in moves:
        origin, target, mask, crossed = move.parts
        if mask is None:
            yield steps.try_move(state, move, judge)
            continue
        piece, captured = squares[origin], squares[target]
        unheard = plan.unheard_movers if captured is None else plan.unheard_captors
        if piece.kind not in unheard or (crossed is not None and piece.en_passant):
            yield steps.try_move(state, move, judge)
            continue
        event.move, event.origin, event.target = move, origin, target
        event.piece, event.mover, event.captured = piece, piece.type, captured
        event.first_move = not (had_moved := piece.moved)
        event.before = saved = state.boards, state.castling, state.double_step, state.made
        state.boards = boards = state.boards.copy()
        if captured is not None:
            boards[captured.side] ^= 1 << target
            boards[captured.kind] ^= 1 << target
        boards[side] ^= mask
        boards[piece.kind] ^= mask
        if state.castling:
            state.castling &= ~mask
        squares[origin], squares[target] = None, piece
        piece.pos, piece.moved, state.double_step = target, True, None
        listed, state.legal = state.legal, None
        state.steps -= 1
        state.trying += 1
        try:
            verdict = judge(event)
        finally:
            state.trying -= 1
            state.boards, state.castling, state.double_step, state.made = saved
            squares[origin], squares[target] = piece, captured
            piece.pos, piece.moved, state.legal = origin, had_moved, listed
        yield verdict
    state.spend(0)


def settled(state: State, moves: list[Move], doubtful: list[Move]) -> list[Move]:
    """The moves that are not in doubt, and those of the rest that pass their trial."""
    unsure = dict.fromkeys(doubtful)
    found = dict.fromkeys(moves) | unsure
    if state.rules.declared.restrict:
        found = dict.fromkeys(unrestricted(state, [*found]))
    tried = [*filter(found.__contains__, unsure)]
    for move in compress(tried, try_each(state, tried, partial(legal.fault, state))):
        del found[move]
    return [*found]
