"""Conclusions about a game's rules, drawn from the facts that its module states."""

from collections.abc import Sequence
from typing import NamedTuple

from chesslang.board.directions import Offset
from chesslang.board.pieces import PieceType
from chesslang.board.reach import Reach
from chesslang.board.routes import Stencil
from chesslang.engine.rules.declarations import Action, Facts, Question, Trigger
from chesslang.engine.rules.hazards import (
    SAVING,
    Hazard,
    Types,
    has_blocking_marks,
    hazard_of,
    hazards_of,
    makes_royals,
    may_expose,
    may_shield,
    runs_in_trials,
)
from chesslang.engine.rules.ruleset import Ruleset
from chesslang.events import TRIED_EVENTS

_Rule = Trigger | Question | Action

_PLACING = ("creates", "moves", "recasts")


class Findings(NamedTuple):
    """The defaults are the worst case. A plain move is one that sets off nothing at all."""

    routes_are_attacks: bool = False  # What a piece attacks follows from its patterns alone.
    attacks_are_fixed: bool = False  # So does whether it could capture there.
    captures_are_sure: bool = False  # No rule can save a royal, so no capture need be tried.
    royals_may_hang: bool = True  # A turn may begin with the enemy royal attacked.
    royals_are_certain: bool = False  # No game can lose one.
    royals_may_appear: bool = True  # Dropping one that is in hand is not counted.
    moves_spare_own_royals: bool = False  # No move can remove a royal of the mover's.
    fen_shows_checks: bool = False  # In a FEN from play, the waiting side is never in check.
    only_moves_place_pieces: bool = False  # No action makes, moves or changes one.
    # No position from before the clock's last reset can return, and each move is a whole turn.
    progress_is_for_good: bool = False
    plain_movers: Types = frozenset()
    plain_captors: Types = frozenset()
    unheard_movers: Types = frozenset()  # The same, for a move that is only tried.
    unheard_captors: Types = frozenset()
    hazards: tuple[Hazard, ...] = (Hazard(),)


def findings_of(rules: Ruleset) -> Findings:
    declared = rules.declared
    everything: list[_Rule] = [*declared.triggers, *declared.on_enter, *declared.actions]
    tried = [each for each in everything if runs_in_trials(each)]
    royals, explosive = rules.names_with("royal"), rules.names_with("explosive")
    crowned = _crowned(rules, royals)
    hazards = hazards_of(rules, tried, crowned)
    found = Findings(
        hazards=hazards,
        routes_are_attacks=(by_routes := all(map(attacks_by_routes, rules.piece_types))),
        attacks_are_fixed=by_routes
        and not (
            rules.turn.check_at_end
            or rules.obeyed_by_check
            or any(e.only != "drop" for e in declared.restrict)
        ),
        captures_are_sure=not (
            rules.obeyed_by_check or any(saves_royals(rules, each) for each in hazards)
        ),
        royals_may_appear=bool(crowned or rules.has_drops_as)
        or any(makes_royals(rules, e.facts) or _may_revive_royals(e.facts) for e in everything),
        moves_spare_own_royals=not (
            explosive
            or crowned
            or rules.names_defining("friendly_captures")
            or any(hazard_of(rules, each.facts).removes for each in tried)
        ),
        only_moves_place_pieces=not (declared.script or _any_does(everything, *_PLACING)),
    )
    untried = [each for each in everything if not any(each is other for other in tried)]
    has_shields = any(may_shield(rules, each.facts) for each in tried)
    may_hang = bool(
        not (found.attacks_are_fixed and found.captures_are_sure)
        or any(may_expose(rules, each.facts) for each in everything)
        or any(may_shield(rules, each.facts) for each in untried)
        or (has_shields and any(each.random for each in everything))
        or (rules.marks_age and has_blocking_marks(rules))
        or rules.has_long_turns
        or declared.royalty_varies
        or rules.turn.may_pass_in_check
        or not declared.must_escape_check
    )
    takes_royal = explosive or crowned or royals & rules.names_with("en_passant")
    return found._replace(
        royals_may_hang=may_hang,
        # A script gives up the other short cuts once it acts, but cannot give up this one.
        royals_are_certain=not (may_hang or takes_royal or declared.script),
        fen_shows_checks=_fen_shows_checks(rules, found, tried, untried),
        progress_is_for_good=found.only_moves_place_pieces and _progress_is_for_good(rules),
        unheard_movers=(unheard := _unheard_in_trials(rules, tried, "move")),
        unheard_captors=(
            frozenset() if explosive else unheard & _unheard_in_trials(rules, tried, "capture")
        ),
        plain_movers=(movers := _plain(rules, found, "move")),
        plain_captors=frozenset() if explosive else movers & _plain(rules, found, "capture"),
    )


def _may_revive_royals(facts: Facts) -> bool:
    return facts.does("moves") and not facts.spares_royals


def _any_does(among: list[Trigger] | list[_Rule], *writes: str) -> bool:
    return any(each.facts.does(*writes) for each in among)


def _crowned(rules: Ruleset, royals: Types) -> Types:
    """The types whose promotion makes or unmakes a royal."""
    promotes_to = rules.declared.promotes_to
    if promotes_to is None:
        return rules.names_defining("promotions")
    return frozenset(name for name, types in promotes_to.items() if royals & {name, *types})


def attacks_by_routes(piece_type: PieceType) -> bool:
    """Whether what a type attacks follows from its patterns alone."""
    if piece_type.takes_afar or "attacks" in vars(piece_type):
        return False
    reaches = (reach for pattern in piece_type.capture_patterns for reach in pattern)
    return not any(_crosses_its_end(reach) for reach in reaches if not reach.is_straight)


def _crosses_its_end(reach: Reach) -> bool:
    """Such a path is open to an empty square, but not to a piece there, unless a shorter one is."""
    direct: dict[Offset, list[Stencil]] = {}
    crossing: list[Stencil] = []
    for stencil in reach.stencils:
        end = stencil.shape.stops[-1]
        (crossing if end in stencil.shape.empty else direct.setdefault(end, [])).append(stencil)
    return not all(
        any(_is_open_whenever(each, longer) for each in direct.get(longer.shape.stops[-1], ()))
        for longer in crossing
    )


def _is_open_whenever(first: Stencil, second: Stencil) -> bool:
    one, other = first.shape, second.shape
    is_part = one.empty <= other.empty and one.unblocked <= other.unblocked and not one.screens
    return is_part and not second.origins & ~first.origins


def saves_royals(rules: Ruleset, hazard: Hazard) -> bool:
    """Whether a hazard can apply to the capture of a royal, and keep it from counting."""
    captors = {e.type for e in rules.piece_types if e.capture_patterns or e.takes_afar}
    return (
        hazard.saves
        and (hazard.movers is None or bool(hazard.movers & captors))
        and (
            hazard.victims is None
            or bool(hazard.victims & rules.names_with("royal"))
            or rules.has_takers
        )
    )


def _fen_shows_checks(
    rules: Ruleset, found: Findings, tried: list[Trigger], untried: list[_Rule]
) -> bool:
    """A FEN holds neither marks nor state, and does not say that a turn is half played."""
    declared = rules.declared
    hidden = {"state", "marks", "moved", "base_type", "turn", "move_counts", "last_move"}
    is_fixed = found.attacks_are_fixed and found.captures_are_sure
    return not (
        declared.script
        or declared.actions
        or declared.royalty_varies
        or rules.turn.may_pass_in_check
        or rules.questions
        or rules.has_long_turns
        or has_blocking_marks(rules)
        or _any_does(untried, *SAVING, "creates")
        or (not is_fixed and (declared.on_enter or not hidden.isdisjoint(declared.reads.split())))
        or _any_does(tried, "result")
    )


def _progress_is_for_good(rules: Ruleset) -> bool:
    declared = rules.declared
    promotes_to = declared.promotes_to
    if promotes_to is None or declared.has_hands or declared.progress or declared.actions:
        return False
    if rules.has_long_turns or rules.questions or rules.reads_last_move:
        return False
    reborn = {name for names in promotes_to.values() for name in names}
    pawns = [each for each in rules.piece_types if each.resets_clock]
    return all(each.type not in reborn and _only_advances(each, rules) for each in pawns)


def _only_advances(piece_type: PieceType, rules: Ruleset) -> bool:
    return "castle" not in piece_type.traits and all(
        rules.board.space.advances(stencil.shape.stops[-1], side)
        for pattern in piece_type.move_patterns + piece_type.taking_patterns
        for side, reach in enumerate(pattern)
        for stencil in reach.stencils
    )


def _plain(rules: Ruleset, found: Findings, event: str) -> Types:
    """The types that can make a quiet move, or a capture, without any rule noticing."""
    declared, progress = rules.declared, rules.declared.progress
    triggers = [*declared.triggers, *declared.on_enter]
    if (
        any(each.on not in (*TRIED_EVENTS, "game_start") for each in triggers)
        or any(each.timing == "free" for each in declared.actions)
        or rules.has_long_turns
        or rules.tracks_last_move
        # Otherwise the test for check runs rules, which may fail or read the turn.
        or (rules.counts_checks and not (found.attacks_are_fixed and found.captures_are_sure))
        or (progress and declared.has_hands and progress.drops is None)
    ):
        return frozenset()
    plain = _unheard(rules, triggers, event)
    if progress:
        plain &= frozenset(progress.usual_captures if event == "capture" else progress.usual_steps)
    return plain


def _unheard_in_trials(rules: Ruleset, tried: list[Trigger], event: str) -> Types:
    is_noted = rules.tracks_last_move or rules.counts_moves or rules.on_enter
    return frozenset() if is_noted else _unheard(rules, tried, event)


def _unheard(rules: Ruleset, triggers: Sequence[Trigger | Question], event: str) -> Types:
    """The types whose quiet moves, or captures, are plain shifts that set off none of these."""
    types = frozenset(rules.types) - rules.names_defining("takings")
    if event == "capture":
        types -= rules.names_defining("shots")
    for trigger in triggers:
        needs_capture = trigger.on == "capture" or trigger.facts.victims is not None
        if trigger.on in ("move", "capture", "settled") and (
            event == "capture" or not needs_capture
        ):
            types -= types if trigger.facts.movers is None else frozenset(trigger.facts.movers)
    return types
