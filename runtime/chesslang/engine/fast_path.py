"""Finds the legal moves without trying most of them.

A move that sets off no rule can only expose a royal by opening a route to it. So the routes to the
royal are examined once, and only the moves that this leaves in doubt go to the general path.
"""

from typing import ClassVar, Literal

from chesslang.engine.threats import Threats
from chesslang.geometry import bitboard_of, squares_of
from chesslang.moves import Move
from chesslang.pieces import PieceType
from chesslang.routes import Route
from chesslang.rulebook import MoveRule
from chesslang.sides import SIDES

# Bitboards: all the targets wanted; those that answer every check; those safe for the royal; and
# the pinned pieces.
Safety = tuple[int, int, int, int]


class FastPath(Threats):
    # What the compiler found out about the rules:
    royals_may_hang: ClassVar[bool] = True  # a turn may begin with the enemy royal attacked
    risky_movers: ClassVar[tuple[PieceType, ...]] = ()  # moving one may change more than itself
    risky_victims: ClassVar[tuple[PieceType, ...]] = ()  # and so may capturing one of these
    risky_marks: ClassVar[bool] = False  # or entering a mark
    excused_movers: ClassVar[tuple[PieceType, ...]] = ()  # may get away with leaving a route open
    # by a mark on the square it left, by any rule on a capture, or in some other way:
    excuse: ClassVar[Literal["origin", "capture", "anywhere"]] = "anywhere"

    en_passant_kinds: ClassVar[tuple[int, ...]]
    _mover_kinds: ClassVar[tuple[int, ...]]
    _victim_kinds: ClassVar[tuple[int, ...]]
    _excused_kinds: ClassVar[tuple[int, ...]]
    _moves_are_plain: ClassVar[bool]  # in a trial, none changes more than its own two squares
    _is_calm: ClassVar[bool]  # none of the above leaves any doubt
    _castling_needs_trials: ClassVar[bool]
    _sole_guarded_kind: ClassVar[int]  # or 0

    __slots__ = ()

    @classmethod
    def prepare(cls) -> None:
        super().prepare()
        cls.en_passant_kinds = cls.kinds_with("en_passant")
        cls._mover_kinds = tuple(each.kind for each in cls.risky_movers)
        cls._victim_kinds = tuple(each.kind for each in cls.risky_victims)
        cls._excused_kinds = tuple(each.kind for each in cls.excused_movers)
        is_risky = cls.risky_movers or cls.risky_victims or cls.risky_marks or cls.gaze_kinds
        cls._moves_are_plain = not (is_risky or cls.excused_movers or cls.guards_last_royal_only)
        may_hang = cls.royals_may_hang and cls.must_escape_check
        cls._is_calm = not (is_risky or may_hang or cls.excused_movers)
        cls._castling_needs_trials = bool(
            cls.risky_movers or cls.risky_marks or cls.has_hoppers or not cls.may_give_check
        )
        is_usual = cls.must_escape_check and not (cls.guards_last_royal_only or cls.immune_kinds)
        cls._sole_guarded_kind = cls.royal_kinds[0] if is_usual and len(cls.royal_kinds) == 1 else 0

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
            moves = [move for move in moves if move.drop]
        if moves and (rule.needs_check or rule.near) and self._moves_are_plain:
            unusual = self.castling | (
                1 << step.crossed if (step := self.double_step) and step.crossed is not None else 0
            )
            if rule.near:
                near = rule.near(self, SIDES[self.side]) | unusual
                moves = [move for move in moves if not move.mask or move.mask & near]
            if rule.needs_check:
                moves = self._possible_checks(moves, unusual)[1]
        return super().matching(rule, moves)

    def safe_moves(self, targets: int = 0) -> list[Move]:
        """With `targets`, moves onto other squares may be left out."""
        side, boards = self.side, self.boards
        movers = boards[side]
        if kind := self._sole_guarded_kind:
            royal = boards[kind] & movers
        else:
            royal = self.guarded(side) if self.must_escape_check else 0
        if royal & royal - 1:
            return super().safe_moves()

        everywhere = answers = escapes = targets or self.board.everywhere
        pins: dict[int, int] = {}  # for a piece's bit, where it may go
        screened: list[Route] = []
        if royal:
            enemy = 1 - side
            occupied = (movers | boards[enemy]) ^ royal
            routes: list[Route] = []
            attacked = self.besiege(enemy, self.royal_sieges[enemy][royal], occupied, routes)
            escapes ^= escapes & attacked
            if self.blocked[enemy]:
                routes = self.routes_at(enemy, royal.bit_length() - 1)
            for route in routes:
                shields = route.empty & occupied
                if route.screens:
                    screened.append(route)
                elif not shields:
                    answers &= route.line
                elif shields & movers and not shields & shields - 1:
                    pins[shields] = pins.get(shields, everywhere) & route.line

        moves: list[Move] = []
        doubtful: list[Move] = []
        sure = movers
        if screened or self.cooldowns or not self._is_calm:
            movers = self.movers()
            safety = everywhere, answers, escapes, sum(pins)
            sure, targets = self._add_doubtful(doubtful, movers, royal, screened, safety)
            answers, escapes = answers & targets, escapes & targets
        if pins:
            for piece, line in pins.items():
                if piece & sure:
                    sure ^= piece
                    self.generate(moves, piece, answers & line, answers & line)
        self.generate(moves, sure, answers, escapes if royal else answers)
        if self.has_hands:
            self._add_drops(moves, doubtful, answers)
        if self.double_step and (passing := self.takers_en_passant(movers)):
            moves = [move for move in moves if move not in passing]
            doubtful = [move for move in doubtful if move not in passing] + passing
        if not self.may_give_check:
            moves = self._without_checks(moves, doubtful)
        if doubtful:
            moves += filter(self.is_safe, doubtful)
        if self.castling & movers:
            self._add_castles(moves, movers, royal)
        return moves

    def _add_doubtful(
        self, doubtful: list[Move], movers: int, royal: int, screened: list[Route], safety: Safety
    ) -> tuple[int, int]:
        """Adds the moves that need a trial. Returns the pieces and targets that need none."""
        everywhere, answers, escapes, pinned = safety
        enemies = self.boards[1 - self.side]
        risky = self.union(self._mover_kinds) if self._mover_kinds else 0
        targets = self.union(self._victim_kinds) & enemies if self._victim_kinds else 0
        if self.risky_marks:
            targets |= bitboard_of(self.marks)
        for route in screened:
            risky |= route.span
            targets |= everywhere if route.is_open(self.occupied, 0) else route.span

        excused, excuse = self.union(self._excused_kinds) & movers, self.excuse
        if self.royals_may_hang and royal and self._enemy_hangs():
            excused, excuse = movers, "anywhere"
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

    def takers_en_passant(self, movers: int) -> list[Move]:
        step, near = self.double_step, 0
        if step is not None and step.crossed is not None:
            for kind, origins, _ in self.routes_to[self.side][step.crossed]:
                if kind in self.en_passant_kinds:
                    near |= origins & self.boards[kind]
        return self.en_passant_moves(near & movers) if near & movers else []

    def _possible_checks(self, moves: list[Move], unusual: int) -> tuple[list[Move], list[Move]]:
        """Those that cannot give check, and the rest. A move that touches `unusual` may do anything."""
        side, squares, occupied = self.side, self.squares, self.occupied
        royals = self.guarded(1 - side)
        lines, posts = unusual, [0] * len(self.boards)
        for royal in squares_of(royals):
            for route in self.routes_at(side, royal):
                shields = route.empty & occupied
                if route.is_open(occupied, 0):
                    lines = -1
                elif route.screens:
                    lines |= route.span
                elif not shields & shields - 1:
                    lines |= shields & self.boards[side]
            for kind, origins, _ in self.routes_to[side][royal]:
                posts[kind] |= origins
        quiet: list[Move] = []
        loud: list[Move] = []
        for move in moves:
            if move.drop:
                may_check = (posts[self.types[move.drop].kind] | lines) >> move.to_square & 1
            elif move.mask and not move.mask & lines:
                is_near = posts[squares[move.from_square].kind] >> move.to_square & 1
                may_check = is_near and self._reach_after(move) & royals
            else:
                may_check = True
            (loud if may_check else quiet).append(move)
        return quiet, loud

    def _reach_after(self, move: Move) -> int:
        side, occupied = self.side, self.occupied ^ 1 << move.from_square
        reached = 0
        for pattern in self.squares[move.from_square].capture_patterns:
            reached |= pattern[side].squares(move.to_square, occupied, self.blocked[side])
        return reached

    def _without_checks(self, moves: list[Move], doubtful: list[Move]) -> list[Move]:
        """Returns the moves that cannot give check, and adds those that might to `doubtful`."""
        quiet, loud = self._possible_checks(moves, 0)
        royals = (
            0 if self.excused_movers else self.guarded(1 - self.side) & ~self.blocked[self.side]
        )
        doubtful += [move for move in loud if not (move.mask and self._reach_after(move) & royals)]
        return quiet

    def _add_castles(self, moves: list[Move], movers: int, royal: int) -> None:
        occupied = self.boards[0] | self.boards[1]
        for castle in self.castles[self.side]:
            if not castle.path & occupied:
                break
        else:
            return
        castles = self.open_castles(movers)
        visited = lifted = 0
        for castle in castles:
            visited |= castle.visited
            lifted |= castle.rights
        other_royals = lifted & ~(self.partners | royal) if royal else 0
        if self._castling_needs_trials or other_royals or not castles:
            moves += [self.spelling(castle) for castle in castles if self.may_castle(castle)]
            return
        # If no route is open with the pieces lifted, putting them down again opens none.
        enemy = 1 - self.side
        siege = self.sieges[enemy][visited]
        if at_risk := royal and self.besiege(enemy, siege, occupied ^ lifted, []) & visited:
            attacked = (
                0 if self.excused_movers else self.besiege(enemy, siege, occupied ^ royal, [])
            )
            castles = [
                castle
                for castle in castles
                if not attacked & bitboard_of(castle.tested)
                and (not at_risk & castle.visited or self.may_castle(castle))
            ]
        moves += map(self.spelling, castles)
