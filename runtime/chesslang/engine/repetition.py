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


class Repetition(FastPath):
    counts_positions: ClassVar[bool] = False  # whether a rule reads `position_count`
    checks_set_positions_apart: ClassVar[bool] = False
    pieces_have_state: ClassVar[bool] = False

    history: list[Frame]

    __slots__ = ("_seen", "_trail", "extras", "made", "piece_state")

    def __init__(self, chance: Chance) -> None:
        super().__init__(chance)
        self.made = 0  # moves so far in this turn
        self.piece_state = self.pieces_have_state
        self.extras: Hashable = None  # the last `digest()`; None while a decision is open
        self._seen: dict[Hashable, list[Tallies]] = {}
        self._trail: list[tuple[object, Hashable]] = []  # what `_seen` holds

    def digest(self) -> Hashable:
        """What tells positions apart, besides the pieces and their rights."""
        marks: Hashable = None
        if self.marks:
            now = self.turn_number
            marks = frozenset(
                [
                    (square, mark.name, mark.owner, mark.last_turn and mark.last_turn - now)
                    for square, here in self.marks.items()
                    for mark in here
                ]
            )
        pieces: list[Hashable] = []
        if self.piece_state:
            for piece in filter(None, self.squares):
                if piece.fields and (frozen := _frozen(piece.fields)):
                    pieces += piece.pos, frozen
        return self.made, self.hands, _frozen(self.fields), marks, *pieces

    def position_count(self) -> int:
        history, trail = self.history, self._trail
        if len(trail) != len(history) or (trail and trail[-1][0] is not history[-1][1]):
            self._retrace()
        is_settled = self.judged is not None and not self.trying
        extras = self.extras if is_settled else self.digest()
        # In the middle of a move, the entry is made under no list, so the next look drops it.
        return self._note(
            self.boards if is_settled else None,
            self.boards,
            self.side,
            self.castling,
            self.double_step,
            self.tallies,
            extras,
        )

    def perpetual_check(self, side: Side) -> bool:
        """Whether the position is a repeat, and `side` has checked with every move since."""
        self.position_count()
        key = self._trail[-1][1]
        first = self._seen[key][0]
        checks, moves = (
            self.tallies[index + side.number] - first[index + side.number]
            for index in (CHECKS, MOVES)
        )
        return checks == moves > 0

    def _retrace(self) -> None:
        """Brings the trail into line with the history. Each position has its own `boards` list."""
        history, trail = self.history, self._trail
        while trail and (
            len(trail) > len(history) or trail[-1][0] is not history[len(trail) - 1][1]
        ):
            _, key = trail.pop()
            self._seen[key].pop()
            if not self._seen[key]:
                del self._seen[key]
        for frame in history[len(trail) :]:
            self._note(frame[1], *frame[1:7])

    def _note(
        self,
        identity: object,
        boards: list[int],
        side: int,
        castling: int,
        step: object,
        tallies: Tallies,
        extras: Hashable,
    ) -> int:
        checks = self.checks_set_positions_apart and tallies[:CAPTURES]
        key = (*boards, side, castling & self.partners, step, checks, extras)
        self._trail.append((identity, key))
        occurrences = self._seen.setdefault(key, [])
        occurrences.append(tallies)
        return len(occurrences)


def _frozen(fields: Fields) -> Hashable:
    """A field set to 0 is as good as one never set."""
    if 0 in fields.values():
        return frozenset([item for item in fields.items() if item[1] != 0])
    return frozenset(fields.items())
