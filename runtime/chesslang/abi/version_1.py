"""Loads a module of interface 1, which declared its rules as a class.

That class is never instantiated. Its methods are plain functions, which get a `RuleApi` as `self`.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import wraps
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from chesslang.board.geometry import Geometry
from chesslang.board.pieces import Effect, PieceType
from chesslang.engine.rules.declarations import (
    READS,
    Castling,
    Choice,
    Ending,
    MoveRule,
    Progress,
    Question,
    Trigger,
    Turn,
)
from chesslang.engine.rules.findings import Findings, findings_of
from chesslang.engine.rules.hazards import Hazard
from chesslang.engine.rules.ruleset import Rules, Ruleset
from chesslang.engine.variant import Variant, variant_of

if TYPE_CHECKING:
    from chesslang.engine.rule_api import RuleApi as _Self
else:
    _Self = object


class Engine(_Self):
    """The base of a module's `Rules`. Modules rely on these defaults, so none may change."""

    __slots__ = ()

    board: ClassVar[Geometry]
    piece_types: ClassVar[tuple[PieceType, ...]]
    setup: ClassVar[str]
    holes: ClassVar[int] = 0
    zones: ClassVar[Mapping[str, int]] = {}
    mirrored_zones: ClassVar[tuple[str, ...]] = ()
    shuffled: ClassVar[bool] = False
    colourbound: ClassVar[tuple[PieceType, ...]] = ()
    absent_types: ClassVar[tuple[PieceType, ...]] = ()
    triggers: ClassVar[tuple[Trigger | Question, ...]] = ()
    on_enter: ClassVar[tuple[Trigger, ...]] = ()
    must: ClassVar[tuple[MoveRule, ...]] = ()
    forbid: ClassVar[tuple[MoveRule, ...]] = ()
    victories: ClassVar[tuple[Ending, ...]] = ()
    draws: ClassVar[tuple[Ending, ...]] = ()
    castling_rule: ClassVar[Castling | None] = None
    script: Any = None

    has_en_passant = detects_check = must_escape_check = may_give_check = True
    guards_last_royal_only = has_hands = has_passing = has_long_turns = marks_age = False
    uses_cooldown = pieces_have_state = reads_base_type = checks_set_positions_apart = False
    counts_moves = counts_checks = counts_positions = drops_are_progress = False
    check_limit: ClassVar[int | None] = None

    # The conclusions that the compiler drew.
    attacks_are_fixed = captures_are_sure = royals_are_certain = risky_marks = False
    progress_is_for_good = only_moves_place_pieces = only_captors_leave = False
    royals_may_hang = True
    excuse: ClassVar[Literal["origin", "capture", "anywhere"]] = "anywhere"
    risky_movers: ClassVar[tuple[PieceType, ...]] = ()
    risky_victims: ClassVar[tuple[PieceType, ...]] = ()
    excused_movers: ClassVar[tuple[PieceType, ...]] = ()
    left_behind: ClassVar[tuple[PieceType, ...]] = ()
    plain_movers: ClassVar[tuple[PieceType, ...]] = ()
    plain_captors: ClassVar[tuple[PieceType, ...]] = ()


_UNCHANGED = (
    *("board", "piece_types", "setup", "holes", "zones", "mirrored_zones", "shuffled"),
    *("colourbound", "absent_types", "on_enter", "must", "forbid", "victories", "draws", "script"),
    *("has_en_passant", "detects_check", "must_escape_check", "may_give_check", "has_hands"),
    *("guards_last_royal_only", "check_limit", "checks_set_positions_apart"),
)
_FLAGS = (
    *("attacks_are_fixed", "captures_are_sure", "royals_are_certain", "royals_may_hang"),
    *("progress_is_for_good", "only_moves_place_pieces"),
)


def load(module: type[Engine]) -> Variant:
    for piece_type in module.piece_types:
        if betrayals := vars(piece_type).get("betrayals"):
            setattr(piece_type, "friendly_captures", betrayals)  # noqa: B010
            piece_type.is_simple, piece_type.takes_friends = False, True
        for name in vars(piece_type).keys() & {"moves", "attacks"}:
            setattr(piece_type, name, _ignoring_what_is_wanted(getattr(piece_type, name)))
    rules = Ruleset(_declarations(module))
    return variant_of(rules, _findings(module, rules))


def _ignoring_what_is_wanted(method: Callable[..., int]) -> Callable[..., int]:
    return wraps(method)(lambda piece, game, wanted=-1: method(piece, game))


def _declarations(module: type[Engine]) -> Rules:
    def method(name: str) -> Any:
        return getattr(module, name, None)

    is_progress = method("is_progress")
    piece_fields = ["cooldown"] * module.uses_cooldown + ["others"] * module.pieces_have_state
    return Rules(
        **{name: getattr(module, name) for name in _UNCHANGED},
        generate=method("generate"),
        effects=_effects(method("generate")),
        starting_state=method("starting_state"),
        triggers=tuple(map(_with_choices, module.triggers)),
        turn=Turn(method("moves_per_turn"), None, method("turn_ends"), method("may_pass")),
        progress=is_progress and Progress(is_progress, drops=module.drops_are_progress),
        castling=module.castling_rule,
        allows_en_passant=method("allows_en_passant"),
        reads=_reads(module),
        piece_fields=tuple(piece_fields),
    )


def _effects(function: Callable[..., Any]) -> tuple[type[Effect], ...]:
    """Such a module lists its effects nowhere but among its own names."""
    classes = (each for each in function.__globals__.values() if isinstance(each, type))
    return tuple(each for each in classes if issubclass(each, Effect) and each is not Effect)


def _with_choices(trigger: Trigger | Question) -> Trigger | Question:
    if isinstance(trigger, Question) and trigger.squares:
        return trigger._replace(choices=(Choice("square", trigger.squares),))
    return trigger


def _reads(module: type[Engine]) -> str:
    stated = {
        "move_counts": module.counts_moves,
        "check_counts": module.counts_checks,
        "positions": module.counts_positions,
        "base_type": module.reads_base_type,
        "last_move": False,
        "double_step": False,
    }
    return " ".join(word for word in READS.split() if stated.get(word, True))


def _findings(module: type[Engine], rules: Ruleset) -> Findings:
    """The module states no facts, so what its compiler did not conclude is taken at its worst."""
    concluded: dict[str, Any] = {name: getattr(module, name) for name in _FLAGS}
    concluded["plain_movers"] = _names(module.plain_movers)
    concluded["plain_captors"] = _names(module.plain_captors)
    return findings_of(rules)._replace(**concluded, hazards=tuple(_hazards(module)))


def _hazards(module: type[Engine]) -> Iterator[Hazard]:
    saves = not module.captures_are_sure
    if module.risky_movers:
        yield Hazard(movers=_names(module.risky_movers), saves=saves)
    if module.risky_victims:
        yield Hazard(victims=_names(module.risky_victims), saves=saves)
    if module.risky_marks:
        yield Hazard(on_marks=True, saves=False)
    if module.excused_movers:
        yield Hazard(movers=_names(module.excused_movers), exposes=False, saves=False)
    if module.left_behind:
        victims = _names(module.piece_types) if module.only_captors_leave else None
        creates = _names(module.left_behind)
        yield Hazard(
            victims=victims, saves=False, removes=False, within=(0, -1, -1), creates=creates
        )


def _names(types: tuple[PieceType, ...]) -> frozenset[str]:
    return frozenset(each.type for each in types)
