"""Making and taking back moves."""

from typing import ClassVar

from chesslang.chance import Chance
from chesslang.engine.repetition import Frame
from chesslang.engine.turns import Turns
from chesslang.moves import Move
from chesslang.pieces import PieceType

# For a type: whether its quiet moves, and its captures, only shift it; whether it resets the clock,
# and can be taken en passant; and whether checks are counted. A plain tuple, for speed.
Habits = tuple[bool, bool, bool, bool, bool]
NO_HABITS: Habits = (False,) * 5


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
            passes = each.en_passant and cls.has_en_passant
            cls._habits.append(
                (each in movers, each in captors, each.resets_clock, passes, cls.counts_checks)
            )

    def __init__(self, chance: Chance) -> None:
        super().__init__(chance)
        self.replaying = False  # these moves are not being played for the first time
        self.habits = self._habits  # by kind

    def push(self, move: Move) -> None:
        """Plays a legal move. If a rule fails, nothing has changed."""
        chance = self.chance
        turn = (self.turn_number, self.made, self.pending, self.verdict, chance.drawn, chance.used)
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
        try:
            self.play(move, before)
        except BaseException:
            self.pop()
            raise

    def pop(self) -> None:
        """Takes back a move that `push` made."""
        self.take_back(self.history.pop())

    def take_back(self, frame: Frame) -> None:
        before, turn = frame[10]
        chance = self.chance
        self.restore(before)
        self.extras, self.clock = frame[6], frame[8]
        self.turn_number, self.made, self.pending, self.verdict, chance.drawn, chance.used = turn
