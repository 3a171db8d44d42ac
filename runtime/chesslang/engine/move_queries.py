"""What rules ask about the moves that a side has."""

from collections.abc import Callable
from typing import TypeVar

from chesslang.board.moves import PASS, Move
from chesslang.engine.check import in_check
from chesslang.engine.legal import options
from chesslang.engine.state import State
from chesslang.engine.steps import try_move
from chesslang.events import Event
from chesslang.sides import Side

_Answer = TypeVar("_Answer")


def checkmated(state: State, side: Side) -> bool:
    return may_ask(state, side) and in_check(state, side) and not ask(state, side, bool)


def stalemated(state: State, side: Side) -> bool:
    if not may_ask(state, side) or ask(state, side, bool):
        return False
    has_anything = state.boards[side.number] or any(state.hands[side.number :: 2])
    return bool(has_anything) and not in_check(state, side)


def can_move(state: State, side: Side, test: Callable[[Event], bool]) -> bool:
    def has_a_match(moves: list[Move]) -> bool:
        return any(move is not PASS and try_move(state, move, test) for move in moves)

    return may_ask(state, side) and ask(state, side, has_a_match)


def may_ask(state: State, side: Side) -> bool:
    is_waiting = state.known_moves is not None and side.number != state.side
    return not (state.testing or state.in_move_query or is_waiting)


def ask(state: State, side: Side, question: Callable[[list[Move]], _Answer]) -> _Answer:
    """Puts a question about the moves that `side` would have if it moved next."""
    known, saved = state.known_moves, state.save()
    if side.number != state.side:
        state.side, state.made, state.used_actions = side.number, 0, ()
    state.result, state.known_moves, state.in_move_query = None, None, True
    try:
        return question(options(state) if known is None else known)
    finally:
        state.known_moves, state.in_move_query = known, False
        state.restore(saved)
