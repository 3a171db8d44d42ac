"""Which castlings a position allows, and how they are spelled."""

from functools import partial
from typing import ClassVar

from chesslang.chance import Chance
from chesslang.engine.actions import Actions
from chesslang.geometry import bitboard_of, squares_of
from chesslang.lazy import Lazy
from chesslang.moves import Move
from chesslang.pieces import Piece
from chesslang.rulebook import Castling


class Castle:
    """One way to castle."""

    def __init__(
        self, game: "Castles", royal: Piece, partner: int, royal_to: int, partner_to: int
    ) -> None:
        start, plain = royal.pos, game.move_table.plain[royal.pos]
        self.royal, self.partner = start, partner
        self.royal_to, self.partner_to = royal_to, partner_to
        self.rights = 1 << start | 1 << partner
        self.royal_mask = 1 << start ^ 1 << royal_to
        self.partner_mask = 1 << partner ^ 1 << partner_to
        squares = (start, partner, royal_to, partner_to)
        self.path = bitboard_of(range(min(squares), max(squares) + 1)) & ~self.rights  # is empty
        self.crossed = bitboard_of(range(start, royal_to, 1 if royal_to > start else -1))
        self.crossed |= 1 << start
        self.visited = self.crossed | 1 << royal_to

        self.taking = plain[partner]  # e1h1
        is_taking = game.shuffled or royal_to in (start, partner)
        self.spelling = self.taking if is_taking else plain[royal_to]  # e1g1
        self.may_be_a_step = any(
            each[royal.side].origins_of[royal_to] >> start & 1 for each in royal.move_patterns
        )
        # No straight route crosses a corner, so a partner there keeps no attack off anything.
        self.partner_may_shield = not game.board.corners >> partner & 1 or not all(
            pattern[0].is_straight for each in game.piece_types for pattern in each.capture_patterns
        )


class Castles(Actions):
    castling_rule: ClassVar[Castling | None] = None
    shuffled: ClassVar[bool] = False

    __slots__ = ("castle_moves", "castles", "partners", "rights_kept")

    def __init__(self, chance: Chance) -> None:
        super().__init__(chance)
        self.castles: tuple[list[Castle], list[Castle]] = ([], [])
        self.castle_moves: set[Move] = set()  # whatever may spell a castling in this game
        self.partners = 0
        # By a plain move: a mask for `castling`, or None if it may spell a castling.
        self.rights_kept: Lazy[Move, int | None] = Lazy(
            partial(_rights_kept, self.castle_moves, self.spoils)
        )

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
        if any(each.rights == castle.rights for each in self.castles[side]):
            return
        self.castles[side].append(castle)
        self.castle_moves |= {castle.spelling, castle.taking}
        self.castling |= castle.rights
        self.partners |= 1 << castle.partner
        self.spoils[castle.partner] = 1 << castle.partner
        for one in self.castles[side]:
            shared = bitboard_of(c.partner for c in self.castles[side] if c.royal != one.royal)
            self.spoils[one.royal] = (self.spoils.get(one.royal, 0) | one.rights) & ~shared

    def open_castles(self, movers: int) -> list[Castle]:
        """Those with the right kept and the way clear; check is not considered."""
        found, obstacles = [], self.boards[0] | self.boards[1]
        for castle in self.castles[self.side]:
            if castle.path & obstacles:
                continue
            if self.castling & movers & castle.rights == castle.rights:
                blocked = self.blocked[self.side]
                if not blocked or not blocked & (
                    castle.path | 1 << castle.royal_to | 1 << castle.partner_to
                ):
                    found.append(castle)
        return found

    def spelling(self, castle: Castle) -> Move:
        """Onto the partner, where an ordinary move takes the royal to the same square."""
        if castle.may_be_a_step and self.squares[castle.royal].moves(self) >> castle.royal_to & 1:
            return castle.taking
        return castle.spelling

    def castle_for(self, move: Move) -> Castle | None:
        if move in self.castle_moves:
            for castle in self.castles[self.side]:
                if (
                    (move is castle.spelling or move is castle.taking)
                    and self.castling & castle.rights == castle.rights
                    and not castle.path & (self.boards[0] | self.boards[1])
                    and self.spelling(castle) is move
                ):
                    return castle
        return None

    def _plan(self, rule: Castling, side: int, royal: int, partner: int) -> Castle | None:
        way = 1 if partner > royal else -1
        royal_to = self._destination(rule, side, royal, partner, way)
        if royal_to is None or not 0 <= self.board.file(royal_to) - way < self.board.width:
            return None
        return Castle(self, self.squares[royal], partner, royal_to, royal_to - way)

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


def _rights_kept(castle_moves: set[Move], spoils: dict[int, int], move: Move) -> int | None:
    if move in castle_moves:
        return None
    return ~(spoils.get(move.from_square, 0) | spoils.get(move.to_square, 0))
