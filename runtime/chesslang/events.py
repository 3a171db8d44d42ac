"""What happens in a game, and how it ends."""

from typing import Any, NamedTuple

from chesslang.pieces import Piece
from chesslang.sides import Side


class Event:
    """The names that a trigger sees. Which of them exist depends on the event."""

    __slots__ = (
        *("before", "cancelled", "captured", "castle", "chosen", "first_move", "king", "left_out"),
        *("mover", "origin", "piece", "player", "promoted", "subjects", "target"),
    )

    piece: Piece
    mover: str  # the piece's type when it set out
    target: int
    king: Piece
    chosen: int  # the square that answered a `choose`
    before: Any  # the position that `cancel` returns to

    def __init__(self, player: Side) -> None:
        self.player = player
        self.origin: Any = None  # int, or None for a drop
        self.captured: Any = None  # Piece or None
        self.first_move = False  # the piece had not moved before; a drop is not its first move
        self.subjects: tuple[Piece, ...] = ()  # what a decision is about
        self.castle: Any = None
        self.cancelled = self.promoted = False
        self.left_out: tuple[object, ...] = ()  # triggers that failed in this trial

    def having(self, **names: object) -> "Event":
        event = Event(self.player)
        bound = {name: getattr(self, name) for name in self.__slots__ if hasattr(self, name)}
        for name, value in (bound | names).items():
            setattr(event, name, value)
        return event


class Outcome(NamedTuple):
    """`winner` is None in a draw. `reason` names the ending or trigger that decided."""

    winner: Side | None
    reason: str

    def result(self) -> str:
        return "1/2-1/2" if self.winner is None else ("1-0", "0-1")[self.winner.number]
