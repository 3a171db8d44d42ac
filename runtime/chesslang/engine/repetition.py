"""How often a position has occurred, worked out only when a rule asks."""

from collections.abc import Hashable
from typing import Any, ClassVar

from chesslang.chance import Chance
from chesslang.engine.fast_path import FastPath
from chesslang.engine.position import CAPTURES, CHECKS, MOVES
from chesslang.journal import unshift
from chesslang.moves import Move
from chesslang.sides import Side

# A move and what stood before it: (move, boards, side, castling, double_step, tallies, extras,
# legal, clock, and two that only `pop` needs). A plain tuple, since one is made for every move.
Tallies = tuple[int, ...]
Frame = tuple[Move, list[int], int, int, Move | None, Tallies, Any, Any, int, Any, Any]

# Hashable; or a list of that, copies of the state by square, and the two frozen together. Few are
# ever compared, so the last is None until then.
Digest = Any
_GAME = -1

_LONGEST_SCAN = 100  # beyond this many plies, a table of counts is quicker


class Repetition(FastPath):
    counts_positions: ClassVar[bool] = False  # whether a rule reads `position_count`
    checks_set_positions_apart: ClassVar[bool] = False
    pieces_have_state: ClassVar[bool] = False
    # No position from before the clock's last reset can return, and each move is a whole turn.
    progress_is_for_good: ClassVar[bool] = False

    history: list[Frame]

    __slots__ = (
        *("_counted", "_counts", "_keys", "_latest_count", "_outlined", "_outlines"),
        *("extras", "made", "piece_state"),
    )

    def __init__(self, chance: Chance) -> None:
        super().__init__(chance)
        self.made = 0  # moves so far in this turn
        self.piece_state = self.pieces_have_state
        self.extras: Digest = None  # the last `digest()`; None while a decision is open
        self._counts: dict[Hashable, int] = {}
        self._counted: list[object] = []  # the `boards` of each position in `_counts`, in order
        self._keys: list[Hashable] = []  # and its key
        self._latest_count = 0
        # Where the armies have stood, from the clock's last reset up to the position with these
        # `boards`. A position with a new outline needs no scan.
        self._outlines: set[int] = set()
        self._outlined: object = None

    def digest(self, since: int | None = None, *, handing_over: bool = False) -> Digest:
        """What tells positions apart, besides the pieces and their rights.

        `since` is the journal's length in the position that `extras` describes.
        """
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
        rest = 0 if handing_over else self.made, self.hands, marks or None
        if not (self.fields or self.piece_state):
            return rest
        state = self._state_by_square(since) if self.piece_state else {}
        state[_GAME] = self.fields.copy()
        return [rest, state, None]

    def _state_by_square(self, since: int | None) -> dict[int, dict[str, Any]]:
        if since is not None and type(self.extras) is list:
            state: dict[int, dict[str, Any]] = self.extras[1].copy()
            for undo, holder, piece, old in self.journal[since:]:
                if undo is unshift and old[1] is None:
                    if old[0] in state:
                        state[piece.pos] = state.pop(old[0])
                elif holder is not self.fields:
                    break
            else:
                return state  # at most, one piece has taken its state to an empty square
        return {each.pos: each.fields.copy() for each in filter(None, self.squares) if each.fields}

    def position_count(self, handing_over: bool = False) -> int:
        """In the middle of a move, rules ask about the position that the opponent would get."""
        is_settled = self.judged is not None and not self.trying
        if is_settled and self.progress_is_for_good and (clock := self.clock) <= _LONGEST_SCAN:
            boards, history = self.boards, self.history
            outline = boards[0] - boards[1]
            if not (clock and history):
                self._outlined, self._outlines = boards, {outline}
                return 1
            if history[-1][1] is self._outlined:
                self._outlined = boards
                if outline not in self._outlines:
                    self._outlines.add(outline)
                    return 1
            return self._scan(clock)
        history, counted = self.history, self._counted
        if is_settled and counted and counted[-1] is self.boards:
            return self._latest_count  # asked again
        if len(counted) != len(history) or (counted and counted[-1] is not history[-1][1]):
            self._retrace()
        extras = self.extras if is_settled else self.digest(handing_over=handing_over)
        counted.append(self.boards if is_settled else None)  # None has the next look drop it again
        return self._count(self._key_now(self.side ^ handing_over, extras))

    def forget_count(self) -> None:
        """For a position that was counted before all of it was settled."""
        self._outlined = None
        if self._counted and self._counted[-1] is self.boards:
            self._counted[-1] = None

    def _passes(self, moves: list[Move]) -> bool:
        try:
            return super()._passes(moves)
        finally:
            self.forget_count()

    def _scan(self, plies: int) -> int:
        count, boards = 1, self.boards
        for frame in self.history[-2 : -plies - 1 : -2]:
            if frame[1] == boards:
                count += self._key(*frame[1:7]) == self._key_now(self.side, self.extras)
        return count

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

    def _key_now(self, side: int, extras: Digest) -> Hashable:
        return self._key(self.boards, side, self.castling, self.double_step, self.tallies, extras)

    def _key(
        self,
        boards: list[int],
        side: int,
        castling: int,
        step: object,
        tallies: Tallies,
        extras: Digest,
    ) -> Hashable:
        if type(extras) is list:
            extras[2] = extras[2] or _frozen(extras[0], extras[1])
            extras = extras[2]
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


def _frozen(rest: Hashable, state: dict[int, dict[str, Hashable]]) -> Hashable:
    """A field set to 0 is as good as one never set."""
    fields = [(at, *item) for at, each in state.items() for item in each.items() if item[1] != 0]
    return (rest, frozenset(fields)) if fields else rest
