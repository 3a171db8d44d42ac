"""Which castlings a position allows, and how they are spelled."""

from typing import ClassVar, NamedTuple

from chesslang.chance import Chance
from chesslang.engine.actions import Actions
from chesslang.geometry import bitboard_of, squares_of
from chesslang.moves import Move
from chesslang.rulebook import Castling


class Castle(NamedTuple):
    royal: int
    partner: int
    royal_to: int
    partner_to: int
    rights: int  # the two squares
    path: int  # must be empty
    tested: list[int]  # where the royal starts and what it crosses
    visited: int  # those and where it lands
    may_be_a_step: bool  # whether an ordinary move might take the royal there
    stepping: Move  # e1g1
    taking: Move  # e1h1


class Castles(Actions):
    castling_rule: ClassVar[Castling | None] = None
    shuffled: ClassVar[bool] = False

    __slots__ = ("castle_moves", "castles", "partners")

    def __init__(self, chance: Chance) -> None:
        super().__init__(chance)
        self.castles: tuple[list[Castle], list[Castle]] = ([], [])
        self.castle_moves: set[Move] = set()  # whatever may spell a castling in this game
        self.partners = 0

    def possible_castles(self, side: int) -> list[Castle]:
        """The castlings that the pieces could have the right to, where they stand now."""
        rule, board = self.castling_rule, self.board
        if rule is None:
            return []
        castlers = self.union(self.kinds_with("castle")) & self.boards[side]
        royals = castlers & self.union(self.royal_kinds)
        allowed = rule.partners & board.everywhere
        partners = castlers & ~royals & (board.mirrored(allowed) if side else allowed)
        plans = (
            self._plan(rule, side, royal, partner)
            for royal in squares_of(royals)
            for partner in squares_of(partners & board.rank_mask(board.rank(royal)))
        )
        return [plan for plan in plans if plan]

    def grant(self, side: int, castle: Castle) -> None:
        if castle in self.castles[side]:
            return
        self.castles[side].append(castle)
        self.castle_moves |= {castle.stepping, castle.taking}
        self.castling |= castle.rights
        self.partners |= 1 << castle.partner
        self.spoils[castle.partner] = 1 << castle.partner
        for one in self.castles[side]:
            shared = bitboard_of(c.partner for c in self.castles[side] if c.royal != one.royal)
            self.spoils[one.royal] = (self.spoils.get(one.royal, 0) | one.rights) & ~shared

    def open_castles(self, movers: int) -> list[Castle]:
        """Those with the right kept and the way clear; check is not considered."""
        rights, blocked = self.castling & movers, self.blocked[self.side]
        obstacles = self.boards[0] | self.boards[1] | blocked
        return [
            castle
            for castle in self.castles[self.side]
            if not castle.path & obstacles
            and rights & castle.rights == castle.rights
            and not blocked & (1 << castle.royal_to | 1 << castle.partner_to)
        ]

    def forfeit(self, move: Move) -> bool:
        """Gives up the rights that a plain move costs. False, and no change, if it may castle."""
        if move in self.castle_moves:
            return False
        spoils = self.spoils
        self.castling &= ~(spoils.get(move.from_square, 0) | spoils.get(move.to_square, 0))
        return True

    def spelling(self, castle: Castle) -> Move:
        if self.shuffled or castle.royal_to in (castle.royal, castle.partner):
            return castle.taking
        is_a_step = (
            castle.may_be_a_step and self.squares[castle.royal].moves(self) >> castle.royal_to & 1
        )
        return castle.taking if is_a_step else castle.stepping

    def castle_for(self, move: Move) -> Castle | None:
        if move in self.castle_moves:
            occupied = self.boards[0] | self.boards[1]
            for castle in self.castles[self.side]:
                if self.castling & castle.rights == castle.rights and not castle.path & occupied:
                    if move in (castle.stepping, castle.taking) and self.spelling(castle) is move:
                        return castle
        return None

    def _plan(self, rule: Castling, side: int, royal: int, partner: int) -> Castle | None:
        way = 1 if partner > royal else -1
        royal_to = self._destination(rule, side, royal, partner, way)
        if royal_to is None or not 0 <= self.board.file(royal_to) - way < self.board.width:
            return None
        partner_to = royal_to - way
        squares = (royal, partner, royal_to, partner_to)
        rights = 1 << royal | 1 << partner
        path = bitboard_of(range(min(squares), max(squares) + 1)) & ~rights
        tested = list(range(royal, royal_to, 1 if royal_to > royal else -1)) or [royal]
        plain = self.move_table.plain[royal]
        visited = bitboard_of([*tested, royal_to])
        patterns = self.squares[royal].move_patterns
        may_be_a_step = any(each[side].origins_of[royal_to] >> royal & 1 for each in patterns)
        return Castle(
            *squares, rights, path, tested, visited, may_be_a_step, plain[royal_to], plain[partner]
        )

    def _destination(
        self, rule: Castling, side: int, royal: int, partner: int, way: int
    ) -> int | None:
        board = self.board
        if not rule.to:
            return royal + 2 * way if abs(partner - royal) >= 3 else None
        ends = sorted(board.mirror(square) if side else square for square in rule.to)
        end = ends[-1] if way > 0 else ends[0]
        wrong_wing = len(ends) == 1 and (board.file(end) >= board.width / 2) != (way > 0)
        return None if wrong_wing or board.rank(end) != board.rank(royal) else end
