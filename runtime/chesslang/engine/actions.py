"""What rules do. An action on null does nothing."""

from collections.abc import Container, Iterable

from chesslang import values
from chesslang.chance import Chance
from chesslang.engine.position import MOVES
from chesslang.engine.queries import Queries
from chesslang.events import Event, Outcome
from chesslang.journal import forget_field
from chesslang.pieces import Effect, Fields, Piece, PieceType
from chesslang.sides import BLACK, WHITE, Side


class Actions(Queries):
    __slots__ = ("trying",)

    def __init__(self, chance: Chance) -> None:
        super().__init__(chance)
        self.trying = 0  # how many trials deep we are

    def set(self, holder: "Piece | Actions | None", name: str, value: object) -> None:
        if holder is not None:
            self.journal.write(holder.fields, name, values.storable(value))

    def set_owner(self, piece: Piece | None, owner: Side | None) -> None:
        if piece is not None and owner is not None and piece.side != owner.number:
            self._recast(piece, "side", owner.number)

    def create(
        self, kind: PieceType | None, square: int | None, owner: Side | None
    ) -> Piece | None:
        if kind is None or owner is None or square is None or not self._has_room(square):
            return None
        self.created += 1
        piece = kind(self.created, owner.number, square, Fields(self.missing_state(kind, ())))
        self.put(piece, square)
        return piece

    def add_to_hand(self, kind: PieceType | None, owner: Side | None) -> None:
        if kind is not None and owner is not None:
            self.change_hand(kind.kind, owner.number, 1)

    def remove(self, piece: Piece | None) -> None:
        if piece is not None and self.is_on_board(piece):
            self.lift(piece)

    def remove_all(self, pieces: Iterable[Piece | None]) -> None:
        for piece in pieces:
            self.remove(piece)

    def transform(self, piece: Piece | None, kind: PieceType | None) -> None:
        if piece is None or kind is None:
            return
        if type(piece) is not kind:
            self._recast(piece, "__class__", kind)
        for name, value in self.missing_state(kind, piece.fields).items():
            self.journal.append((forget_field, piece.fields, name, None))
            piece.fields[name] = value

    def move(self, piece: Piece | None, square: int | None) -> None:
        if piece is not None and square is not None and self._has_room(square):
            self.remove(piece)
            self.put(piece, square)
            self.alter(piece, "moved", True)

    def mark(self, square: int | None, effect: type[Effect], owner: Side) -> None:
        if square is not None and not self.holes >> square & 1:
            mark = effect(owner, self.turn_number)
            self._replace_marks(square, (*self._other_marks(square, effect), mark))

    def unmark(self, square: int | None, effect: type[Effect] | None = None) -> None:
        if square is not None and square in self.marks:
            self._replace_marks(square, self._other_marks(square, effect) if effect else ())

    def unmark_everywhere(self, effect: type[Effect]) -> None:
        for square in self.marks:
            self.unmark(square, effect)

    def age_marks(self) -> None:
        for square, marks in self.marks.items():
            for mark in marks:
                if mark.last_turn is not None and mark.last_turn <= self.turn_number:
                    self.unmark(square, type(mark))

    def win(self, side: Side | None, reason: object) -> None:
        if side is not None:
            self.result = self.result or Outcome(side, str(reason))

    def lose(self, side: Side | None, reason: object) -> None:
        if side is not None:
            self.win(side.opponent, reason)

    def draw(self, reason: object) -> None:
        self.result = self.result or Outcome(None, str(reason))

    def cancel(self, event: Event) -> None:
        if not event.cancelled:
            event.cancelled = True
            moves = self.tallies[MOVES:]
            self.restore_board(event.before)
            self.tallies = self.tallies[:MOVES] + moves
            self.double_step = None

    def _has_room(self, square: int) -> bool:
        return self.squares[square] is None and not self.holes >> square & 1

    def missing_state(self, kind: PieceType, present: Container[str]) -> dict[str, object]:
        if not kind.has_state:
            return {}
        # A trial may drop or promote to a piece with rolled state, and must roll nothing.
        rolls = () if self.trying else kind.rolled_state.items()
        state = {name: roll(self) for name, roll in rolls if name not in present}
        fixed = kind.starting_state(self).items()
        return state | {name: value for name, value in fixed if name not in present}

    def _recast(self, piece: Piece, name: str, value: object) -> None:
        """Changes something that decides which bitboards a piece is on."""
        was_on_board = self.is_on_board(piece)
        self.remove(piece)
        self.alter(piece, name, value)
        if was_on_board:
            self.put(piece, piece.pos)

    def _other_marks(self, square: int, effect: type[Effect]) -> tuple[Effect, ...]:
        return tuple(mark for mark in self.marks.get(square, ()) if type(mark) is not effect)

    def _replace_marks(self, square: int, marks: tuple[Effect, ...]) -> None:
        self.marks = {**self.marks, square: marks}
        if not marks:
            del self.marks[square]
        white, black = (blocked & ~(1 << square) for blocked in self.blocked)
        for mark in marks:
            white |= mark.stops(WHITE) << square
            black |= mark.stops(BLACK) << square
        self.blocked = white, black
