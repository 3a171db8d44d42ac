"""Moves that set off no rule, and so need neither an event nor the journal."""

from collections.abc import Callable
from typing import Any

from chesslang.board.moves import Move
from chesslang.board.pieces import Fields, PieceType
from chesslang.engine.moves.castling import Castle
from chesslang.engine.position.digest import digest
from chesslang.engine.position.state import CAPTURES, CHECKS, MOVES, State
from chesslang.engine.rules.short_cuts import CASTLER

Undo = tuple[Callable[..., None], Any, Any]  # A function of a state, and its other two arguments.


def marks_notice(state: State, target: int) -> bool:
    """Whether the marks on the board keep a move from being plain."""
    return state.rules.marks_age or (target in state.marks and bool(state.rules.on_enter))


def undo_of(state: State, move: Move) -> Undo | None:
    """How a drop or a castling would be taken back, or None if it may set off a rule."""
    if move.action or move.sequence:
        return None
    if state.marks and (state.rules.marks_age or state.rules.on_enter):
        return None
    if move.drop:
        piece_type = state.rules.types[move.drop]
        way = state.plain_move_info[piece_type.kind][1]
        if piece_type.has_state or not way or state.rules.has_drops_as:
            return None
        if way is CASTLER and (rule := state.rules.declared.castling) and rule.dropped:
            return None
        return _undo_drop, move.to_square, state.hands
    royal = state.squares[move.from_square]
    _, way, _, resets_clock, _ = state.plain_move_info[royal.kind]
    if way is not CASTLER or resets_clock:
        return None
    castle = state.castles.by_move[move]
    return _undo_castling, castle, (royal.moved, state.squares[castle.partner].moved)


def make(state: State, move: Move) -> None:
    """Makes a move that `undo_of` has found plain."""
    if move.drop:
        _drop(state, move, state.rules.types[move.drop])
    else:
        _castle(state, state.castles.by_move[move])


def _drop(state: State, move: Move, piece_type: PieceType) -> None:
    side, target = state.side, move.to_square
    kind, rules = piece_type.kind, state.rules
    state.boards = boards = state.boards.copy()
    boards[side] |= (bit := 1 << target)
    boards[kind] |= bit
    state.created += 1
    piece = piece_type(state.created, side, target, Fields())
    state.squares[target] = state.tracer.same_piece(piece) if state.tracer else piece
    state.change_hand(kind, side, -1)
    _hand_over(state)
    if (progress := rules.declared.progress) and progress.drops:
        state.clock = 0
    if rules.counts_positions:
        state.extras = digest(state)


def _undo_drop(state: State, square: int, hands: tuple[int, ...]) -> None:
    state.squares[square], state.hands = None, hands
    state.created -= 1


def _castle(state: State, castle: Castle) -> None:
    squares, side = state.squares, state.side
    royal, partner = squares[castle.royal], squares[castle.partner]
    state.boards = boards = state.boards.copy()
    boards[side] ^= castle.royal_mask ^ castle.partner_mask
    boards[royal.kind] ^= castle.royal_mask
    boards[partner.kind] ^= castle.partner_mask
    squares[castle.royal] = squares[castle.partner] = None
    squares[castle.royal_to], squares[castle.partner_to] = royal, partner
    royal.pos, partner.pos = castle.royal_to, castle.partner_to
    royal.moved = partner.moved = True
    state.castling &= ~castle.rights
    _hand_over(state)
    if state.piece_state and state.rules.counts_positions:
        state.extras = digest(state)


def _undo_castling(state: State, castle: Castle, had_moved: tuple[bool, bool]) -> None:
    squares = state.squares
    royal, partner = squares[castle.royal_to], squares[castle.partner_to]
    squares[castle.royal_to] = squares[castle.partner_to] = None
    squares[castle.royal], squares[castle.partner] = royal, partner
    royal.pos, partner.pos = castle.royal, castle.partner
    royal.moved, partner.moved = had_moved


def _hand_over(state: State) -> None:
    side = state.side
    state.side, state.double_step, state.legal = 1 - side, None, None
    state.clock += 1
    count_move(state, side, False)


def count_move(state: State, side: int, has_captured: bool) -> None:
    rules = state.rules
    if rules.counts_moves:
        state.tally(MOVES + side)
        if has_captured:
            state.tally(CAPTURES + side)
    if rules.counts_checks and state.cuts.checked(state, 1 - side):
        state.tally(CHECKS + side)
