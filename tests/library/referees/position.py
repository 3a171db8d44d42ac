"""A board as a dictionary from (file, rank) to a FEN letter."""

import re
from functools import cache
from typing import NamedTuple

STRAIGHT = [(0, 1), (0, -1), (1, 0), (-1, 0)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
AROUND = STRAIGHT + DIAGONAL
RIGHTS = {"K": ("e1", "h1"), "Q": ("e1", "a1"), "k": ("e8", "h8"), "q": ("e8", "a8")}


class Position(NamedTuple):
    board: dict
    white: bool  # White is to move.
    size: int = 8
    unmoved: frozenset = frozenset()
    crossed: tuple | None = None  # By the double step just made.
    last: tuple | None = None  # In the middle of a turn, where the last move ended.
    away: frozenset = frozenset()  # The squares of the pieces on Alice's second board.

    def owns(self, square, white):
        return square in self.board and self.board[square].isupper() == white

    def army(self, white):
        return [square for square in self.board if self.owns(square, white)]

    def kind(self, square):
        return self.board.get(square, "").upper()

    def king(self, white):
        return next((s for s in self.army(white) if self.kind(s) == "K"), None)

    def ray(self, square, step):
        return _ray(square, step, self.size)

    def placement(self):
        sides = range(self.size)
        rows = ("".join(self.board.get((f, r), ".") for f in sides) for r in reversed(sides))
        return re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(rows))

    def loss(self):
        return "0-1" if self.white else "1-0"


def plus(square, step, times=1):
    return square[0] + times * step[0], square[1] + times * step[1]


@cache
def _ray(square, step, size):
    squares = (plus(square, step, times) for times in range(1, size))
    return [each for each in squares if min(each) >= 0 and max(each) < size]


def at(text):
    return ord(text[0]) - ord("a"), int(text[1]) - 1


def name(*squares):
    return "".join(f"{'abcdefgh'[file]}{rank + 1}" for file, rank in squares)


def without(board, *squares):
    return {square: letter for square, letter in board.items() if square not in squares}


def read(fen):
    placement, side, rights, crossed = fen.split()[:4]
    rows = re.sub(r"\d", lambda gap: "." * int(gap[0]), placement).split("/")[::-1]
    board = {(f, r): x for r, row in enumerate(rows) for f, x in enumerate(row) if x != "."}
    unmoved = frozenset(at(each) for right in rights.strip("-") for each in RIGHTS[right])
    return Position(board, side == "w", len(rows), unmoved, None if crossed == "-" else at(crossed))
