"""Finds the legal moves without trying most of them.

A move that sets off no rule can only expose a royal by opening a route to it. So the routes to the
royal are examined once, and only the moves that this leaves in doubt go to the general path.
"""

from typing import ClassVar

from chesslang.engine.castling import Castle
from chesslang.engine.legality import Legality
from chesslang.geometry import bitboard_of
from chesslang.lazy import Lazy
from chesslang.moves import Move
from chesslang.pieces import Piece, PieceType
from chesslang.reach import Route

# For each piece type that could attack a square: its kind, where from, and the routes by origin.
Threats = list[tuple[int, int, dict[int, list[Route]]]]


class FastPath(Legality):
    # What the compiler found out about the rules:
    attacks_are_fixed: ClassVar[bool] = False  # no capture pattern looks at the game
    open_route_is_final: ClassVar[bool] = False  # no rule can excuse a move that leaves one
    royals_may_hang: ClassVar[bool] = True  # a turn may begin with the enemy royal attacked
    risky_movers: ClassVar[tuple[PieceType, ...]] = ()  # moving one may change more than itself
    risky_victims: ClassVar[tuple[PieceType, ...]] = ()  # and so may capturing one of these
    risky_marks: ClassVar[bool] = False  # or entering a mark

    threats: ClassVar[tuple[Lazy[int, Threats], Lazy[int, Threats]]]
    en_passant_kinds: ClassVar[tuple[int, ...]]
    _mover_kinds: ClassVar[tuple[int, ...]]
    _victim_kinds: ClassVar[tuple[int, ...]]

    __slots__ = ()

    @classmethod
    def prepare(cls) -> None:
        super().prepare()
        cls.threats = Lazy(lambda to: cls._threats(0, to)), Lazy(lambda to: cls._threats(1, to))
        cls.en_passant_kinds = cls.kinds_with("en_passant")
        cls._mover_kinds = tuple(each.kind for each in cls.risky_movers)
        cls._victim_kinds = tuple(each.kind for each in cls.risky_victims)

    @classmethod
    def _threats(cls, side: int, target: int) -> Threats:
        found: Threats = []
        for piece_type in cls.piece_types:
            by_origin: dict[int, list[Route]] = {}
            for pattern in piece_type.capture_patterns:
                for route in pattern[side].routes_to(target):
                    by_origin.setdefault(route.origin, []).append(route)
            if by_origin:
                found.append((piece_type.kind, bitboard_of(by_origin), by_origin))
        return found

    def generate(self, moves: list[Move], movers: int, targets: int) -> None:
        """Adds what the patterns allow these pieces. A module overrides this with its own."""
        self.add_piece_moves(moves, movers, targets)

    def routes_at(self, side: int, square: int) -> list[Route]:
        """The routes, open or not, by which pieces of `side` bear on a square."""
        found: list[Route] = []
        boards = self.boards
        army, blocked = boards[side], self.blocked[side]
        for kind, origins, routes in self.threats[side][square]:
            pieces = origins & boards[kind] & army
            while pieces:
                origin = pieces.bit_length() - 1
                pieces ^= 1 << origin
                found += routes[origin]
        if blocked:
            return [route for route in found if not (route.span | route.bit) & blocked]
        return found

    def is_reached(self, side: int, square: int, occupied: int) -> bool:
        for route in self.routes_at(side, square):
            if not route.empty & occupied and (not route.screens or route.is_open(occupied, 0)):
                return True
        return False

    def assailants(self, side: int, square: int) -> list[Piece]:
        occupied = self.boards[0] | self.boards[1]
        found = 0
        for route in self.routes_at(side, square):
            if route.is_open(occupied, 0):
                found |= 1 << route.origin
        pieces = self.pieces_on(found) if found else []
        if self.attacks_are_fixed:
            return pieces
        return [piece for piece in pieces if piece.attacks(self) >> square & 1]

    def safe_moves(self) -> list[Move]:
        side, boards = self.side, self.boards
        guarded = self.guarded(side) if self.must_escape_check else 0
        if guarded & guarded - 1:
            return super().safe_moves()
        occupied = boards[0] | boards[1]
        movers = self.movers()
        final = self.open_route_is_final and not (self.royals_may_hang and self._enemy_hangs())

        doubtful_movers = self.union(self._mover_kinds)
        doubtful_targets = self.union(self._victim_kinds) & boards[1 - side]
        if self.risky_marks:
            doubtful_targets |= bitboard_of(self.marks)

        answers, pinned = -1, 0  # where a move answers every check; who must stay on a line
        lines: dict[int, int] = {}
        for route in self.routes_at(1 - side, guarded.bit_length() - 1) if guarded else ():
            shields = route.empty & occupied
            if route.screens:
                doubtful_movers |= route.span
                doubtful_targets |= -1 if route.is_open(occupied, 0) else route.span
            elif not shields:
                answers &= route.empty | 1 << route.origin
            elif shields & movers and not shields & shields - 1:
                pinned |= shields
                lines[shields] = lines.get(shields, -1) & (route.empty | 1 << route.origin)

        moves: list[Move] = []
        doubtful: list[Move] = []
        if not final:
            doubtful_movers |= pinned
            doubtful_targets |= ~answers
        doubtful_movers &= movers
        sure_movers, sure_targets = movers ^ doubtful_movers, ~doubtful_targets
        self.generate(moves, sure_movers & ~(pinned | guarded), sure_targets & answers)
        for piece, line in lines.items():
            if piece & sure_movers:
                self.generate(moves, piece, sure_targets & answers & line)
        if guarded & sure_movers:
            self._add_royal_moves(moves, None if final else doubtful, guarded, sure_targets)
        if self.has_hands:
            self._add_drops(moves, doubtful, sure_targets & answers, doubtful_targets)
        if doubtful_movers:
            self.generate(doubtful, doubtful_movers, -1)
        if doubtful_targets:
            self.generate(doubtful, sure_movers, doubtful_targets)
        if self.double_step and (passing := self._en_passant_moves(movers)):
            moves = [move for move in moves if move not in passing]
            doubtful = [move for move in doubtful if move not in passing] + passing
        if not self.may_give_check:
            moves = self._set_aside_checks(moves, doubtful)
        if doubtful:
            moves += [move for move in doubtful if self.is_safe(move)]
        if self.castling & movers:
            for castle in self.open_castles(movers):
                is_plain = final and not self._mover_kinds and not self.risky_marks
                if self._may_castle(castle, guarded) if is_plain else self.may_castle(castle):
                    moves.append(self.spelling(castle))
        return moves

    def _enemy_hangs(self) -> bool:
        royals = self.royals(1 - self.side)
        if royals & royals - 1 or not royals:
            return False  # only taking the last one excuses a move
        return self.is_reached(self.side, royals.bit_length() - 1, self.occupied)

    def _add_royal_moves(
        self, moves: list[Move], doubtful: list[Move] | None, royal: int, targets: int
    ) -> None:
        steps: list[Move] = []
        self.generate(steps, royal, targets)
        enemy, occupied = 1 - self.side, (self.boards[0] | self.boards[1]) ^ royal
        for move in steps:
            if not self.is_reached(enemy, move.to_square, occupied | 1 << move.to_square):
                moves.append(move)
            elif doubtful is not None:
                doubtful.append(move)

    def _add_drops(self, moves: list[Move], doubtful: list[Move], sure: int, unsure: int) -> None:
        for piece_type in self.piece_types:
            if not self.hands[2 * piece_type.kind + self.side]:
                continue
            if piece_type.royal or piece_type.kind in self._mover_kinds:
                doubtful += self.drops_of(piece_type, -1)
            else:
                moves += self.drops_of(piece_type, sure)
                if unsure:
                    doubtful += self.drops_of(piece_type, unsure)

    def _en_passant_moves(self, movers: int) -> list[Move]:
        step, near = self.double_step, 0
        if step is not None and step.crossed is not None:
            for kind, origins, _ in self.threats[self.side][step.crossed]:
                if kind in self.en_passant_kinds:
                    near |= origins & self.boards[kind]
        return self.en_passant_moves(near & movers) if near & movers else []

    def _set_aside_checks(self, moves: list[Move], doubtful: list[Move]) -> list[Move]:
        """Returns the moves that cannot give check, and adds the rest to `doubtful`."""
        side, occupied = self.side, self.occupied
        lines, posts = 0, [0] * len(self.boards)
        for royal in self.pieces_on(self.guarded(1 - side)):
            for route in self.routes_at(side, royal.pos):
                lines |= -1 if route.is_open(occupied, 0) else route.span
            for kind, origins, _ in self.threats[side][royal.pos]:
                posts[kind] |= origins
        quiet = []
        for move in moves:
            is_quiet = move.mask and not move.mask & lines
            if is_quiet and not posts[self.squares[move.from_square].kind] >> move.to_square & 1:
                quiet.append(move)
            else:
                doubtful.append(move)
        return quiet

    def _may_castle(self, castle: Castle, guarded: int) -> bool:
        if guarded != 1 << castle.royal or not self.may_give_check:
            return self.may_castle(castle)
        enemy, occupied = 1 - self.side, self.occupied ^ guarded
        for square in castle.tested:
            if self.is_reached(enemy, square, occupied | 1 << square):
                return False
        after = occupied & ~castle.rights | 1 << castle.royal_to | 1 << castle.partner_to
        return not self.is_reached(enemy, castle.royal_to, after)
