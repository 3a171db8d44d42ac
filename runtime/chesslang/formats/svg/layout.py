"""Where each square lies in a picture. The drawing and the browser's page both ask here."""

from typing import NamedTuple

from chesslang.board.geometry import Geometry
from chesslang.formats.svg.markup import MIDDLE, SQUARE

Point = tuple[float, float]


class Layout(NamedTuple):
    board: Geometry
    flipped: bool = False  # Black is at the bottom.

    @property
    def size(self) -> Point:
        return self.board.width * SQUARE, self.board.height * SQUARE

    def rows(self) -> list[list[int]]:
        """The squares in the order of reading."""
        way = -1 if self.flipped else 1
        return [list(row)[::way] for row in self.board.rows()[::way]]

    def corner(self, square: int) -> Point:
        """The top left of the box that a piece on the square is drawn in."""
        board = self.board
        file, rank = board.file(square), board.rank(square)
        if self.flipped:
            return (board.width - 1 - file) * SQUARE, rank * SQUARE
        return file * SQUARE, (board.height - 1 - rank) * SQUARE

    def centre(self, square: int) -> Point:
        x, y = self.corner(square)
        return x + MIDDLE, y + MIDDLE

    def outline(self, square: int) -> list[Point]:
        x, y = self.corner(square)
        return [(x, y), (x + SQUARE, y), (x + SQUARE, y + SQUARE), (x, y + SQUARE)]
