"""Finds the legal moves without trying most of them.

A move that sets off no rule can only expose a royal by opening a route to it. So the routes to the
royal are examined once, and only the moves that this leaves in doubt go to the general path.
"""

from functools import partial
from typing import ClassVar, Literal

from chesslang.engine.castling import Castle
from chesslang.engine.checking import Checking
from chesslang.engine.threats import Siege
from chesslang.geometry import bitboard_of, squares_of
from chesslang.lazy import Lazy
from chesslang.moves import Move
from chesslang.pieces import PieceType
from chesslang.promotions import promoting_patterns
from chesslang.routes import Route
from chesslang.rulebook import MoveRule
from chesslang.sides import SIDES

# Bitboards: all the targets wanted; those that answer every check; those safe for the royal; and
# the pinned pieces.
Safety = tuple[int, int, int, int]


class FastPath(Checking):
    # What the compiler found out about the rules:
    royals_may_hang: ClassVar[bool] = True  # a turn may begin with the enemy royal attacked
    risky_movers: ClassVar[tuple[PieceType, ...]] = ()  # moving one may change more than itself
    risky_victims: ClassVar[tuple[PieceType, ...]] = ()  # and so may capturing one of these
    risky_marks: ClassVar[bool] = False  # or entering a mark
    excused_movers: ClassVar[tuple[PieceType, ...]] = ()  # may get away with leaving a route open
    # by a mark on the square it left, by any rule on a capture, or in some other way:
    excuse: ClassVar[Literal["origin", "capture", "anywhere"]] = "anywhere"
    left_behind: ClassVar[tuple[PieceType, ...]] = ()  # may appear where a piece has just been
    only_captors_leave: ClassVar[bool] = False

    en_passant_kinds: ClassVar[tuple[int, ...]]
    _passers: ClassVar[list[Lazy[int, int]]]  # by side and crossed square: where one could stand
    _mover_kinds: ClassVar[tuple[int, ...]]
    _victim_kinds: ClassVar[tuple[int, ...]]
    _excused_kinds: ClassVar[tuple[int, ...]]
    _left_kinds: ClassVar[tuple[int, ...]]
    _moves_are_plain: ClassVar[bool]  # in a trial, none changes more than its own two squares
    _only_risks_royals: ClassVar[bool]  # that are the mover's, and on the board
    _only_a_drop_itself_checks: ClassVar[bool]
    _is_calm: ClassVar[bool]  # none of the above leaves any doubt
    _has_more_to_weigh: ClassVar[bool]  # than moves on the board, and the mover's own safety
    _castling_needs_trials: ClassVar[bool]
    _sole_guarded_kind: ClassVar[int]  # or 0

    __slots__ = ()

    @classmethod
    def prepare(cls) -> None:
        super().prepare()
        cls.en_passant_kinds = cls.kinds_with("en_passant")
        cls._passers = [Lazy(partial(cls._posts, side, cls.en_passant_kinds)) for side in (0, 1)]
        for each in cls.piece_types:
            if each.promotes_by_square:
                each.promoting = promoting_patterns(each, cls.types, cls.board)
        cls._mover_kinds = tuple(each.kind for each in cls.risky_movers)
        cls._victim_kinds = tuple(each.kind for each in cls.risky_victims)
        cls._excused_kinds = tuple(each.kind for each in cls.excused_movers)
        is_risky = cls.risky_movers or cls.risky_victims or cls.risky_marks or cls.gaze_kinds
        cls._left_kinds = tuple(each.kind for each in cls.left_behind)
        cls._moves_are_plain = not (
            is_risky or cls.excused_movers or cls.left_behind or cls.guards_last_royal_only
        )
        cls._only_risks_royals = cls._moves_are_plain and cls.may_give_check and not cls.has_hands
        cls._only_a_drop_itself_checks = cls._moves_are_plain and not (
            cls.has_hoppers or cls.royals_may_hang
        )
        may_hang = cls.royals_may_hang and cls.must_escape_check
        cls._is_calm = not (is_risky or may_hang or cls.excused_movers)
        cls._has_more_to_weigh = bool(cls.has_hands or cls.left_behind or not cls.may_give_check)
        cls._castling_needs_trials = bool(
            cls.risky_movers
            or cls.risky_marks
            or cls.has_hoppers
            or not cls.may_give_check
            or (cls.left_behind and not cls.only_captors_leave)
        )
        is_usual = cls.must_escape_check and not (cls.guards_last_royal_only or cls.immune_kinds)
        cls._sole_guarded_kind = cls.royal_kinds[0] if is_usual and len(cls.royal_kinds) == 1 else 0

    @classmethod
    def _posts(cls, side: int, kinds: tuple[int, ...], square: int) -> int:
        """Where pieces of these kinds could attack a square from."""
        posts = 0
        for kind, origins, _ in cls.routes_to[side][square]:
            posts |= origins if kind in kinds else 0
        return posts

    def generate(self, moves: list[Move], movers: int, targets: int, escapes: int) -> None:
        """Adds what the patterns allow: onto `escapes` for royals, and `targets` for the rest."""
        raise NotImplementedError  # each module writes its own

    def permitted_moves(self) -> list[Move]:
        if self.must and self.must[0].only == "capture" and not self.has_hands:
            # If a capture is due, no other move need be found.
            captures = self.without_forbidden(self.safe_moves(self.occupied))
            due = self.matching(self.must[0], captures)
            return self.as_demanded(due or self.without_forbidden(self.safe_moves()), self.must[1:])
        return super().permitted_moves()

    def matching(self, rule: MoveRule, moves: list[Move]) -> list[Move]:
        if rule.only == "drop":
            dropped = rule.movers or self.types
            # A FEN may begin with a royal attacked by a side that has none.
            may_be_checking = self.asking or not self.royals(self.side)
            if rule.needs_check and self._only_a_drop_itself_checks and not may_be_checking:
                drops = [m for name in dropped for m in self._checking_drops(name) if m in moves]
                return drops and super().matching(rule, drops)
            moves = [move for move in moves if move.drop in dropped]
        if moves and (rule.needs_check or rule.facing) and self._moves_are_plain:
            unusual = self.castling | (
                1 << step.crossed if (step := self.double_step) and step.crossed is not None else 0
            )
            if rule.facing:
                moves = self.possible_facings(moves, *rule.facing(self, SIDES[self.side]), unusual)
            if rule.needs_check:
                moves = self.possible_checks(moves, unusual)[1]
        return super().matching(rule, moves)

    def _checking_drops(self, name: str) -> list[Move]:
        """Those that might give check."""
        piece_type, posts = self.types[name], 0
        if not self.hands[2 * piece_type.kind + self.side]:
            return []
        for royal in squares_of(self.guarded(1 - self.side)):
            for pattern in piece_type.capture_patterns:
                posts |= pattern[self.side].origins_of[royal]
        return self.drops_of(piece_type, posts) if posts & ~self.occupied else []

    def safe_moves(self, targets: int = 0) -> list[Move]:
        """With `targets`, moves onto other squares may be left out."""
        side, boards = self.side, self.boards
        movers = boards[side]
        if kind := self._sole_guarded_kind:
            royal = boards[kind] & movers
        else:
            royal = self.guarded(side) if self.must_escape_check else 0
        if royal.bit_count() > 1:
            return super().safe_moves()

        everywhere = answers = escapes = targets or self.board.everywhere
        castles = self.open_castles(movers) if self.castling else None
        attacked = pinned = 0
        routes: list[Route] = []
        is_screened = False
        if royal:
            enemy, square = 1 - side, royal.bit_length() - 1
            occupied = (movers | boards[enemy]) ^ royal
            siege = self._castling_siege(castles, square) if castles else self.sieges[enemy][square]
            if attacked := self.besiege(enemy, siege, occupied, routes):
                escapes ^= escapes & attacked
            for route in routes:
                if route.screens:
                    is_screened = True
                elif not (shields := route.empty & occupied):
                    answers &= route.line
                elif shields.bit_count() == 1 and shields & movers:
                    pinned |= shields

        moves: list[Move] = []
        doubtful: list[Move] = []
        sure = movers
        if is_screened or self.cooldowns or self.asking or not self._is_calm:
            movers = self.movers()
            castles = castles and self.open_castles(movers)
            safety = everywhere, answers, escapes, pinned
            sure, targets = self._add_doubtful(doubtful, movers, royal, routes, safety)
            if targets != everywhere:
                answers, escapes = answers & targets, escapes & targets
        if pinned:
            self._add_pinned(moves, pinned & sure, routes, answers)
            sure &= ~pinned
        self.generate(moves, sure, answers, escapes if royal else answers)
        if self.double_step is not None:
            _doubt(self.takers_en_passant(movers), moves, doubtful)
        if self._has_more_to_weigh:
            if self.has_hands:
                self._add_drops(moves, doubtful, answers)
            if self.left_behind and royal:
                _doubt(self._leaving_behind(movers, royal, pinned, everywhere), moves, doubtful)
            if not self.may_give_check:
                moves = self._without_checks(moves, doubtful)
        if doubtful:
            risks_nothing = self._only_risks_royals and not self.royals(side)
            moves += doubtful if risks_nothing else filter(self.is_safe, doubtful)
        if castles:
            self._add_castles(moves, castles, royal, attacked)
        return moves

    def _add_pinned(self, moves: list[Move], pinned: int, routes: list[Route], onto: int) -> None:
        occupied = self.occupied
        lines: dict[int, int] = {}  # for a piece's bit, where it may go
        for route in routes:
            shield = route.empty & occupied
            if shield & pinned and shield.bit_count() == 1 and not route.screens:
                lines[shield] = lines.get(shield, onto) & route.line
        for piece, line in lines.items():
            self.generate(moves, piece, line, line)

    def _leaving_behind(self, movers: int, royal: int, pinned: int, targets: int) -> list[Move]:
        """The moves after which a piece that appears on their origin could bear on the royal."""
        moves: list[Move] = []
        posts = self._posts(1 - self.side, self._left_kinds, royal.bit_length() - 1)
        if self.only_captors_leave:
            targets &= self.occupied
        self.generate(moves, movers & (royal | pinned | posts), targets, targets)
        return moves

    def _add_doubtful(
        self, doubtful: list[Move], movers: int, royal: int, routes: list[Route], safety: Safety
    ) -> tuple[int, int]:
        """Adds the moves that need a trial. Returns the pieces and targets that need none."""
        everywhere, answers, escapes, pinned = safety
        enemies = self.boards[1 - self.side]
        risky = self.union(self._mover_kinds) if self._mover_kinds else 0
        targets = self.union(self._victim_kinds) & enemies if self._victim_kinds else 0
        if self.risky_marks:
            targets |= bitboard_of(self.marks)
        for route in routes:
            if route.screens:
                risky |= route.span
                targets |= everywhere if route.is_open(self.occupied, 0) else route.span

        excused, excuse = self.union(self._excused_kinds) & movers, self.excuse
        # A side that is only asked about need not be on move, so it may be giving check.
        if (self.royals_may_hang or self.asking) and royal and self._enemy_hangs():
            excused, excuse = movers, "anywhere"
        if not (risky or targets or excused) and not (self.has_hands and self._excused_kinds):
            return movers, everywhere
        risky = (risky | excused & pinned) & movers
        sure, targets = movers ^ risky, targets & everywhere
        if risky:
            self.generate(doubtful, risky, everywhere, everywhere)
        if targets:
            self.generate(doubtful, sure, targets, targets)
        rest = everywhere ^ targets
        unanswered, unsafe = rest & ~answers, rest & ~escapes
        if excuse == "capture":
            unanswered, unsafe = unanswered & enemies, unsafe & enemies
        elif excuse == "origin":  # of all that leave a route open, only a checked royal stood on it
            unanswered, unsafe = 0, unsafe if answers != everywhere else 0
        if excused := excused & sure & (-1 if unanswered else royal if unsafe else 0):
            self.generate(doubtful, excused, unanswered, unsafe)
        if self.has_hands:
            for piece_type in self.types_in_hand():
                untried = targets | (unanswered if piece_type.kind in self._excused_kinds else 0)
                if untried and not self._is_risky_drop(piece_type):
                    doubtful += self.drops_of(piece_type, untried)
        return sure, rest

    def _enemy_hangs(self) -> bool:
        royals = self.royals(1 - self.side)
        if royals & royals - 1 or not royals:
            return False  # only taking the last one excuses a move
        return self.is_reached(self.side, royals.bit_length() - 1)

    def _is_risky_drop(self, piece_type: PieceType) -> bool:
        return piece_type.royal or piece_type.kind in self._mover_kinds

    def _add_drops(self, moves: list[Move], doubtful: list[Move], targets: int) -> None:
        for piece_type in self.types_in_hand():
            if self._is_risky_drop(piece_type):
                doubtful += self.drops_of(piece_type, -1)
            else:
                moves += self.drops_of(piece_type, targets)

    def near_passed(self) -> int:
        """The pieces that stand where they might take en passant."""
        step, boards = self.double_step, self.boards
        if step is None or step.crossed is None:
            return 0
        near = self._passers[self.side][step.crossed] & boards[self.side]
        return near and near & self.union(self.en_passant_kinds)

    def takers_en_passant(self, movers: int) -> list[Move]:
        return self.en_passant_moves(self.near_passed() & movers)

    def _without_checks(self, moves: list[Move], doubtful: list[Move]) -> list[Move]:
        """Returns the moves that cannot give check, and adds those that might to `doubtful`."""
        quiet, loud = self.possible_checks(moves, 0)
        royals = (
            0 if self.excused_movers else self.guarded(1 - self.side) & ~self.blocked[self.side]
        )
        doubtful += [move for move in loud if not (move.mask and self.reach_after(move) & royals)]
        return quiet

    def _castling_siege(self, castles: list[Castle], royal: int) -> Siege:
        visited = 0
        for castle in castles:
            visited |= castle.visited
        return self.castling_sieges[1 - self.side][royal, visited]

    def _add_castles(
        self, moves: list[Move], castles: list[Castle], royal: int, attacked: int
    ) -> None:
        for castle in castles:
            if self._castling_needs_trials or (royal and not royal & castle.rights):
                is_legal = self.may_castle(castle)
            elif not royal or not (attacked & castle.visited or castle.partner_may_shield):
                is_legal = True
            else:
                is_legal = not attacked & castle.crossed and self._ends_safe(castle)
                is_legal = is_legal or (bool(self.excused_movers) and self.may_castle(castle))
            if is_legal:
                moves.append(self.spelling(castle))

    def _ends_safe(self, castle: Castle) -> bool:
        occupied = self.occupied ^ castle.rights | 1 << castle.partner_to
        routes = self.routes_at(1 - self.side, castle.royal_to)
        return all(route.empty & occupied for route in routes)


def _doubt(unsure: list[Move], moves: list[Move], doubtful: list[Move]) -> None:
    for move in unsure:
        if move in moves:
            moves.remove(move)
        if move not in doubtful:
            doubtful.append(move)
