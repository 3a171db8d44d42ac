"""Directions, and the squares that they lead to. Whatever is made from null is null."""

from collections.abc import Iterable

from chesslang import values
from chesslang.board import directions
from chesslang.board.directions import Offset
from chesslang.board.pieces import Piece
from chesslang.board.sight import RAYS
from chesslang.engine.position.queries import bit, square
from chesslang.engine.position.state import State
from chesslang.sides import Side


def as_direction(state: State, value: object) -> Offset | None:
    """The direction that a value of unknown type holds."""
    if values.is_nothing(value):
        return None
    if isinstance(value, tuple) and len(value) == 2 and all(type(each) is int for each in value):
        return value
    raise values.wrong(value, "a direction")


def offset(state: State, files: object, ranks: object, viewer: Side) -> Offset:
    return directions.as_seen_by(viewer.number, (values.whole(files), values.whole(ranks)))


def scaled(state: State, times: object, step: Offset | None) -> Offset | None:
    if times is None or step is None:
        return None
    return directions.scaled(step, times if type(times) is int else values.whole(times))


def direction(state: State, a: int | None, b: int | None) -> Offset | None:
    return None if a is None or b is None else state.rules.board.direction(a, b)


def toward(state: State, start: int | None, step: Offset | None) -> int | None:
    """A hole is off the board."""
    if start is None or step is None:
        return None
    end = state.rules.board.shifted(start, *step)
    return None if end is None or state.rules.holes >> end & 1 else end


def between(state: State, a: int | None, b: int | None) -> int:
    return 0 if a is None or b is None else state.rules.board.between(a, b)


def sight(state: State, start: int | None, steps: Iterable[Offset | None]) -> int:
    """The squares each way, up to and including the first piece."""
    found, occupied = 0, state.boards[0] | state.boards[1]
    for step in steps:
        if start is not None and step is not None and any(step):
            squares, seen = RAYS[state.rules.board, start, step]
            found |= seen[squares & occupied]
    return found


def squares_in(state: State, value: object) -> int:
    """The squares of a piece, a square's name, or a list of them. A captured piece is on none."""
    if isinstance(value, Piece):
        return 1 << value.pos if state.is_on_board(value) else 0
    if not isinstance(value, list | tuple):
        return bit(square(state, value))
    found = 0
    for each in value:
        found |= squares_in(state, each)
    return found
