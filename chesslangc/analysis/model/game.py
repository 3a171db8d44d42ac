"""The checked game: all that the emitter needs, and all that it may read."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal

from chesslang.board.geometry import Geometry
from chesslang.board.look import Look
from chesslang.board.patterns import Way
from chesslang.kit import Chasing
from chesslangc.analysis.model.access import Read, Write, all_writes
from chesslangc.analysis.model.terms import Steps, Term, reads_of, reads_of_steps, writes_of
from chesslangc.source import Source, Span

if TYPE_CHECKING:
    from chesslangc.analysis.script import CheckedScript

State = dict[str, Term]


@dataclass(frozen=True)
class Track:
    """A way to move, and what is left of its `where` once the fixed parts are folded into it."""

    way: Way
    guard: Term | None = None  # The guard is the same for every target.
    test: Term | None = None  # The test is made for each route.
    passing: Term | None = None  # The pieces that its one leg may pass. Any other stops it.
    targets: Term | None = None  # If given, these are tested in place of the routes.

    @property
    def is_fixed(self) -> bool:
        return not (self.guard or self.test or self.passing or self.targets)


@dataclass(frozen=True)
class Taking:
    """A `takes` line: it leads to an empty square, and captures the enemies on `victims`."""

    track: Track
    victims: Term
    must_take: bool


@dataclass
class Promotion:
    """`types` are on offer where `condition` holds."""

    types: list[str]
    condition: Term
    span: Span


@dataclass
class PieceModel:
    name: str
    span: Span
    traits: tuple[str, ...] = ()
    value: float = 0
    state: State = field(default_factory=dict)
    symbol: str = ""
    aliases: tuple[str, ...] = ()  # These letters are read, but never written.
    display: str = ""
    moves: list[Track] = field(default_factory=list)
    captures: list[Track] = field(default_factory=list)
    friendly_captures: list[Track] = field(default_factory=list)
    takings: list[Taking] = field(default_factory=list)
    shots: list[Track] = field(default_factory=list)  # The captures in which it stays put.
    clashes: list[Track] = field(default_factory=list)  # Other captures, which might meet a shot.
    # If all its tracks have one guard and no other condition: those of `MOVERS` that it lets move.
    unhindered: Term | None = None
    threatens: Term | None = None  # The only targets from which those take `VICTIM`, if known.
    support: Term | None = None  # What they need of its friends, to take `VICTIM` from `target`.
    passes: Term | None = None  # The pieces that it may pass in castling.
    promotions: list[Promotion] = field(default_factory=list)
    must_promote: Term | None = None
    drop: Term | None = None
    demotes_to: str | None = None
    demotes: bool = False  # One of its promotions turns it back into `demotes_to`.
    promotes_in_place: bool = False
    drops_as: tuple[str, ...] = ()
    is_endless: bool = False  # Each side always has one in hand.
    is_absent: bool = False  # It is inherited, but left out of a game that has an army of its own.

    @property
    def takes_only_on_its_moves(self) -> bool:
        return bool(self.takings) and all(each.track in self.moves for each in self.takings)

    @property
    def tracks(self) -> list[Track]:
        taking = [each.track for each in self.takings]
        return self.moves + self.captures + self.friendly_captures + taking


@dataclass
class EffectModel:
    name: str
    span: Span
    blocks: str = "none"
    visual: str | None = None
    opacity: float | None = None
    duration: int | None = None
    on_enter: "TriggerModel | None" = None
    symbol: str = ""
    aliases: tuple[str, ...] = ()


@dataclass
class Choice:
    """One `choose:` line. `variable` takes one of `options`."""

    variable: Term
    kind: Literal["square", "piece", "type", "value"]
    options: Term
    span: Span


@dataclass
class TriggerModel:
    """Runs `steps` for each of `each` if `when` holds, once for every combination of `matches`.

    An `action` is one too. Its event is "action", and only it has `timing` and `by`.
    """

    name: str
    span: Span
    event: str
    steps: Steps
    when: Term
    when_span: Span
    each: tuple[Term, Term] | None = None  # The variable takes each of the pieces in turn.
    matches: list[tuple[Term, Term]] = field(default_factory=list)
    optional: bool = False
    choices: list[Choice] = field(default_factory=list)
    description: str = ""
    timing: str = ""
    completes: bool = False
    by: list[str] | None = None

    @property
    def loops(self) -> list[tuple[Term, Term]]:
        return [*filter(None, [self.each]), *self.matches]

    @property
    def head_terms(self) -> list[Term]:
        """Its terms outside its steps."""
        choices = [each.options for each in self.choices]
        return [self.when, *choices, *(pieces for _, pieces in self.loops)]

    @property
    def reads(self) -> Read:
        return reads_of(*self.head_terms) | reads_of_steps(self.steps)

    @property
    def writes(self) -> Write:
        return writes_of(self.steps)

    @property
    def is_question(self) -> bool:
        return self.event != "action" and (self.optional or bool(self.choices))


@dataclass
class Condition:
    """A victory, draw, `must` or `forbid`, or a setting that is an expression."""

    name: str
    term: Term
    span: Span


@dataclass
class Rules:
    castling: bool = True
    castle_to: tuple[int, ...] = ()
    castle_with: int = -1
    castle_by: tuple[str, ...] = ()
    castles_onto_partner: bool = False
    castle_dropped: int = 0
    unmoved: tuple[str, ...] = ()
    lists_unmoved: Condition | None = None
    longest_step: int = 2
    chasing: Chasing | None = None
    claims: dict[str, Span] = field(default_factory=dict)  # These endings leave the legal moves.
    en_passant: bool = True
    en_passant_condition: Condition | None = None
    progress: Condition | None = None
    detects_check: bool = True
    must_escape_check: bool = True
    may_give_check: bool = True
    guards_last_royal_only: bool = False
    most_royals: int | None = None
    guards_all_at_once: bool = False
    checks_at_end: bool = False
    obeyed_by_check: set[str] = field(default_factory=set)  # These name `forbid` rules.
    restrict: list[Condition] = field(default_factory=list)
    most: list[Condition] = field(default_factory=list)  # Their terms are numbers.
    must: list[Condition] = field(default_factory=list)
    forbid: list[Condition] = field(default_factory=list)
    # The keys are those of the `turn` section.
    turn: dict[str, Condition] = field(default_factory=dict)

    @property
    def guards_every_royal(self) -> bool:
        is_by_count = self.guards_last_royal_only or self.most_royals is not None
        return self.must_escape_check and not is_by_count


@dataclass
class Setup:
    span: Span
    # Each square has a side and a type.
    men: dict[int, tuple[int, str]] = field(default_factory=dict)
    signs: dict[int, str] = field(default_factory=dict)  # These stand for marks.
    promoted: set[int] = field(default_factory=set)
    hand: list[tuple[int, str]] = field(default_factory=list)
    side: int = 0
    # These are the fields of a FEN that follow the side to move.
    fen_tail: list[str] = field(default_factory=list)
    shuffled: bool = False


@dataclass
class Sight:
    squares: Condition | None = None  # Its term is the squares that `player` sees.
    hidden: dict[str, Span] = field(default_factory=dict)  # The names of effects and fields.


@dataclass
class Seen:
    """What a test says that a side sees: a square, a mark on one, or a field of some holder's."""

    side: str
    holder: str  # "game", a side or a square.
    effect: str = ""
    field: str = ""


@dataclass
class TestLine:
    """`value` is a list of moves, counts or `Seen`, a term, or None or (result, reason) for `outcome`."""

    key: str
    value: Any
    span: Span
    chance: tuple[Fraction, str] | None = None  # How likely the term is to hold after this move.


@dataclass
class TestModel:
    name: str
    span: Span
    given: TestLine | None = None
    state: dict[str, dict[str, Any]] = field(default_factory=dict)  # As `Game` takes it.
    marks: list[tuple[int, str, int | None]] = field(default_factory=list)  # Square, effect, owner.
    rolls: list[int] | None = None
    seed: int | None = None
    lines: list[TestLine] = field(default_factory=list)


@dataclass
class GameModel:
    title: str
    source: Source
    board: Geometry
    holes: int
    state: State
    side_state: State
    scratch: dict[str, Span]
    pieces: list[PieceModel]
    effects: list[EffectModel]
    triggers: list[TriggerModel]
    actions: list[TriggerModel]
    rules: Rules
    victories: list[Condition]
    draws: list[Condition]
    setup: Setup
    sight: Sight
    tests: list[TestModel]
    zones: dict[str, int]
    mirrored_zones: set[str]  # A rule reads these zones with `own`.
    look: Look
    script: "CheckedScript | None"
    hint: Condition | None = None  # What `evaluate` says of a side, for the player that learns.
    pgn_variant: str | None = None  # Set if its title would pass for a library game.

    @property
    def all_triggers(self) -> list[TriggerModel]:
        """Everything that has steps."""
        on_enter = [effect.on_enter for effect in self.effects if effect.on_enter]
        return self.triggers + on_enter + self.actions

    @property
    def writes(self) -> Write:
        """All that its triggers can change. What a script does is not included."""
        return all_writes(trigger.writes for trigger in self.all_triggers)
