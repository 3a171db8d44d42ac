"""What happens in a game, and how it ends."""

from typing import Any, NamedTuple

from chesslang.pieces import Piece
from chesslang.sides import Side


class Event:
    """The names that a trigger sees. Which of them exist depends on the event."""

    piece: Piece
    mover: str  # the piece's type when it set out
    origin: Any = None  # int, or None for a drop
    target: int
    captured: Any = None  # Piece or None
    first_move = False  # the piece had not moved before; a drop is not its first move
    king: Piece
    subjects: tuple[Piece, ...] = ()  # what a decision is about
    chosen: int  # the square that answered a `choose`

    before: Any  # the position that `cancel` returns to
    castle: Any = None
    cancelled = False
    promoted = False
    left_out: tuple[object, ...] = ()  # triggers that failed in this trial

    def __init__(self, player: Side) -> None:
        self.player = player

    def having(self, **names: object) -> "Event":
        event = Event(self.player)
        vars(event).update(vars(self), **names)
        return event


class Outcome(NamedTuple):
    """`winner` is None in a draw. `reason` names the ending or trigger that decided."""

    winner: Side | None
    reason: str

    def result(self) -> str:
        return "1/2-1/2" if self.winner is None else ("1-0", "0-1")[self.winner.number]
