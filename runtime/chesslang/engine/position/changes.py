"""What the commands of rules do. A command on null does nothing."""

from collections.abc import Container, Iterable

from chesslang import values
from chesslang.board.pieces import Effect, Fields, Piece, PieceType
from chesslang.engine.position import memory
from chesslang.engine.position.journal import forget_field
from chesslang.engine.position.state import MOVES, SideState, State
from chesslang.events import Event, Outcome
from chesslang.sides import BLACK, WHITE, Side

_ITEMS_PER_STEP = 4
_BYTES_PER_ITEM = 16


def set_field(
    state: State, holder: Piece | SideState | State | None, name: str, value: object
) -> None:
    if holder is not None:
        state.journal.write(holder.fields, name, None if value is None else values.storable(value))
        if type(value) is tuple or type(value) is str:
            size = values.size_of(value)
            state.spend(size // _ITEMS_PER_STEP)
            memory.note_made(state, size * _BYTES_PER_ITEM)


def set_owner(state: State, piece: Piece | None, owner: Side | None) -> None:
    if piece is not None and owner is not None and piece.side != owner.number:
        _recast(state, piece, "side", owner.number)


def set_moved(state: State, piece: Piece | None, has_moved: object) -> None:
    """A piece that counts as unmoved may castle, if it stands where such a piece starts."""
    if piece is None:
        return
    state.alter(piece, "moved", bool(has_moved))
    if state.is_on_board(piece):
        state.castling &= ~(1 << piece.pos)
        if not has_moved and state.castles.is_at_home(piece):
            state.castling |= 1 << piece.pos


def create(
    state: State, kind: PieceType | None, square: int | None, owner: Side | None
) -> Piece | None:
    if kind is None or owner is None or square is None or not _has_room(state, square):
        return None
    state.created += 1
    piece = kind(state.created, owner.number, square, Fields(missing_state(state, kind, ())))
    if state.tracer:
        piece = state.tracer.same_piece(piece)
    state.put(piece, square)
    return piece


def add_to_hand(state: State, kind: PieceType | None, owner: Side | None) -> None:
    if kind is not None and owner is not None:
        state.change_hand(kind.kind, owner.number, 1)


def remove_from_hand(state: State, kind: PieceType | None, owner: Side | None) -> None:
    if kind is not None and owner is not None and state.hands[2 * kind.kind + owner.number]:
        state.change_hand(kind.kind, owner.number, -1)


def remove(state: State, piece: Piece | None) -> None:
    if piece is not None and state.is_on_board(piece):
        state.lift(piece)


def remove_all(state: State, pieces: Iterable[Piece | None]) -> None:
    for piece in pieces:
        remove(state, piece)


def transform(state: State, piece: Piece | None, kind: PieceType | None) -> None:
    if piece is None or kind is None:
        return
    if type(piece) is not kind:
        _recast(state, piece, "__class__", kind)
    for name, value in missing_state(state, kind, piece.fields).items():
        state.journal.append((forget_field, piece.fields, name, None))
        piece.fields[name] = value


def move(state: State, piece: Piece | None, square: int | None) -> None:
    if square is None or piece is None or not _has_room(state, square):
        return
    if state.is_on_board(piece) and not state.double_step:
        state.shift(piece, square)
    else:
        remove(state, piece)
        state.put(piece, square)
        state.alter(piece, "moved", True)


def swap(state: State, one: Piece | None, other: Piece | None) -> None:
    if one and other and one is not other and state.is_on_board(one) and state.is_on_board(other):
        here, there = one.pos, other.pos
        state.lift(other)
        move(state, one, there)
        move(state, other, here)


def mark(state: State, square: int | None, effect: type[Effect], owner: Side | None) -> None:
    if square is not None and not state.rules.holes >> square & 1:
        mark = effect(owner, state.turn_number)
        _replace_marks(state, square, (*_other_marks(state, square, effect), mark))


def unmark(state: State, square: int | None, effect: type[Effect] | None = None) -> None:
    if square is not None and square in state.marks:
        _replace_marks(state, square, _other_marks(state, square, effect) if effect else ())


def unmark_everywhere(state: State, effect: type[Effect]) -> None:
    for square in state.marks:
        unmark(state, square, effect)


def expired_marks(state: State) -> list[tuple[int, type[Effect]]]:
    now = state.turn_number
    return [
        (square, type(mark))
        for square, marks in state.marks.items()
        for mark in marks
        if mark.last_turn is not None and mark.last_turn <= now
    ]


def win(state: State, side: Side | None, reason: object) -> None:
    if side is not None:
        state.result = state.result or Outcome(side, str(reason))


def lose(state: State, side: Side | None, reason: object) -> None:
    if side is not None:
        win(state, side.opponent, reason)


def draw(state: State, reason: object) -> None:
    state.result = state.result or Outcome(None, str(reason))


def cancel(state: State, event: Event) -> None:
    if not event.cancelled:
        event.cancelled = True
        moves = state.tallies[MOVES:]
        state.restore_board(event.before)
        state.tallies = state.tallies[:MOVES] + moves
        state.double_step = None


def probe(state: State, number: int, in_trials_too: bool = False) -> None:
    """Self-play and coverage put calls of this into a module, to count what runs."""
    if not state.quiet and (in_trials_too or not state.trying):
        state.probes[number] = state.probes.get(number, 0) + 1


def _has_room(state: State, square: int) -> bool:
    return state.squares[square] is None and not state.rules.holes >> square & 1


def missing_state(state: State, kind: PieceType, present: Container[str]) -> dict[str, object]:
    if not kind.has_state:
        return {}
    # A trial may drop or promote to a piece with rolled state, and must roll nothing.
    rolls = () if state.trying else kind.rolled_state.items()
    rolled = {name: roll(state) for name, roll in rolls if name not in present}
    fixed = kind.starting_state(state).items()
    return rolled | {name: value for name, value in fixed if name not in present}


def _recast(state: State, piece: Piece, name: str, value: object) -> None:
    """Changes something that decides which bitboards a piece is on."""
    was_on_board, double_step = state.is_on_board(piece), state.double_step
    remove(state, piece)
    state.alter(piece, name, value)
    if was_on_board:
        state.put(piece, piece.pos)
    state.double_step = double_step


def _other_marks(state: State, square: int, effect: type[Effect]) -> tuple[Effect, ...]:
    return tuple(mark for mark in state.marks.get(square, ()) if type(mark) is not effect)


def _replace_marks(state: State, square: int, marks: tuple[Effect, ...]) -> None:
    state.marks = {**state.marks, square: marks}
    if not marks:
        del state.marks[square]
    white, black = (blocked & ~(1 << square) for blocked in state.blocked)
    for mark in marks:
        white |= mark.stops(WHITE) << square
        black |= mark.stops(BLACK) << square
    state.blocked = white, black
