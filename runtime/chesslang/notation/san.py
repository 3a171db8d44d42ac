"""Standard algebraic notation, and reading a move in it or in UCI."""

import re

from chesslang.engine import Engine
from chesslang.errors import IllegalMoveError
from chesslang.geometry import FILE_NAMES
from chesslang.locate import RULE_FAILURES
from chesslang.moves import Move
from chesslang.pieces import PieceType

_SQUARE = "[a-z][1-9][0-9]?"
_LETTER = r"[^\W\d_]"
UCI = re.compile(rf"({_SQUARE})({_SQUARE})(\+|{_LETTER})?")
DROP = re.compile(rf"(\+?{_LETTER})?@({_SQUARE})")
SAN = re.compile(
    rf"(?P<symbol>\+?(?![a-z]){_LETTER})?(?P<file>[a-z])??(?P<rank>[1-9][0-9]?)?(?P<takes>[-x:])?"
    rf"(?P<target>{_SQUARE})(?:=?(?P<promotion>\+?{_LETTER}))?"
)
CASTLING = re.compile(r"[O0o]-?[O0o](-?[O0o])?")
UNLETTERED = "P"


def san(game: Engine, move: Move, legal: list[Move]) -> str:
    if move.from_square is None and not move.drop:
        return move.uci()
    text = _body(game, move, legal) + _suffix(game, move)
    # A pawn's check, e5e7+, is spelled as its promotion to +P is in UCI.
    is_taken = any(other.uci() == text for other in legal if other.promotion and other is not move)
    return UNLETTERED + text if is_taken else text


def _body(game: Engine, move: Move, legal: list[Move]) -> str:
    board = game.board
    if move.drop:
        return move.uci().removeprefix(UNLETTERED)
    if castle := game.castle_for(move):
        return "O-O" if castle.partner > castle.royal else "O-O-O"
    piece, takes = game.squares[move.from_square], game.describe(move).captured is not None
    rivals = {
        other.from_square
        for other in legal
        if other.to_square == move.to_square
        and other.from_square not in (None, move.from_square)
        and game.squares[other.from_square].type == piece.type
        and not game.castle_for(other)
    }
    file, rank = board.file(piece.pos), board.rank(piece.pos)
    shares_file = any(board.file(rival) == file for rival in rivals)
    shares_rank = any(board.rank(rival) == rank for rival in rivals)
    is_unlettered = piece.symbol == UNLETTERED
    needs_file = shares_rank or (rivals and not shares_file) or (is_unlettered and takes)
    return "".join(
        [
            "" if is_unlettered else piece.symbol,
            FILE_NAMES[file] if needs_file or (is_unlettered and rivals) else "",
            str(rank + 1) if shares_file else "",
            "x" if takes else "",
            board.names[move.to_square],
            f"={game.types[move.promotion].symbol}" if move.promotion else "",
        ]
    )


def _suffix(game: Engine, move: Move) -> str:
    """`#` for a move that decides the game. What hangs on a roll is not given away."""
    enemy, outer = 1 - game.side, game.replaying
    game.chance.frozen = game.replaying = True
    try:
        game.push(move)
        try:
            outcome = game.outcome()
            return "#" if outcome and outcome.winner else "+" if game.checked(enemy) else ""
        finally:
            game.pop()
    except RULE_FAILURES:
        return "+" if game.try_move(move, lambda _: bool(game.checked(enemy))) else ""
    finally:
        game.chance.frozen, game.replaying = False, outer


def find_uci(game: Engine, text: str, legal: list[Move]) -> Move | None:
    wanted = text.lower()
    if text != wanted and names_a_piece(game, text):
        return None  # case is forgiven, but B1c2 is a bishop's move, whatever stands on b1
    for move in legal:
        if move.uci().lower() == wanted:
            return move
    for castle in game.open_castles(-1):
        if castle.taking.uci() == wanted and game.spelling(castle) in legal:
            return game.spelling(castle)
    return None


def names_a_piece(game: Engine, text: str) -> bool:
    parts = SAN.fullmatch(text.rstrip("+"))
    return parts is not None and type_with_symbol(game, parts["symbol"]) is not None


def type_with_symbol(game: Engine, symbol: str | None) -> PieceType | None:
    return next((each for each in game.piece_types if each.symbol == symbol), None)


def find_san(game: Engine, text: str, legal: list[Move]) -> Move | None:
    found = matching_san(game, text, legal)
    if len(found) > 1:
        choices = " or ".join(sorted(_body(game, move, legal) for move in found))
        raise IllegalMoveError(f"{text} is ambiguous: it could be {choices}")
    return found[0] if found else None


def matching_san(game: Engine, text: str, moves: list[Move]) -> list[Move]:
    text = text.rstrip("+#!?")
    if castling := CASTLING.fullmatch(text):
        return [
            move
            for move in moves
            if (castle := game.castle_for(move))
            and (castle.partner < castle.royal) == bool(castling[1])
        ]
    if drop := DROP.fullmatch(text):
        spellings = (text, f"{(drop[1] or UNLETTERED).upper()}@{drop[2]}")
        return [move for move in moves if move.uci() in spellings]
    parts = SAN.fullmatch(text)
    if parts is None:
        return [move for move in moves if move.uci() == text]
    found = [move for move in moves if _fits(game, move, parts)]
    # With 24 files or more, the x of a capture may be read as the file of a quiet move.
    return found or [move for move in moves if move.mask and _body(game, move, moves) == text]


def starts_on(game: Engine, square: int, parts: re.Match[str]) -> bool:
    """Whether a square has the file and rank, if any, that a move in SAN sets out from."""
    file, rank = FILE_NAMES[game.board.file(square)], str(game.board.rank(square) + 1)
    return parts["file"] in (None, file) and parts["rank"] in (None, rank)


def _fits(game: Engine, move: Move, parts: re.Match[str]) -> bool:
    board = game.board
    if move.from_square is None or board.names[move.to_square] != parts["target"]:
        return False
    promotion = game.types[move.promotion].symbol if move.promotion else ""
    is_fully_placed = parts["file"] and parts["rank"] and not parts["symbol"]
    takes = game.describe(move).captured is not None
    return (
        bool(
            is_fully_placed
            or game.squares[move.from_square].symbol == (parts["symbol"] or UNLETTERED)
        )
        and starts_on(game, move.from_square, parts)
        and promotion == (parts["promotion"] or "").upper()
        and (takes or parts["takes"] in (None, "-"))
        and bool(not takes or parts["symbol"] or parts["file"] or parts["takes"])
        and not game.castle_for(move)
    )
