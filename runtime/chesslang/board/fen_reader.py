"""Reads the dialects of FEN into plain data. Whether a position makes sense is judged elsewhere."""

import re
from typing import NamedTuple

from chesslang.board.geometry import SQUARE_NAME, Geometry, bitboard_of
from chesslang.errors import InvalidPositionError

SIGNS = ("*", "!", "$", "%", "&")  # Each can stand for an effect, and the first for a hole.

_MAN = r"\+?[^\W\d_]~?"
_CELL = re.compile(rf"[1-9][0-9]?|{_MAN}|.", re.DOTALL)
_COUNT = "([0-9]{1,9})"
_TAIL = [
    ("castling", re.compile(r"-|[A-Za-z]+")),
    ("en passant", re.compile(rf"-|(?:{SQUARE_NAME.pattern})+")),
    ("checks left", re.compile(rf"{_COUNT}\+{_COUNT}")),
    ("halfmove clock", re.compile(_COUNT)),
    ("move number", re.compile(_COUNT)),
    ("checks given", re.compile(rf"\+{_COUNT}\+{_COUNT}")),
]


class Man(NamedTuple):
    symbol: str
    side: int
    promoted: bool = False


class Fen(NamedTuple):
    men: dict[int, Man]
    signs: dict[int, str]
    hand: list[Man]
    side: int
    castling: str
    en_passant: list[int]
    checks_left: tuple[int, ...]
    checks_given: tuple[int, ...]
    halfmove_clock: int
    fullmove_number: int
    count_limit: int = 0  # With one, the halfmove clock's field holds the game's count.

    @property
    def holes(self) -> int:
        return bitboard_of(square for square, sign in self.signs.items() if sign == "*")


def read_fen(text: str, board: Geometry) -> Fen:
    if not isinstance(text, str):
        raise InvalidPositionError(f"a FEN is text, not {type(text).__name__}")
    if not text.split():
        raise InvalidPositionError("the FEN is empty")
    placement, *rest = text.split()
    rows, hand = _split_hand(placement, board)
    men, signs = _read_rows(rows, board)
    turn, *rest = rest or ["w"]
    if turn not in ("w", "b"):
        raise InvalidPositionError(f"the side to move must be 'w' or 'b', not {turn!r}")
    has_limit = sum(map(str.isdigit, rest)) == 3 and re.fullmatch("[1-9][0-9]{0,8}", rest[1])
    count_limit = int(rest.pop(1)) if has_limit and not rest[0].isdigit() else 0
    tail = _read_tail(rest)
    if "checks left" in tail and "checks given" in tail:
        raise InvalidPositionError("the FEN counts checks twice")
    castling = tail.get("castling", "")
    if len(set(castling)) < len(castling):
        raise InvalidPositionError(f"the castling field {castling!r} repeats a letter")
    return Fen(
        men,
        signs,
        _read_hand(hand),
        "wb".index(turn),
        castling,
        _read_en_passant(tail.get("en passant", ""), board),
        _numbers(tail.get("checks left", "")),
        _numbers(tail.get("checks given", "")),
        int(tail.get("halfmove clock", 0)),
        max(1, int(tail.get("move number", 1))),
        count_limit,
    )


def _split_hand(placement: str, board: Geometry) -> tuple[list[str], str]:
    """The hands follow in brackets, or as one more rank."""
    if bracketed := re.fullmatch(r"([^\[]*)\[([^\]]*)\]", placement):
        return bracketed[1].split("/"), bracketed[2]
    rows = placement.split("/")
    if len(rows) == board.height + 1 and not re.search("[0-9]", rows[-1]):
        return rows[:-1], rows[-1]
    return rows, ""


def _read_rows(rows: list[str], board: Geometry) -> tuple[dict[int, Man], dict[int, str]]:
    if len(rows) != board.height:
        raise InvalidPositionError(
            f"the FEN has {len(rows)} ranks, but the board has {board.height}"
        )
    men, signs = {}, {}
    for rank, (row, squares) in enumerate(zip(rows[::-1], board.rows()[::-1], strict=True), 1):
        file = 0
        for cell in _CELL.findall(row):
            if cell[0] in "123456789":
                file += int(cell)
                continue
            if cell in SIGNS:
                signs[squares.start + file] = cell
            else:
                men[squares.start + file] = _read_man(cell, f"rank {rank}")
            file += 1
        if file != len(squares):
            room = (
                f"{board.width} files" if len(squares) == board.width else f"{len(squares)} there"
            )
            raise InvalidPositionError(
                f"rank {rank} of the FEN has {file} squares, but the board has {room}"
            )
    return men, signs


def _read_man(cell: str, where: str) -> Man:
    if not re.fullmatch(_MAN, cell):
        raise InvalidPositionError(f"{where} of the FEN has {cell!r}, which is not a piece")
    symbol = cell.rstrip("~")
    return Man(symbol.upper(), int(symbol.islower()), cell.endswith("~"))


def _read_hand(text: str) -> list[Man]:
    return [] if text == "-" else [_read_man(cell, "the hand") for cell in _CELL.findall(text)]


def _read_tail(fields: list[str]) -> dict[str, str]:
    """Any field may be left out, but they keep their order."""
    found, remaining = {}, iter(_TAIL)
    for field in fields:
        expected = list(remaining)
        remaining = iter(expected)
        name = next((name for name, form in remaining if form.fullmatch(field)), None)
        if name is None:
            wanted = next((name for name, _ in expected if "checks" not in name), None)
            where = f"where the {wanted} field should be" if wanted else "after its last field"
            raise InvalidPositionError(f"the FEN has {field!r} {where}")
        found[name] = field
    return found


def _read_en_passant(field: str, board: Geometry) -> list[int]:
    squares = [board.find(match[0]) for match in SQUARE_NAME.finditer(field)]
    if None in squares:
        raise InvalidPositionError(f"the en passant square {field} is off the board")
    return [square for square in squares if square is not None]


def _numbers(field: str) -> tuple[int, ...]:
    return tuple(int(number) for number in field.split("+") if number)
