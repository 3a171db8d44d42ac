"""Patterns folded into tables: from a square and the pieces in the way, to the squares reached."""

from functools import cached_property, partial

from chesslang.geometry import Geometry, bitboard_of, squares_of
from chesslang.lazy import Lazy
from chesslang.moves import MOVE_TABLES, Move
from chesslang.patterns import Way, shapes_of
from chesslang.routes import Route, Stencil

Fans = Lazy[int, tuple[Move, ...]]  # from a bitboard of targets to the moves onto them

# Some of the routes from one square: the squares that can shut them, what they reach for each way
# that those are occupied, and that square's fans.
Line = tuple[int, dict[int, int], Fans]

# Small tables fill sooner and stay in the processor's cache, so larger ones are split.
_WIDEST_KEY = 6


class Reach:
    """Where some ways lead, for one side. Every table fills on first use."""

    def __init__(self, board: Geometry, ways: tuple[Way, ...], side: int) -> None:
        self._board = board
        self._ways = ways
        self._side = side
        self._fans = MOVE_TABLES[board.width].fans
        self.hops = any(leg.mode == "hop" for way in ways for leg in way.legs)
        # By a square:
        self.routes_from: Lazy[int, list[Route]] = Lazy(self._routes_from)
        self.routes_to: Lazy[int, list[Route]] = Lazy(self._routes_to)
        self.origins_of: Lazy[int, int] = Lazy(self._origins_of)
        self._lines_from: Lazy[int, list[Line]] = Lazy(self._lines_of_square)
        # By a bitboard of pieces. The last two serve if nothing can stand in the way.
        self.lines: Lazy[int, list[Line]] = Lazy(self._lines)
        self.leaps: Lazy[int, list[tuple[int, Fans]]] = Lazy(self._leaps)
        self.spread: Lazy[int, int] = Lazy(self._spread)

    @cached_property
    def stencils(self) -> list[Stencil]:
        board, side = self._board, self._side
        return [
            Stencil(board, shape, way.origins[side], way.targets[side])
            for way in self._ways
            for shape in shapes_of(way.legs, side, board.width, board.height)
        ]

    @cached_property
    def only_leaps(self) -> bool:
        return not any(stencil.span for stencil in self.stencils)

    @cached_property
    def sees_past_pieces(self) -> bool:
        """If so, a blocked square cannot simply be treated as occupied."""
        return any(stencil.span != stencil.empty for stencil in self.stencils)

    def squares(self, origin: int, occupied: int, blocked: int) -> int:
        """The squares reached, whatever stands on them."""
        if blocked:
            if self.sees_past_pieces:
                return bitboard_of(r.target for r in self.open_routes(origin, occupied, blocked))
            occupied |= blocked
        reached = 0
        for relevant, table, _ in self._lines_from[origin]:
            reached |= table[occupied & relevant]
        return reached

    def open_routes(self, origin: int, occupied: int, blocked: int) -> list[Route]:
        return [route for route in self.routes_from[origin] if route.is_open(occupied, blocked)]

    def _routes_from(self, origin: int) -> list[Route]:
        return [Route(each, origin) for each in self.stencils if each.origins >> origin & 1]

    def _arrivals(self, target: int) -> list[Stencil]:
        return [s for s in self.stencils if target >= s.shift and s.origins >> target - s.shift & 1]

    def _routes_to(self, target: int) -> list[Route]:
        return [Route(each, target - each.shift) for each in self._arrivals(target)]

    def _origins_of(self, target: int) -> int:
        return bitboard_of(target - each.shift for each in self._arrivals(target))

    def _lines_of_square(self, origin: int) -> list[Line]:
        limit, fans = 2**15 // self._board.size, self._fans[origin]
        return [
            (relevant, _table(relevant, routes, limit), fans)
            for relevant, routes in _split(self.routes_from[origin])
        ]

    def _lines(self, pieces: int) -> list[Line]:
        return [line for origin in squares_of(pieces) for line in self._lines_from[origin]]

    def _leaps(self, pieces: int) -> list[tuple[int, Fans]]:
        return [(table[0], fans) for _, table, fans in self._lines(pieces)]

    def _spread(self, pieces: int) -> int:
        reached = 0
        for origin in squares_of(pieces):
            reached |= self.squares(origin, 0, 0)
        return reached


def _table(relevant: int, routes: list[Route], limit: int) -> dict[int, int]:
    """A small one is filled at once, since a plain dict is the quicker to read."""
    if relevant.bit_count() > _WIDEST_KEY:
        return Lazy(partial(_walk, routes), limit)
    keys = [0]
    for square in squares_of(relevant):
        keys += [key | 1 << square for key in keys]
    return {key: _walk(routes, key) for key in keys}


def _walk(routes: list[Route], occupied: int) -> int:
    reached = 0
    for route in routes:
        if not route.empty & occupied and (not route.screens or route.is_open(occupied, 0)):
            reached |= route.bit
    return reached


def _split(routes: list[Route]) -> list[tuple[int, list[Route]]]:
    """Parts that share no target, each with the squares that can shut its routes."""
    if _span(routes).bit_count() <= _WIDEST_KEY:
        return [(_span(routes), routes)] if routes else []
    rays: dict[int, list[Route]] = {}  # by the squares that they touch
    for route in routes:
        touched = route.span | route.bit
        met = [other for other in rays if other & touched]
        ray = rays.pop(met[0]) if met else []
        for other in met[1:]:
            ray += rays.pop(other)
        ray.append(route)
        rays[touched | sum(met)] = ray
    parts: list[list[Route]] = []
    for ray in sorted(rays.values(), key=len, reverse=True):
        roomy = (part for part in parts if _span(part + ray).bit_count() <= _WIDEST_KEY)
        if part := next(roomy, None):
            part += ray
        else:
            parts.append(ray)
    return [(_span(part), part) for part in parts]


def _span(routes: list[Route]) -> int:
    found = 0
    for route in routes:
        found |= route.span
    return found


Pattern = tuple[Reach, Reach]  # by side


def pattern(board: Geometry, *ways: Way, symmetric: bool = False) -> Pattern:
    white = Reach(board, ways, 0)
    return white, white if symmetric else Reach(board, ways, 1)


def shifted(board: Geometry, shift: int) -> Fans:
    """The moves onto a set of squares, each from `shift` squares before it."""
    return MOVE_TABLES[board.width].shifted[shift]
