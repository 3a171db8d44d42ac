"""How often a position has occurred, worked out only when a rule asks."""

from collections.abc import Hashable
from typing import Any, ClassVar

from chesslang.chance import Chance
from chesslang.engine.fast_path import FastPath
from chesslang.engine.position import CAPTURES, CHECKS, MOVES
from chesslang.pieces import Fields
from chesslang.sides import Side

# A move and what stood before it: (move, boards, side, castling, double_step, tallies, extras,
# and then what only `pop` needs). A plain tuple, since one is made for every move.
Frame = tuple[Any, ...]


class Repetition(FastPath):
    counts_positions: ClassVar[bool] = False  # whether a rule reads `position_count`
    checks_set_positions_apart: ClassVar[bool] = False
    pieces_have_state: ClassVar[bool] = False

    __slots__ = ("_counted", "_occurrences", "extras", "history", "made", "piece_state")

    def __init__(self, chance: Chance) -> None:
        super().__init__(chance)
        self.history: list[Frame] = []
        self.made = 0  # moves so far in this turn
        self.piece_state = self.pieces_have_state
        self.extras: Hashable = None  # the last `digest()`; None while a decision is open
        self._counted: list[tuple[Frame, Hashable]] = []
        self._occurrences: dict[Hashable, list[Frame]] = {}

    def digest(self) -> Hashable:
        """What tells positions apart, besides the pieces and their rights."""
        now = self.turn_number
        marks = frozenset(
            (square, mark.name, mark.owner, mark.last_turn and mark.last_turn - now)
            for square, marks in self.marks.items()
            for mark in marks
        )
        pieces = self.piece_state and tuple(
            (piece.pos, frozen)
            for piece in self.squares
            if piece and piece.fields and (frozen := _frozen(piece.fields))
        )
        return self.made, self.hands, _frozen(self.fields), marks, pieces

    def position_count(self) -> int:
        return len(self._earlier()) + 1

    def perpetual_check(self, side: Side) -> bool:
        """Whether the position is a repeat, and `side` has checked with every move since."""
        earlier = self._earlier()
        if not earlier:
            return False
        checks, moves = (
            self.tallies[index + side.number] - earlier[0][5][index + side.number]
            for index in (CHECKS, MOVES)
        )
        return bool(checks == moves > 0)

    def _earlier(self) -> list[Frame]:
        history, counted, occurrences = self.history, self._counted, self._occurrences
        while counted and (
            len(counted) > len(history) or counted[-1][0] is not history[len(counted) - 1]
        ):
            _, key = counted.pop()
            occurrences[key].pop()
            if not occurrences[key]:
                del occurrences[key]
        for frame in history[len(counted) :]:
            key = self._key(*frame[1:7])
            counted.append((frame, key))
            occurrences.setdefault(key, []).append(frame)
        extras = self.digest() if self.judged is None or self.trying else self.extras
        key = self._key(
            self.boards, self.side, self.castling, self.double_step, self.tallies, extras
        )
        return occurrences.get(key, [])

    def _key(
        self,
        boards: list[int],
        side: int,
        castling: int,
        double_step: object,
        tallies: tuple[int, ...],
        extras: Hashable,
    ) -> Hashable:
        checks = self.checks_set_positions_apart and tallies[:CAPTURES]
        return (*boards, side, castling & self.partners, double_step, checks, extras)


def _frozen(fields: Fields) -> Hashable:
    return frozenset(item for item in fields.items() if item[1] != 0)
