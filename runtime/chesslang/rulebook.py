"""How a generated module hands its functions to the engine."""

from collections.abc import Callable
from typing import Any, NamedTuple

from chesslang.events import Event
from chesslang.pieces import Piece
from chesslang.sides import Side

EventTest = Callable[[Any, Event], bool]
SideTest = Callable[[Any, Side], bool]


class Trigger(NamedTuple):
    name: str
    on: str
    run: Callable[[Any, Event], None]
    random: bool = False  # left out of legality trials


class Question(NamedTuple):
    """A trigger that waits for its player: an `optional` one, or one that has them `choose`."""

    name: str
    on: str
    run: Callable[[Any, Event], None]
    description: str = ""
    random: bool = False
    optional: bool = True
    when: EventTest | None = None
    subjects: Callable[[Any, Event], list[tuple[Piece, ...]]] | None = None  # asked once for each
    squares: Callable[[Any, Event], list[int]] | None = None


class Ending(NamedTuple):
    name: str
    holds: SideTest
    claim: bool = False  # shows in `outcome()`, but play may go on
    when_stuck: bool = False  # cannot hold while there is a move to make
    impartial: bool = False  # the same for both sides


class MoveRule(NamedTuple):
    """A `must` or `forbid`. It matches when both tests hold; the first needs no move made."""

    name: str
    place: str
    before: EventTest | None = None
    after: EventTest | None = None
    # These narrow down the moves that can match:
    only: str = ""  # "capture" or "drop"
    movers: tuple[str, ...] = ()  # the types dropped, if not all
    needs_check: bool = False
    facing: Callable[[Any, Side], tuple[int, int]] | None = None  # armies that a match leaves so


class Castling(NamedTuple):
    """Squares are White's."""

    to: tuple[int, ...] = ()
    partners: int = -1
