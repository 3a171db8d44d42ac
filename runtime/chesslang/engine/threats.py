"""Finds what attacks a square from tables, without asking every piece."""

from functools import partial
from typing import ClassVar, NamedTuple

from chesslang.engine.legality import Legality
from chesslang.geometry import bitboard_of, squares_of
from chesslang.lazy import Lazy
from chesslang.pieces import Piece
from chesslang.reach import Reach
from chesslang.routes import Route

# For each type that could attack one square: its kind, where from, and the routes by origin.
Routes = list[tuple[int, int, dict[int, list[Route]]]]


class Siege(NamedTuple):
    """What could attack a set of squares, by kind, where from, and pattern."""

    leapers: list[tuple[int, int, Reach]]
    others: list[tuple[int, int, Reach]]
    pinners: Routes  # the routes to the royal among those squares, if a piece can shut them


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
            by_origin: dict[int, list[Route]] = {}
            for pattern in piece_type.capture_patterns:
                for route in pattern[side].routes_to[target]:
                    by_origin.setdefault(route.origin, []).append(route)
            if by_origin:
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
        siege = Siege([], [], [])
        for piece_type in cls.piece_types:
            for reach in (pattern[side] for pattern in piece_type.capture_patterns):
                origins = 0
                for square in squares_of(squares):
                    origins |= reach.origins_of[square]
                if origins:
                    group = siege.leapers if reach.only_leaps else siege.others
                    group.append((piece_type.kind, origins, reach))
        for kind, _, routes in cls.routes_to[side][royal] if royal is not None else ():
            if origins := bitboard_of(
                s for s, found in routes.items() if any(r.span for r in found)
            ):
                siege.pinners.append((kind, origins, routes))
        return siege

    def besiege(self, side: int, siege: Siege, occupied: int) -> int:
        """Squares that `side` attacks; of those in the siege, none is missing."""
        boards, blocked = self.boards, self.blocked[side]
        army, attacked = boards[side], 0
        for kind, origins, reach in siege[0]:
            if pieces := origins & army & boards[kind]:
                attacked |= reach.spread[pieces]
        if blocked:
            for kind, origins, reach in siege[1]:
                for origin in squares_of(origins & army & boards[kind]):
                    attacked |= reach.squares(origin, occupied, blocked)
            return attacked & ~blocked
        for kind, origins, reach in siege[1]:
            if pieces := origins & army & boards[kind]:
                for relevant, table, _ in reach.lines[pieces]:
                    attacked |= table[occupied & relevant]
        return attacked

    def routes_at(self, side: int, square: int) -> list[Route]:
        """The routes, open or not, by which pieces of `side` bear on a square."""
        return self.manned(side, self.routes_to[side][square])

    def manned(self, side: int, possible: Routes) -> list[Route]:
        found: list[Route] = []
        boards = self.boards
        army, blocked = boards[side], self.blocked[side]
        for kind, origins, routes in possible:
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
