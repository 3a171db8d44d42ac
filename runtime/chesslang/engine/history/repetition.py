"""How often a position has occurred, worked out only when a rule asks."""

import marshal
from collections.abc import Hashable, Mapping
from typing import Any

from chesslang.board.moves import Move
from chesslang.board.pieces import Piece
from chesslang.engine.history.play import BOARDS, POSITION, TALLIES
from chesslang.engine.moves.endings import list_moves
from chesslang.engine.moves.move_queries import ask
from chesslang.engine.position.digest import Digest, digest, frozen
from chesslang.engine.position.state import CAPTURES, CHECKS, MOVES, State
from chesslang.sides import SIDES, Side

_LONGEST_SCAN = 100  # Beyond this many plies, a table of counts is quicker.
_KEY_MODULUS = 0xD6E8FEB86659FD93  # It has no pattern that a bitboard could follow.


class Counts:
    """A table of the positions so far. Each position has its own `boards` list to know it by."""

    __slots__ = ("boards", "by_key", "keys", "latest", "outlined", "outlines", "plies")

    def __init__(self) -> None:
        self.by_key: dict[Hashable, int] = {}
        self.boards: list[object] = []  # Those of each position that is counted, in order.
        self.keys: list[Hashable] = []
        self.latest = 0
        # Where the armies have stood, from the clock's last reset up to the position whose boards
        # are `outlined`. A position with a new outline needs no scan.
        self.outlines: set[int] = set()
        self.outlined: object = None
        self.plies = (
            0  # Where progress is not for good, the outlines are of this many from the start.
        )

    def add(self, boards: object, key: Hashable) -> int:
        self.boards.append(boards)
        self.keys.append(key)
        by_key = self.by_key
        known = len(by_key)
        count = by_key.setdefault(key, 1)  # A new position, the usual case, is hashed only once.
        if len(by_key) == known:
            count = by_key[key] = count + 1
        self.latest = count
        return count

    def drop_last(self) -> None:
        self.boards.pop()
        key = self.keys.pop()
        self.by_key[key] -= 1
        if not self.by_key[key]:
            del self.by_key[key]


def position_count(state: State, handing_over: bool = False) -> int:
    """In the middle of a move, rules ask about the position that the opponent would get."""
    if state.known_moves is None or state.trying:
        return _count_in_table(state, handing_over, is_settled=False)
    if not state.cuts.found.progress_is_for_good:
        return _count_in_whole_game(state, handing_over)
    if (clock := state.clock) > _LONGEST_SCAN:
        return _count_in_table(state, handing_over, is_settled=True)
    boards, history, counts = state.boards, state.history, state.counts or _new_counts(state)
    outline = boards[0] - boards[1]
    if not (clock and history):
        counts.outlined, counts.outlines = boards, {outline}
        return 1
    if history[-1][BOARDS] is counts.outlined:
        counts.outlined = boards
        if outline not in counts.outlines:
            counts.outlines.add(outline)
            return 1
    count = 1
    for frame in history[-2 : -clock - 1 : -2]:
        if frame[BOARDS] == boards:
            count += _key(state, *frame[POSITION]) == key_now(state, state.side, state.extras)
    return count


def _count_in_whole_game(state: State, handing_over: bool) -> int:
    """While a game only goes forward, few positions share an outline, and the rest need no key."""
    boards, history, counts = state.boards, state.history, state.counts or _new_counts(state)
    known = counts.plies
    if not known <= len(history) <= 4 * _LONGEST_SCAN or (
        known and history[known - 1][BOARDS] is not counts.outlined
    ):
        return _count_in_table(state, handing_over, is_settled=True)
    for frame in history[known:]:
        counts.outlined = earlier = frame[BOARDS]
        counts.plies += 1
        counts.outlines.add(earlier[0] - earlier[1])
    if boards[0] - boards[1] not in counts.outlines:
        return 1
    key = key_now(state, state.side ^ handing_over, state.extras)
    return 1 + sum(_key(state, *e[POSITION]) == key for e in history if e[BOARDS] == boards)


def _new_counts(state: State) -> Counts:
    state.counts = Counts()
    return state.counts


def _count_in_table(state: State, handing_over: bool, is_settled: bool) -> int:
    counts, history = state.counts or _new_counts(state), state.history
    counted = counts.boards
    if is_settled and counted and counted[-1] is state.boards:
        return counts.latest
    extras = state.extras if is_settled else digest(state, handing_over=handing_over)
    key = key_now(state, state.side ^ handing_over, extras)
    while counted and (
        len(counted) > len(history) or counted[-1] is not history[len(counted) - 1][BOARDS]
    ):
        counts.drop_last()
    for frame in history[len(counted) :]:
        counts.add(frame[BOARDS], _key(state, *frame[POSITION]))
    return counts.add(state.boards if is_settled else None, key)  # The next look drops a None.


def first_occurrence(state: State, handing_over: bool = False) -> int | None:
    """How many moves had been made when the position first stood, if this is a repeat."""
    is_settled = state.known_moves is not None and not state.trying
    if _count_in_table(state, handing_over, is_settled) == 1:
        return None
    assert state.counts is not None
    return state.counts.keys.index(state.counts.keys[-1])


def recent_checks(state: State, side: Side) -> int:
    """Those that a side has given since the halfmove clock was last at 0."""
    index, plies = CHECKS + side.number, min(state.clock, len(state.history))
    return state.tallies[index] - int(state.history[-plies][TALLIES][index]) if plies else 0


def perpetual_check(state: State, side: Side, handing_over: bool = False) -> bool:
    """Whether the position is a repeat, and `side` has checked with every move since."""
    if (ply := first_occurrence(state, handing_over)) is None:
        return False
    first = state.history[ply][TALLIES]
    checks, moves = (
        state.tallies[index + side.number] - first[index + side.number] for index in (CHECKS, MOVES)
    )
    return bool(checks == moves > 0)


def key_now(state: State, side: int, extras: Digest) -> Hashable:
    moves = None
    if state.rules.reads_last_move:
        moves = state.legal if state.known_moves is None else state.known_moves
        if (moves is None or state.trying) and not (state.testing or state.in_move_query):
            moves = ask(state, SIDES[side], list)
    return _key(
        state, state.boards, side, state.castling, state.double_step, state.tallies, extras, moves
    )


def _key(
    state: State,
    boards: list[int],
    side: int,
    castling: int,
    double_step: Move | None,
    tallies: tuple[int, ...],
    extras: Digest,
    moves: list[Move] | None,
) -> Hashable:
    rules = state.rules
    return (
        *boards,
        side,
        castling and state.castles.rights[castling],
        double_step,
        rules.declared.checks_set_positions_apart and tallies[:CAPTURES],
        frozen(state, extras) if type(extras) is list else extras,
        # The last move sets positions apart only through the moves that it allows.
        rules.reads_last_move and frozenset(moves or ()),
    )


def position_key(state: State) -> int:
    """A 64-bit number for what `position_count` compares. It is the same in every process."""
    rules, pending = state.rules, state.pending
    if state.legal is None and (state.double_step or rules.reads_last_move):
        list_moves(state)
    step, castling = state.double_step, state.castling
    parts: list[Any] = [state.boards, state.side, castling and state.castles.rights[castling]]
    parts.append(step and step.uci())
    if rules.declared.has_hands:
        parts.append(state.hands)
    if rules.declared.checks_set_positions_apart:
        parts.append(state.tallies[:CAPTURES])
    extras = state.extras or digest(state)
    if (whole := frozen(state, extras)) != (0, None, state.hands, None):
        parts.append(_in_order(whole))
    if pending:
        about = pending.event.origin, pending.event.target, len(pending.agenda)
        parts.append((pending.question.name, about))
    if rules.reads_last_move:
        parts.append(sorted(move.uci() for move in state.legal or ()))
    # Python's own hash would confuse a1 with f8, and -1 with -2.
    return int.from_bytes(marshal.dumps(parts, 2)) % _KEY_MODULUS


def _in_order(value: Any) -> Any:
    """Plain data that is written the same whenever two values are equal."""
    if isinstance(value, tuple):
        return [_in_order(item) for item in value]
    if isinstance(value, frozenset | Mapping):
        items = value.items() if isinstance(value, Mapping) else value
        return sorted(repr(_in_order(item)) for item in items)
    if isinstance(value, Piece):
        return {"piece": value.id}
    if isinstance(value, int | float):
        return int(value) if value % 1 == 0 else value
    return None if value is None else str(value)
