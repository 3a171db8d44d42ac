"""Moves onto some squares, with one for each choice of promotion."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from chesslang.geometry import Geometry
from chesslang.lazy import Lazy
from chesslang.moves import MOVE_TABLES, Move, MoveTable
from chesslang.pieces import Fields, Piece, PieceType
from chesslang.reach import Fans, Pattern


def with_promotions(
    piece: Piece, game: Any, types: Mapping[str, PieceType], table: MoveTable, targets: int
) -> tuple[Move, ...]:
    origin = piece.pos
    return tuple(
        move if name is None else table.promotions[origin, move.to_square, name, types[name].symbol]
        for move in table.fans[origin][targets]
        for name in piece.promotions(game, move.to_square)
    )


def promoting_patterns(
    piece_type: PieceType, types: Mapping[str, PieceType], board: Geometry
) -> dict[Pattern, Pattern]:
    """For a type that promotes by square alone: its patterns, with promotions in their tables."""

    def fans_from(side: int, origin: int) -> Fans:
        piece = piece_type(0, side, origin, Fields())
        moves_onto = partial(with_promotions, piece, None, types, MOVE_TABLES[board.width])
        return Lazy(moves_onto, 2**16 // board.size)

    white, black = (Lazy(partial(fans_from, side)) for side in (0, 1))
    return {
        pattern: (pattern[0].with_fans(white), pattern[1].with_fans(black))
        for pattern in piece_type.move_patterns + piece_type.capture_patterns
    }
