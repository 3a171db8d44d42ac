"""Shapes laid on a board, as bitboards."""

from collections.abc import Iterable

from chesslang.board.directions import Offset
from chesslang.board.geometry import Geometry, shift_of
from chesslang.board.patterns import Shape


class Route:
    """A shape laid on the board. Its masks leave out the origin, which the piece has left."""

    __slots__ = ("_stencil", "bit", "empty", "line", "origin", "screens", "span", "target")

    def __init__(self, stencil: "Stencil", origin: int) -> None:
        self._stencil = stencil
        self.origin = origin
        self.target = origin + stencil.shift
        self.bit = 1 << self.target
        corner = origin - stencil.anchor
        self.empty = stencil.empty << corner
        self.span = stencil.span << corner
        self.line = self.empty | 1 << origin  # where a piece shuts it, or takes its owner
        self.screens = [screen << corner for screen in stencil.screens]

    def is_open(self, occupied: int, blocked: int) -> bool:
        if self.empty & occupied or self.span & blocked:
            return False
        return not self.screens or all((s & occupied).bit_count() == 1 for s in self.screens)

    def is_blocked(self, blocked: int) -> bool:
        return bool((self.span | self.bit) & blocked)

    def stop(self, leg: int) -> int:
        """Where a leg, counted from 0, ends."""
        return self.origin + self._stencil.index(self._stencil.shape.stops[leg])

    def between(self, first_leg: int, last_leg: int) -> int:
        """What these legs pass over."""
        stencil = self._stencil
        passed = (cell for leg in stencil.shape.passed[first_leg : last_leg + 1] for cell in leg)
        return stencil.mask(passed) << self.origin - stencil.anchor


class Stencil:
    """A shape as bitboards in the board's corner, to be shifted into place."""

    def __init__(self, board: Geometry, shape: Shape, origins: int, targets: int) -> None:
        self.shape = shape
        self._board = board
        files, ranks = zip((0, 0), *shape.stops, strict=True)
        left, bottom = -min(files), -min(ranks)
        self.anchor = self.index((left, bottom))
        self.shift = self.index(shape.stops[-1])
        self.empty = self.mask(shape.empty)
        self.span = self.mask(shape.unblocked)
        self.screens = [self.mask(screen) for screen in shape.screens]
        room = board.box(left, bottom, board.width - 1 - max(files), board.height - 1 - max(ranks))
        self.origins = room & origins & shift_of(targets & board.everywhere, -self.shift)

    def index(self, offset: Offset) -> int:
        return self._board.index_shift(*offset)

    def mask(self, cells: Iterable[Offset]) -> int:
        return sum(1 << self.anchor + self.index(cell) for cell in set(cells) - {(0, 0)})
