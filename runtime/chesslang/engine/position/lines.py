"""What rules ask about rows and chains of pieces. `steps` are directions, of which any may be null."""

from collections.abc import Iterable
from functools import lru_cache

from chesslang.board.directions import Offset, scaled
from chesslang.board.geometry import Geometry, bitboard_of, shift_of, squares_of
from chesslang.engine.position.state import State
from chesslang.lazy import Lazy
from chesslang.sides import Side

_Rays = list[list[int]]  # Each is its squares' bits, in order.
_Steps = Iterable[Offset | None]


def in_a_row(state: State, squares: int, steps: _Steps) -> int:
    """The most of these squares that follow one another in a line."""
    board, longest = state.rules.board, 0
    for step in _axes(*steps):
        ends, length = squares, 0
        while ends:
            ends, before, length = _stepped(board, ends, step) & squares, ends, length + 1
            if ends == before:  # What is left goes right round the board.
                ring = 1 + len(board.ray(ends.bit_length() - 1, *step))
                ends, length = 0, max(length, ring)
        longest = max(longest, length)
    return longest


def aligned(state: State, squares: int, steps: _Steps) -> int:
    """The most of these squares on one line, whatever lies between them."""
    lines = (line for step in _axes(*steps) for line in _lines(state.rules.board, step))
    return max(((line & squares).bit_count() for line in lines), default=0)


def connected(state: State, squares: int, start: int, end: int, steps: _Steps) -> bool:
    """Whether these steps lead over the squares from one in `start` to one in `end`."""
    return bool(_spread(state, squares, start, end, [step for step in steps if step]) & end)


def groups(state: State, squares: int, steps: _Steps) -> int:
    """How many separate groups these squares make. A step joins two squares both ways."""
    ways = [way for step in _axes(*steps) for way in (step, scaled(step, -1))]
    count = 0
    while squares:
        squares ^= _spread(state, squares, squares & -squares, 0, ways)
        count += 1
    return count


def _spread(state: State, squares: int, start: int, end: int, ways: list[Offset]) -> int:
    """The squares that can be reached from `start`. It stops as soon as it meets `end`."""
    board = state.rules.board
    reached = newest = squares & start
    while newest and not reached & end:
        state.spend(1)
        beyond = 0
        for step in ways:
            beyond |= _stepped(board, newest, step)
        newest = beyond & squares & ~reached
        reached |= newest
    return reached


def enclosed(state: State, square: int | None, side: Side, steps: _Steps) -> int:
    """The enemies in each unbroken run that leads from a square to a piece of the side's."""
    if square is None:
        return 0
    friends, enemies, found = state.boards[side.number], state.boards[1 - side.number], 0
    nearest, rays = _rays(state.rules.board, square, *steps)
    for ray in rays[nearest & enemies]:
        run = 0
        for bit in ray:
            if not bit & enemies:
                found |= run if bit & friends else 0
                break
            run |= bit
    return found


@lru_cache(maxsize=256)
def _axes(*steps: Offset | None) -> set[Offset]:
    """A line runs both ways, so a step and its opposite are one."""
    return {max(step, scaled(step, -1)) for step in steps if step and any(step)}


@lru_cache(maxsize=4096)
def _rays(board: Geometry, square: int, *steps: Offset | None) -> tuple[int, Lazy[int, _Rays]]:
    """The squares with which they begin, and by some of these, the rays that begin there."""
    rays = [[1 << s for s in board.ray(square, *step)] for step in steps if step and any(step)]
    rays = [ray for ray in rays if len(ray) > 1]
    return sum({ray[0] for ray in rays}), Lazy(lambda firsts: [e for e in rays if e[0] & firsts])


@lru_cache(maxsize=256)
def _lines(board: Geometry, step: Offset) -> set[int]:
    return {
        bitboard_of([square, *board.ray(square, *step), *board.ray(square, *scaled(step, -1))])
        for square in squares_of(board.everywhere)
    }


def _stepped(board: Geometry, squares: int, step: Offset) -> int:
    found = 0
    for shift, origins in _shifts(board, step):
        found |= shift_of(squares & origins, shift)
    return found


@lru_cache(maxsize=256)
def _shifts(board: Geometry, step: Offset) -> list[tuple[int, int]]:
    """What a step adds to a square's index, with the squares from which it adds that."""
    origins: dict[int, int] = {}
    for square in squares_of(board.everywhere):
        if (end := board.shifted(square, *step)) is not None:
            origins[end - square] = origins.get(end - square, 0) | 1 << square
    return [*origins.items()]
