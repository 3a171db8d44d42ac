"""What could attack each square. Every table fills on first use."""

from collections.abc import Iterable
from functools import partial

from chesslang.board.geometry import bitboard_of, squares_of
from chesslang.board.reach import Reach
from chesslang.board.routes import Route
from chesslang.engine.rules.ruleset import Ruleset
from chesslang.lazy import Lazy

# For each type that could attack one square: its kind, where from, and the routes by origin.
RoutesTo = list[tuple[int, int, dict[int, list[Route]]]]

# One pattern of one type: its kind, where it could attack from, the pattern, and its routes to the
# royal, by the `bit_length` of their origin.
Attacker = tuple[int, int, Reach, dict[int, list[Route]]]

# What could attack the squares round a royal: where any leaper could, the leapers, and the rest.
AttackersNear = tuple[int, list[Attacker], list[Attacker]]


class AttackTables:
    """Each table is by the attacking side first."""

    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        self.has_hoppers = any(
            pattern[0].hops for each in rules.piece_types for pattern in each.capture_patterns
        )
        self.routes_to = [Lazy(partial(self._routes_to, side)) for side in (0, 1)]
        # By a royal's square, for all that it might move to.
        self.near_royal = [Lazy(partial(self._near, side), 128) for side in (0, 1)]
        # By a royal's square and the squares that it would castle over.
        self.near_castling = [Lazy(partial(self._near_castling, side), 128) for side in (0, 1)]
        # By a kind, a side, an origin and some targets: the routes of its `takes` lines.
        self.taking_routes = Lazy(self._taking_routes, 2**14)
        # By a victim and the royals of its enemy, then by a kind, then by an origin: such routes.
        self.threats: Lazy[tuple[int, ...], list[dict[int, list[Route]]]] = Lazy(
            lambda _: [{} for _ in range(2 + len(rules.piece_types))], 512
        )
        # By a side, some kinds and a square: where those could attack it from.
        self.origins: Lazy[tuple[int, tuple[int, ...], int], int] = Lazy(
            lambda key: self._origins(*key)
        )
        # By a crossed square: where a piece could take en passant from.
        self.en_passant_origins = [
            Lazy(partial(self._origins, side, rules.en_passant_kinds)) for side in (0, 1)
        ]

    def _taking_routes(self, key: tuple[int, int, int, int]) -> list[Route]:
        kind, side, origin, targets = key
        patterns = self._rules.piece_types[kind - 2].taking_patterns
        routes = (route for pattern in patterns for route in pattern[side].routes_from[origin])
        return [route.onto_an_empty_square() for route in routes if route.bit & targets]

    def _origins(self, side: int, kinds: tuple[int, ...], square: int) -> int:
        found = 0
        for kind, origins, _ in self.routes_to[side][square]:
            found |= origins if kind in kinds else 0
        return found

    def _routes_to(self, side: int, target: int) -> RoutesTo:
        found: RoutesTo = []
        for piece_type in self._rules.piece_types:
            routes = (r for p in piece_type.capture_patterns for r in p[side].routes_to[target])
            if by_origin := _by_origin(routes):
                found.append((piece_type.kind, bitboard_of(by_origin), by_origin))
        return found

    def _near_castling(self, side: int, key: tuple[int, int]) -> AttackersNear:
        return self._near(side, *key)

    def _near(self, side: int, royal: int, squares: int = 0) -> AttackersNear:
        piece_types = self._rules.piece_types
        squares |= 1 << royal | bitboard_of(
            route.target
            for piece_type in piece_types
            if piece_type.royal
            for pattern in piece_type.move_patterns + piece_type.capture_patterns
            for route in pattern[1 - side].routes_from[royal]
        )
        near = 0
        leapers: list[Attacker] = []
        others: list[Attacker] = []
        for piece_type in piece_types:
            for reach in (pattern[side] for pattern in piece_type.capture_patterns):
                origins = 0
                for square in squares_of(squares):
                    origins |= reach.origins_of[square] & ~(1 << royal)
                routes = {s + 1: each for s, each in _by_origin(reach.routes_to[royal]).items()}
                if origins:
                    near |= origins if reach.only_leaps else 0
                    group = leapers if reach.only_leaps else others
                    group.append((piece_type.kind, origins, reach, routes))
        return near, leapers, others


def _by_origin(routes: Iterable[Route]) -> dict[int, list[Route]]:
    found: dict[int, list[Route]] = {}
    for route in routes:
        found.setdefault(route.origin, []).append(route)
    return found
