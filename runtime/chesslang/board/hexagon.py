"""A hexagon of hexagons, with Gliński's names for its cells."""

from chesslang.board.directions import HEXAGONS, Offset
from chesslang.board.geometry import FILE_NAMES, Geometry, bitboard_of, squares_of
from chesslang.board.space import Space

FEWEST_ALONG_EDGE, MOST_ALONG_EDGE = 2, 13


class Hexagon(Geometry):
    """Files run straight up, and each is numbered from White's end, so a rank is bent like a V.

    Cells are indexed a rank at a time, as squares are, and only those that exist have an index.
    """

    is_flat = False

    def __init__(self, edge: int) -> None:
        self.edge, across = edge, 2 * edge - 1
        self._lengths = [across - abs(file - edge + 1) for file in range(across)]
        cells = [(f, r) for r in range(across) for f in range(across) if r < self._lengths[f]]
        self._by_cell = {cell: square for square, cell in enumerate(cells)}
        # On the lattice, each file to the left of the middle one starts a step further forward.
        self._points = [(file, rank + max(0, edge - 1 - file)) for file, rank in cells]
        self._by_point = {point: square for square, point in enumerate(self._points)}
        self.file, self.rank = (lambda square: cells[square][0]), (lambda square: cells[square][1])
        self.mirror = [self._by_cell[f, self._lengths[f] - 1 - r] for f, r in cells].__getitem__
        self.file_letters = [letter for letter in FILE_NAMES if letter != "j"][:across]
        self.names = [f"{self.file_letters[file]}{rank + 1}" for file, rank in cells]
        self._finish(Space(across, across, HEXAGONS))
        self.is_standard, self.corners = False, 0

    def __str__(self) -> str:
        return f"{self.size}-cell hexagonal"

    def square(self, file: int, rank: int) -> int | None:
        return self._by_cell.get((file, rank))

    def rows(self) -> list[range]:
        ranks = (squares_of(self.rank_mask(rank)) for rank in reversed(range(self.height)))
        return [range(row[0], row[-1] + 1) for row in ranks]

    def colour(self, square: int) -> int:
        """0 for the darkest, 1 for the lightest, and 2 for the colour of the middle cell."""
        x, y = self._points[square]
        return (2 + y - x) % 3

    def _distance(self, a: int, b: int) -> int:
        x, y = self.offset(a, b)
        return max(abs(x), abs(y), abs(x + y))

    def offset(self, a: int, b: int) -> Offset:
        (x, y), (to_x, to_y) = self._points[a], self._points[b]
        return to_x - x, to_y - y

    def shifted(self, square: int, files: int, ranks: int) -> int | None:
        x, y = self._points[square]
        return self._by_point.get((x + files, y + ranks))

    def own_rank(self, rank: int, side: int) -> int:
        return self.mirrored(self.rank_mask(rank)) if side else self.rank_mask(rank)

    def box(self, left: int, bottom: int, right: int, top: int) -> int:
        files, ranks = range(left, right + 1), range(bottom, top + 1)
        return bitboard_of(s for (f, r), s in self._by_cell.items() if f in files and r in ranks)

    def room_for(self, stops: tuple[Offset, ...]) -> int:
        return bitboard_of(
            square
            for square, (x, y) in enumerate(self._points)
            if all((x + a, y + b) in self._by_point for a, b in stops)
        )

    def _disc(self, key: tuple[int, int]) -> int:
        radius, centre = key
        return bitboard_of(s for s in range(self.size) if self._distance(centre, s) <= radius)
