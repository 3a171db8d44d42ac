"""Writes a position as FEN, or as a diagram."""

from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter
from typing import Any

from chesslang.board.geometry import Geometry, squares_of
from chesslang.board.moves import EN_PASSANT
from chesslang.engine.moves.candidates import seen_en_passant
from chesslang.engine.moves.castling_rights import castling_field
from chesslang.engine.moves.legal import options
from chesslang.engine.position.counting import count_limit, counted
from chesslang.engine.position.queries import checks
from chesslang.engine.position.state import State
from chesslang.formats.text_board import grid
from chesslang.sides import SIDES


def fen(state: State, with_count: bool = True) -> str:
    """A running count takes the fields of en passant and of the halfmove clock."""
    rules = state.rules.declared
    hands = _hands(state) if rules.has_hands else ""
    shows_hands = hands or (rules.has_hands and not state.rules.endless_kinds)
    fields = [
        board_fen(state) + (f"[{hands}]" if shows_hands else ""),
        "wb"[state.side],
        castling_field(state) or "-",
        _en_passant(state) or "-",
    ]
    if (limit := rules.check_limit) is not None:
        fields.append("+".join(str(max(0, limit - checks(state, side))) for side in SIDES))
    clock = state.clock
    if rules.has_count and with_count and count_limit(state):
        fields[3], clock = str(count_limit(state)), max(0, counted(state))
    return " ".join([*fields, str(clock), str((state.turn_number + 1) // 2)])


def board_fen(state: State) -> str:
    marks_promoted = state.rules.declared.has_hands and state.rules.reads_base_type
    return placement(_cells(state, marks_promoted=marks_promoted), state.rules.board)


def placement(cells: list[str], board: Geometry) -> str:
    """`cells` are in board order, with a dot for an empty square."""
    in_order, runs = _layout(board)
    text = "".join(in_order([*cells, "/"]))
    for dots, number in runs:
        text = text.replace(dots, number)
    return text


@lru_cache(maxsize=32)
def _layout(board: Geometry) -> tuple[Callable[[list[str]], Any], list[tuple[str, str]]]:
    """What puts the cells and a closing slash in a FEN's order, and each run of empty squares."""
    order = [index for row in board.rows() for index in (*row, -1)][:-1]
    return itemgetter(*order), [("." * run, str(run)) for run in range(board.width, 0, -1)]


def diagram(state: State, fog: int = 0) -> str:
    cells = _cells(state, marks_promoted=False)
    for square in squares_of(fog):
        cells[square] = "?"
    lines = grid(state.rules.board, cells, pad=str.rjust)
    if hands := _hands(state):
        lines.append(f"in hand: {hands}")
    return "\n".join(lines)


def _cells(state: State, *, marks_promoted: bool) -> list[str]:
    cells = [piece.letters[piece.side] if piece else "." for piece in state.squares]
    for piece in filter(None, state.squares) if marks_promoted else ():
        if piece.promoted_from and not piece.symbol.startswith("+"):
            cells[piece.pos] += "~"
    for square in squares_of(state.rules.holes):
        cells[square] = "*"
    for square, marks in state.marks.items():
        if cells[square] == ".":
            cells[square] = next((mark.symbol for mark in reversed(marks) if mark.symbol), ".")
    return cells


def cased(text: str, side: int) -> str:
    return text.lower() if side else text.upper()


def _hands(state: State) -> str:
    return "".join(
        each.letters[side] * state.hands[2 * each.kind + side]
        for side in (0, 1)
        for each in reversed(state.rules.piece_types)
        if not each.is_endless
    )


def _en_passant(state: State) -> str:
    step = state.double_step
    if step is None or not state.cuts.might_take_en_passant(state):
        return ""
    moves = state.legal if state.legal and not state.pending else options(state)
    squares = {move.to_square for move in moves if move.kind is EN_PASSANT}
    squares |= {move.to_square for move in seen_en_passant(state)}
    if not squares:
        return ""
    board, piece = state.rules.board, state.squares[step.to_square]
    # Where pieces leave their file, the crossed square alone may not say which of them stepped.
    routes = (r for p in piece.move_patterns for r in p[piece.side].routes_from[step.from_square])
    ways = [(step.from_square, step.to_square), *((r.origin, r.target) for r in routes)]
    if any(board.file(origin) != board.file(target) for origin, target in ways):
        squares.add(step.to_square)
    return "".join(board.names[square] for square in sorted(squares))
