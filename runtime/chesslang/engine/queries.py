"""What rules ask about the board. A square may be None, and then nothing is there."""

import math
from typing import Any

from chesslang import values
from chesslang.directions import offsets
from chesslang.engine.position import CAPTURES, CHECKS, MOVES, Position
from chesslang.errors import RuleError
from chesslang.geometry import bitboard_of, squares_of
from chesslang.pieces import Effect, Piece, PieceType
from chesslang.sides import Side

_PIECE_MEMBERS = {"hasMoved": "moved", "startPos": "start"}


class Queries(Position):
    __slots__ = ()

    def army(self, side: Side | None, piece_type: PieceType | None = None) -> int:
        """A side's pieces, or those of one type, as a bitboard."""
        if side is None:
            return 0
        found = self.boards[side.number]
        return found & self.boards[piece_type.kind] if piece_type else found

    def army_of_type(self, side: Side, name: object) -> int:
        piece_type = self.piece_type(name)
        return self.army(side, piece_type) if piece_type else 0

    def every(self, piece_type: PieceType) -> int:
        return self.boards[piece_type.kind]

    def first(self, squares: int) -> Piece | None:
        return self.piece_at((squares & -squares).bit_length() - 1 if squares else None)

    def piece_at(self, square: int | None) -> Piece | None:
        return None if square is None else self.squares[square]

    def playable(self, squares: int = -1) -> list[int]:
        return squares_of(squares & self.board.everywhere & ~self.holes)

    def radius(self, distance: float, centre: int | None) -> int:
        return 0 if centre is None else self.board.within(math.floor(distance), centre)

    def around(self, centre: int | None) -> int:
        return 0 if centre is None else self.board.around(centre)

    def line(self, direction: str, start: int | None, viewer: Side) -> int:
        """The first piece each way."""
        if start is None:
            return 0
        rays = (self.board.ray(start, *step) for step in offsets(direction, viewer.number))
        firsts = (next((s for s in ray if self.squares[s]), None) for ray in rays)
        return bitboard_of(square for square in firsts if square is not None)

    def rank(self, number: object, viewer: Side | None = None) -> int:
        """A rank counted from 1, from the viewer's side if there is one."""
        if number is None:
            return 0
        rank = values.whole(number)
        return self.board.rank_mask(
            self.board.height - rank if viewer and viewer.number else rank - 1
        )

    def file(self, number: object) -> int:
        if type(number) is int:
            return self.board.file_mask(number)
        return 0 if number is None else self.board.file_mask(values.whole(number))

    def distance(self, a: int | None, b: int | None) -> Any:
        return None if a is None or b is None else self.board.distance(a, b)

    def facing(self, ours: int, theirs: int, occupied: int = 0) -> bool:
        """Whether a piece of each group shares a file with nothing between them."""
        while ours:
            square = ours.bit_length() - 1
            ours ^= 1 << square
            file = self.board.files[square % self.board.width]
            if theirs & file:
                others = (occupied or self.occupied) & file
                above, below = others >> square + 1 << square + 1, others & (1 << square) - 1
                if theirs & (above & -above | 1 << below.bit_length() >> 1):
                    return True
        return False

    def has_mark(self, square: int | None, effect: type[Effect]) -> bool:
        return square is not None and any(type(m) is effect for m in self.marks.get(square, ()))

    def random_empty_square(self, among: int = -1) -> int | None:
        empty = self.playable(among & ~self.occupied)
        return empty[self.chance.pick(len(empty))] if empty else None

    def checks(self, side: Side) -> int:
        return self.tallies[CHECKS + side.number]

    def captures(self, side: Side) -> int:
        return self.tallies[CAPTURES + side.number]

    def moves(self, side: Side) -> int:
        return self.tallies[MOVES + side.number]

    def square(self, value: object) -> int | None:
        """The square that a value of unknown type stands for."""
        if isinstance(value, Piece):
            return value.pos
        if values.is_nothing(value):
            return None
        square = self.board.find(value) if isinstance(value, str) else None
        if square is None:
            raise values.wrong(value, "a square of this board")
        return square

    def same(self, left: object, right: object) -> bool:
        """Equality, where a piece equals the name of its square."""
        if isinstance(left, Piece) and isinstance(right, str):
            return self.board.names[left.pos] == right
        return (
            self.same(right, left)
            if isinstance(right, Piece) and isinstance(left, str)
            else left == right
        )

    def count(self, value: object, side: Side) -> int:
        """A list's length, or how many pieces a side has of the type named."""
        if isinstance(value, str):
            return self.army_of_type(side, value).bit_count()
        return len(values.items(value))

    def square_at(self, file: object, rank: object) -> int | None:
        if file is None or rank is None:
            return None
        return self.board.square(values.whole(file), values.whole(rank))

    def square_name(self, square: int | None) -> str | None:
        return None if square is None else self.board.names[square]

    def piece_type(self, value: object) -> PieceType | None:
        if value is None:
            return None
        if not isinstance(value, str) or value not in self.types:
            raise RuleError(f"there is no piece type {values.describe(value)}")
        return self.types[value]

    def member(self, holder: Piece | None, name: str) -> Any:
        return holder and getattr(holder, _PIECE_MEMBERS.get(name, name))

    def coordinate(self, square: int | None, name: str) -> Any:
        """The `file` or `rank` of a square that may be null."""
        return None if square is None else getattr(self.board, name)(square)

    def field(self, holder: Piece | None, name: str) -> Any:
        return holder and holder.fields[name]


def bit(square: int | None) -> int:
    return 0 if square is None else 1 << square
