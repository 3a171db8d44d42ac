"""The `board` object, and the global functions about squares, pieces and dice."""

from itertools import takewhile
from typing import TYPE_CHECKING

from chesslang import dice
from chesslang.board import directions
from chesslang.errors import DiceError, RuleError
from chesslang.script.natives import Namespace, Natives
from chesslang.script.places import PieceView
from chesslang.script.values import UNDEFINED, Array, Value
from chesslang.sides import SIDES

if TYPE_CHECKING:
    from chesslang.script.realm import Realm

METHODS, FUNCTIONS = Natives(), Natives()


class Board(Namespace):
    natives = METHODS

    def __init__(self, js: "Realm") -> None:
        super().__init__("board", METHODS.bound_to(js))
        self._js = js

    def get(self, key: str) -> Value:
        return (
            _get_pieces(self._js, None, None)
            if key == "pieces"
            else self._members.get(key, UNDEFINED)
        )


@METHODS("at")
def _at(js: "Realm", pos: Value) -> Value:
    square = js.places.square(pos)
    piece = None if square is None else js.places.mailbox[square]
    return piece and PieceView(js, piece)


@METHODS("isEmpty")
def _is_empty(js: "Realm", pos: Value) -> Value:
    square = js.places.square(pos)
    return square is not None and js.engine.piece_at(square) is None


@METHODS("getPieces")
def _get_pieces(js: "Realm", owner: Value, kind: Value) -> Value:
    engine, found = js.engine, -1
    if not js.nullish(owner):
        found &= engine.army(js.places.side(owner))
    if not js.nullish(kind):
        found &= engine.every(js.places.piece_type(kind))
    return js.places.views(engine.pieces_on(found))


@METHODS("emptySquares")
def _empty_squares(js: "Realm") -> Value:
    return js.places.position_list(js.engine.playable(~js.engine.occupied))


@METHODS("adjacent")
@FUNCTIONS("adjacent")
def _adjacent(js: "Realm", pos: Value) -> Value:
    return Array(js, js.places.neighbours[js.places.square(pos)].copy())


@METHODS("isValidPos")
@FUNCTIONS("isValidPos")
def _is_valid_pos(js: "Realm", pos: Value) -> Value:
    return js.places.coordinates(pos) is not None and js.places.square(pos) is not None


@METHODS("movePiece")
def _move_piece(js: "Realm", origin: Value, target: Value) -> Value:
    piece, is_free = js.places.piece(origin), _is_empty(js, target)
    js.changing().move(piece, js.places.square(target))
    return piece is not None and is_free


@METHODS("removePiece")
def _remove_piece(js: "Realm", pos: Value) -> Value:
    piece = js.places.piece(pos)
    js.changing().remove(piece)
    return js.places.view(piece)


@METHODS("createPiece")
def _create_piece(js: "Realm", kind: Value, owner: Value, pos: Value) -> Value:
    places = js.places
    piece = js.changing().create(places.piece_type(kind), places.square(pos), places.side(owner))
    return places.view(piece)


@METHODS("mark")
def _mark(js: "Realm", pos: Value, effect: Value) -> Value:
    js.changing().mark(js.places.square(pos), js.places.effect(effect), SIDES[js.engine.side])
    return UNDEFINED


@METHODS("unmark")
def _unmark(js: "Realm", pos: Value, effect: Value) -> Value:
    js.changing().unmark(
        js.places.square(pos), None if js.nullish(effect) else js.places.effect(effect)
    )
    return UNDEFINED


@METHODS("toJSON")
def _to_json(js: "Realm") -> Value:
    board = js.engine.rules.board
    pieces = [js.object(*js.entries(piece)) for piece in _get_pieces(js, None, None).items]
    for piece in pieces:
        piece.put("state", js.object(*js.entries(piece.get("state"))))
    return js.object(
        ("width", board.width), ("height", board.height), ("pieces", Array(js, pieces))
    )


@FUNCTIONS("toSquare")
def _to_square(js: "Realm", pos: Value) -> Value:
    return js.engine.square_name(js.places.square(pos))


@FUNCTIONS("parseSquare")
def _parse_square(js: "Realm", name: Value) -> Value:
    square = js.places.square(name) if js.places.coordinates(name) else None
    return None if square is None else js.places.positions[square]


@FUNCTIONS("distance")
def _distance(js: "Realm", start: Value, end: Value) -> Value:
    if not (board := js.engine.rules.board).is_flat:
        a, b = (
            board.square(*map(js.integer, js.places.required_coordinates(e))) for e in (start, end)
        )
        return js.engine.distance(a, b)
    (file, rank), (other_file, other_rank) = map(js.places.required_coordinates, (start, end))
    return max(abs(js.subtract(file, other_file)) or 0, abs(js.subtract(rank, other_rank)) or 0)


@FUNCTIONS("getRay")
def _get_ray(js: "Realm", pos: Value, direction: Value, length: Value) -> Value:
    engine, start = js.engine, js.places.square(pos)
    limit = max(0, js.integer(length, engine.rules.board.size))
    squares: list[int] = []
    for offset in _offsets(js, direction):
        ray = [] if start is None else engine.rules.board.ray(start, *offset)[:limit]
        squares += takewhile(lambda square: not engine.rules.holes >> square & 1, ray)
    return js.places.position_list(squares)


def _offsets(js: "Realm", direction: Value) -> tuple[directions.Offset, ...]:
    lattice = js.engine.rules.board.lattice
    if isinstance(direction, str):
        words = direction.split("-", 3)
        if {*words} <= {*directions.WORDS} - {directions.OUTWARD} and lattice.knows(direction):
            return lattice.offsets(direction, js.engine.side)
    elif not lattice.knows(directions.EXACTLY):
        raise js.expected('a direction such as "N" or "forward-left"', direction)
    else:
        step = direction.items if isinstance(direction, Array) else js.places.coordinates(direction)
        if step and len(step) == 2 and any(step) and all(js.same(n, js.integer(n)) for n in step):
            return ((int(step[0]), int(step[1])),)
    raise js.expected('a direction such as "N", "forward" or {file: 1, rank: 0}', direction)


@FUNCTIONS("transform")
def _transform(js: "Realm", piece: Value, kind: Value) -> Value:
    js.changing().transform(js.places.piece(piece), js.places.piece_type(kind))
    return UNDEFINED


@FUNCTIONS("roll")
def _roll(js: "Realm", notation: Value) -> Value:
    text = js.text(notation)
    js.step(len(text))
    try:
        return js.roll(dice.in_play(text))
    except DiceError as error:
        raise RuleError(f"cannot roll {js.describe(notation)}: {error.message}") from None
