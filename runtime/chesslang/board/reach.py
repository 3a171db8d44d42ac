"""Patterns folded into tables: from a square and the pieces in the way, to the squares reached."""

from functools import cached_property, partial
from typing import Any

from chesslang.board.geometry import Geometry, bitboard_of, squares_of
from chesslang.board.move_table import MovesByTargets, move_table
from chesslang.board.moves import Move
from chesslang.board.patterns import Way, shapes_of
from chesslang.board.routes import FlatStencil, Route, Stencil
from chesslang.board.subsets import MOST_SQUARES, modulus_for, table_of, table_of_losses
from chesslang.lazy import Lazy
from chesslang.sides import SIDES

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
        self.ways = ways
        self._side = side
        self._moves_by_targets = move_table(board).by_targets
        self.hops = any(leg.mode == "hop" for way in ways for leg in way.legs)
        # Round a seam, even one leg can cross its own end.
        self.is_straight = board.is_flat and all(len(way.legs) == 1 for way in ways)
        # By a square:
        self.routes_from: Lazy[int, list[Route]] = Lazy(self._routes_from)
        self.routes_to: Lazy[int, list[Route]] = Lazy(self._routes_to)
        self.passed_from: Lazy[int, int] = Lazy(lambda origin: _span(self.routes_from[origin]))
        self.targets_of: Lazy[int, int] = Lazy(self._targets_of)
        self.origins_of: Lazy[int, int] = Lazy(self._origins_of)
        self._passed_between: Lazy[tuple[int, int], int] = Lazy(
            lambda key: _span([each for each in self.routes_from[key[0]] if each.bit == key[1]])
        )
        # By a bitboard's `bit_length`, for its last square. An entry is None until `fill` makes it.
        self.lookups: list[Lookup | None] = [None] * (board.size + 1)

    def with_moves(self, by_origin: Lazy[int, MovesByTargets]) -> "Reach":
        """The same reach, with other moves for the same targets."""
        other = Reach(self._board, self.ways, self._side)
        other._moves_by_targets, other.routes_from = by_origin, self.routes_from
        return other

    @cached_property
    def stencils(self) -> list[Stencil]:
        board, side = self._board, self._side
        stencil = FlatStencil if board.is_flat else Stencil
        return [
            self._tested(stencil(board, shape, way.origins[side], way.targets[side]), way)
            for way in self.ways
            for shape in shapes_of(way.legs, side, board.space)
        ]

    def _tested(self, stencil: Stencil, way: Way) -> Stencil:
        if way.test:
            routes = (Route(stencil, origin) for origin in squares_of(stencil.origins))
            passing = (r for r in routes if way.test(r.origin, r.target, SIDES[self._side]))
            stencil.origins = bitboard_of(route.origin for route in passing)
        return stencil

    @cached_property
    def only_leaps(self) -> bool:
        return all(stencil.shape.is_leap for stencil in self.stencils)

    @cached_property
    def sees_past_pieces(self) -> bool:
        """If so, a blocked square cannot simply be treated as occupied."""
        return any(each.shape.unblocked - each.shape.empty - {(0, 0)} for each in self.stencils)

    def squares(self, origin: int, occupied: int, blocked: int) -> int:
        """The squares reached, whatever stands on them."""
        if blocked:
            if self.sees_past_pieces and blocked & self.passed_from[origin]:
                return bitboard_of(r.target for r in self.open_routes(origin, occupied, blocked))
            occupied |= blocked
        lookup = self.lookups[origin + 1] or self.fill(1 << origin)
        _, mask, modulus, table, _, mask_2, modulus_2, table_2, _ = lookup
        if not mask:
            return table[0]
        return table[(occupied & mask) % modulus] | table_2[(occupied & mask_2) % modulus_2]

    def passed(self, origin: int, targets: int) -> int:
        """The squares that the routes onto these targets pass over, and perhaps more."""
        if not (targets := targets & self.targets_of[origin]):
            return 0
        if targets & targets - 1:
            return self.passed_from[origin]
        return self._passed_between[origin, targets]

    def open_routes(self, origin: int, occupied: int, blocked: int) -> list[Route]:
        return [route for route in self.routes_from[origin] if route.is_open(occupied, blocked)]

    def _routes_from(self, origin: int) -> list[Route]:
        return [Route(each, origin) for each in self.stencils if each.origins >> origin & 1]

    def _arrivals(self, target: int) -> list[tuple[Stencil, int]]:
        return [(s, origin) for s in self.stencils if (origin := s.origin_for(target)) is not None]

    def _routes_to(self, target: int) -> list[Route]:
        return [Route(*each) for each in self._arrivals(target)]

    def _targets_of(self, origin: int) -> int:
        return bitboard_of(route.target for route in self.routes_from[origin])

    def _origins_of(self, target: int) -> int:
        return bitboard_of(origin for _, origin in self._arrivals(target))

    def fill(self, pieces: int) -> Lookup:
        origin = pieces.bit_length() - 1
        first, second = (self._half(origin, each) for each in _halves(self.routes_from[origin]))
        lookup = self.lookups[origin + 1] = (1 << origin, *first, *second)
        return lookup

    def _half(self, origin: int, routes: list[Route]) -> Half:
        mask, walk = _span(routes), partial(_walk, routes)
        targets = bitboard_of([route.target for route in routes])
        touched = mask | targets
        modulus = modulus_for(touched)
        if touched.bit_count() > MOST_SQUARES:
            return (
                mask,
                modulus,
                Lazy(walk, 2**16 // self._board.size),
                self._moves_by_targets[origin],
            )
        if self.hops or targets.bit_count() < len(routes):
            return mask, modulus, table_of(mask, modulus, walk), [None] * modulus
        # Each target has one route, so what a piece shuts does not depend on the other pieces.
        shut = {s: sum([r.bit for r in routes if r.empty >> s & 1]) for s in squares_of(mask)}
        return mask, modulus, table_of_losses(targets, shut, modulus), [None] * modulus

    def add_moves(self, moves: list[Move], pieces: int, obstacles: int, targets: int) -> None:
        """Adds the moves of these pieces onto these targets."""
        while pieces:
            if (lookup := self.lookups[pieces.bit_length()]) is None:
                lookup = self.fill(pieces)
            bit, mask, modulus, table, ready, mask_2, modulus_2, table_2, ready_2 = lookup
            if reached := table[(obstacles & mask) % modulus] & targets:
                moves += ready[reached % modulus] or self._make_ready(bit, reached, modulus, ready)
            if reached := table_2[(obstacles & mask_2) % modulus_2] & targets:
                moves += ready_2[reached % modulus_2] or self._make_ready(
                    bit, reached, modulus_2, ready_2
                )
            if pieces == bit:
                return
            pieces ^= bit

    def add_leaps(self, moves: list[Move], pieces: int, targets: int) -> None:
        """The same, where nothing can stand in the way."""
        while pieces:
            if (lookup := self.lookups[pieces.bit_length()]) is None:
                lookup = self.fill(pieces)
            bit, _, modulus, table, ready, _, _, _, _ = lookup
            if reached := table[0] & targets:
                moves += ready[reached % modulus] or self._make_ready(bit, reached, modulus, ready)
            if pieces == bit:
                return
            pieces ^= bit

    def _make_ready(self, bit: int, reached: int, modulus: int, ready: Any) -> tuple[Move, ...]:
        moves = ready[reached % modulus] = self._moves_by_targets[bit.bit_length() - 1][reached]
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


def shifted(board: Geometry, shift: int) -> MovesByTargets:
    """The moves onto a set of squares, each from `shift` squares before it."""
    return move_table(board).shifted[shift]
