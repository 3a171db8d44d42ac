"""Moves onto some squares, with one for each choice of promotion."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from chesslang.board.geometry import Geometry
from chesslang.board.move_table import MovesByTargets, MoveTable, move_table
from chesslang.board.moves import Move
from chesslang.board.pieces import Fields, Piece, PieceType
from chesslang.lazy import Lazy


def with_promotions(
    piece: Piece, game: Any, types: Mapping[str, PieceType], table: MoveTable, targets: int
) -> tuple[Move, ...]:
    moves = []
    for step in table.by_targets[piece.pos][targets]:
        names = piece.promotions(game, step.to_square)
        for name in names:
            if name is None:
                moves.append(step)
            elif piece.demotes and name == piece.demotes_to:
                moves.append(table.promotions[step, name, "-"])
            else:
                symbols = [types[each].symbol for each in names if each]
                letter = _letter(types[name].symbol, piece.symbol, symbols)
                moves.append(table.promotions[step, name, letter])
    return tuple(moves)


def _letter(symbol: str, own_symbol: str, on_offer: list[str]) -> str:
    """A bare `+` stands for the piece's own promoted form, or for the only such form on offer."""
    is_alone = sum(each.startswith("+") for each in on_offer) == 1
    if symbol.startswith("+") and (is_alone or symbol[1:] == own_symbol):
        return "+"
    return symbol.lower()


def table_promotions(
    piece_type: PieceType, types: Mapping[str, PieceType], board: Geometry
) -> None:
    """Gives a type that promotes by square alone its tables of moves, with the promotions in them."""

    def moves_from(side: int, origin: int) -> MovesByTargets:
        piece = piece_type(0, side, origin, Fields())
        moves_onto = partial(with_promotions, piece, None, types, move_table(board))
        return Lazy(moves_onto, 2**16 // board.size)

    white, black = (Lazy(partial(moves_from, side)) for side in (0, 1))
    piece_type.arrivals = white, black
    # A module may ask for any pattern, such as one that joins several of the type's own.
    piece_type.promoting = Lazy(lambda both: (both[0].with_moves(white), both[1].with_moves(black)))
