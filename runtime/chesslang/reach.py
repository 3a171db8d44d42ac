"""Patterns folded into tables: from a square and the pieces in the way, to the squares reached."""

from functools import cached_property, partial
from typing import Any

from chesslang.geometry import Geometry, bitboard_of
from chesslang.lazy import Lazy
from chesslang.moves import MOVE_TABLES, Move
from chesslang.patterns import Way, shapes_of
from chesslang.routes import Route, Stencil
from chesslang.subsets import MOST_SQUARES, modulus_for, table_of

Fans = Lazy[int, tuple[Move, ...]]  # from a bitboard of targets to the moves onto them

# The routes from one square are split in two halves, such as a rook's rank and file, since small
# tables fill sooner and stay in the processor's cache. A half is: the squares that can shut its
# routes; a modulus; by the remainder of those that are occupied, the squares reached; and by the
# remainder of some of these, the moves onto them, or None until they are first needed.
Table = list[int] | Lazy[int, int]
Half = tuple[int, int, Table, Any]
Lookup = tuple[int, *Half, *Half]  # first comes the square's bit


class Reach:
    """Where some ways lead, for one side. Every table fills on first use."""

    def __init__(self, board: Geometry, ways: tuple[Way, ...], side: int) -> None:
        self._board = board
        self._ways = ways
        self._side = side
        self._fans = MOVE_TABLES[board.width].fans
        self.hops = any(leg.mode == "hop" for way in ways for leg in way.legs)
        self.is_straight = all(len(way.legs) == 1 for way in ways)
        # By a square:
        self.routes_from: Lazy[int, list[Route]] = Lazy(self._routes_from)
        self.routes_to: Lazy[int, list[Route]] = Lazy(self._routes_to)
        self.origins_of: Lazy[int, int] = Lazy(self._origins_of)
        # By a bitboard's `bit_length`, for its last square. An entry is None until `fill` makes it.
        self.lookups: list[Lookup | None] = [None] * (board.size + 1)

    def with_fans(self, fans: Lazy[int, Fans]) -> "Reach":
        """The same reach, with other moves for the same targets. `fans` is by origin."""
        other = Reach(self._board, self._ways, self._side)
        other._fans, other.routes_from = fans, self.routes_from
        return other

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
        lookup = self.lookups[origin + 1] or self.fill(1 << origin)
        _, mask, modulus, table, _, mask_2, modulus_2, table_2, _ = lookup
        if not mask:
            return table[0]
        return table[(occupied & mask) % modulus] | table_2[(occupied & mask_2) % modulus_2]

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

    def fill(self, pieces: int) -> Lookup:
        origin = pieces.bit_length() - 1
        first, second = (self._half(origin, each) for each in _halves(self.routes_from[origin]))
        lookup = self.lookups[origin + 1] = (1 << origin, *first, *second)
        return lookup

    def _half(self, origin: int, routes: list[Route]) -> Half:
        mask, walk = _span(routes), partial(_walk, routes)
        touched = mask | bitboard_of(route.target for route in routes)
        modulus = modulus_for(touched)
        if touched.bit_count() > MOST_SQUARES:
            return mask, modulus, Lazy(walk, 2**16 // self._board.size), self._fans[origin]
        return mask, modulus, table_of(mask, modulus, walk), [None] * modulus

    def add_moves(self, moves: list[Move], pieces: int, obstacles: int, targets: int) -> None:
        """Adds the moves of these pieces onto these targets."""
        while pieces:
            if (lookup := self.lookups[pieces.bit_length()]) is None:
                lookup = self.fill(pieces)
            bit, mask, modulus, table, fans, mask_2, modulus_2, table_2, fans_2 = lookup
            if reached := table[(obstacles & mask) % modulus] & targets:
                moves += fans[reached % modulus] or self._fan(bit, reached, modulus, fans)
            if reached := table_2[(obstacles & mask_2) % modulus_2] & targets:
                moves += fans_2[reached % modulus_2] or self._fan(bit, reached, modulus_2, fans_2)
            if pieces == bit:
                return
            pieces ^= bit

    def add_leaps(self, moves: list[Move], pieces: int, targets: int) -> None:
        """The same, where nothing can stand in the way."""
        while pieces:
            if (lookup := self.lookups[pieces.bit_length()]) is None:
                lookup = self.fill(pieces)
            bit, _, modulus, table, fans, _, _, _, _ = lookup
            if reached := table[0] & targets:
                moves += fans[reached % modulus] or self._fan(bit, reached, modulus, fans)
            if pieces == bit:
                return
            pieces ^= bit

    def _fan(self, bit: int, reached: int, modulus: int, fans: Any) -> tuple[Move, ...]:
        moves = fans[reached % modulus] = self._fans[bit.bit_length() - 1][reached]
        return moves


def _walk(routes: list[Route], occupied: int) -> int:
    reached = 0
    for route in routes:
        if not route.empty & occupied and (not route.screens or route.is_open(occupied, 0)):
            reached |= route.bit
    return reached


def _halves(routes: list[Route]) -> tuple[list[Route], list[Route]]:
    """Two parts that share no target. If nothing can stand in the first's way, it has them all."""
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
    return halves if _span(halves[0]) else (halves[1], halves[0])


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
