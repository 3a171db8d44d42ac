"""Squares and bitboards on any board. On 8x8 they are python-chess's."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from math import gcd

import chess

from chesslang.board.directions import Offset
from chesslang.board.space import Space
from chesslang.lazy import Lazy

FILE_NAMES = [*chess.FILE_NAMES, *"ijklmnopqrstuvwxyz"]
MAX_SIDE = len(FILE_NAMES)
SQUARE_NAME = re.compile(r"([A-Za-z])([1-9][0-9]?)")

Area = tuple[int, int]  # a bitboard for White and one for Black

FEW_SQUARES = 8  # Beyond this, a byte at a time is quicker than a square at a time.
_SQUARES_OF_BYTE: list[list[tuple[int, ...]]] = []  # By a byte's place, and then by its value.


def _add_places(count: int) -> None:
    for place in range(len(_SQUARES_OF_BYTE), count):
        table: list[tuple[int, ...]] = [()]
        for square in range(8 * place, 8 * place + 8):
            last = (square,)
            table += [each + last for each in table]
        _SQUARES_OF_BYTE[place : place + 1] = [table]  # Another thread may have added it.


def squares_of(bitboard: int) -> list[int]:
    """In board order: a1, b1, and so on."""
    found: list[int] = []
    if bitboard.bit_count() > FEW_SQUARES:
        if (size := bitboard.bit_length() + 7 >> 3) > len(_SQUARES_OF_BYTE):
            _add_places(size)
        for table, byte in zip(_SQUARES_OF_BYTE, bitboard.to_bytes(size, "little")):  # noqa: B905
            found += table[byte]
        return found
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
    """A rectangle. A square is `rank * width + file`, and a bitboard has one bit for each.

    Only this class and its two subclasses, `Wrapped` and `Hexagon`, turn squares into coordinates.
    An 8x8 board takes its names, files, ranks, distances and mirror images from python-chess, and
    other sizes extend the same scheme.
    """

    is_flat = True  # An offset adds the same to the index of every square.
    file: Callable[[int], int]
    rank: Callable[[int], int]
    mirror: Callable[[int], int]
    _measure: Callable[[int, int], int]

    def __init__(self, width: int, height: int) -> None:
        self.is_standard = width == height == 8
        self.file_letters = FILE_NAMES[:width]
        if self.is_standard:
            self.names, self.mirror = list(chess.SQUARE_NAMES), chess.square_mirror
            self.file, self.rank = chess.square_file, chess.square_rank
        else:
            self.names = [f"{f}{rank + 1}" for rank in range(height) for f in self.file_letters]
            self.file, self.rank = (lambda square: square % width), (lambda square: square // width)
            self.mirror = self._mirror
        self._finish(Space(width, height))
        if self.is_standard:
            self._measure = chess.square_distance
        self.corners = bitboard_of((0, width - 1, self.size - width, self.size - 1))

    def _finish(self, space: Space) -> None:
        """Works out what follows from the names and the files, on any shape."""
        self.space = space  # Boards with one space share their moves.
        self.width, self.height, self.lattice = space.width, space.height, space.lattice
        self.size = len(self.names)
        self.everywhere = (1 << self.size) - 1
        self._by_name = {name: square for square, name in enumerate(self.names)}
        self.files = [0] * self.width
        for square in range(self.size):
            self.files[self.file(square)] |= 1 << square
        self.file_through = [self.files[self.file(square)] for square in range(self.size)]
        self.slices = [0x3FF << low for low in range(0, self.size, 10)]  # Each makes a small key.
        self._measure = self._distance
        self._distances: Lazy[int, Lazy[int, int]] = Lazy(lambda a: Lazy(partial(self._measure, a)))
        self._betweens: Lazy[tuple[int, int], int] = Lazy(self._between, 2**14)
        # By a distance and some squares: all that lies within it of them.
        self.spread: Lazy[tuple[int, int], int] = Lazy(self._spread)
        self._discs: Lazy[tuple[int, int], int] = Lazy(self._disc)
        self._rays: Lazy[tuple[int, int, int], list[int]] = Lazy(self._ray, 2**13)
        # By a square, then by an offset: the bit of the square that it leads to.
        self.bits_from: Lazy[int, Lazy[Offset, int]] = Lazy(
            lambda a: Lazy(partial(self._bit, a)), 128
        )

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"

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

    def _bit(self, square: int, offset: Offset) -> int:
        return 0 if (found := self.shifted(square, *offset)) is None else 1 << found

    def headings(self, word: str) -> tuple[tuple[Offset, ...], tuple[Offset, ...]]:
        """The steps that a word such as `diagonal` stands for, to White and to Black."""
        return self.lattice.offsets(word, 0), self.lattice.offsets(word, 1)

    def heading(self, word: str) -> tuple[Offset, Offset]:
        """The same, for a word that stands for one step."""
        (white,), (black,) = self.headings(word)
        return white, black

    def direction(self, a: int, b: int) -> Offset | None:
        """One step from `a` along the line to `b`, if they share one."""
        files, ranks = self.offset(a, b)
        steps = gcd(files, ranks) or 1
        step = files // steps, ranks // steps
        return step if step in self.lattice.orthogonal or step in self.lattice.diagonal else None

    def between(self, a: int, b: int) -> int:
        """The squares of their line that lie strictly between two squares."""
        return self._betweens[a, b]

    def _between(self, ends: tuple[int, int]) -> int:
        step = self.direction(*ends)
        ray = self.ray(ends[0], *step) if step else [ends[1]]
        return bitboard_of(ray[: ray.index(ends[1])])

    def index_shift(self, files: int, ranks: int) -> int:
        """What an offset adds to a square's index, as long as it stays on a flat board."""
        return ranks * self.width + files

    def midpoint(self, a: int, b: int) -> int | None:
        """The square that a straight step of two crosses."""
        files, ranks = self.offset(a, b)
        is_two_steps = gcd(files, ranks) == 2 and self.direction(a, b) == (files // 2, ranks // 2)
        return self.shifted(a, files // 2, ranks // 2) if is_two_steps else None

    def rank_through(self, square: int) -> int:
        return self.rank_mask(self.rank(square))

    def own_rank(self, rank: int, side: int) -> int:
        """A rank counted from 0 at that side's end of the board."""
        return self.rank_mask(self.height - 1 - rank if side else rank)

    def far_ranks(self, first: int) -> int:
        """White's ranks from this one on, counted from 0, and the last square of every file."""
        return self.box(0, first, self.width, self.height) | self.own_rank(0, 1)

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

    def room_for(self, stops: tuple[Offset, ...]) -> int:
        """The squares from which each of these offsets stays on the board."""
        files, ranks = zip((0, 0), *stops, strict=True)
        right, top = self.width - 1 - max(files), self.height - 1 - max(ranks)
        return self.box(-min(files), -min(ranks), right, top)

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
        """The squares from `start` to the edge, or until they come round to it. It is not one."""
        return self._rays[start, files, ranks]

    def _ray(self, key: tuple[int, int, int]) -> list[int]:
        start, *step = key
        found, square = [], self.shifted(start, *step)
        while square is not None and square != start:
            found.append(square)
            square = self.shifted(square, *step)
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
