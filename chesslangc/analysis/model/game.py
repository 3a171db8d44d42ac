"""The checked game: all that the emitter needs, and all that it may read."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from chesslang.board.geometry import Geometry
from chesslang.board.patterns import Way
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

    @property
    def is_fixed(self) -> bool:
        return self.guard is None and self.test is None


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
    promotions: list[Promotion] = field(default_factory=list)
    must_promote: Term | None = None
    drop: Term | None = None
    demotes_to: str | None = None
    is_absent: bool = False  # It is inherited, but left out of a game that has an army of its own.


@dataclass
class EffectModel:
    name: str
    span: Span
    blocks: str = "none"
    visual: str | None = None
    duration: int | None = None
    on_enter: "TriggerModel | None" = None
    symbol: str = ""
    aliases: tuple[str, ...] = ()


@dataclass
class Choice:
    square: Term  # This is a variable.
    condition: Term


@dataclass
class TriggerModel:
    """Runs `steps` for each of `each` if `when` holds, once for every combination of `matches`."""

    name: str
    span: Span
    event: str
    steps: Steps
    when: Term
    when_span: Span
    each: tuple[Term, Term] | None = None  # The variable takes each of the pieces in turn.
    matches: list[tuple[Term, Term]] = field(default_factory=list)
    optional: bool = False
    choice: Choice | None = None
    description: str = ""

    @property
    def loops(self) -> list[tuple[Term, Term]]:
        return [*filter(None, [self.each]), *self.matches]

    @property
    def head_terms(self) -> list[Term]:
        """Its terms outside its steps."""
        choices = [self.choice.condition] if self.choice else []
        return [self.when, *choices, *(pieces for _, pieces in self.loops)]

    @property
    def reads(self) -> Read:
        return reads_of(*self.head_terms) | reads_of_steps(self.steps)

    @property
    def writes(self) -> Write:
        return writes_of(self.steps)

    @property
    def is_question(self) -> bool:
        return self.optional or self.choice is not None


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
    en_passant: bool = True
    en_passant_condition: Condition | None = None
    progress: Condition | None = None
    detects_check: bool = True
    must_escape_check: bool = True
    may_give_check: bool = True
    guards_last_royal_only: bool = False
    must: list[Condition] = field(default_factory=list)
    forbid: list[Condition] = field(default_factory=list)
    # The keys are those of the `turn` section.
    turn: dict[str, Condition] = field(default_factory=dict)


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
class TestLine:
    """`value` is a list of moves or of counts, a term, or None or (result, reason) for `outcome`."""

    key: str
    value: Any
    span: Span
    chance: tuple[Fraction, str] | None = None  # How likely the term is to hold after this move.


@dataclass
class TestModel:
    name: str
    span: Span
    given: TestLine | None = None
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
    pieces: list[PieceModel]
    effects: list[EffectModel]
    triggers: list[TriggerModel]
    rules: Rules
    victories: list[Condition]
    draws: list[Condition]
    setup: Setup
    tests: list[TestModel]
    zones: dict[str, int]
    mirrored_zones: set[str]  # A rule reads these zones with `own`.
    script: "CheckedScript | None"
    pgn_variant: str | None = None

    @property
    def all_triggers(self) -> list[TriggerModel]:
        return self.triggers + [effect.on_enter for effect in self.effects if effect.on_enter]

    @property
    def writes(self) -> Write:
        """All that its triggers can change. What a script does is not included."""
        return all_writes(trigger.writes for trigger in self.all_triggers)
