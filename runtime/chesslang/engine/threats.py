"""Finds what attacks a square from tables, without asking every piece."""

from collections.abc import Iterable
from functools import partial
from typing import ClassVar

from chesslang.engine.legality import Legality
from chesslang.geometry import bitboard_of, squares_of
from chesslang.lazy import Lazy
from chesslang.pieces import Piece
from chesslang.reach import Reach
from chesslang.routes import Route

# For each type that could attack one square: its kind, where from, and the routes by origin.
Routes = list[tuple[int, int, dict[int, list[Route]]]]


# What could attack a set of squares, a pattern at a time: the kind, where from, the pattern, and by
# origin its routes to the royal among those squares.
Siege = list[tuple[int, int, Reach, dict[int, list[Route]]]]


class Threats(Legality):
    attacks_are_fixed: ClassVar[bool] = False  # no capture pattern looks at the game

    has_hoppers: ClassVar[bool]

    # By the attacking side:
    routes_to: ClassVar[list[Lazy[int, Routes]]]  # and a square
    sieges: ClassVar[list[Lazy[int, Siege]]]  # and a bitboard
    royal_sieges: ClassVar[list[Lazy[int, Siege]]]  # and a royal's bit: all it might move to

    __slots__ = ()

    @classmethod
    def prepare(cls) -> None:
        super().prepare()
        cls.has_hoppers = any(
            pattern[0].hops for each in cls.piece_types for pattern in each.capture_patterns
        )
        cls.routes_to = [Lazy(partial(cls._routes_to, side)) for side in (0, 1)]
        cls.sieges = [Lazy(partial(cls._siege, side, royal=None)) for side in (0, 1)]
        cls.royal_sieges = [Lazy(partial(cls._royal_siege, side), 128) for side in (0, 1)]

    @classmethod
    def _routes_to(cls, side: int, target: int) -> Routes:
        found: Routes = []
        for piece_type in cls.piece_types:
            patterns = piece_type.capture_patterns
            if by_origin := _by_origin(
                r for each in patterns for r in each[side].routes_to[target]
            ):
                found.append((piece_type.kind, bitboard_of(by_origin), by_origin))
        return found

    @classmethod
    def _royal_siege(cls, side: int, bit: int) -> Siege:
        royal = bit.bit_length() - 1
        escapes = bitboard_of(
            route.target
            for piece_type in cls.piece_types
            if piece_type.royal
            for pattern in piece_type.move_patterns + piece_type.capture_patterns
            for route in pattern[1 - side].routes_from[royal]
        )
        return cls._siege(side, bit | escapes, royal)

    @classmethod
    def _siege(cls, side: int, squares: int, royal: int | None) -> Siege:
        siege: Siege = []
        for piece_type in cls.piece_types:
            for reach in (pattern[side] for pattern in piece_type.capture_patterns):
                origins = 0
                for square in squares_of(squares):
                    origins |= reach.origins_of[square]
                if origins:
                    routes = {} if royal is None else _by_origin(reach.routes_to[royal])
                    siege.append((piece_type.kind, origins, reach, routes))
        return siege

    def besiege(self, side: int, siege: Siege, occupied: int, bearing: list[Route]) -> int:
        """Squares that `side` attacks; of those in the siege, none is missing.

        Where nothing is blocked, `bearing` gains the routes, open or not, to the royal.
        """
        boards, blocked = self.boards, self.blocked[side]
        army, attacked = boards[side], 0
        if blocked:
            for kind, origins, reach, _ in siege:
                for origin in squares_of(origins & army & boards[kind]):
                    attacked |= reach.squares(origin, occupied, blocked)
            return attacked & ~blocked
        for kind, origins, reach, routes in siege:
            if pieces := boards[kind] & origins:
                pieces &= army
                while pieces:
                    origin = pieces.bit_length() - 1
                    pieces ^= 1 << origin
                    mask, table, other_mask, other_table, _ = reach.lookups[origin] or reach.fill(
                        origin
                    )
                    attacked |= table[occupied & mask] | other_table[occupied & other_mask]
                    if origin in routes:
                        bearing += routes[origin]
        return attacked

    def routes_at(self, side: int, square: int) -> list[Route]:
        """The routes, open or not, by which pieces of `side` bear on a square."""
        found: list[Route] = []
        boards = self.boards
        army, blocked = boards[side], self.blocked[side]
        for kind, origins, routes in self.routes_to[side][square]:
            pieces = origins & army & boards[kind]
            while pieces:
                origin = pieces.bit_length() - 1
                pieces ^= 1 << origin
                found += routes[origin]
        if blocked:
            return [route for route in found if not (route.span | route.bit) & blocked]
        return found

    def is_reached(self, side: int, square: int) -> bool:
        occupied = self.boards[0] | self.boards[1]
        for route in self.routes_at(side, square):
            if not route.empty & occupied and (not route.screens or route.is_open(occupied, 0)):
                return True
        return False

    def assailants(self, side: int, square: int) -> list[Piece]:
        occupied = self.occupied
        routes = self.routes_at(side, square)
        pieces = self.pieces_on(bitboard_of(r.origin for r in routes if r.is_open(occupied, 0)))
        if self.attacks_are_fixed:
            return pieces
        return [piece for piece in pieces if piece.attacks(self) >> square & 1]

    def checked(self, side: int) -> int:
        royal = self.guarded(side)
        if not royal or self.testing:
            return 0
        if not royal & royal - 1:
            if not self.is_reached(1 - side, royal.bit_length() - 1):
                return 0
            if self.attacks_are_fixed and self.captures_are_sure:
                return royal
        return super().checked(side)


def _by_origin(routes: Iterable[Route]) -> dict[int, list[Route]]:
    found: dict[int, list[Route]] = {}
    for route in routes:
        found.setdefault(route.origin, []).append(route)
    return found
