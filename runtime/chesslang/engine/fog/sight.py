"""What one side sees of a position. Nothing hidden gets past `sight_of`, which copies the rest."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from chesslang.board.geometry import squares_of
from chesslang.board.pieces import Effect, Fields, Piece, PieceType
from chesslang.engine.history.play import forget_history
from chesslang.engine.moves.castling import Castles
from chesslang.engine.moves.endings import list_moves
from chesslang.engine.position import changes
from chesslang.engine.position.digest import digest
from chesslang.engine.position.state import State
from chesslang.sides import SIDES, Side

Values = dict[str, Any]


@dataclass(frozen=True)
class _PieceOn:
    """A piece that a state field holds."""

    square: int


class SeenPiece(NamedTuple):
    type: PieceType
    side: int
    fields: Values
    # Where it began, whether it has moved, and what it was before promoting. Only its owner knows.
    past: tuple[int, bool, str | None] | None = None


class SeenMark(NamedTuple):
    square: int
    effect: type[Effect]
    owner: Side | None
    last_turn: int | None  # Only its owner knows when it was laid.


class Sight(NamedTuple):
    side: Side | None  # With none, it is what both may know.
    visible: int
    pieces: dict[int, SeenPiece]
    marks: list[SeenMark]
    fields: tuple[Values, ...]  # The game's, White's and Black's.
    hands: tuple[int, ...]
    turn: int
    turn_number: int
    castles: Castles
    castling: int  # The side's own rights.


def visible(state: State, side: Side | None) -> int:
    sees, board = state.rules.declared.sees, state.rules.board
    if sees is None:
        return board.everywhere & ~state.rules.holes
    if state.double_step and state.legal is None and not state.pending:
        list_moves(state)  # It forgets a double step that cannot be taken.
    return 0 if side is None else sees(state, side) & board.everywhere & ~state.rules.holes


def sight_of(state: State, side: Side | None, known: int = 0) -> Sight:
    """The pieces on the squares `known` are included though they are not in view."""
    hidden, squares = state.rules.declared.hidden, visible(state, side)
    occupied = (squares | known) & state.occupied

    def value(held: object) -> object:
        if isinstance(held, Piece):
            is_seen = state.is_on_board(held) and occupied >> held.pos & 1
            return _PieceOn(held.pos) if is_seen else None
        return _rebuilt(held, value)

    def values(fields: Fields, owner: Side | None) -> Values:
        is_own = owner is not None and owner is side
        return {name: value(each) for name, each in fields.items() if is_own or name not in hidden}

    def seen(piece: Piece) -> SeenPiece:
        past = (piece.start, piece.moved, piece.promoted_from) if piece.owner is side else None
        return SeenPiece(type(piece), piece.side, values(piece.fields, piece.owner), past)

    marks = [
        SeenMark(square, type(mark), mark.owner, mark.last_turn if is_own else None)
        for square in sorted(state.marks)
        for mark in state.marks[square] * (squares >> square & 1)
        if (is_own := side is not None and mark.owner is side) or mark.name not in hidden
    ]
    return Sight(
        side,
        squares,
        {square: seen(state.squares[square]) for square in squares_of(occupied)},
        marks,
        (values(state.fields, None), *(values(state.sides[e.number].fields, e) for e in SIDES)),
        state.hands,
        state.side,
        state.turn_number,
        state.castles,
        0 if side is None else state.castling & state.boards[side.number] & occupied,
    )


def _rebuilt(value: object, part: Any) -> object:
    """A list, or a script's object, with each of its parts passed through a function."""
    if isinstance(value, Mapping):
        record: Any = type(value)
        return record({name: part(each) for name, each in value.items()})
    return tuple(map(part, value)) if type(value) is tuple else value


def lay_sight(state: State, sight: Sight, *, keeps_secrets: bool) -> None:
    """Replaces the position of a game that has just begun.

    With `keeps_secrets`, the fields that the side cannot see have the values that they begin with.
    """
    for piece in filter(None, state.squares[:]):
        state.lift(piece)
    state.marks, state.blocked = {}, (state.rules.holes, state.rules.holes)
    forget_history(state)
    state.side, state.turns_ahead, state.hands = sight.turn, sight.turn_number, sight.hands
    state.pending = state.result = state.verdict = state.double_step = state.last_move = None
    state.clock, state.tallies, state.created = 0, (0,) * len(state.tallies), len(sight.pieces)
    state.piece_state = state.piece_state or any(each.fields for each in sight.pieces.values())
    for number, (square, seen) in enumerate(sight.pieces.items(), 1):
        state.put(piece := seen.type(number, seen.side, square, Fields()), square)
        piece.start, piece.moved, piece.promoted_from = seen.past or _likely_past(state, piece)
    state.castles, state.castling = sight.castles, sight.castling
    for square, effect, owner, last_turn in sight.marks:
        changes.mark(state, square, effect, owner)
        if last_turn is not None:
            state.marks[square][-1].last_turn = last_turn
    _lay_fields(state, sight, keeps_secrets)
    state.legal = []
    state.extras = digest(state) if state.rules.counts_positions else None


def _likely_past(state: State, piece: Piece) -> tuple[int, bool, None]:
    at_first = state.rules.setup.men.get(piece.pos)
    return piece.pos, not at_first or at_first[:2] != (piece.symbol, piece.side), None


def _lay_fields(state: State, sight: Sight, keeps_secrets: bool) -> None:
    hidden = state.rules.declared.hidden

    def value(held: object) -> object:
        return state.squares[held.square] if isinstance(held, _PieceOn) else _rebuilt(held, value)

    holders = [state.fields, *(each.fields for each in state.sides)]
    holders += [state.squares[square].fields for square in sight.pieces]
    if keeps_secrets:
        for piece in filter(None, state.squares):
            piece.fields.update(changes.missing_state(state, type(piece), ()))
    given = [*sight.fields, *(each.fields for each in sight.pieces.values())]
    for fields, seen in zip(holders, given, strict=True):
        kept = {name: each for name, each in fields.items() if keeps_secrets and name in hidden}
        fields.clear()
        fields.update(kept | {name: value(each) for name, each in seen.items()})
