"""Making and taking back moves."""

from typing import ClassVar

from chesslang.chance import Chance
from chesslang.engine.castling import Castle
from chesslang.engine.position import CHECKS
from chesslang.engine.repetition import Frame
from chesslang.engine.turns import Turns
from chesslang.moves import Move
from chesslang.pieces import Piece, PieceType

# What a quiet move by a type involves, if it sets off no rule: nothing but the shift; en passant,
# either way round; or castling rights.
SHIFTER, PASSER, CASTLER = "shifter", "passer", "castler"

# For a type: its kind; one of the above, or None; whether its captures set off no rule either;
# whether it resets the clock; and whether checks are counted. A plain tuple, for speed.
Habits = tuple[int, str | None, bool, bool, bool]
NO_HABITS: Habits = (0, None, False, False, False)


class History(Turns):
    # The types whose quiet moves, and whose captures, set off nothing at all.
    plain_movers: ClassVar[tuple[PieceType, ...]] = ()
    plain_captors: ClassVar[tuple[PieceType, ...]] = ()

    _habits: ClassVar[list[Habits]]

    __slots__ = ("habits", "replaying")

    @classmethod
    def prepare(cls) -> None:
        super().prepare()
        movers, captors = set(cls.plain_movers), set(cls.plain_captors)
        cls._habits = [NO_HABITS, NO_HABITS]
        for each in cls.piece_types:
            ways = [PASSER] * (each.en_passant and cls.has_en_passant)
            ways += [CASTLER] * ("castle" in each.traits)
            way = (*ways, SHIFTER)[0] if each in movers and len(ways) < 2 else None
            cls._habits.append(
                (each.kind, way, each in captors, each.resets_clock, cls.counts_checks)
            )

    def __init__(self, chance: Chance) -> None:
        super().__init__(chance)
        self.replaying = False  # these moves are not being played for the first time
        self.habits = self._habits  # by kind

    def push(self, move: Move) -> None:
        """Plays a legal move. If a rule fails, nothing has changed."""
        if self.castling & move.mask and (castle := self.castle_for(move)):
            _, way, _, resets_clock, _ = self.habits[self.squares[castle.royal].kind]
            if way is CASTLER and not resets_clock:
                self._castle_plainly(move, castle)
                return
        chance = self.chance
        turn = (self.turns_ahead, self.made, self.pending, self.verdict, chance.drawn, chance.used)
        boards, legal, before = self.boards, self.legal, self.save()
        side, castling, step, tallies = self.side, self.castling, self.double_step, self.tallies
        self.history.append(
            (
                move,
                boards,
                side,
                castling,
                step,
                tallies,
                self.extras,
                legal,
                self.clock,
                None,
                (before, turn),
            )
        )
        self.turns_ahead -= 1
        try:
            self.play(move, before)
        except BaseException:
            self.pop()
            raise

    def pop(self) -> None:
        """Takes back a move that `push` made."""
        self.take_back(self.history.pop())

    def _castle_plainly(self, move: Move, castle: Castle) -> None:
        squares, boards, side = self.squares, self.boards, self.side
        royal, partner = squares[castle.royal], squares[castle.partner]
        undo = castle, royal.moved, partner.moved
        head = move, boards, side, self.castling, self.double_step, self.tallies, self.extras
        self.history.append((*head, self.legal, self.clock, None, undo))
        self.boards = boards = boards.copy()
        for piece, square in ((royal, castle.royal_to), (partner, castle.partner_to)):
            mask = 1 << piece.pos ^ 1 << square
            boards[side] ^= mask
            boards[piece.kind] ^= mask
            piece.moved = True
        self._swap(royal, partner, castle.royal_to, castle.partner_to)
        self.castling &= ~(self.spoils[castle.royal] | castle.rights)
        self.side, self.double_step, self.legal = 1 - side, None, None
        self.clock += 1
        if self.counts_checks and self.checked(1 - side):
            self.tally(CHECKS + side)

    def _swap(self, royal: Piece, partner: Piece, royal_to: int, partner_to: int) -> None:
        squares = self.squares
        squares[royal.pos] = squares[partner.pos] = None
        squares[royal_to], squares[partner_to] = royal, partner
        royal.pos, partner.pos = royal_to, partner_to

    def take_back(self, frame: Frame) -> None:
        if type(frame[10][0]) is Castle:
            castle, royal_had_moved, partner_had_moved = frame[10]
            royal, partner = self.squares[castle.royal_to], self.squares[castle.partner_to]
            self._swap(royal, partner, castle.royal, castle.partner)
            royal.moved, partner.moved = royal_had_moved, partner_had_moved
            (
                _,
                self.boards,
                self.side,
                self.castling,
                self.double_step,
                self.tallies,
                _,
                self.legal,
                self.clock,
            ) = frame[:9]
            return
        before, turn = frame[10]
        chance = self.chance
        self.restore(before)
        self.extras, self.clock = frame[6], frame[8]
        self.turns_ahead, self.made, self.pending, self.verdict, chance.drawn, chance.used = turn
