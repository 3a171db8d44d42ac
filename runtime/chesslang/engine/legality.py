"""The definition of a legal move: make it, run the triggers, look, and undo."""

from collections.abc import Callable
from itertools import compress
from typing import ClassVar

from chesslang.chance import Chance
from chesslang.engine.castling import Castle
from chesslang.engine.steps import Steps
from chesslang.events import Event
from chesslang.geometry import bitboard_of, squares_of
from chesslang.moves import PASS, Move
from chesslang.pieces import Piece, PieceType
from chesslang.promotions import with_promotions
from chesslang.rulebook import MoveRule
from chesslang.sides import SIDES, Side


class Legality(Steps):
    must_escape_check: ClassVar[bool] = True
    may_give_check: ClassVar[bool] = True
    has_hands: ClassVar[bool] = False
    has_passing: ClassVar[bool] = False
    uses_cooldown: ClassVar[bool] = False
    must: ClassVar[tuple[MoveRule, ...]] = ()
    forbid: ClassVar[tuple[MoveRule, ...]] = ()

    gaze_kinds: ClassVar[tuple[int, ...]]

    __slots__ = ("asking", "cooldowns", "judged")

    @classmethod
    def prepare(cls) -> None:
        super().prepare()
        cls.gaze_kinds = cls.kinds_with("gaze")

    def __init__(self, chance: Chance) -> None:
        super().__init__(chance)
        self.cooldowns = self.uses_cooldown
        self.asking = False  # inside `checkmated`, `stalemated` or `can_move`
        self.judged: list[Move] | None = None  # the moves, while endings or `pass` are judged

    def may_pass(self, player: Side) -> bool:
        return False

    def objection(self, move: Move) -> str:
        """Why a script's `validate` refuses a move, if one does."""
        return ""

    def options(self) -> list[Move]:
        """The legal moves of the side to move, before any ending takes them away."""
        moves = self.permitted_moves()
        if self.has_passing and self._passes(moves):
            moves.append(PASS)
        return moves

    def permitted_moves(self) -> list[Move]:
        return self.as_demanded(self.without_forbidden(self.safe_moves()), self.must)

    def as_demanded(self, moves: list[Move], rules: tuple[MoveRule, ...]) -> list[Move]:
        for rule in rules:
            moves = self.matching(rule, moves) or moves
        return moves

    def without_forbidden(self, moves: list[Move]) -> list[Move]:
        for rule in self.forbid:
            if forbidden := set(self.matching(rule, moves)):
                moves = [move for move in moves if move not in forbidden]
        return moves

    def matching(self, rule: MoveRule, moves: list[Move]) -> list[Move]:
        return [move for move in moves if self.matches(rule, move)]

    def safe_moves(self) -> list[Move]:
        """The moves that the rules about royals allow."""
        movers = self.movers()
        moves = [move for move in self.candidates(movers) if self.is_safe(move)]
        return moves + [self.spelling(c) for c in self.open_castles(movers) if self.may_castle(c)]

    def candidates(self, movers: int) -> list[Move]:
        """What the patterns allow, castling aside."""
        moves: list[Move] = []
        self.add_piece_moves(moves, movers, -1)
        for piece_type in self.types_in_hand():
            moves += self.drops_of(piece_type, -1)
        return list(dict.fromkeys(moves + self.en_passant_moves(movers)))

    def movers(self) -> int:
        """The pieces of the side to move that no cooldown or gaze holds."""
        movers = self.boards[self.side]
        if self.cooldowns:
            movers ^= bitboard_of(
                p.pos for p in self.pieces_on(movers) if _cools(p.fields["cooldown"])
            )
        if self.gaze_kinds:
            immune = self.union(self.royal_kinds) | self.blocked[1 - self.side]
            for gazer in self.pieces_on(self.union(self.gaze_kinds) & self.boards[1 - self.side]):
                movers &= ~gazer.attacks(self) | immune
        return movers

    def add_piece_moves(self, moves: list[Move], pieces: int, targets: int) -> None:
        side, boards = self.side, self.boards
        if self.immune_kinds or self.blocked[side]:
            targets &= ~(self.blocked[side] | self.union(self.immune_kinds))
        friends = targets & boards[side]
        free = targets ^ friends
        for origin in squares_of(pieces):
            piece = self.squares[origin]
            if piece.is_simple:
                reached = piece.moves(self) & free
            else:
                enemies = free & boards[1 - side]
                reached = piece.moves(self) & (free ^ enemies) | piece.attacks(self) & enemies
                reached |= piece.betrayals(self) & friends
            if reached:
                moves += self._arrivals(piece, reached)

    def _arrivals(self, piece: Piece, targets: int) -> tuple[Move, ...]:
        if type(piece).promotions is Piece.promotions:
            return self.move_table.fans[piece.pos][targets]
        return with_promotions(piece, self, self.types, self.move_table, targets)

    def en_passant_moves(self, movers: int) -> list[Move]:
        moves: list[Move] = []
        if (step := self.double_step) and step.crossed is not None:
            for origin in squares_of(movers):
                if self.passed_victim(piece := self.squares[origin]):
                    moves += self._arrivals(piece, 1 << step.crossed)
        return moves

    def types_in_hand(self) -> list[PieceType]:
        return [*compress(self.piece_types, self.hands[4 + self.side :: 2])]

    def drops_of(self, piece_type: PieceType, targets: int) -> list[Move]:
        free = targets & self.board.everywhere & ~(self.occupied | self.blocked[self.side])
        if not free:
            return []
        allowed = piece_type.drops(self, SIDES[self.side], free)
        drops = self.move_table.drops[piece_type.type, piece_type.symbol]
        moves: list[Move] = []
        for part in self.board.slices:
            if squares := allowed & part:
                moves += drops[squares]
        return moves

    def is_safe(self, move: Move) -> bool:
        had = self.royals(self.side), self.royals(1 - self.side)
        return self.try_move(move, lambda _: not self.royal_fault(*had))

    def royal_fault(self, had_ours: int, had_theirs: int) -> str:
        """What is wrong with the position after step 3, if anything."""
        side = self.side
        if had_ours and not self.royals(side):
            return "removes"
        if had_theirs and not self.royals(1 - side):
            return ""
        if self.must_escape_check and self.checked(side):
            return "exposes"
        return "checks" if not self.may_give_check and self.checked(1 - side) else ""

    def may_castle(self, castle: Castle) -> bool:
        return not self.crosses_check(castle) and self.is_safe(self.spelling(castle))

    def crosses_check(self, castle: Castle) -> bool:
        crossed = squares_of(castle.crossed)
        return self.must_escape_check and any(self._checked_on(castle, each) for each in crossed)

    def _checked_on(self, castle: Castle, square: int) -> bool:
        saved = self.save()
        try:
            royal = self.squares[castle.royal]
            self.lift(royal)
            self.remove(self.squares[square])
            self.put(royal, square)
            return bool(self.checked(self.side) >> square & 1)
        finally:
            self.restore(saved)

    def matches(self, rule: MoveRule, move: Move) -> bool:
        if rule.before and not rule.before(self, self.describe(move)):
            return False
        after = rule.after
        return after is None or self.try_move(move, lambda event: after(self, event))

    def _passes(self, moves: list[Move]) -> bool:
        outer = self.judged, self.asking
        self.judged, self.asking = moves, False
        try:
            allowed = self.may_pass(SIDES[self.side])
        finally:
            self.judged, self.asking = outer
        return allowed and not (self.must_escape_check and self.checked(self.side))

    def checkmated(self, side: Side) -> bool:
        return self._may_ask(side) and self.in_check(side) and self._ask(side, _is_empty)

    def stalemated(self, side: Side) -> bool:
        if not self._may_ask(side) or not self._ask(side, _is_empty):
            return False
        has_anything = self.boards[side.number] or any(self.hands[side.number :: 2])
        return bool(has_anything) and not self.in_check(side)

    def can_move(self, side: Side, test: Callable[[Event], bool]) -> bool:
        return self._may_ask(side) and self._ask(
            side,
            lambda moves: any(move is not PASS and self.try_move(move, test) for move in moves),
        )

    def _may_ask(self, side: Side) -> bool:
        is_waiting = self.judged is not None and side.number != self.side
        return not (self.testing or self.asking or is_waiting)

    def _ask(self, side: Side, question: Callable[[list[Move]], bool]) -> bool:
        """Puts a question about the moves that `side` would have if it moved next."""
        judged, saved = self.judged, self.save()
        self.side, self.result, self.judged, self.asking = side.number, None, None, True
        try:
            return question(self.options() if judged is None else judged)
        finally:
            self.judged, self.asking = judged, False
            self.restore(saved)


def _is_empty(moves: list[Move]) -> bool:
    return not moves


def _cools(cooldown: object) -> bool:
    return isinstance(cooldown, (int, float)) and cooldown > 0
