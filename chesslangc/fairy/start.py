"""The starting position, read as leniently as Fairy-Stockfish reads it."""

import re
from typing import NamedTuple

from chesslang import InvalidPositionError
from chesslang.board.fen_reader import Man, read_fen
from chesslang.board.geometry import FILE_NAMES, Geometry, squares_of
from chesslangc.fairy.options import Options
from chesslangc.fairy.refusal import RefusalError
from chesslangc.fairy.values import Square, Squares


class Right(NamedTuple):
    """A castling that the start allows."""

    letter: str
    side: int
    king: Square
    partner: Square


class Start(NamedTuple):
    placement: str  # The board and the hands, as a FEN has them.
    men: dict[Square, Man]
    hand: list[Man]
    holes: Squares
    side: int
    castling: str  # The field as it was given.
    rights: list[Right]
    checks: tuple[int, ...]  # How many each side must give.
    clocks: str  # The fields from en passant on, if they say anything.


def read_start(options: Options) -> Start:
    placement, *fields = options.word("startFen").split()
    placement = _with_first_letters(options, placement)
    width, height = options.size
    turn = fields.pop(0) if fields else "w"
    if len(fields) > 1 and fields[1].isdigit() and not fields[0][0].isdigit():
        # With no en passant field, the engine loses a digit, so the next number becomes the clock.
        fields[1:] = ["-", *" ".join(fields[1:])[1:].split()]
    try:
        fen = read_fen(" ".join([placement, turn, *fields]), Geometry(width, height))
    except InvalidPositionError as error:
        raise RefusalError(options.place_of("startFen"), f"in 'startFen', {error}") from None
    men = {(square % width, square // width): man for square, man in fen.men.items()}
    for man in (*men.values(), *fen.hand):
        _check_letter(options, man)
    holes = frozenset((square % width, square // width) for square in squares_of(fen.holes))
    castling = fen.castling.strip("-")
    passed = "".join(f"{FILE_NAMES[each % width]}{each // width + 1}" for each in fen.en_passant)
    clocks = f"{passed or '-'} {fen.halfmove_clock} {fen.fullmove_number}"
    return Start(
        re.sub(r"\[-?\]", "", placement),
        men,
        fen.hand,
        holes,
        fen.side,
        castling,
        [right for letter in castling if (right := _right(options, men, letter))],
        fen.checks_left or tuple(3 - given for given in fen.checks_given) or (1, 1),
        "" if clocks == "- 0 1" else clocks,
    )


def _with_first_letters(options: Options, placement: str) -> str:
    for second, first in re.findall(r"(\w):(\w)", options.word("secondLetters")):
        if second not in options.letters.values():
            placement = placement.replace(second, first).replace(second.upper(), first.upper())
    return placement


def type_of(options: Options, man: Man) -> str | None:
    """Of a promoted piece, the type that it was."""
    letter = man.symbol[-1].lower()
    return next((each for each, own in options.letters.items() if own == letter), None)


def _check_letter(options: Options, man: Man) -> None:
    piece_type, place = type_of(options, man), options.place_of("startFen")
    if piece_type is None:
        message = f"'startFen' has '{man.symbol[-1]}', which is the letter of no piece"
        raise RefusalError(place, message)
    if man.symbol[0] == "+" and piece_type not in options.table("promotedPieceType"):
        message = (
            f"'startFen' has '{man.symbol}', but 'promotedPieceType' does not promote that piece"
        )
        raise RefusalError(place, message)


def castling_rank(options: Options, side: int) -> int:
    rank = options.number("castlingRank") - 1
    return options.size[1] - 1 - rank if side else rank


def files_holding(options: Options, men: dict[Square, Man], side: int, key: str) -> list[int]:
    """The files of the castling rank on which a side has one of the types that the key lists."""
    rank, types = castling_rank(options, side), options.types(key, side)
    return sorted(
        file
        for (file, row), man in men.items()
        if row == rank and man.side == side and type_of(options, man) in types
    )


def _right(options: Options, men: dict[Square, Man], letter: str) -> Right | None:
    side = int(letter.islower())
    kings = files_holding(options, men, side, "castlingKingPiece")
    partners = files_holding(options, men, side, "castlingRookPieces")
    if len(kings) > 1:
        kings = [file for file in kings if file == options.number("castlingKingFile") - 1]
    if letter in "Kk":
        partners = [f for f in partners if f < options.number("castlingRookKingsideFile")][-1:]
    elif letter in "Qq":
        partners = [f for f in partners if f >= options.number("castlingRookQueensideFile") - 1]
    elif options.flag("gating"):
        return None
    else:
        partners = [file for file in partners if FILE_NAMES[file] == letter.lower()]
    if not (options.flag("castling") and kings and partners):
        return None
    if not options.flag("chess960") and letter in "KQkq":
        letter = ("QK" if side == 0 else "qk")[partners[0] > kings[0]]
    rank = castling_rank(options, side)
    return Right(letter, side, (kings[0], rank), (partners[0], rank))
