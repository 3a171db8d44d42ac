"""What happens in a game, and how it ends."""

from typing import Any, NamedTuple

from chesslang.board.pieces import Piece
from chesslang.sides import Side

# Steps 1 to 3 of a move raise these, and so a legality trial does too.
TRIED_EVENTS = ("move", "capture", "promotion", "settled", "enter")


class Event:
    """The names that a rule sees. One that the event does not bind keeps its default here.

    The defaults are on the class, because a listing makes an event for each move that it judges.
    """

    piece: Any = None  # A Piece, or None in an action that no piece takes.
    mover: Any = None  # The name of the piece's type when it set out.
    origin: Any = None  # A square, or None for a drop or an action.
    target: Any = None
    captured: Any = None  # A Piece or None. Of several victims, it is the first.
    victims: tuple[Piece, ...] = ()  # All of them, if any fell away from the target.
    first_move = False  # The piece had not moved before. A drop is not its first move.
    promotion: str | None = None  # The type chosen.
    stays = False  # The piece captures without moving.
    castle: Any = None
    partner: Any = None  # The Piece that a royal castles with.
    king: Any = None
    action: str | None = None
    choices: tuple[Any, ...] = ()  # What has been chosen for an action or a decision.
    subjects: tuple[Piece, ...] = ()  # What a decision is about.
    previous: "Event | None" = None  # The last move, if a rule reads it.

    move: Any = None  # The Move, in a trial.
    cancelled = False
    promoted = False
    before: Any = None  # The position that `cancel` returns to.
    left_out: tuple[object, ...] = ()  # The triggers that failed in this trial.
    depth = 0  # How many `capture` commands led to this event.

    def __init__(self, player: Side) -> None:
        self.player = player

    @property
    def chosen(self) -> Any:
        return self.choices[0]

    def having(self, **names: object) -> "Event":
        event = Event(self.player)
        event.__dict__ = self.__dict__ | names
        return event


class Outcome(NamedTuple):
    """`winner` is None in a draw. `reason` names the ending or trigger that decided."""

    winner: Side | None
    reason: str

    def result(self) -> str:
        return "1/2-1/2" if self.winner is None else ("1-0", "0-1")[self.winner.number]
