"""Finds the step that a FEN's en passant field tells of."""

from collections.abc import Iterator
from typing import NamedTuple

from chesslang.board.geometry import bitboard_of
from chesslang.board.moves import Move
from chesslang.board.pieces import Piece
from chesslang.engine.moves.steps import crossed_by
from chesslang.engine.position.queries import pieces_on
from chesslang.engine.position.state import State
from chesslang.engine.rules.findings import Findings
from chesslang.errors import InvalidPositionError
from chesslang.events import Event
from chesslang.sides import SIDES


class _Reading(NamedTuple):
    step: Move
    stepper: str  # The type that the piece had when it set out.
    doubts: tuple[int, ...]  # The reading with the least is the likeliest.


def note_double_step(state: State, squares: list[int], found: Findings) -> None:
    """The field gives crossed squares, and may add where the piece now stands."""
    if not squares:
        return
    rules, waiting, named = state.rules, SIDES[1 - state.side], bitboard_of(squares)
    passers = pieces_on(state, state.boards[waiting.number] & state.union(rules.en_passant_kinds))
    readings = [each for piece in passers for each in _readings(state, piece, named, found)]
    if not readings:
        raise InvalidPositionError(
            f"the en passant field says {rules.board.names[squares[0]]}, "
            f"but no {waiting} piece has just stepped over it"
        )
    step, stepper, _ = min(readings, key=lambda each: each.doubts)
    if rules.declared.has_en_passant:
        state.double_step = step
    if rules.tracks_last_move:
        piece = state.squares[step.to_square]
        names = {"piece": piece, "mover": stepper, "origin": step.from_square}
        state.last_move = Event(waiting).having(**names, target=piece.pos)


def _readings(state: State, piece: Piece, named: int, found: Findings) -> Iterator[_Reading]:
    """The steps by this piece that fit the squares named."""
    file = state.rules.board.file
    for stepper, step in _steps_to(state, piece, found):
        crossed = crossed_by(state, step)
        if not crossed & named or named & ~(crossed & ~state.occupied | 1 << piece.pos):
            continue
        # A rule may since have put a piece on the squares that the step left behind.
        is_filled = bool((crossed | 1 << step.from_square) & state.occupied)
        if is_filled and found.only_moves_place_pieces:
            continue
        # A step that left its file would be written with the square where it ended.
        is_slanted = file(step.from_square) != file(piece.pos)
        doubts = is_slanted, stepper != piece.type, is_filled, crossed.bit_count()
        yield _Reading(step, stepper, doubts)


def _steps_to(state: State, piece: Piece, found: Findings) -> list[tuple[str, Move]]:
    """The moves by which a piece may have come to its square, each with the type that it then had."""
    plain, promotes_to = state.rules.move_table.plain, state.rules.declared.promotes_to or {}
    return [
        (kind.type, plain[route.origin][piece.pos])
        for kind in state.rules.piece_types
        if kind.en_passant
        if piece.type in (kind.type, *promotes_to.get(kind.type, ()))
        or not found.only_moves_place_pieces
        for pattern in kind.move_patterns
        for route in pattern[piece.side].routes_to[piece.pos]
    ]
