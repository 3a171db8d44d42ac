"""Where each square lies in a picture. The drawing and the browser's page both ask here."""

from itertools import product
from typing import NamedTuple

from chesslang.board.directions import HEXAGONS
from chesslang.board.geometry import Geometry
from chesslang.formats.svg.markup import MIDDLE, SQUARE

Point = tuple[float, float]

# A hexagon is 4 of the first wide and 2 of the second high. Both are exact, so its sides meet.
_ACROSS, _UP = 14.5, 25
_HEXAGON = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))
_FRAME = 0.98  # How many cells the frame of a hexagonal board reaches past the outermost centres.
_ECHO = 27  # Past a seam, this much of the far edge shows again.


class Layout(NamedTuple):
    board: Geometry
    flipped: bool = False  # Black is at the bottom.

    @property
    def is_hexagonal(self) -> bool:
        return self.board.lattice is HEXAGONS

    @property
    def margin(self) -> Point:
        space = self.board.space
        return _ECHO * space.wraps_files, _ECHO * space.wraps_ranks

    @property
    def size(self) -> Point:
        board, (left, top) = self.board, self.margin
        if self.is_hexagonal:
            cells = board.width - 1 + 2 * _FRAME
            return round(cells * 1.5 * _ACROSS) * 2, round(cells * _UP) * 2
        return board.width * SQUARE + 2 * left, board.height * SQUARE + 2 * top

    def rows(self) -> list[list[int]]:
        """The squares in the order of reading."""
        way = -1 if self.flipped else 1
        return [list(row)[::way] for row in self.board.rows()[::way]]

    def vector(self, x: float, y: float) -> Point:
        """How far an offset on the board goes in the picture."""
        way = -1 if self.flipped else 1
        if self.is_hexagonal:
            return way * x * 3 * _ACROSS, -way * (x + 2 * y) * _UP
        return way * x * SQUARE, -way * y * SQUARE

    def centre(self, square: int) -> Point:
        board, (width, height) = self.board, self.size
        if self.is_hexagonal:
            across, up = board.offset(board.size - 1, square)  # The last cell is at the top.
            x, y = self.vector(across, up + board.height // 2)
        else:
            file, rank = board.file(square), board.rank(square)
            x, y = self.vector(file - (board.width - 1) / 2, rank - (board.height - 1) / 2)
        return width / 2 + x, height / 2 + y

    def corner(self, square: int) -> Point:
        """The top left of the box that a piece on the square is drawn in."""
        x, y = self.centre(square)
        return x - MIDDLE, y - MIDDLE

    def tile(self) -> list[Point]:
        """The outline of any square, from its `corner`."""
        if self.is_hexagonal:
            return [(MIDDLE + x * _ACROSS, MIDDLE + y * _UP) for x, y in _HEXAGON]
        return [(0, 0), (SQUARE, 0), (SQUARE, SQUARE), (0, SQUARE)]

    def outline(self, square: int) -> list[Point]:
        left, top = self.corner(square)
        return [(left + x, top + y) for x, y in self.tile()]

    def neighbours(self, square: int) -> list[int]:
        """Where the arrow keys lead: left, right, up and down. At an edge, to the square itself."""
        way = -1 if self.flipped else 1
        steps = ((-way, 0), (way, 0), (0, way), (0, -way))
        found = (self._stepped(square, *step) for step in steps)
        return [square if each is None else each for each in found]

    def _stepped(self, square: int, files: int, ranks: int) -> int | None:
        """On hexagons it keeps to its rank, or goes to the top of a file that is too short."""
        board = self.board
        if not (self.is_hexagonal and files):
            return board.shifted(square, files, ranks)
        file, rank = board.file(square) + files, board.rank(square)
        return board.square(file, min(rank, board.file_mask(file).bit_count() - 1))

    def echoes(self) -> list[Point]:
        """Where the board lies again beyond its seams, from where it is."""
        board, space = self.board, self.board.space
        across = (-1, 0, 1) if space.wraps_files else (0,)
        along = (-1, 0, 1) if space.wraps_ranks else (0,)
        turns = (each for each in product(across, along) if any(each))
        return [(x * board.width * SQUARE, y * board.height * SQUARE) for x, y in turns]
