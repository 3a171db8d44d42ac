"""A game's rules: what its module declares, and the tables that follow from that."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from chesslang.board.fen_reader import Man, read_fen
from chesslang.board.geometry import Geometry
from chesslang.board.look import Look
from chesslang.board.move_table import move_table
from chesslang.board.moves import Move, legal_moves_class
from chesslang.board.pieces import Effect, PieceType
from chesslang.board.promotions import table_promotions
from chesslang.engine.rules.declarations import (
    READS,
    Action,
    Castling,
    Chasing,
    Ending,
    EventTest,
    Measure,
    MoveRule,
    Progress,
    Question,
    Scripts,
    SideTest,
    Trigger,
    Turn,
    TypeNames,
)
from chesslang.errors import InvalidPositionError

EVENTS = (
    *("move", "capture", "promotion", "settled", "check"),
    *("turn_start", "turn_end", "game_start", "game_end"),
)

FieldNames = Mapping[str, tuple[str, ...]]  # By holder: "game", "side" or "piece".


@dataclass(kw_only=True, eq=False, repr=False)
class Rules:
    """All that a module declares. It states facts, and the runtime draws the conclusions."""

    board: Geometry
    piece_types: tuple[PieceType, ...]
    setup: str  # A FEN. With no castling field, every possible castling is allowed.
    # Adds what the patterns allow: `(game, moves, movers, targets, targets for royals)`.
    generate: Callable[[Any, list[Move], int, int, int], None]
    effects: tuple[type[Effect], ...] = ()
    holes: int = 0
    zones: Mapping[str, int] = field(default_factory=dict)  # For pictures.
    mirrored_zones: tuple[str, ...] = ()
    look: Look = field(default_factory=Look)
    shuffled: bool = False
    colourbound: tuple[PieceType, ...] = ()  # A shuffle keeps pairs of these on both colours.
    absent_types: tuple[PieceType, ...] = ()  # These are inherited, but no part of this game.
    starting_state: Callable[[Any], dict[str, Any]] | None = None
    side_state: Callable[[Any, Any], dict[str, Any]] | None = None  # It takes the side too.
    scratch: tuple[str, ...] = ()
    sees: Callable[[Any, Any], int] | None = None  # The squares that a side sees, if not all.
    hidden: tuple[str, ...] = ()  # Only their owner sees these effects and state fields.

    triggers: tuple[Trigger | Question, ...] = ()
    on_enter: tuple[Trigger, ...] = ()  # Each is named for its effect.
    actions: tuple[Action, ...] = ()
    restrict: tuple[MoveRule, ...] = ()
    must: tuple[MoveRule, ...] = ()
    most: tuple[Measure, ...] = ()
    forbid: tuple[MoveRule, ...] = ()
    victories: tuple[Ending, ...] = ()
    draws: tuple[Ending, ...] = ()
    script: Scripts | None = None
    hint: Callable[[Any, Any], float] | None = None  # How well a side stands. No rule reads it.

    turn: Turn = field(default_factory=Turn)
    progress: Progress | None = None
    castling: Castling | None = None
    unmoved: TypeNames = ()  # A FEN names the files on which these have not left the first rank.
    lists_unmoved: SideTest | None = None  # It does so only while this holds.
    has_en_passant: bool = True
    longest_step: int = 2  # A longer one cannot be taken en passant.
    allows_en_passant: EventTest | None = None
    detects_check: bool = True
    must_escape_check: bool = True
    may_give_check: bool = True
    guards_last_royal_only: bool = False
    most_royals: int | None = None  # A type is guarded only while its side has no more of it.
    guards_all_at_once: bool = False  # An attack on all of a side's royals together is check too.
    has_count: bool = False  # A rule uses `game.count_limit`.
    chasing: Chasing = field(default_factory=Chasing)
    check_limit: int | None = None  # A FEN counts down to it, as in `3+3`.

    reads: str = READS  # All that any rule reads. The game keeps no count that none does.
    has_hands: bool = False
    given_to_hands: TypeNames | None = None  # The only types that go there without being captured.
    promotes_to: Mapping[str, TypeNames] | None = None  # By the type that promotes.
    checks_set_positions_apart: bool = False
    piece_fields: tuple[str, ...] = ()  # The fields that rules give to pieces.

    @property
    def royalty_varies(self) -> bool:
        """Whether a royal is guarded depends on how many there are."""
        return self.guards_last_royal_only or self.most_royals is not None


class Ruleset:
    """The rules in the form that the engine reads. It is made once, and never changed."""

    __slots__ = (
        *("actions", "board", "by_symbol", "castle_kinds", "counts_checks", "counts_moves"),
        *("counts_positions", "declared", "en_passant_kinds", "gaze_kinds", "generate"),
        *("has_long_turns", "has_takers", "holes", "immune_kinds", "listing", "looks_for_check"),
        *("marks_age", "move_table", "on", "on_enter", "piece_types", "questions"),
        *("completers", "has_untried_rules", "obeyed_by_check", "reads_double_step"),
        *("reads_base_type", "reads_last_move", "riders", "royal_kinds", "setup", "setup_royals"),
        *("heard", "tracks_last_move", "turn", "types"),
        *("endless_kinds", "has_drops_as", "in_place_kinds", "actions_by_timing"),
    )

    def __init__(self, declared: Rules) -> None:
        self.declared = declared
        self.board, self.holes = declared.board, declared.holes
        self.generate, self.turn, self.on_enter = (
            declared.generate,
            declared.turn,
            declared.on_enter,
        )
        self.move_table = move_table(self.board)
        self.piece_types = declared.piece_types
        self.types = {each.type: each for each in self.piece_types}
        self.by_symbol = {e.symbol: e for e in self.piece_types if e not in declared.absent_types}
        self._number_types()
        self.royal_kinds = self.kinds_with("royal")
        self.immune_kinds = self.kinds_with("immune")
        self.gaze_kinds = self.kinds_with("gaze")
        self.castle_kinds = self.kinds_with("castle")
        self.en_passant_kinds = self.kinds_with("en_passant")
        self.in_place_kinds = tuple(e.kind for e in self.piece_types if e.promotes_in_place)
        self.endless_kinds = tuple(each.kind for each in self.piece_types if each.is_endless)
        self.has_drops_as = any(each.drops_as for each in self.piece_types)
        self.has_takers = any(each.takes_afar for each in self.piece_types)
        self.setup = read_fen(declared.setup, self.board)
        royal = {man.side for man in self.setup.men.values() if self.type_of(man).royal}
        self.setup_royals = 0 in royal, 1 in royal

        automatic = [each for each in declared.triggers if isinstance(each, Trigger)]
        automatic += declared.script.triggers() if declared.script else []
        self.on = {name: [each for each in automatic if each.on == name] for name in EVENTS}
        self.questions = [each for each in declared.triggers if isinstance(each, Question)]
        self.heard = {each.on for each in automatic} | {each.on for each in self.questions}
        self.actions = {each.name: each for each in declared.actions}
        # Each is there with the kinds that can take it, if a piece does.
        self.actions_by_timing: dict[str, list[tuple[Action, tuple[int, ...] | None]]] = {}
        for action in declared.actions:
            kinds = None if action.by is None else self.kinds_of(action.by)
            self.actions_by_timing.setdefault(action.timing, []).append((action, kinds))
        self.riders = [each for each in declared.actions if each.timing == "with"]
        rolls = any(each.random for each in (*declared.triggers, *declared.on_enter))
        self.has_untried_rules = rolls or bool(declared.script)
        self.completers = {each.name for each in self.riders if each.completes}
        self.obeyed_by_check = [each for each in declared.forbid if each.lifts_check]
        self.listing = legal_moves_class(frozenset(self.actions))

        reads = declared.reads.split()
        self.counts_moves, self.counts_checks = "move_counts" in reads, "check_counts" in reads
        self.counts_positions, self.reads_base_type = "positions" in reads, "base_type" in reads
        self.reads_last_move, self.reads_double_step = "last_move" in reads, "double_step" in reads
        self.tracks_last_move = self.reads_last_move or self.turn.again is not None
        self.has_long_turns = bool(self.turn.moves or self.turn.again)
        self.marks_age = any(each.duration is not None for each in declared.effects)
        self.looks_for_check = self.counts_checks or bool(
            self.on["check"] or any(each.on == "check" for each in self.questions)
        )

    def _number_types(self) -> None:
        for kind, each in enumerate(self.piece_types, 2):
            each.kind, each.square_names = kind, self.board.names
            if each.promotes_by_square and "promoting" not in vars(each):
                table_promotions(each, self.types, self.board)

    def leads_castling(self, piece_type: PieceType) -> bool:
        """Whether a type with the `castle` trait is the one that castles, and not a partner."""
        by = self.declared.castling and self.declared.castling.by
        return piece_type.type in by if by else piece_type.royal

    def kinds_with(self, trait: str) -> tuple[int, ...]:
        return tuple(each.kind for each in self.piece_types if trait in each.traits)

    def names_with(self, trait: str) -> frozenset[str]:
        return frozenset(each.type for each in self.piece_types if trait in each.traits)

    def names_defining(self, *methods: str) -> frozenset[str]:
        return frozenset(e.type for e in self.piece_types if not vars(e).keys().isdisjoint(methods))

    def kinds_of(self, names: Iterable[str]) -> tuple[int, ...]:
        return tuple(sorted(self.types[name].kind for name in names))

    def type_of(self, man: Man) -> PieceType:
        if man.symbol not in self.by_symbol:
            known = " ".join(self.by_symbol)
            raise InvalidPositionError(f"no piece has the letter {man.symbol!r}; they are {known}")
        return self.by_symbol[man.symbol]
