"""What rules ask about the moves that a side has."""

from collections.abc import Callable
from typing import TypeVar

from chesslang.board.moves import PASS, Move
from chesslang.engine.moves.check import in_check
from chesslang.engine.moves.legal import options
from chesslang.engine.moves.steps import describe
from chesslang.engine.position.state import State
from chesslang.events import Event
from chesslang.sides import Side

_Answer = TypeVar("_Answer")
_Test = Callable[[Event], bool]


def checkmated(state: State, side: Side) -> bool:
    return may_ask(state, side) and in_check(state, side) and not ask(state, side, bool)


def stalemated(state: State, side: Side) -> bool:
    if not may_ask(state, side) or ask(state, side, bool):
        return False
    has_anything = state.boards[side.number] or any(state.hands[side.number :: 2])
    return bool(has_anything) and not in_check(state, side)


def can_move(state: State, side: Side, test: _Test | None, before: _Test | None = None) -> bool:
    """`before` is a part of the test that can be made without trying the move."""

    def might_match(move: Move) -> bool:
        return move is not PASS and (before is None or before(describe(state, move)))

    def has_a_match(moves: list[Move]) -> bool:
        likely = filter(might_match, moves)
        return any(likely if test is None else state.cuts.try_each(state, likely, test))

    def rules_out_all() -> bool:
        """That spares asking the `must` and `forbid` rules, which may try every move."""
        rules = state.rules
        if before is None or rules.actions or rules.in_place_kinds:
            return False
        is_screened = rules.declared.must or rules.declared.forbid
        return bool(is_screened) and not any(map(might_match, state.cuts.safe_moves(state)))

    return may_ask(state, side) and ask(state, side, has_a_match, rules_out_all)


def may_ask(state: State, side: Side) -> bool:
    is_waiting = state.known_moves is not None and side.number != state.side
    return not (state.testing or state.in_move_query or is_waiting)


def ask(
    state: State,
    side: Side,
    question: Callable[[list[Move]], _Answer],
    is_in_vain: Callable[[], bool] = bool,
) -> _Answer:
    """Puts a question about the moves that `side` would have if it moved next."""
    known, saved = state.known_moves, state.save()
    if side.number != state.side:
        state.side, state.made, state.used_actions = side.number, 0, ()
    state.result, state.known_moves, state.in_move_query = None, None, True
    try:
        return question(known if known is not None else [] if is_in_vain() else options(state))
    finally:
        state.known_moves, state.in_move_query = known, False
        state.restore(saved)
