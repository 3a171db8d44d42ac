"""Shapes laid on a board, as bitboards."""

from collections.abc import Iterable

from chesslang.board.directions import Offset, scaled
from chesslang.board.geometry import Geometry, bitboard_of, shift_of, squares_of
from chesslang.board.patterns import Shape


class Route:
    """A shape laid on the board. Its masks leave out the origin, which the piece has left."""

    __slots__ = ("_stencil", "bit", "empty", "line", "origin", "screens", "span", "target")

    def __init__(self, stencil: "Stencil", origin: int) -> None:
        self._stencil = stencil
        self.origin = origin
        self.target, self.empty, self.span, self.screens = stencil.laid(origin)
        self.bit = 1 << self.target
        self.line = self.empty | 1 << origin  # where a piece shuts it, or takes its owner

    def onto_an_empty_square(self) -> "Route":
        """The same route, which a piece on its target shuts too."""
        route = Route(self._stencil, self.origin)
        route.empty, route.span, route.line = (
            e | self.bit for e in (self.empty, self.span, self.line)
        )
        return route

    def is_open(self, occupied: int, blocked: int) -> bool:
        if self.empty & occupied or self.span & blocked:
            return False
        for screen in self.screens:  # noqa: SIM110 (a generator would double the cost)
            if (screen & occupied).bit_count() != 1:
                return False
        return True

    def is_blocked(self, blocked: int) -> bool:
        return bool((self.span | self.bit) & blocked)

    def stop(self, leg: int) -> int:
        """Where a leg, counted from 0, ends."""
        return self._stencil.square(self.origin, self._stencil.shape.stops[leg])

    def between(self, first_leg: int, last_leg: int) -> int:
        """What these legs pass over."""
        stencil = self._stencil
        passed = (cell for leg in stencil.shape.passed[first_leg : last_leg + 1] for cell in leg)
        return stencil.mask(self.origin, passed)


class Stencil:
    """A shape and the squares that it can start from. It is laid a cell at a time, on any board."""

    def __init__(self, board: Geometry, shape: Shape, origins: int, targets: int) -> None:
        self.shape = shape
        self._board = board
        self.origins = self._leading_to(targets, board.room_for(shape.stops) & origins)

    def _leading_to(self, targets: int, origins: int) -> int:
        if not ~targets & self._board.everywhere:
            return origins
        end = self.shape.stops[-1]
        return bitboard_of(s for s in squares_of(origins) if targets >> self.square(s, end) & 1)

    def square(self, origin: int, cell: Offset) -> int:
        found = self._board.shifted(origin, *cell)
        assert (
            found is not None
        )  # Every board is convex, so a path that has its stops has the rest.
        return found

    def mask(self, origin: int, cells: Iterable[Offset]) -> int:
        return sum(map(self._board.bits_from[origin].__getitem__, set(cells))) & ~(1 << origin)

    def laid(self, origin: int) -> tuple[int, int, int, list[int]]:
        """The target, and the masks of `empty`, `unblocked` and `screens`."""
        shape = self.shape
        empty = self.mask(origin, shape.empty)
        span = empty | self.mask(origin, shape.unblocked - shape.empty)
        screens = [self.mask(origin, screen) for screen in shape.screens]
        return self.square(origin, shape.stops[-1]), empty, span, screens

    def origin_for(self, target: int) -> int | None:
        origin = self._board.shifted(target, *scaled(self.shape.stops[-1], -1))
        return origin if origin is not None and self.origins >> origin & 1 else None


class FlatStencil(Stencil):
    """On a plain rectangle, the masks are made once in the corner and shifted into place."""

    def __init__(self, board: Geometry, shape: Shape, origins: int, targets: int) -> None:
        self._shift = board.index_shift(*shape.stops[-1])
        super().__init__(board, shape, origins, targets)
        files, ranks = zip((0, 0), *shape.stops, strict=True)
        self._anchor = anchor = board.index_shift(-min(files), -min(ranks))
        self._empty, self._span = self.mask(anchor, shape.empty), self.mask(anchor, shape.unblocked)
        self._screens = [self.mask(anchor, screen) for screen in shape.screens]

    def _leading_to(self, targets: int, origins: int) -> int:
        return origins & shift_of(targets & self._board.everywhere, -self._shift)

    def square(self, origin: int, cell: Offset) -> int:
        return origin + self._board.index_shift(*cell)

    def mask(self, origin: int, cells: Iterable[Offset]) -> int:
        return bitboard_of(self.square(origin, cell) for cell in cells) & ~(1 << origin)

    def laid(self, origin: int) -> tuple[int, int, int, list[int]]:
        corner = origin - self._anchor
        screens = [screen << corner for screen in self._screens]
        return origin + self._shift, self._empty << corner, self._span << corner, screens

    def origin_for(self, target: int) -> int | None:
        origin = target - self._shift
        return origin if origin >= 0 and self.origins >> origin & 1 else None
