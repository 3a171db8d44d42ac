"""Patterns folded into tables: from a square and the pieces in the way, to the squares reached."""

from collections.abc import Iterable
from functools import cached_property

from chesslang.directions import Offset
from chesslang.geometry import Geometry, bitboard_of, squares_of
from chesslang.lazy import Lazy
from chesslang.moves import MOVE_TABLES, Move
from chesslang.patterns import Shape, Way, shapes_of


class Route:
    """A shape laid on the board. Its masks leave out the origin, which the piece has left."""

    __slots__ = ("_stencil", "bit", "empty", "line", "origin", "screens", "span", "target")

    def __init__(self, stencil: "_Stencil", origin: int) -> None:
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


# For an origin: the squares that matter, what is reached for each way they can be occupied, and the
# moves for each set of targets. Plain dicts, since a subclass with `__missing__` is twice as slow.
Lookup = tuple[int, dict[int, int], dict[int, tuple[Move, ...]]]

# For one step of a crowd: who may take it, the shift up and down, the same for each square passed,
# and the moves for each set of targets.
Shift = tuple[int, int, int, list[tuple[int, int]], dict[int, tuple[Move, ...]]]

_UNFILLED: Lookup = (0, {}, {})


class Reach:
    """Where some ways lead, for one side."""

    def __init__(self, board: Geometry, ways: tuple[Way, ...], side: int) -> None:
        self._board = board
        self._ways = ways
        self._side = side
        self._moves = MOVE_TABLES[board.width]
        self._lookups = [_UNFILLED] * board.size
        self._shifts: list[Shift] = []
        self._most_entries = 2**17 // board.size
        self.hops = any(leg.mode == "hop" for way in ways for leg in way.legs)
        self.routes_from: Lazy[int, list[Route]] = Lazy(self._routes_from)
        self.routes_to: Lazy[int, list[Route]] = Lazy(self._routes_to)
        self.origins_of: Lazy[int, int] = Lazy(self._origins_of)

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
        return [Route(each, origin) for each in self._stencils if each.origins >> origin & 1]

    def _arrivals(self, target: int) -> list[_Stencil]:
        return [
            s for s in self._stencils if target >= s.shift and s.origins >> target - s.shift & 1
        ]

    def _routes_to(self, target: int) -> list[Route]:
        return [Route(each, target - each.shift) for each in self._arrivals(target)]

    def _origins_of(self, target: int) -> int:
        return bitboard_of(target - each.shift for each in self._arrivals(target))

    def open_routes(self, origin: int, occupied: int, blocked: int) -> list[Route]:
        return [route for route in self.routes_from[origin] if route.is_open(occupied, blocked)]

    def _walk(self, origin: int, occupied: int, blocked: int) -> int:
        reached, is_plain = 0, not (blocked or self.hops)
        for route in self.routes_from[origin]:
            if not route.empty & occupied and (is_plain or route.is_open(occupied, blocked)):
                reached |= route.bit
        return reached

    def lookup(self, origin: int) -> Lookup:
        if self._lookups[origin] is _UNFILLED:
            relevant = 0
            for route in self.routes_from[origin]:
                relevant |= route.span
            self._lookups[origin] = relevant, {}, self._moves.fans[origin]
        return self._lookups[origin]

    def squares(self, origin: int, occupied: int, blocked: int) -> int:
        """The squares reached, whatever stands on them."""
        if blocked and self._sees_past_pieces:
            return self._walk(origin, occupied, blocked)
        relevant, table, _ = self.lookup(origin)
        key = (occupied | blocked) & relevant
        reached = table.get(key)
        if reached is None:
            if len(table) >= self._most_entries:
                table.clear()
            reached = table[key] = self._walk(origin, key, 0)
        return reached

    def add_moves(self, moves: list[Move], pieces: int, obstacles: int, targets: int) -> None:
        """Adds the moves of these pieces to these targets."""
        lookups = self._lookups
        while pieces:
            origin = pieces.bit_length() - 1
            pieces ^= 1 << origin
            relevant, table, fans = lookups[origin]
            try:
                moves += fans[table[obstacles & relevant] & targets]
            except KeyError:
                moves += self._moves.fan(origin, self.squares(origin, obstacles, 0) & targets)

    def add_shifts(self, moves: list[Move], pieces: int, obstacles: int, targets: int) -> None:
        """The same for a crowd with few steps and no hops, shifted as a set."""
        for origins, up, down, passed, known in self._shifts or self._plan_shifts():
            if found := (pieces & origins) << up >> down & targets:
                for behind_up, behind_down in passed:
                    found ^= found & obstacles << behind_up >> behind_down
                moves += known.get(found) or self._moves.crowd(known, found, up - down)

    def _plan_shifts(self) -> list[Shift]:
        def both_ways(shift: int) -> tuple[int, int]:
            return max(shift, 0), max(-shift, 0)

        self._shifts = [
            (
                stencil.origins,
                *both_ways(stencil.shift),
                [both_ways(stencil.shift + stencil.anchor - s) for s in squares_of(stencil.empty)],
                {},
            )
            for stencil in self._stencils
        ]
        return self._shifts


class Watch:
    """A reach's lookups by origin, each with its routes to one square."""

    def __init__(self, reach: Reach, square: int | None) -> None:
        self.reach = reach
        self.posts: dict[int, tuple[int, dict[int, int], list[Route]]] = {}
        self._square = square

    def post(self, origin: int) -> list[Route]:
        if origin not in self.posts:
            relevant, table, _ = self.reach.lookup(origin)
            routes = [
                each for each in self.reach.routes_from[origin] if each.target == self._square
            ]
            self.posts[origin] = relevant, table, routes
        return self.posts[origin][2]


Pattern = tuple[Reach, Reach]  # by side


def pattern(board: Geometry, *ways: Way, symmetric: bool = False) -> Pattern:
    white = Reach(board, ways, 0)
    return white, white if symmetric else Reach(board, ways, 1)
