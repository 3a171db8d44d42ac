"""Standard algebraic notation, and reading a move in it or in UCI."""

import re
from functools import lru_cache
from typing import NamedTuple

from chesslang.board.moves import ACTION, PASS, Move
from chesslang.board.moves import CASTLING as CASTLES
from chesslang.board.pieces import PieceType
from chesslang.engine.history.calls import Playable
from chesslang.engine.history.foresight import sign_of
from chesslang.engine.moves.castling import castling_move, open_castles
from chesslang.engine.moves.endings import moves_onto
from chesslang.engine.moves.steps import describe
from chesslang.engine.position.state import State
from chesslang.errors import IllegalMoveError

SQUARE = "[a-z][1-9][0-9]?"
_LETTER = r"[^\W\d_]"
UCI = re.compile(rf"({SQUARE})({SQUARE})(\+?{_LETTER}|[+-])?")
DROP = re.compile(rf"(\+?{_LETTER})?@({SQUARE})")
SAN = re.compile(
    rf"(?P<symbol>\+?(?![a-z]){_LETTER})?(?P<file>[a-z])??(?P<rank>[1-9][0-9]?)?(?P<takes>[-x:])?"
    rf"(?P<target>{SQUARE})(?:=?(?P<promotion>\+?{_LETTER}))?"
)
CASTLING = re.compile(r"[O0o]-?[O0o](-?[O0o])?")
_WITH_COMMA = re.compile(rf"([^,]+),{SQUARE}({SQUARE})")  # Fairy-Stockfish writes e2e4,e4e6.
_STANDING_STILL = re.compile(rf"({SQUARE})\1(?:/({SQUARE}))?")
UNLETTERED = "P"


def san(game: Playable, move: Move, legal: list[Move]) -> str:
    if not _is_of_a_piece(move):
        return move.uci()
    text = unsigned(game._state, move, legal) + sign_of(game, move)
    # A pawn's check, e5e7+, is spelled as its promotion to +P is in UCI.
    is_taken = any(other.uci() == text for other in legal if other.promotion and other is not move)
    return UNLETTERED + text if is_taken else text


def _is_of_a_piece(move: Move) -> bool:
    """Actions, answers and passes have only their UCI spelling."""
    return bool(move.drop) or (move.from_square is not None and move.kind is not ACTION)


def unsigned(state: State, move: Move, legal: list[Move]) -> str:
    """Without the sign of check or mate."""
    if not _is_of_a_piece(move):
        return move.uci()
    if move.sequence:
        first, answer = move.sequence
        return f"{unsigned(state, first, legal)},{answer.uci().removeprefix('@')}"
    if move.base is None:
        return _body(state, move, legal)
    return _body(state, move.base, legal) + _rider(move)


def _rider(move: Move) -> str:
    """The action that rides on a move, as in `Nc3/H`."""
    rest = move.uci().removeprefix((move.base or move).uci())
    if gate := rest == move.uci() and UCI.fullmatch(rest):  # It is on the partner's square.
        return f"/{gate[3].upper()}{gate[1]}"
    return rest if not rest or rest.startswith("/") else f"/{rest.upper()}"


def _named_rider(state: State, move: Move) -> str:
    """With the name of the action, which a lone square or type leaves out."""
    action = state.rules.actions.get(move.action or "")
    if action is None or _rider(move).startswith(f"/{action.name}"):
        return _rider(move)
    names, pairs = state.rules.board.names, zip(action.choices, move.choices, strict=True)
    words = (names[e] if isinstance(e, int) and c.kind != "value" else str(e) for c, e in pairs)
    return "/" + ":".join((action.name, *words))


def _body(state: State, move: Move, legal: list[Move]) -> str:
    if move.drop:
        return move.uci().removeprefix(UNLETTERED)
    if move.kind is CASTLES:
        is_short = _is_short(state, move)
        alike = {each.base or each for each in legal if _is_short(state, each) is is_short}
        return move.uci() if len(alike) > 1 else "O-O" if is_short else "O-O-O"
    rules, piece = state.rules, state.squares[move.from_square]
    board, takes = rules.board, describe(state, move).captured is not None
    rivals = {
        other.from_square
        for other in legal
        if other.to_square == move.to_square
        and other.from_square not in (None, move.from_square)
        and state.squares[other.from_square].type == piece.type
        and other.kind is not CASTLES
    }
    file, rank = board.file_name(piece.pos), board.rank_name(piece.pos)
    shares_file = any(board.file_name(rival) == file for rival in rivals)
    shares_rank = any(board.rank_name(rival) == rank for rival in rivals)
    is_unlettered = piece.symbol == UNLETTERED
    needs_file = shares_rank or (rivals and not shares_file) or (is_unlettered and takes)
    return "".join(
        [
            "" if is_unlettered else piece.symbol,
            file if needs_file or (is_unlettered and rivals) else "",
            rank if shares_file else "",
            "x" if takes else "",
            board.names[move.to_square],
            f"={rules.types[move.promotion].symbol}" if move.promotion else "",
        ]
    )


def _is_short(state: State, move: Move) -> bool | None:
    """None if the move is no castling."""
    return state.castles.by_move[move.base or move].is_short if move.kind is CASTLES else None


def find_uci(state: State, text: str, legal: list[Move]) -> Move | None:
    for move in legal:
        if move.uci() == text:
            return move
    for move in legal if "/" in text else ():
        if move.base and move.base.uci() + _named_rider(state, move) == text:
            return move
    wanted = _WITH_COMMA.sub(r"\1/\2", text).lower()
    if text != wanted and names_a_piece(state, text):
        return None  # Case is forgiven, but B1c2 is a bishop's move, whatever stands on b1.
    if len(found := [move for move in legal if move.uci().lower() == wanted]) == 1:
        return found[0]
    for castle in open_castles(state, -1):
        if wanted.startswith(onto_partner := castle.onto_partner.uci()):
            usual = castling_move(state, castle).uci() + wanted.removeprefix(onto_partner)
            return next((move for move in legal if move.uci() == usual), None)
    still = _STANDING_STILL.fullmatch(wanted)
    return (
        _without_moving(state, still[1], still[2], legal)
        if still
        else _unpadded(state, wanted, legal)
    )


def _unpadded(state: State, wanted: str, legal: list[Move]) -> Move | None:
    """Where a turn is a move or a wall, Fairy-Stockfish pads a move with a1: `e2e4,e4a1`."""
    has_either = {action.timing for action in state.rules.declared.actions} == {"instead"}
    return next((m for m in legal if has_either and f"{m.uci()}/a1" == wanted), None)


def _without_moving(state: State, stood: str, chosen: str | None, legal: list[Move]) -> Move | None:
    """Fairy-Stockfish spells a pass `e1e1`, and a wall that is the whole turn `e1e1,e1h3`."""
    board = state.rules.board
    if (square := board.find(stood)) is None:
        return None
    if chosen is None:
        return PASS if PASS in legal and state.boards[state.side] >> square & 1 else None
    found = [m for m in legal if m.kind is ACTION and m.uci() == f"{m.action}:{chosen}"]
    return found[0] if len(found) == 1 else None


def names_a_piece(state: State, text: str) -> bool:
    parts = SAN.fullmatch(text.rstrip("+"))
    return parts is not None and type_with_symbol(state, parts["symbol"]) is not None


def type_with_symbol(state: State, symbol: str | None) -> PieceType | None:
    """A type's own letter comes before any alias."""
    own = (each for each in state.rules.piece_types if each.symbol == symbol)
    aliased = (each for each in state.rules.piece_types if symbol in each.aliases)
    return next(own, None) or next(aliased, None)


def find_san(state: State, text: str, legal: list[Move]) -> Move | None:
    found = matching_san(state, text, legal)
    if len(found) > 1:
        choices = " or ".join(sorted(unsigned(state, move, legal) for move in found))
        raise IllegalMoveError(f"{text} is ambiguous: it could be {choices}")
    return found[0] if found else None


def find_san_quickly(state: State, text: str) -> Move | None:
    """The usual case of `find_san`, for which the moves to one square are enough."""
    spelled = _spelled(text.rstrip("+#"))
    if spelled is None or spelled.rank:  # With a rank, it may be UCI.
        return None
    target = state.rules.board.find(spelled.target)
    piece_type = state.rules.by_symbol.get(spelled.symbol or UNLETTERED)
    if target is None or piece_type is None:
        return None
    found = None
    for move in moves_onto(state, target, piece_type.kind):
        if move.to_square == target and _fits(state, move, spelled, False):
            if found:
                return None
            found = move
    return found


def matching_san(state: State, text: str, moves: list[Move]) -> list[Move]:
    text = text.rstrip("+#!?")
    if not state.rules.riders:
        return _matching_alone(state, text, moves)
    head = text.partition("/")[0]
    bases = _matching_alone(state, head, [*dict.fromkeys(move.base or move for move in moves)])
    rider = text.removeprefix(head)
    ridden = (move for move in moves if (move.base or move) in bases)
    found = [m for m in ridden if rider in (*_riders_read(state, m), _named_rider(state, m))]
    return found or [move for move in moves if move.uci() == text]


def _riders_read(state: State, move: Move) -> tuple[str, ...]:
    """After castling, other programs name the square that a new piece takes, as in `O-O/He1`."""
    rider = _rider(move)
    if move.kind is CASTLES and len(rider) == 2:
        return rider, rider + state.rules.board.names[move.from_square]
    return (rider,)


class _Spelled(NamedTuple):
    """The parts of a piece's move in SAN. What is left out is empty."""

    symbol: str
    file: str
    rank: str
    takes: str
    target: str
    promotion: str


@lru_cache(maxsize=4096)  # The same few thousand moves make up most games.
def _spelled(text: str) -> _Spelled | None:
    parts = SAN.fullmatch(text)
    return parts and _Spelled(**parts.groupdict(""))


def _matching_alone(state: State, text: str, moves: list[Move]) -> list[Move]:
    if spelled := _spelled(text):
        target = state.rules.board.find(spelled.target)
        for with_aliases in (False, True):
            if found := [
                move
                for move in moves
                if move.to_square == target and _fits(state, move, spelled, with_aliases)
            ]:
                return found
        # With 24 files or more, the x of a capture may be read as the file of a quiet move.
        return [m for m in moves if _is_of_a_piece(m) and _body(state, m, moves) == text]
    if castling := CASTLING.fullmatch(text):
        return [move for move in moves if _is_short(state, move) is (not castling[1])]
    if drop := DROP.fullmatch(text):
        dropped = type_with_symbol(state, (drop[1] or UNLETTERED).upper())
        spellings = (text, dropped and f"{dropped.symbol}@{drop[2]}")
        return [move for move in moves if move.uci() in spellings]
    return [move for move in moves if move.uci() == text]


def starts_on(state: State, square: int, file: str | None, rank: str | None) -> bool:
    """Whether a square has the file and rank, if any, that a move in SAN sets out from."""
    board = state.rules.board
    return (not file or file == board.file_name(square)) and (
        not rank or rank == board.rank_name(square)
    )


def _fits(state: State, move: Move, spelled: _Spelled, with_aliases: bool) -> bool:
    if move.from_square is None or move.kind is CASTLES or move.kind is ACTION:
        return False
    symbol, file, rank, takes, _, promotion = spelled
    piece, letter = state.squares[move.from_square], symbol or UNLETTERED
    is_its_piece = letter == piece.symbol or (with_aliases and letter in piece.aliases)
    if not (is_its_piece or (file and rank and not symbol)):
        return False
    if (file or rank) and not starts_on(state, move.from_square, file, rank):
        return False
    if move.promotion:
        into = state.rules.types[move.promotion]
        if promotion.upper() not in (into.symbol, *into.aliases * with_aliases):
            return False
    elif promotion:
        return False
    if takes not in ("", "-"):
        return describe(state, move).captured is not None
    # A bare square is a pawn's step, and never its capture.
    return bool(symbol or file or takes) or describe(state, move).captured is None


def is_well_formed(state: State, text: str) -> bool:
    """Whether some position of this game could have a move that is spelled so."""
    bare = re.split("[/,]", text)[0].rstrip("+#!?")
    if bare in ("yes", "no", "pass") or CASTLING.fullmatch(bare):
        return True
    if bare.partition(":")[0] in state.rules.actions or bare.startswith("castle:"):
        return True
    symbols = {None, *(s for each in state.rules.piece_types for s in (each.symbol, *each.aliases))}
    parts = SAN.fullmatch(bare)
    if drop := DROP.fullmatch(bare):
        is_known = (drop[1] and drop[1].upper()) in symbols
    elif bare.startswith("@"):
        is_known = any(each.kind != "square" for q in state.rules.questions for each in q.choices)
    else:
        is_known = bool(UCI.fullmatch(bare.lower()) or (parts and parts["symbol"] in symbols))
    squares = re.findall(r"[a-wyz]\d+", bare)  # An x before a rank may be the sign of a capture.
    return is_known and all(state.rules.board.find(square) is not None for square in squares)
