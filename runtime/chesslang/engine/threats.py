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

# One pattern of one type: its kind, where it could attack from, the pattern, and its routes to the
# royal, by the `bit_length` of their origin.
Besieger = tuple[int, int, Reach, dict[int, list[Route]]]

# What could attack a set of squares: where any leaper could, the leapers, and the rest.
Siege = tuple[int, list[Besieger], list[Besieger]]


class Threats(Legality):
    attacks_are_fixed: ClassVar[bool] = False  # no capture pattern looks at the game

    has_hoppers: ClassVar[bool]

    # By the attacking side:
    routes_to: ClassVar[list[Lazy[int, Routes]]]  # and a square
    sieges: ClassVar[list[Lazy[int, Siege]]]  # and a royal's square: all it might move to
    castling_sieges: ClassVar[list[Lazy[tuple[int, int], Siege]]]  # and these squares besides

    __slots__ = ()

    @classmethod
    def prepare(cls) -> None:
        super().prepare()
        cls.has_hoppers = any(
            pattern[0].hops for each in cls.piece_types for pattern in each.capture_patterns
        )
        cls.routes_to = [Lazy(partial(cls._routes_to, side)) for side in (0, 1)]
        cls.sieges = [Lazy(partial(cls._siege, side), 128) for side in (0, 1)]
        cls.castling_sieges = [
            Lazy(lambda key: cls._siege(0, *key), 128),
            Lazy(lambda key: cls._siege(1, *key), 128),
        ]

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
    def _siege(cls, side: int, royal: int, squares: int = 0) -> Siege:
        squares |= 1 << royal | bitboard_of(
            route.target
            for piece_type in cls.piece_types
            if piece_type.royal
            for pattern in piece_type.move_patterns + piece_type.capture_patterns
            for route in pattern[1 - side].routes_from[royal]
        )
        near = 0
        leapers: list[Besieger] = []
        others: list[Besieger] = []
        for piece_type in cls.piece_types:
            for reach in (pattern[side] for pattern in piece_type.capture_patterns):
                origins = 0
                for square in squares_of(squares):
                    origins |= reach.origins_of[square] & ~(1 << royal)
                routes = {s + 1: each for s, each in _by_origin(reach.routes_to[royal]).items()}
                if origins:
                    near |= origins if reach.only_leaps else 0
                    (leapers if reach.only_leaps else others).append(
                        (piece_type.kind, origins, reach, routes)
                    )
        return near, leapers, others

    def besiege(self, side: int, siege: Siege, occupied: int, bearing: list[Route]) -> int:
        """Squares that `side` attacks; of those in the siege, none is missing.

        `bearing` gains the routes, open or not, to the royal.
        """
        boards, attacked = self.boards, 0
        army, (near, leapers, others) = boards[side], siege
        if self.blocked[side]:
            return self._besiege_blocked(side, leapers + others, occupied, bearing)
        if near := near & army:
            for kind, origins, reach, routes in leapers:
                if (pieces := boards[kind]) and (pieces := pieces & near):
                    pieces &= origins
                    while pieces:
                        lookup = reach.lookups[length := pieces.bit_length()] or reach.fill(pieces)
                        attacked |= lookup[3][0]
                        if length in routes:
                            bearing += routes[length]
                        if pieces == lookup[0]:
                            break
                        pieces ^= lookup[0]
        for kind, origins, reach, routes in others:
            if (pieces := boards[kind]) and (pieces := pieces & origins):
                pieces &= army
                while pieces:
                    lookup = reach.lookups[length := pieces.bit_length()] or reach.fill(pieces)
                    bit, mask, modulus, table, _, mask_2, modulus_2, table_2, _ = lookup
                    attacked |= table[(occupied & mask) % modulus]
                    attacked |= table_2[(occupied & mask_2) % modulus_2]
                    if length in routes:
                        bearing += routes[length]
                    if pieces == bit:
                        break
                    pieces ^= bit
        return attacked

    def _besiege_blocked(
        self, side: int, besiegers: list[Besieger], occupied: int, bearing: list[Route]
    ) -> int:
        boards, blocked, attacked = self.boards, self.blocked[side], 0
        for kind, origins, reach, routes in besiegers:
            if pieces := origins & boards[side] & boards[kind]:
                for origin in squares_of(pieces):
                    attacked |= reach.squares(origin, occupied, blocked)
                    if origin + 1 in routes:
                        bearing += [r for r in routes[origin + 1] if not r.is_blocked(blocked)]
        return attacked & ~blocked

    def routes_at(self, side: int, square: int) -> list[Route]:
        """The routes, open or not, by which pieces of `side` bear on a square."""
        found: list[Route] = []
        boards = self.boards
        army, blocked = boards[side], self.blocked[side]
        for kind, origins, routes in self.routes_to[side][square]:
            if (pieces := boards[kind]) and (pieces := pieces & origins):
                pieces &= army
                while pieces:
                    origin = pieces.bit_length() - 1
                    pieces ^= 1 << origin
                    found += routes[origin]
        return [route for route in found if not route.is_blocked(blocked)] if blocked else found

    def is_reached(self, side: int, square: int) -> bool:
        if routes := self.routes_at(side, square):
            occupied = self.boards[0] | self.boards[1]
            for route in routes:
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
        if royal.bit_count() == 1:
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
