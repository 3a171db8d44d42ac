"""Starts a game from a position that has been set up before, without reading it again."""

from typing import Any, ClassVar

from chesslang.engine.start import Start, StartingState
from chesslang.pieces import Fields

# What setting up decides, besides the pieces and state. None of it is changed in place afterwards.
_SHARED = (
    *("side", "turns_ahead", "clock", "double_step", "hands", "tallies", "created"),
    *("castling", "castles", "castle_moves", "partners", "spoils", "rights_kept"),
)
_MOST_POSITIONS = 64


class Restart(Start):
    _known: ClassVar[dict[str | None, tuple[Any, ...]]]

    __slots__ = ()

    @classmethod
    def prepare(cls) -> None:
        super().prepare()
        cls._known = {}

    def start(self, fen: str | None, state: StartingState) -> None:
        is_plain = not state and isinstance(fen, str | None)
        if is_plain and (known := self._known.get(fen)):
            self._recall(*known)
        else:
            self.set_up(fen, state)
            if is_plain and not (self.chance.drawn or self.chance.used):
                self._remember(fen)
        self.begin()

    def _remember(self, fen: str | None) -> None:
        if len(self._known) >= _MOST_POSITIONS:
            self._known.clear()
        pieces = [
            (
                type(each),
                each.id,
                each.side,
                each.pos,
                dict(each.fields),
                each.moved,
                each.promoted_from,
            )
            for each in self.pieces_on(-1)
        ]
        shared = [(name, getattr(self, name)) for name in _SHARED]
        self._known[fen] = pieces, self.boards[:], dict(self.fields), shared

    def _recall(
        self,
        pieces: list[Any],
        boards: list[int],
        fields: dict[str, Any],
        shared: list[tuple[str, Any]],
    ) -> None:
        for piece_type, number, side, square, state, moved, promoted_from in pieces:
            piece = self.squares[square] = piece_type(number, side, square, Fields(state))
            piece.moved, piece.promoted_from = moved, promoted_from
        self.boards = boards[:]
        self.fields.update(fields)
        for name, value in shared:
            setattr(self, name, value)
