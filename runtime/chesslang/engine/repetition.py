"""How often a position has occurred, worked out only when a rule asks."""

from collections.abc import Hashable
from typing import Any, ClassVar

from chesslang.chance import Chance
from chesslang.engine.fast_path import FastPath
from chesslang.engine.position import CAPTURES, CHECKS, MOVES
from chesslang.moves import Move
from chesslang.pieces import Fields
from chesslang.sides import Side

# A move and what stood before it: (move, boards, side, castling, double_step, tallies, extras,
# legal, clock, and two that only `pop` needs). A plain tuple, since one is made for every move.
Tallies = tuple[int, ...]
Frame = tuple[Move, list[int], int, int, Move | None, Tallies, Hashable, Any, int, Any, Any]

_LONGEST_SCAN = 100  # beyond this many plies, a table of counts is quicker


class Repetition(FastPath):
    counts_positions: ClassVar[bool] = False  # whether a rule reads `position_count`
    checks_set_positions_apart: ClassVar[bool] = False
    pieces_have_state: ClassVar[bool] = False
    # No position from before the clock's last reset can return, and each move is a whole turn.
    progress_is_for_good: ClassVar[bool] = False

    history: list[Frame]

    __slots__ = ("_counted", "_counts", "_keys", "_latest_count", "extras", "made", "piece_state")

    def __init__(self, chance: Chance) -> None:
        super().__init__(chance)
        self.made = 0  # moves so far in this turn
        self.piece_state = self.pieces_have_state
        self.extras: Hashable = None  # the last `digest()`; None while a decision is open
        self._counts: dict[Hashable, int] = {}
        self._counted: list[object] = []  # the `boards` of each position in `_counts`, in order
        self._keys: list[Hashable] = []  # and its key
        self._latest_count = 0

    def digest(self, *, handing_over: bool = False) -> Hashable:
        """What tells positions apart, besides the pieces and their rights."""
        marks: Hashable = None
        if self.marks:
            now = self.turn_number + handing_over
            marks = frozenset(
                [
                    (square, mark.name, mark.owner, mark.last_turn and mark.last_turn - now)
                    for square, here in self.marks.items()
                    for mark in here
                    if mark.last_turn is None or mark.last_turn >= now
                ]
            )
        pieces: list[Hashable] = []
        if self.piece_state:
            for piece in filter(None, self.squares):
                if piece.fields and (frozen := _frozen(piece.fields)):
                    pieces += piece.pos, frozen
        made, state = 0 if handing_over else self.made, self.fields and _frozen(self.fields)
        return made, self.hands, state or None, marks or None, *pieces

    def position_count(self, handing_over: bool = False) -> int:
        """In the middle of a move, rules ask about the position that the opponent would get."""
        is_settled = self.judged is not None and not self.trying
        if is_settled and self.progress_is_for_good and (clock := self.clock) <= _LONGEST_SCAN:
            count, boards = 1, self.boards
            for frame in self.history[-2 : -clock - 1 : -2]:
                if frame[1] == boards:
                    now = (
                        boards,
                        self.side,
                        self.castling,
                        self.double_step,
                        self.tallies,
                        self.extras,
                    )
                    count += self._key(*frame[1:7]) == self._key(*now)
            return count
        history, counted = self.history, self._counted
        if is_settled and counted and counted[-1] is self.boards:
            return self._latest_count  # asked again
        if len(counted) != len(history) or (counted and counted[-1] is not history[-1][1]):
            self._retrace()
        boards, extras = self.boards, (
            self.extras if is_settled else self.digest(handing_over=handing_over)
        )
        counted.append(boards if is_settled else None)  # None has the next look drop it again
        return self._count(
            self._key(
                boards,
                self.side ^ handing_over,
                self.castling,
                self.double_step,
                self.tallies,
                extras,
            )
        )

    def perpetual_check(self, side: Side, handing_over: bool = False) -> bool:
        """Whether the position is a repeat, and `side` has checked with every move since."""
        if self.position_count(handing_over) == 1:
            return False
        first = self.history[self._keys.index(self._keys[-1])][5]
        checks, moves = (
            self.tallies[index + side.number] - first[index + side.number]
            for index in (CHECKS, MOVES)
        )
        return checks == moves > 0

    def _retrace(self) -> None:
        """Brings the counts into line with the history. Each position has its own `boards` list."""
        history, counted, counts = self.history, self._counted, self._counts
        while counted and (
            len(counted) > len(history) or counted[-1] is not history[len(counted) - 1][1]
        ):
            counted.pop()
            key = self._keys.pop()
            counts[key] -= 1
            if not counts[key]:
                del counts[key]
        for frame in history[len(counted) :]:
            counted.append(frame[1])
            self._count(self._key(*frame[1:7]))

    def _key(
        self,
        boards: list[int],
        side: int,
        castling: int,
        step: object,
        tallies: Tallies,
        extras: Hashable,
    ) -> Hashable:
        checks = self.checks_set_positions_apart and tallies[:CAPTURES]
        return (*boards, side, castling and castling & self.partners, step, checks, extras)

    def _count(self, key: Hashable) -> int:
        self._keys.append(key)
        counts = self._counts
        known = len(counts)
        count = counts.setdefault(key, 1)  # a new position, the usual case, is hashed only once
        if len(counts) == known:
            count = counts[key] = count + 1
        self._latest_count = count
        return count


def _frozen(fields: Fields) -> frozenset[object]:
    """A field set to 0 is as good as one never set."""
    if 0 in fields.values():
        return frozenset([item for item in fields.items() if item[1] != 0])
    return frozenset(fields.items())
