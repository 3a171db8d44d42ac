"""Making and taking back moves."""

from collections.abc import Callable
from typing import Any, ClassVar

from chesslang.chance import Chance
from chesslang.engine.castling import Castle
from chesslang.engine.position import CAPTURES, CHECKS, MOVES, Saved
from chesslang.engine.turns import Turns
from chesslang.moves import Move
from chesslang.pieces import Fields, PieceType

# What a quiet move by a type involves, if it sets off no rule: nothing but the shift; en passant,
# either way round; or castling rights.
SHIFTER, PASSER, CASTLER = "shifter", "passer", "castler"

# For a type: its kind; one of the above, or None; whether its captures set off no rule either;
# whether it resets the clock; and whether moves or checks are counted. A plain tuple, for speed.
Habits = tuple[int, str | None, bool, bool, bool]
NO_HABITS: Habits = (0, None, False, False, False)

# What takes back the part of a move that its frame does not hold: a method, and its arguments.
Undo = tuple[Callable[[Any, Any, Any], None], Any, Any]


class History(Turns):
    # The types whose quiet moves, and whose captures, set off nothing at all.
    plain_movers: ClassVar[tuple[PieceType, ...]] = ()
    plain_captors: ClassVar[tuple[PieceType, ...]] = ()
    drops_are_progress: ClassVar[bool] = False

    _habits: ClassVar[list[Habits]]

    __slots__ = ("habits", "replaying")

    @classmethod
    def prepare(cls) -> None:
        super().prepare()
        movers, captors = set(cls.plain_movers), set(cls.plain_captors)
        is_counted = cls.counts_moves or cls.counts_checks
        cls._habits = [NO_HABITS, NO_HABITS]
        for each in cls.piece_types:
            ways = [PASSER] * (each.en_passant and cls.has_en_passant)
            ways += [CASTLER] * ("castle" in each.traits)
            way = (*ways, SHIFTER)[0] if each in movers and len(ways) < 2 else None
            cls._habits.append((each.kind, way, each in captors, each.resets_clock, is_counted))

    def __init__(self, chance: Chance) -> None:
        super().__init__(chance)
        self.replaying = False  # these moves are not being played for the first time
        self.habits = self._habits  # by kind

    def push(self, move: Move) -> None:
        """Plays a legal move. If a rule fails, nothing has changed."""
        if not (self.marks and self.marks_age):
            if move.drop:
                piece_type = self.types[move.drop]
                if self.habits[piece_type.kind][1] and not piece_type.has_state:
                    return self._drop_plainly(move, piece_type)
            elif castle := self.castle_for(move):
                _, way, _, resets_clock, _ = self.habits[self.squares[castle.royal].kind]
                if way is CASTLER and not resets_clock:
                    return self._castle_plainly(move, castle)
        chance = self.chance
        turn = (self.turns_ahead, self.made, self.pending, self.verdict, chance.drawn, chance.used)
        before = self.save()
        self._note(move, before[0], before[-1], (History._undo_in_full, before, turn))
        self.turns_ahead -= 1
        try:
            self.play(move, before)
        except BaseException:
            self.pop()
            raise

    def pop(self) -> None:
        """Takes back a move that `push` made."""
        (
            _,
            self.boards,
            self.side,
            self.castling,
            self.double_step,
            self.tallies,
            self.extras,
            self.legal,
            self.clock,
            _,
            (undo, first, second),
        ) = self.history.pop()
        undo(self, first, second)

    def _note(self, move: Move, boards: list[int], legal: object, undo: Undo) -> None:
        # fmt: off
        self.history.append((
            move, boards, self.side, self.castling, self.double_step, self.tallies, self.extras,
            legal, self.clock, None, undo,
        ))
        # fmt: on

    def _undo_in_full(self, before: Saved, turn: tuple[Any, ...]) -> None:
        chance = self.chance
        self.restore(before)
        self.turns_ahead, self.made, self.pending, self.verdict, chance.drawn, chance.used = turn

    def _drop_plainly(self, move: Move, piece_type: PieceType) -> None:
        side, target, kind = self.side, move.to_square, piece_type.kind
        self._note(move, self.boards, self.legal, (History._undo_drop, target, self.hands))
        self.boards = boards = self.boards.copy()
        boards[side] |= (bit := 1 << target)
        boards[kind] |= bit
        self.created += 1
        self.squares[target] = piece_type(self.created, side, target, Fields())
        self.change_hand(kind, side, -1)
        self._hand_over()
        if self.drops_are_progress:
            self.clock = 0
        if self.counts_positions:
            self.extras = self.digest()

    def _undo_drop(self, square: int, hands: tuple[int, ...]) -> None:
        self.squares[square], self.hands = None, hands
        self.created -= 1

    def _castle_plainly(self, move: Move, castle: Castle) -> None:
        squares, side = self.squares, self.side
        royal, partner = squares[castle.royal], squares[castle.partner]
        undo = History._undo_castling, castle, (royal.moved, partner.moved)
        self._note(move, self.boards, self.legal, undo)
        self.boards = boards = self.boards.copy()
        boards[side] ^= castle.royal_mask ^ castle.partner_mask
        boards[royal.kind] ^= castle.royal_mask
        boards[partner.kind] ^= castle.partner_mask
        squares[castle.royal] = squares[castle.partner] = None
        squares[castle.royal_to], squares[castle.partner_to] = royal, partner
        royal.pos, partner.pos = castle.royal_to, castle.partner_to
        royal.moved = partner.moved = True
        self.castling &= ~(self.spoils[castle.royal] | castle.rights)
        self._hand_over()

    def _undo_castling(self, castle: Castle, had_moved: tuple[bool, bool]) -> None:
        squares = self.squares
        royal, partner = squares[castle.royal_to], squares[castle.partner_to]
        squares[castle.royal_to] = squares[castle.partner_to] = None
        squares[castle.royal], squares[castle.partner] = royal, partner
        royal.pos, partner.pos = castle.royal, castle.partner
        royal.moved, partner.moved = had_moved

    def _hand_over(self) -> None:
        side = self.side
        self.side, self.double_step, self.legal = 1 - side, None, None
        self.clock += 1
        self.count_plain_move(side, False)

    def count_plain_move(self, side: int, has_captured: bool) -> None:
        if self.counts_moves:
            self.tally(MOVES + side)
            if has_captured:
                self.tally(CAPTURES + side)
        if self.counts_checks and self.checked(1 - side):
            self.tally(CHECKS + side)
