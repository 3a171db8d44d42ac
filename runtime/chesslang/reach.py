"""Patterns folded into tables: from a square and the pieces in the way, to the squares reached."""

from collections.abc import Iterable
from functools import cached_property

from chesslang.directions import Offset
from chesslang.geometry import Geometry, squares_of
from chesslang.lazy import Lazy
from chesslang.moves import MOVE_TABLES, Move
from chesslang.patterns import Shape, Way, shapes_of


class Route:
    """A shape laid on the board. Its masks leave out the origin, which the piece has left."""

    __slots__ = ("_stencil", "bit", "empty", "origin", "screens", "span", "target")

    def __init__(self, stencil: "_Stencil", origin: int) -> None:
        self._stencil = stencil
        self.origin = origin
        self.target = origin + stencil.shift
        self.bit = 1 << self.target
        corner = origin - stencil.anchor
        self.empty = stencil.empty << corner
        self.span = stencil.span << corner
        self.screens = [screen << corner for screen in stencil.screens]

    def is_open(self, occupied: int, blocked: int) -> bool:
        if self.empty & occupied or self.span & blocked:
            return False
        return not self.screens or all((s & occupied).bit_count() == 1 for s in self.screens)

    def stop(self, leg: int) -> int:
        """Where a leg, counted from 0, ends."""
        return self.origin + self._stencil.index(self._stencil.shape.stops[leg])

    def between(self, first_leg: int, last_leg: int) -> int:
        """What these legs pass over."""
        stencil = self._stencil
        passed = (cell for leg in stencil.shape.passed[first_leg : last_leg + 1] for cell in leg)
        return stencil.mask(passed) << self.origin - stencil.anchor


class _Stencil:
    """A shape as bitboards in the board's corner, to be shifted into place."""

    def __init__(self, board: Geometry, shape: Shape, origins: int, targets: int) -> None:
        self.shape = shape
        self._width = board.width
        files, ranks = zip((0, 0), *shape.stops, strict=True)
        left, bottom = -min(files), -min(ranks)
        self.anchor = self.index((left, bottom))
        self.shift = self.index(shape.stops[-1])
        self.empty = self.mask(shape.empty)
        self.span = self.mask(shape.unblocked)
        self.screens = [self.mask(screen) for screen in shape.screens]
        room = board.box(left, bottom, board.width - 1 - max(files), board.height - 1 - max(ranks))
        self.origins = room & origins & _shifted(targets & board.everywhere, -self.shift)

    def index(self, offset: Offset) -> int:
        return offset[1] * self._width + offset[0]

    def mask(self, cells: Iterable[Offset]) -> int:
        return sum(1 << self.anchor + self.index(cell) for cell in set(cells) - {(0, 0)})


def _shifted(bitboard: int, shift: int) -> int:
    return bitboard << shift if shift >= 0 else bitboard >> -shift


class Reach:
    """Where some ways lead, for one side."""

    def __init__(self, board: Geometry, ways: tuple[Way, ...], side: int) -> None:
        self._board = board
        self._ways = ways
        self._side = side
        self._moves = MOVE_TABLES[board.width]
        self.routes_from: Lazy[int, list[Route]] = Lazy(self._routes_from)
        self._lookups: Lazy[int, tuple[int, Lazy[int, int], Lazy[int, tuple[Move, ...]]]]
        self._lookups = Lazy(self._lookup)

    @cached_property
    def _stencils(self) -> list[_Stencil]:
        board, side = self._board, self._side
        return [
            _Stencil(board, shape, way.origins[side], way.targets[side])
            for way in self._ways
            for shape in shapes_of(way.legs, side, board.width, board.height)
        ]

    @cached_property
    def _sees_past_pieces(self) -> bool:
        """If so, a blocked square cannot simply be treated as occupied."""
        return any(stencil.span != stencil.empty for stencil in self._stencils)

    def _routes_from(self, origin: int) -> list[Route]:
        return [
            Route(stencil, origin) for stencil in self._stencils if stencil.origins >> origin & 1
        ]

    def routes_to(self, target: int) -> list[Route]:
        return [
            Route(stencil, origin)
            for stencil in self._stencils
            if (origin := target - stencil.shift) >= 0 and stencil.origins >> origin & 1
        ]

    def open_routes(self, origin: int, occupied: int, blocked: int) -> list[Route]:
        return [route for route in self.routes_from[origin] if route.is_open(occupied, blocked)]

    def _walk(self, origin: int, occupied: int, blocked: int = 0) -> int:
        reached = 0
        for route in self.routes_from[origin]:
            if not route.empty & occupied and route.is_open(occupied, blocked):
                reached |= route.bit
        return reached

    def _lookup(self, origin: int) -> tuple[int, Lazy[int, int], Lazy[int, tuple[Move, ...]]]:
        relevant = 0
        for route in self.routes_from[origin]:
            relevant |= route.span
        table: Lazy[int, int] = Lazy(lambda key: self._walk(origin, key), 2**17 // self._board.size)
        return relevant, table, self._moves.fans[origin]

    def squares(self, origin: int, occupied: int, blocked: int) -> int:
        """The squares reached, whatever stands on them."""
        if blocked and self._sees_past_pieces:
            return self._walk(origin, occupied, blocked)
        relevant, table, _ = self._lookups[origin]
        return table[(occupied | blocked) & relevant]

    def add_moves(self, moves: list[Move], pieces: int, obstacles: int, targets: int) -> None:
        """Adds the moves of these pieces to these targets."""
        lookups = self._lookups
        while pieces:
            origin = pieces.bit_length() - 1
            pieces ^= 1 << origin
            relevant, table, fans = lookups[origin]
            moves += fans[table[obstacles & relevant] & targets]

    def add_shifts(self, moves: list[Move], pieces: int, obstacles: int, targets: int) -> None:
        """The same for a crowd with few steps and no hops, shifted as a set."""
        for origins, up, down, passed, by_targets in self._shifts:
            if found := (pieces & origins) << up >> down & targets:
                for behind_up, behind_down in passed:
                    found &= ~(obstacles << behind_up >> behind_down)
                moves += by_targets[found]

    @cached_property
    def _shifts(self) -> list[tuple[int, int, int, list[Offset], Lazy[int, tuple[Move, ...]]]]:
        def both_ways(shift: int) -> tuple[int, int]:
            return max(shift, 0), max(-shift, 0)

        return [
            (
                stencil.origins,
                *both_ways(stencil.shift),
                [both_ways(stencil.shift + stencil.anchor - s) for s in squares_of(stencil.empty)],
                self._moves_by_targets(stencil.shift),
            )
            for stencil in self._stencils
        ]

    def _moves_by_targets(self, shift: int) -> Lazy[int, tuple[Move, ...]]:
        plain = self._moves.plain
        move_to = Lazy[int, Move](lambda target: plain[target - shift][target]).__getitem__
        return Lazy(lambda targets: tuple(map(move_to, squares_of(targets))), 2**14)


Pattern = tuple[Reach, Reach]  # by side


def pattern(board: Geometry, *ways: Way, symmetric: bool = False) -> Pattern:
    white = Reach(board, ways, 0)
    return white, white if symmetric else Reach(board, ways, 1)
