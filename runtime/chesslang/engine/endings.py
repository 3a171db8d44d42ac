"""Whether the game is over, and so which moves are left."""

from collections.abc import Iterable
from typing import Any, ClassVar

from chesslang.chance import Chance
from chesslang.engine.repetition import Repetition
from chesslang.events import Outcome
from chesslang.moves import Move
from chesslang.rulebook import Ending, SideTest
from chesslang.sides import SIDES, Side

Cases = list[tuple[SideTest, Side, str]]  # an ending's test, a side to ask it of, and its name


class Endings(Repetition):
    victories: ClassVar[tuple[Ending, ...]] = ()
    draws: ClassVar[tuple[Ending, ...]] = ()

    screens_moves: ClassVar[bool]  # whether `options` has more to do than `safe_moves`
    _stoppers: ClassVar[Cases]  # can end a game that still has moves
    _claims: ClassVar[Cases]

    __slots__ = ("pending", "verdict")

    @classmethod
    def prepare(cls) -> None:
        super().prepare()
        cls.screens_moves = bool(cls.must or cls.forbid or cls.has_passing)
        endings = cls.victories + cls.draws
        cls._stoppers = _cases(each for each in endings if not each.claim and not each.when_stuck)
        cls._claims = _cases(each for each in cls.draws if each.claim)

    def __init__(self, chance: Chance) -> None:
        super().__init__(chance)
        self.pending: Any = None  # an open decision, during which nothing is judged
        self.verdict: Outcome | None = None  # as it stood before `game_end` changed anything

    def list_moves(self) -> list[Move]:
        """The legal moves when an ordinary move is due. They are kept in `legal`."""
        if self.result is not None:
            self.legal = []
            return self.legal
        # A double step that cannot be taken is forgotten, so that FEN and repetition do not see it.
        if self.double_step is not None and not self.near_passed():
            self.double_step = None
        moves = self.options() if self.screens_moves else self.safe_moves()
        if self.double_step is not None and not self.can_take_en_passant(moves):
            self.double_step = None
        if self._stoppers and moves and self._first_holding(self._stoppers, moves):
            moves = []
        self.legal = moves
        return moves

    def can_take_en_passant(self, moves: list[Move]) -> bool:
        crossed = self.double_step and self.double_step.crossed
        for move in reversed(moves):  # such a move is tried, and so comes late
            if move.to_square == crossed and move.from_square is not None:
                if self.passed_victim(self.squares[move.from_square]):
                    return True
        return False

    def outcome(self) -> Outcome | None:
        if self.result or self.verdict or self.pending:
            return None if self.pending else self.result or self.verdict
        moves = self.list_moves() if self.legal is None else self.legal
        if moves:
            claim = self._first_holding(self._claims, moves)
            return Outcome(None, claim) if claim else None
        return self._final_outcome(self.options())

    def _final_outcome(self, moves: list[Move]) -> Outcome:
        last_mover = SIDES[self.side if self.made else 1 - self.side]
        self.judged = moves
        try:
            for player in (last_mover, last_mover.opponent):
                for victory in self.victories:
                    if victory.holds(self, player):
                        return Outcome(player, victory.name)
        finally:
            self.judged = None
        if draw := self._first_holding(_cases(self.draws), moves):
            return Outcome(None, draw)
        return Outcome(SIDES[1 - self.side], "no_moves")

    def _first_holding(self, cases: Cases, moves: list[Move]) -> str:
        self.judged = moves
        try:
            for holds, player, name in cases:
                if holds(self, player):
                    return name
            return ""
        finally:
            self.judged = None


def _cases(endings: Iterable[Ending]) -> Cases:
    return [
        (each.holds, side, each.name) for each in endings for side in SIDES[: 2 - each.impartial]
    ]
