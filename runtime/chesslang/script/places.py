"""Squares, sides, types and pieces, on their way between a script and the engine."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from chesslang.board.geometry import SQUARE_NAME, squares_of
from chesslang.board.pieces import Effect, Piece, PieceType
from chesslang.errors import RuleError
from chesslang.lazy import Lazy
from chesslang.script.numeric import NUMBER_TYPES, double
from chesslang.script.state import StateView
from chesslang.script.values import UNDEFINED, Array, Object, Thing, Value, View
from chesslang.sides import SIDES, Side

if TYPE_CHECKING:
    from chesslang.script.realm import Realm

SIDE_NAMES = [side.value for side in SIDES]

PIECE_MEMBERS: dict[str, Callable[["PieceView"], Value]] = {
    "id": lambda view: view.piece.id,
    "type": lambda view: view.piece.type,
    "owner": lambda view: SIDE_NAMES[view.piece.side],
    "pos": lambda view: view.js.places.positions[view.piece.pos],
    "startPos": lambda view: view.js.places.positions[view.piece.start],
    "hasMoved": lambda view: view.piece.moved,
    "traits": lambda view: Array(view.js, sorted(view.piece.traits), fixed=True),
    "value": lambda view: double(view.piece.value),
    "state": lambda view: StateView(view.js, view.piece.fields),
}


class PieceView(View):
    __slots__ = ("js", "piece")

    called = "a piece"
    members = PIECE_MEMBERS
    js: "Realm"
    piece: Piece

    def __init__(self, js: "Realm", piece: Piece) -> None:
        self.js = js
        self.piece = piece

    def __eq__(self, other: object) -> bool:
        return type(other) is PieceView and other.piece is self.piece

    def put(self, key: str, value: Value) -> None:
        if key != "owner":
            raise RuleError(f"cannot set '{key}' of a piece: keep your own fields in its state")
        self.js.changing().set_owner(self.piece, self.js.places.side(value))


class Places:
    def __init__(self, js: "Realm") -> None:
        self._js = js
        self._engine = js.engine
        self.mailbox = js.engine.squares
        self._board = js.engine.rules.board
        self.positions: Lazy[int, Object] = Lazy(self._position)
        self.neighbours: Lazy[int | None, list[Object]] = Lazy(self._neighbours)
        self._squares: dict[Object, int] = {}

    def _position(self, square: int) -> Object:
        file, rank = self._board.file(square), self._board.rank(square)
        position = Object(self._js, {"file": file, "rank": rank}, fixed=True)
        if not self._engine.rules.holes >> square & 1:
            self._squares[position] = square
        return position

    def _neighbours(self, square: int | None) -> list[Object]:
        around = self._engine.around(square) & ~self._engine.rules.holes
        return [self.positions[each] for each in squares_of(around)]

    def position_list(self, squares: Iterable[int]) -> Value:
        return Array(self._js, [self.positions[square] for square in squares])

    def view(self, piece: Piece | None) -> Value:
        return piece and PieceView(self._js, piece)

    def views(self, pieces: Iterable[Piece]) -> Value:
        return Array(self._js, [PieceView(self._js, piece) for piece in pieces])

    @staticmethod
    def piece_behind(value: Value) -> Piece | None:
        return value.piece if isinstance(value, PieceView) else None

    def name_of(self, fields: dict[str, Value]) -> str | None:
        """The name of the square, if these are all the fields of a position on the board."""
        if len(fields) != 2 or not type(fields.get("file")) is type(fields.get("rank")) is int:
            return None
        return self._engine.square_name(self._board.square(fields["file"], fields["rank"]))

    def coordinates(self, value: Value) -> tuple[float, float] | None:
        """File and rank, on the board or off it; None if the value is no position at all."""
        if isinstance(value, PieceView):
            value = self.positions[value.piece.pos]
        if isinstance(value, str) and (name := SQUARE_NAME.fullmatch(value)):
            letter, letters = name[1].lower(), self._board.file_letters
            off_the_board = max(ord(letter) - ord("a"), len(letters))
            return letters.index(letter) if letter in letters else off_the_board, int(name[2]) - 1
        if isinstance(value, Thing):
            file, rank = value.get("file"), value.get("rank")
            if type(file) in NUMBER_TYPES and type(rank) in NUMBER_TYPES:
                return file, rank
        return None

    def required_coordinates(self, value: Value) -> tuple[float, float]:
        if found := self.coordinates(value):
            return found
        raise self._js.expected('a position such as "e4" or {file: 4, rank: 3}', value)

    def square(self, value: Value) -> int | None:
        """None for null, a hole, or a position off the board."""
        if type(value) is Object and value in self._squares:
            return self._squares[value]
        if self._js.nullish(value):
            return None
        file, rank = self.required_coordinates(value)
        square = (
            None if file % 1 != 0 or rank % 1 != 0 else self._board.square(int(file), int(rank))
        )
        return None if square is None or self._engine.rules.holes >> square & 1 else square

    def piece(self, value: Value) -> Piece | None:
        """A piece, or the one that stands on a position."""
        return self.piece_behind(value) or self._engine.piece_at(self.square(value))

    def side(self, value: Value) -> Side:
        if value not in SIDE_NAMES:
            raise self._js.expected('"White" or "Black"', value)
        return SIDES[value == "Black"]

    def side_or_player(self, value: Value) -> Side:
        return SIDES[self._engine.side] if value is UNDEFINED else self.side(value)

    def piece_type(self, value: Value) -> PieceType:
        if not isinstance(value, str) or value not in self._engine.rules.types:
            raise RuleError(f"there is no piece type {self._js.describe(value)}")
        return self._engine.rules.types[value]

    def effect(self, value: Value) -> type[Effect]:
        for effect in self._js.script.effects:
            if effect.name == value:
                return effect
        raise RuleError(f"there is no effect {self._js.describe(value)}")
