"""What rules ask about the board. A square may be None, and then nothing is there."""

import math
from collections.abc import Callable, Sized
from typing import Any, TypeVar

from chesslang import values
from chesslang.board.geometry import FEW_SQUARES, bitboard_of, squares_of
from chesslang.board.pieces import Effect, Piece, PieceType
from chesslang.board.sight import RAYS_BY_WORD
from chesslang.engine.position.state import (
    AFTER_PASSES,
    BEFORE_PASSES,
    CAPTURES,
    CHECKS,
    MOVES,
    SideState,
    State,
)
from chesslang.errors import RuleError
from chesslang.events import Event
from chesslang.sides import Side

_Items = TypeVar("_Items", bound=Sized)

_PIECE_MEMBERS = {"hasMoved": "moved", "startPos": "start"}


def pieces_on(state: State, squares: int) -> list[Piece]:
    mailbox, boards, found = state.squares, state.boards, []
    squares &= boards[0] | boards[1]
    if squares.bit_count() > FEW_SQUARES:
        return [*map(mailbox.__getitem__, squares_of(squares))]
    while squares:
        found.append(mailbox[square := squares.bit_length() - 1])
        squares ^= 1 << square
    found.reverse()
    return found


def pieces_to_visit(state: State, squares: int) -> list[Piece]:
    """Rules loop over this and `playable`, so these count against the budget of steps."""
    if not squares:
        return []
    pieces = pieces_on(state, squares)
    state.spend(len(pieces) + 1)
    return pieces


def any_piece(state: State, squares: int, test: Callable[[Any], object]) -> bool:
    return squares != 0 and any(map(test, pieces_to_visit(state, squares)))


def pieces_where(state: State, squares: int, test: Callable[[Any], object]) -> int:
    if not squares:
        return 0
    found, mailbox = 0, state.squares
    squares &= state.boards[0] | state.boards[1]
    state.spend(squares.bit_count() + 1)
    while squares:
        squares ^= (bit := squares & -squares)
        if test(mailbox[bit.bit_length() - 1]):
            found |= bit
    return found


def charged(state: State, items: _Items) -> _Items:
    """For a loop over anything else."""
    state.spend(len(items) + 1)
    return items


def numbers(state: State, first: object, last: object) -> tuple[int, ...]:
    low, high = values.whole(first), values.whole(last)
    state.spend(max(high - low, 0) + 1)
    return tuple(range(low, high + 1))


def hand(state: State, side: Side | None) -> tuple[str, ...]:
    """A type is named once for each piece of it."""
    counts = state.hands[4 + side.number :: 2] if side is not None else ()
    if not any(counts):
        return ()
    held = zip(state.rules.piece_types, counts, strict=False)
    return tuple([each.type for each, count in held if count for _ in range(count)])


def army(state: State, side: Side | None, piece_type: PieceType | None = None) -> int:
    """A side's pieces, or those of one type, as a bitboard."""
    if side is None:
        return 0
    found = state.boards[side.number]
    return found & state.boards[piece_type.kind] if piece_type else found


def army_of_type(state: State, side: Side, name: object) -> int:
    named = piece_type(state, name)
    return army(state, side, named) if named else 0


def every(state: State, piece_type: PieceType) -> int:
    return state.boards[piece_type.kind]


def first(state: State, squares: int) -> Piece | None:
    return state.squares[(squares & -squares).bit_length() - 1] if squares else None


def piece_at(state: State, square: int | None) -> Piece | None:
    return None if square is None else state.squares[square]


def playable(state: State, squares: int = -1) -> list[int]:
    found = squares_of(squares & state.rules.board.everywhere & ~state.rules.holes)
    state.spend(len(found) + 1)
    return found


def radius(state: State, distance: float, centre: int | None) -> int:
    return 0 if centre is None else state.rules.board.within(math.floor(distance), centre)


def around(state: State, centre: int | None) -> int:
    return 0 if centre is None else state.rules.board.around(centre)


def around_any(state: State, centres: int) -> int:
    found, board = 0, state.rules.board
    for centre in squares_of(centres & board.everywhere):
        found |= board.around(centre)
    return found


def line(state: State, direction: str, start: int | None, viewer: Side, among: int = -1) -> int:
    """The first piece each way."""
    if start is None or not among:
        return 0
    found, occupied = 0, state.boards[0] | state.boards[1]
    for squares, seen in RAYS_BY_WORD[state.rules.board, direction, viewer.number][start]:
        if squares & among:
            found |= seen[occupied & squares]
    return found & occupied & among


def rank(state: State, number: object, viewer: Side | None = None) -> int:
    """A rank counted from 1, from the viewer's side if there is one."""
    if number is None:
        return 0
    return state.rules.board.own_rank(
        values.whole(number) - 1, 0 if viewer is None else viewer.number
    )


def file(state: State, number: object) -> int:
    if type(number) is int:
        return state.rules.board.file_mask(number)
    return 0 if number is None else state.rules.board.file_mask(values.whole(number))


def distance(state: State, a: int | None, b: int | None) -> Any:
    return None if a is None or b is None else state.rules.board.distance(a, b)


def facing(state: State, ours: int, theirs: int, occupied: int = 0) -> bool:
    """Whether a piece of each group shares a file with nothing between them."""
    while ours:
        square = ours.bit_length() - 1
        ours ^= 1 << square
        file = state.rules.board.file_through[square]
        if theirs & file:
            others = (occupied or state.occupied) & file
            above, below = others >> square + 1 << square + 1, others & (1 << square) - 1
            if theirs & (above & -above | 1 << below.bit_length() >> 1):
                return True
            if state.rules.board.space.wraps_ranks and not (above and below):
                far_end = below & -below if below else 1 << above.bit_length() >> 1
                if theirs & far_end:
                    return True
    return False


def has_mark(state: State, square: int | None, effect: type[Effect]) -> bool:
    if square is None or square not in state.marks:
        return False
    return effect in map(type, state.marks[square])


def marked(state: State, effect: type[Effect]) -> int:
    """The squares that have a mark of this kind."""
    if state.mapped_marks is not state.marks:
        found: dict[type[Effect], int] = {}
        for square, marks in state.marks.items():
            for mark in marks:
                found[type(mark)] = found.get(type(mark), 0) | 1 << square
        state.mark_boards, state.mapped_marks = found, state.marks
    return state.mark_boards.get(effect, 0)


def random_empty_square(state: State, among: int = -1) -> int | None:
    empty = playable(state, among & ~state.occupied)
    return empty[state.chance.pick(len(empty))] if empty else None


def checks(state: State, side: Side) -> int:
    return state.tallies[CHECKS + side.number]


def captures(state: State, side: Side) -> int:
    return state.tallies[CAPTURES + side.number]


def moves(state: State, side: Side) -> int:
    return state.tallies[MOVES + side.number]


def moves_made(state: State, side: Side) -> int:
    return state.made if side.number == state.side else 0


def passes(state: State) -> int:
    """How many turns in a row have ended in a pass, with no move since."""
    first, following = state.tallies[BEFORE_PASSES], state.tallies[AFTER_PASSES]
    return following - first if following >= state.turn_number + bool(state.made) else 0


def to_move(state: State, side: Side) -> bool:
    return side.number == state.side


def castling_rights(state: State, side: Side | None) -> int:
    """The partners with which a side may still castle."""
    kept = state.castles.kept[side.number][state.castling] if side is not None else ()
    return bitboard_of(castle.partner for castle in kept)


def lost_royals(state: State, side: Side) -> bool:
    return not state.royals(side.number) and state.rules.setup_royals[side.number]


def side_state(state: State, side: Side | None) -> SideState | None:
    return None if side is None else state.sides[side.number]


def square(state: State, value: object) -> int | None:
    """The square that a value of unknown type stands for."""
    if isinstance(value, Piece):
        return value.pos
    if values.is_nothing(value):
        return None
    found = state.rules.board.find(value) if isinstance(value, str) else None
    if found is None:
        raise values.wrong(value, "a square of this board")
    return found


def same(state: State, left: object, right: object) -> bool:
    """Equality, where a piece equals the name of its square."""
    if isinstance(left, Piece) and isinstance(right, str):
        return state.rules.board.names[left.pos] == right
    return (
        same(state, right, left)
        if isinstance(right, Piece) and isinstance(left, str)
        else left == right
    )


def count(state: State, value: object, side: Side) -> int:
    """A list's length, or how many pieces a side has of the type named."""
    if isinstance(value, str):
        return army_of_type(state, side, value).bit_count()
    return len(values.items(value))


def square_at(state: State, file: object, rank: object) -> int | None:
    if file is None or rank is None:
        return None
    if type(file) is int and type(rank) is int:
        return state.rules.board.square(file, rank)
    return state.rules.board.square(values.whole(file), values.whole(rank))


def square_name(state: State, square: int | None) -> str | None:
    return None if square is None else state.rules.board.names[square]


def piece_type(state: State, value: object) -> PieceType | None:
    if value is None:
        return None
    if not isinstance(value, str) or value not in state.rules.types:
        raise RuleError(f"there is no piece type {values.describe(value)}")
    return state.rules.types[value]


def member(state: State, holder: Piece | None, name: str) -> Any:
    return holder and getattr(holder, _PIECE_MEMBERS.get(name, name))


def part(state: State, move: Event | None, name: str) -> Any:
    return move and getattr(move, name)


def given(state: State, value: Any, read: Callable[[Any], Any]) -> Any:
    """An argument of a `def` is worked out once, however often its body uses it."""
    return read(values.storable(value) if isinstance(value, int | float) else value)


def coordinate(state: State, square: int | None, name: str) -> Any:
    """The `file` or `rank` of a square that may be null."""
    return None if square is None else getattr(state.rules.board, name)(square)


def field(state: State, holder: Piece | SideState | None, name: str) -> Any:
    return holder and holder.fields[name]


def bit(square: int | None) -> int:
    return 0 if square is None else 1 << square
