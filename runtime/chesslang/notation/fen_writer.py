"""Writes a position as FEN, or as a diagram."""

import re

from chesslang.engine import Engine
from chesslang.geometry import FILE_NAMES
from chesslang.pieces import Piece
from chesslang.sides import SIDES


def fen(game: Engine) -> str:
    fields = [
        board_fen(game) + (f"[{_hands(game)}]" if game.has_hands else ""),
        "wb"[game.side],
        _castling(game) or "-",
        _en_passant(game) or "-",
    ]
    if game.check_limit is not None:
        fields.append("+".join(str(max(0, game.check_limit - game.checks(side))) for side in SIDES))
    return " ".join([*fields, str(game.clock), str((game.turn_number + 1) // 2)])


def board_fen(game: Engine) -> str:
    marks_promoted = game.has_hands and game.reads_base_type
    return placement(_cells(game, marks_promoted=marks_promoted), game.board.width)


def placement(cells: list[str], width: int) -> str:
    """`cells` are in board order, with a dot for an empty square."""
    rows = ("".join(row) for row in _rows(cells, width))
    return re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(rows))


def diagram(game: Engine) -> str:
    rows = _rows(_cells(game, marks_promoted=False), game.board.width)
    cell, margin = max(len(text) for row in rows for text in row), len(str(len(rows)))
    labelled = [(str(len(rows) - index), row) for index, row in enumerate(rows)]
    lines = [
        " ".join([label.rjust(margin), *(text.rjust(cell) for text in row)])
        for label, row in [*labelled, ("", FILE_NAMES[: game.board.width])]
    ]
    if hands := _hands(game):
        lines.append(f"in hand: {hands}")
    return "\n".join(lines)


def _cells(game: Engine, *, marks_promoted: bool) -> list[str]:
    return [
        _letter(piece, marks_promoted) if piece else ".*"[game.holes >> square & 1]
        for square, piece in enumerate(game.squares)
    ]


def _rows(cells: list[str], width: int) -> list[list[str]]:
    return [cells[start : start + width] for start in reversed(range(0, len(cells), width))]


def _letter(piece: Piece, marks_promoted: bool) -> str:
    is_marked = marks_promoted and piece.promoted_from and not piece.symbol.startswith("+")
    return cased(piece.symbol, piece.side) + ("~" if is_marked else "")


def cased(text: str, side: int) -> str:
    return text.lower() if side else text.upper()


def _hands(game: Engine) -> str:
    return "".join(
        cased(each.symbol, side) * game.hands[2 * each.kind + side]
        for side in (0, 1)
        for each in reversed(game.piece_types)
    )


def _castling(game: Engine) -> str:
    """X-FEN: K and Q, or a file where the partner is not the outermost."""
    letters = []
    for side in (0, 1):
        kept = [c for c in game.castles[side] if game.castling & c.rights == c.rights]
        possible = game.possible_castles(side) if kept else []
        for castle in sorted(kept, key=lambda each: -each.partner):
            way = 1 if castle.partner > castle.royal else -1
            outer = [c for c in possible if (c.partner - castle.partner) * way > 0]
            if any(other.royal == castle.royal for other in outer):
                letters.append(cased(FILE_NAMES[game.board.file(castle.partner)], side))
            else:
                letters.append(cased("k" if way > 0 else "q", side))
    return "".join(dict.fromkeys(letters))


def _en_passant(game: Engine) -> str:
    step = game.double_step
    if step is None or step.crossed is None or not game.can_take_en_passant(game.options()):
        return ""
    board, piece = game.board, game.squares[step.to_square]
    squares = [step.crossed]
    # Where pieces leave their file, the crossed square alone may not say which of them stepped.
    routes = (r for p in piece.move_patterns for r in p[piece.side].routes_from[step.from_square])
    if any(board.file(route.target) != board.file(route.origin) for route in routes):
        squares.append(step.to_square)
    return "".join(board.names[square] for square in sorted(squares))
