"""Squares and bitboards on any board. On 8x8 they are python-chess's."""

import re
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from string import ascii_lowercase

import chess

from chesslang.board.directions import Offset, offsets
from chesslang.lazy import Lazy

MAX_SIDE = len(ascii_lowercase)
FILE_NAMES = [*chess.FILE_NAMES, *ascii_lowercase[len(chess.FILE_NAMES) :]]
SQUARE_NAME = re.compile(r"([A-Za-z])([1-9][0-9]?)")

Area = tuple[int, int]  # a bitboard for White and one for Black


def squares_of(bitboard: int) -> list[int]:
    """In board order: a1, b1, and so on."""
    found = []
    while bitboard:
        found.append(square := bitboard.bit_length() - 1)
        bitboard ^= 1 << square
    found.reverse()
    return found


def bitboard_of(squares: Iterable[int]) -> int:
    bitboard = 0
    for square in squares:
        bitboard |= 1 << square
    return bitboard


def shift_of(bitboard: int, shift: int) -> int:
    return bitboard << shift if shift >= 0 else bitboard >> -shift


class Geometry:
    """A square is `rank * width + file`, and a bitboard has one bit for each.

    This is the only code that turns squares into coordinates. An 8x8 board takes its names, files,
    ranks, distances and mirror images from python-chess, and other sizes extend the same scheme.
    """

    file: Callable[[int], int]
    rank: Callable[[int], int]
    mirror: Callable[[int], int]

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.size = width * height
        self.everywhere = (1 << self.size) - 1
        self.layout: Hashable = width, height  # Boards with one layout share their moves.
        self.is_standard = width == height == 8
        if self.is_standard:
            self.names, self.files = list(chess.SQUARE_NAMES), list(chess.BB_FILES)
            self.file, self.rank = chess.square_file, chess.square_rank
            self.mirror, measure = chess.square_mirror, chess.square_distance
        else:
            self.names = [f"{f}{rank + 1}" for rank in range(height) for f in FILE_NAMES[:width]]
            self.files = [bitboard_of(range(file, self.size, width)) for file in range(width)]
            self.file, self.rank = (lambda square: square % width), (lambda square: square // width)
            self.mirror, measure = self._mirror, self._distance
        self._by_name = {name: square for square, name in enumerate(self.names)}
        self.file_through = self.files * height  # The whole file of each square.
        self.corners = bitboard_of((0, width - 1, self.size - width, self.size - 1))
        self.slices = [0x3FF << low for low in range(0, self.size, 10)]  # Each makes a small key.
        self._distances: Lazy[int, Lazy[int, int]] = Lazy(lambda a: Lazy(partial(measure, a)))
        self._betweens: Lazy[tuple[int, int], int] = Lazy(self._between, 2**14)
        # By a distance and some squares: all that lies within it of them.
        self.spread: Lazy[tuple[int, int], int] = Lazy(self._spread)
        self._discs: Lazy[tuple[int, int], int] = Lazy(self._disc)

    def square(self, file: int, rank: int) -> int | None:
        inside = 0 <= file < self.width and 0 <= rank < self.height
        return rank * self.width + file if inside else None

    def __getitem__(self, name: str) -> int:
        return self._by_name[name]

    def find(self, name: str) -> int | None:
        return self._by_name.get(name.lower())

    def file_name(self, square: int) -> str:
        return self.names[square][0]

    def rank_name(self, square: int) -> str:
        return self.names[square][1:]

    def rows(self) -> list[range]:
        """The squares of each rank, from the top of the board as White sees it."""
        return [range(start, start + self.width) for start in range(0, self.size, self.width)][::-1]

    def colour(self, square: int) -> int:
        """0 for the colour of a1, and 1 for the other."""
        return (self.file(square) + self.rank(square)) % 2

    def distance(self, a: int, b: int) -> int:
        """In king's steps."""
        return self._distances[a][b]

    def _distance(self, a: int, b: int) -> int:
        return max(map(abs, self.offset(a, b)))

    def _mirror(self, square: int) -> int:
        return (self.height - 1 - self.rank(square)) * self.width + self.file(square)

    def offset(self, a: int, b: int) -> tuple[int, int]:
        """The files and ranks from one square to another."""
        return self.file(b) - self.file(a), self.rank(b) - self.rank(a)

    def shifted(self, square: int, files: int, ranks: int) -> int | None:
        return self.square(self.file(square) + files, self.rank(square) + ranks)

    def headings(self, word: str) -> tuple[tuple[Offset, ...], tuple[Offset, ...]]:
        """The steps that a word such as `diagonal` stands for, to White and to Black."""
        return offsets(word, 0), offsets(word, 1)

    def heading(self, word: str) -> tuple[Offset, Offset]:
        """The same, for a word that stands for one step."""
        (white,), (black,) = self.headings(word)
        return white, black

    def direction(self, a: int, b: int) -> Offset | None:
        """One step from `a` along the line to `b`, if they share one."""
        files, ranks = self.offset(a, b)
        steps = max(abs(files), abs(ranks))
        is_in_line = steps and {abs(files), abs(ranks)} <= {0, steps}
        return (files // steps, ranks // steps) if is_in_line else None

    def between(self, a: int, b: int) -> int:
        """The squares of their line that lie strictly between two squares."""
        return self._betweens[a, b]

    def _between(self, ends: tuple[int, int]) -> int:
        step = self.direction(*ends)
        ray = self.ray(ends[0], *step) if step else [ends[1]]
        return bitboard_of(ray[: ray.index(ends[1])])

    def index_shift(self, files: int, ranks: int) -> int:
        """What an offset adds to a square's index, as long as it stays on the board."""
        return ranks * self.width + files

    def midpoint(self, a: int, b: int) -> int | None:
        """The square that a straight step of two crosses."""
        files, ranks = self.offset(a, b)
        is_two_steps = a != b and {abs(files), abs(ranks)} <= {0, 2}
        return self.shifted(a, files // 2, ranks // 2) if is_two_steps else None

    def rank_through(self, square: int) -> int:
        return self.rank_mask(self.rank(square))

    def own_rank(self, rank: int, side: int) -> int:
        """A rank counted from 0 at that side's end of the board."""
        return self.rank_mask(self.height - 1 - rank if side else rank)

    def mirrored(self, bitboard: int) -> int:
        return bitboard_of(map(self.mirror, squares_of(bitboard)))

    def file_mask(self, file: int) -> int:
        return self.files[file] if 0 <= file < self.width else 0

    def rank_mask(self, rank: int) -> int:
        return self.box(0, rank, self.width - 1, rank)

    def box(self, left: int, bottom: int, right: int, top: int) -> int:
        """The rectangle with these inclusive edges, cut to the board."""
        left, bottom = max(left, 0), max(bottom, 0)
        right, top = min(right, self.width - 1), min(top, self.height - 1)
        if left > right or bottom > top:
            return 0
        row = (1 << right + 1) - (1 << left)
        rows = (1 << (top + 1) * self.width) - (1 << bottom * self.width)
        return row * self.files[0] & rows

    def rectangle(self, corner: int, opposite: int) -> int:
        left, right = sorted((self.file(corner), self.file(opposite)))
        bottom, top = sorted((self.rank(corner), self.rank(opposite)))
        return self.box(left, bottom, right, top)

    def within(self, radius: int, centre: int) -> int:
        return self._discs[radius, centre]

    def around(self, centre: int) -> int:
        return self._discs[1, centre] ^ 1 << centre

    def _spread(self, key: tuple[int, int]) -> int:
        radius, centres = key
        found = 0
        for centre in squares_of(centres):
            found |= self.within(radius, centre)
        return found

    def _disc(self, key: tuple[int, int]) -> int:
        radius, centre = key
        rank, file = divmod(centre, self.width)
        return self.box(file - radius, rank - radius, file + radius, rank + radius)

    def ray(self, start: int, files: int, ranks: int) -> list[int]:
        """The squares from `start`, not itself, to the edge."""
        found: list[int] = []
        rank, file = divmod(start, self.width)
        while (square := self.square(file := file + files, rank := rank + ranks)) is not None:
            found.append(square)
        return found

    def area(self, text: str) -> int:
        """The bitboard of squares and rectangles written as `"a1 d4-e5"`."""
        bitboard = 0
        for part in text.split():
            corners = [self._by_name[name] for name in part.split("-")]
            bitboard |= self.rectangle(corners[0], corners[-1])
        return bitboard

    def own(self, text: str) -> Area:
        """An area for White, and its mirror image for Black."""
        white = self.area(text)
        return white, self.mirrored(white)
