"""Patterns folded into tables: from a square and the pieces in the way, to the squares reached."""

from functools import cached_property, partial

from chesslang.geometry import Geometry, bitboard_of, squares_of
from chesslang.lazy import Lazy
from chesslang.moves import MOVE_TABLES, Move
from chesslang.patterns import Way, shapes_of
from chesslang.routes import Route, Stencil

Fans = Lazy[int, tuple[Move, ...]]  # from a bitboard of targets to the moves onto them

# The routes from one square in two halves, such as a rook's rank and file, since small tables fill
# sooner and stay in the processor's cache. For each half: the squares that can shut its routes, and
# what they reach for each way that those are occupied. Last come the square's fans.
Lookup = tuple[int, dict[int, int], int, dict[int, int], Fans]

_WIDEST_EAGER_KEY = 6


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
        # By a square too, but in a list, which is quicker: an entry is None until `fill` makes it.
        self.lookups: list[Lookup | None] = [None] * board.size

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
        mask, table, other_mask, other_table, _ = self.lookups[origin] or self.fill(origin)
        return table[occupied & mask] | other_table[occupied & other_mask]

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

    def fill(self, origin: int) -> Lookup:
        limit = 2**16 // self._board.size
        first, second = _halves(self.routes_from[origin])
        lookup = self.lookups[origin] = (
            *_table(first, limit),
            *_table(second, limit),
            self._fans[origin],
        )
        return lookup

    def add_moves(self, moves: list[Move], pieces: int, obstacles: int, targets: int) -> None:
        """Adds the moves of these pieces onto these targets."""
        while pieces:
            origin = pieces.bit_length() - 1
            pieces ^= 1 << origin
            mask, table, other_mask, other_table, fans = self.lookups[origin] or self.fill(origin)
            if reached := table[obstacles & mask] & targets:
                moves += fans[reached]
            if reached := other_table[obstacles & other_mask] & targets:
                moves += fans[reached]

    def add_leaps(self, moves: list[Move], pieces: int, targets: int) -> None:
        """The same, where nothing can stand in the way."""
        while pieces:
            origin = pieces.bit_length() - 1
            pieces ^= 1 << origin
            lookup = self.lookups[origin] or self.fill(origin)
            if reached := lookup[1][0] & targets:
                moves += lookup[4][reached]


def _table(routes: list[Route], limit: int) -> tuple[int, dict[int, int]]:
    """A small one is filled at once, since a plain dict is the quicker to read."""
    mask = _span(routes)
    if mask.bit_count() > _WIDEST_EAGER_KEY:
        return mask, Lazy(partial(_walk, routes), limit)
    keys = [0]
    for square in squares_of(mask):
        keys += [key | 1 << square for key in keys]
    return mask, {key: _walk(routes, key) for key in keys}


def _walk(routes: list[Route], occupied: int) -> int:
    reached = 0
    for route in routes:
        if not route.empty & occupied and (not route.screens or route.is_open(occupied, 0)):
            reached |= route.bit
    return reached


def _halves(routes: list[Route]) -> tuple[list[Route], list[Route]]:
    """Two parts that share no target. If nothing can stand in the way, the second is empty."""
    if not _span(routes):
        return routes, []
    rays: dict[int, list[Route]] = {}  # by the squares that they touch
    for route in routes:
        touched = route.span | route.bit
        met = [other for other in rays if other & touched]
        ray = rays.pop(met[0]) if met else []
        for other in met[1:]:
            ray += rays.pop(other)
        ray.append(route)
        rays[touched | sum(met)] = ray
    halves: tuple[list[Route], list[Route]] = [], []
    for ray in sorted(rays.values(), key=len, reverse=True):
        min(halves, key=len).extend(ray)
    return halves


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
