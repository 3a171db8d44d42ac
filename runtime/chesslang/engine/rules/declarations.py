"""The records in which a generated module hands its rules to the engine."""

from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple, Protocol

from chesslang.board.pieces import Piece
from chesslang.events import Event
from chesslang.sides import Side

Actions = Callable[[Any, Event], None]
EventTest = Callable[[Any, Event], bool]
SideTest = Callable[[Any, Side], bool]
TypeNames = tuple[str, ...]

READS = (
    "board state marks hands moved base_type turn clock move_counts check_counts positions "
    "attacks legal_moves dice last_move double_step"
)
WRITES = "state removes moves recasts creates marks unmarks hands result cancels captures moved"


class Facts(NamedTuple):
    """What a rule's actions can do. Each default is the worst case, so silence is safe."""

    writes: str = WRITES
    movers: TypeNames | None = None  # The only types whose moves can set it off.
    victims: TypeNames | None = None  # The only types whose capture can, if it needs a capture.
    creates: TypeNames | None = None  # The only types that it puts on the board.
    marks: tuple[str, ...] | None = None  # The only effects that it lays.
    # All that it changes on the board lies within these distances of the move's origin, of its
    # target, or of what was chosen. A distance of -1 takes in no square.
    within: tuple[int, int, int] | None = None
    spares_friends: bool = False  # It removes none of the player's own pieces.
    places_only_friends: bool = False  # It creates and moves none for the opponent.
    becomes: TypeNames | None = None  # The only types that it transforms pieces to.
    on_mark: str | None = None  # It does nothing unless the move's target has this mark.
    from_hand: bool = False  # It creates only types that the player has in hand.
    spares_royals: bool = False  # It removes, moves and recasts no royal.
    recasts_for_player: bool = False  # A piece whose type or owner it sets is then the player's.

    def does(self, *writes: str) -> bool:
        return any(word in writes for word in self.writes.split())


class Trigger(NamedTuple):
    name: str
    on: str
    run: Actions
    random: bool = False  # It is left out of legality trials.
    facts: Facts = Facts()
    set_off_by: "MoveRule | None" = None  # A move outside its bounds changes nothing on the board.


class Choice(NamedTuple):
    """One `choose:` line. `options` finds the choices before it in `event.choices`."""

    kind: Literal["square", "piece", "type", "value"]
    options: Callable[[Any, Event], Iterable[Any]]


class Question(NamedTuple):
    """A trigger that waits for its player: an `optional` one, or one that has them `choose`."""

    name: str
    on: str
    run: Actions
    description: str = ""
    random: bool = False
    optional: bool = True
    when: EventTest | None = None
    subjects: Callable[[Any, Event], list[tuple[Piece, ...]]] | None = None  # It is asked for each.
    squares: Callable[[Any, Event], list[int]] | None = None  # Version 1's only form of choice.
    choices: tuple[Choice, ...] = ()
    facts: Facts = Facts()


class Action(NamedTuple):
    """Something that a player may do besides moving a piece."""

    name: str
    run: Actions
    timing: Literal["instead", "free", "with"] = "instead"
    by: TypeNames | None = None  # The types that can take it, if a piece takes it.
    when: EventTest | None = None
    choices: tuple[Choice, ...] = ()
    description: str = ""
    optional: bool = False
    completes: bool = False  # The move that it rides on need not be legal alone.
    rides_on: "MoveRule | None" = None  # It rides on no move outside the bounds of this rule.
    random: bool = False  # It is judged as if it did nothing.
    facts: Facts = Facts()


class Ending(NamedTuple):
    name: str
    holds: SideTest
    claim: bool = False  # It shows in `outcome()`, but play may go on.
    when_stuck: bool = False  # It cannot hold while there is a move to make.
    when_royal_lost: bool = False  # It cannot hold while both sides have their royals.
    impartial: bool = False  # It is the same for both sides.


class MoveRule(NamedTuple):
    """A `must`, `forbid` or `restrict`. It matches when both tests hold.

    `before` sees the position before the move, and `after` the position after step 3.
    """

    name: str
    place: str
    before: EventTest | None = None
    after: EventTest | None = None
    lifts_check: bool = False  # For a `forbid`: a capture that matches gives no check.
    # These facts narrow down the moves that can match.
    only: str = ""  # "capture" or "drop".
    movers: TypeNames = ()  # The types moved or dropped, if not all.
    needs_check: bool = False
    facing: Callable[[Any, Side], tuple[int, int]] | None = None  # Armies that a match leaves so.
    applies: SideTest | None = None  # In a position where this fails, no move matches.
    # For the plain steps of one piece or the drops of one type, which the event gives with no
    # target: the targets that may match, and those that are sure to.
    bounds: Callable[[Any, Event], tuple[int, int]] | None = None
    reads_captured: bool = True


class Measure(NamedTuple):
    """A `most`. It sees the position before the move."""

    name: str
    place: str
    of: Callable[[Any, Event], float]


class Castling(NamedTuple):
    """Squares are White's."""

    to: tuple[int, ...] = ()
    partners: int = -1
    by: TypeNames = ()  # The types that castle, if they are not the royal ones.
    onto_partner: bool = False  # It is always spelled as the royal taking its partner.
    dropped: int = 0  # A royal that is dropped on one of these squares may castle from there.


class Chasing(NamedTuple):
    """What `perpetual_chase` needs to know about the types."""

    classes: tuple[TypeNames, ...] = ()  # From the weakest. An attack on a stronger is a chase.
    soldiers: TypeNames = ()  # These do not chase, and are not chased at home.
    home: int = 0  # White's.


class Progress(NamedTuple):
    """A `progress` rule, and what it says of moves that set off nothing else."""

    holds: EventTest
    usual_steps: (
        TypeNames
    ) = ()  # For the quiet moves of these types, it agrees with the usual rule.
    usual_captures: TypeNames = ()
    drops: bool | None = None  # What it says of every drop, if that is the same for all.


class Turn(NamedTuple):
    moves: Callable[[Any, Side], float] | None = None
    again: EventTest | None = None
    ends_when: SideTest | None = None
    may_pass: SideTest | None = None
    check_at_end: bool = False
    may_pass_in_check: SideTest | None = None


class Scripts(Protocol):
    """What the engine needs of a module's scripts."""

    def triggers(self) -> list[Trigger]:
        """The events that a handler might listen to, each as one more trigger."""

    def attach(self, state: Any) -> Any:
        """The hooks of one game."""
