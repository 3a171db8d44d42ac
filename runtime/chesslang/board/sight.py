"""What can be seen along a line, in tables that fill on first use."""

from functools import partial

from chesslang.board.directions import Offset
from chesslang.board.geometry import Geometry, bitboard_of
from chesslang.lazy import Lazy

# Its squares; and by those that are occupied, the squares up to and including the first of them.
Ray = tuple[int, Lazy[int, int]]


def _seen(squares: list[int], occupied: int) -> int:
    found = 0
    for square in squares:
        found |= 1 << square
        if found & occupied:
            break
    return found


def _ray(key: tuple[Geometry, int, Offset]) -> Ray:
    board, start, step = key
    squares = board.ray(start, *step)
    return bitboard_of(squares), Lazy(partial(_seen, squares), 128)


def _rays_by_start(key: tuple[Geometry, str, int]) -> Lazy[int, list[Ray]]:
    board, word, side = key
    steps = board.headings(word)[side]
    return Lazy(lambda start: [RAYS[board, start, step] for step in steps])


RAYS = Lazy(_ray, 2**13)  # By a board, a start and a step.
RAYS_BY_WORD = Lazy(_rays_by_start, 256)  # By a board, a word such as `diagonal`, and a side.
