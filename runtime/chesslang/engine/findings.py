"""Conclusions about a game's rules, drawn from the facts that its module states."""

from typing import Literal, NamedTuple

from chesslang.board.patterns import ANYWHERE, Way
from chesslang.board.pieces import PieceType
from chesslang.engine.declarations import Action, Facts, Question, Trigger
from chesslang.engine.ruleset import MOVE_EVENTS, Ruleset

Types = frozenset[str]
_Rule = Trigger | Question | Action

# These could keep a captured royal on the board, or take its captor's away.
_SAVING = ("removes", "moves", "recasts", "cancels", "captures")
_PLACING = ("creates", "moves", "recasts")


class Findings(NamedTuple):
    """A plain move is one that sets off nothing at all.

    The defaults are the worst case, except for the sets about risk. Only the fast path reads those.
    """

    attacks_are_fixed: bool = False  # What a piece attacks follows from its patterns alone.
    captures_are_sure: bool = False  # No rule can save a royal, so no capture need be tried.
    royals_may_hang: bool = True  # A turn may begin with the enemy royal attacked.
    royals_are_certain: bool = False  # No game can lose one.
    royals_may_appear: bool = True
    moves_spare_own_royals: bool = False  # No move can remove a royal of the mover's.
    fen_shows_checks: bool = False  # In a FEN from play, the waiting side is never in check.
    only_moves_place_pieces: bool = False  # No action makes, moves or changes one.
    # No position from before the clock's last reset can return, and each move is a whole turn.
    progress_is_for_good: bool = False
    plain_movers: Types = frozenset()
    plain_captors: Types = frozenset()

    risky_movers: Types = frozenset()  # Moving one may change more than its own two squares.
    risky_victims: Types = frozenset()  # So may capturing one of these.
    risky_marks: bool = False  # So may entering a mark.
    excused_movers: Types = frozenset()  # These may get away with leaving a route to a royal open.
    # They do so by a mark on the square that they left, by a rule on a capture, or in any way.
    excuse: Literal["origin", "capture", "anywhere"] = "anywhere"
    left_behind: Types = frozenset()  # These may appear where a piece has just been.
    only_captors_leave: bool = False


def findings_of(rules: Ruleset) -> Findings:
    declared = rules.declared
    everything: list[_Rule] = [*declared.triggers, *declared.on_enter, *declared.actions]
    tried = [each for each in everything if isinstance(each, Trigger) and _runs_in_trials(each)]
    royals, explosive = _having(rules, "royal"), _having(rules, "explosive")
    crowned = _crowned(rules, royals)
    found = Findings(
        attacks_are_fixed=_attacks_are_fixed(rules),
        captures_are_sure=not (royals & explosive or _any_does(tried, *_SAVING)),
        royals_may_appear=bool(crowned or declared.has_hands)
        or _any_does(everything, "creates", "recasts", "moves"),
        moves_spare_own_royals=not (
            explosive or crowned or _takes_friends(rules) or _any_does(tried, *_SAVING)
        ),
        only_moves_place_pieces=not (declared.script or _any_does(everything, *_PLACING)),
    )
    found = _with_excuses(rules, _with_risks(rules, found, tried, crowned), tried)
    untried = [each for each in everything if not any(each is other for other in tried)]
    may_hang = bool(
        not (found.attacks_are_fixed and found.captures_are_sure)
        or any(_disturbs(rules, each.facts) for each in everything)
        or any(_shields(rules, each.facts) for each in untried)
        or (found.excused_movers and any(each.random for each in everything))
        or (rules.marks_age and _has_blocking_marks(rules))
        or rules.has_long_turns
        or declared.guards_last_royal_only
        or not declared.must_escape_check
    )
    takes_royal = explosive or crowned or royals & _having(rules, "en_passant")
    return found._replace(
        royals_may_hang=may_hang,
        # A script gives up the other short cuts once it acts, but cannot give up this one.
        royals_are_certain=not (may_hang or takes_royal or declared.script),
        fen_shows_checks=_fen_shows_checks(rules, found, tried, untried),
        progress_is_for_good=found.only_moves_place_pieces and _progress_is_for_good(rules),
        plain_movers=(movers := _plain(rules, found, "move")),
        plain_captors=frozenset() if explosive else movers & _plain(rules, found, "capture"),
    )


def _runs_in_trials(trigger: Trigger) -> bool:
    return trigger.on in (*MOVE_EVENTS, "enter") and not trigger.random


def _any_does(among: list[Trigger] | list[_Rule], *writes: str) -> bool:
    return any(each.facts.does(*writes) for each in among)


def _having(rules: Ruleset, trait: str) -> Types:
    return frozenset(each.type for each in rules.piece_types if trait in each.traits)


def _defining(rules: Ruleset, method: str) -> Types:
    return frozenset(each.type for each in rules.piece_types if method in vars(each))


def _takes_friends(rules: Ruleset) -> Types:
    return _defining(rules, "friendly_captures")


def _crowned(rules: Ruleset, royals: Types) -> Types:
    """The types whose promotion makes or unmakes a royal."""
    promotes_to = rules.declared.promotes_to
    if promotes_to is None:
        return _defining(rules, "promotions")
    return frozenset(name for name, types in promotes_to.items() if royals & {name, *types})


def _has_blocking_marks(rules: Ruleset) -> bool:
    return any(each.blocks != "none" for each in rules.declared.effects)


def _blocks_laid(rules: Ruleset, facts: Facts) -> set[str]:
    effects = rules.declared.effects if facts.does("marks") else ()
    return {each.blocks for each in effects if facts.marks is None or each.name in facts.marks}


def _upsets(rules: Ruleset, facts: Facts) -> bool:
    """Whether it could open a route to a royal. A friend's mark may replace one that blocked."""
    unblocks = facts.does("unmarks") and _has_blocking_marks(rules)
    return facts.does(*_SAVING) or unblocks or "friend" in _blocks_laid(rules, facts)


def _disturbs(rules: Ruleset, facts: Facts) -> bool:
    """Whether it could open a route to a royal, or make one."""
    return _upsets(rules, facts) or facts.does("creates")


def _shields(rules: Ruleset, facts: Facts) -> bool:
    """Whether it could close a route to a royal."""
    return bool(_blocks_laid(rules, facts) & {"enemy", "all"})


def _needs_capture(trigger: Trigger) -> bool:
    return trigger.on == "capture" or trigger.facts.victims is not None


def _attacks_are_fixed(rules: Ruleset) -> bool:
    if rules.has_takers or _defining(rules, "attacks") or rules.turn.check_at_end:
        return False
    if any(rule.only != "drop" for rule in rules.declared.restrict):
        return False
    # A path that crosses its own end is open to an empty square, but not to a piece there.
    return not any(
        stencil.shape.stops[-1] in stencil.shape.empty
        for each in rules.piece_types
        for pattern in each.capture_patterns
        for reach in pattern
        if not reach.is_straight
        for stencil in reach.stencils
    )


def _with_risks(rules: Ruleset, found: Findings, tried: list[Trigger], crowned: Types) -> Findings:
    everyone, royals = frozenset(rules.types), _having(rules, "royal")
    may_give_check = rules.declared.may_give_check
    movers = crowned | _takes_friends(rules) | _defining(rules, "takings")
    victims = _having(rules, "explosive") | (frozenset() if may_give_check else royals)
    if _defining(rules, "shots"):
        victims = everyone
    marks, refills = False, []
    for trigger in tried:
        facts = trigger.facts
        if not (_disturbs(rules, facts) or (_shields(rules, facts) and not may_give_check)):
            continue
        if may_give_check and _only_refills(rules, trigger, royals):
            refills.append(trigger)
        elif trigger.on == "enter":
            marks = True
        elif trigger.on == "promotion":
            movers |= _defining(rules, "promotions")
        elif _needs_capture(trigger) and (facts.movers is None or facts.victims is not None):
            victims |= everyone if facts.victims is None else frozenset(facts.victims)
        else:
            movers |= everyone if facts.movers is None else frozenset(facts.movers)
    if marks and any(each.on != "enter" and each.facts.does("marks") for each in tried):
        movers = everyone  # A move may lay the very mark that it then enters.
    return found._replace(
        risky_movers=movers,
        risky_victims=victims,
        risky_marks=marks,
        left_behind=frozenset(name for each in refills for name in each.facts.creates or ()),
        only_captors_leave={each.on for each in refills} == {"capture"},
    )


def _only_refills(rules: Ruleset, trigger: Trigger, royals: Types) -> bool:
    """Whether all that it disturbs is the square that the piece has left."""
    facts = trigger.facts
    return (
        trigger.on in ("move", "capture")
        and facts.only_on_origin
        and bool(facts.creates)
        and royals.isdisjoint(facts.creates or ())
        and not _upsets(rules, facts)
    )


def _with_excuses(rules: Ruleset, found: Findings, tried: list[Trigger]) -> Findings:
    everyone = frozenset(rules.types)
    if not (found.attacks_are_fixed and found.captures_are_sure):
        return found._replace(excused_movers=everyone)
    shields = [each for each in tried if _shields(rules, each.facts)]
    if not shields:
        return found
    # By step 3 a piece may have another type than it set out with.
    movers = [None if e.on in ("promotion", "settled") else e.facts.movers for e in shields]
    excused = everyone if None in movers else frozenset().union(*filter(None, movers))
    found = found._replace(excused_movers=excused)
    ways = (way for e in rules.piece_types for p in e.capture_patterns for way in p[0].ways)
    if all(e.facts.only_on_origin for e in shields) and all(map(_attacks_what_it_crosses, ways)):
        return found._replace(excuse="origin")
    return found._replace(excuse="capture") if all(e.on == "capture" for e in shields) else found


def _attacks_what_it_crosses(way: Way) -> bool:
    first = way.legs[0]
    is_plain_slide = first.mode == "slide" and way.targets == ANYWHERE
    return len(way.legs) == 1 and (is_plain_slide or (first.mode == "step" and not first.clear))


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
        or declared.guards_last_royal_only
        or rules.questions
        or rules.has_long_turns
        or _has_blocking_marks(rules)
        or _any_does(untried, *_SAVING, "creates")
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
    return all(each.type not in reborn and _only_advances(each) for each in pawns)


def _only_advances(piece_type: PieceType) -> bool:
    return "castle" not in piece_type.traits and all(
        stencil.shape.stops[-1][1] * forward > 0
        for pattern in piece_type.move_patterns + piece_type.taking_patterns
        for reach, forward in zip(pattern, (1, -1), strict=True)
        for stencil in reach.stencils
    )


def _plain(rules: Ruleset, found: Findings, event: str) -> Types:
    """The types that can make a quiet move, or a capture, without any rule noticing."""
    declared, progress = rules.declared, rules.declared.progress
    triggers = [*declared.triggers, *declared.on_enter]
    if (
        any(each.on not in (*MOVE_EVENTS, "game_start") for each in triggers)
        or any(each.timing == "free" for each in declared.actions)
        or rules.has_long_turns
        or rules.tracks_last_move
        # Otherwise the test for check runs rules, which may fail or read the turn.
        or (rules.counts_checks and not (found.attacks_are_fixed and found.captures_are_sure))
        or (declared.piece_fields and rules.counts_positions)
        or (progress and declared.has_hands and progress.drops is None)
    ):
        return frozenset()
    plain = frozenset(rules.types) - _defining(rules, "takings")
    if event == "capture":
        plain -= _defining(rules, "shots")
    if progress:
        plain &= frozenset(progress.usual_captures if event == "capture" else progress.usual_steps)
    for trigger in triggers:
        needs_capture = trigger.on == "capture" or trigger.facts.victims is not None
        if trigger.on in ("move", "capture", "settled") and (
            event == "capture" or not needs_capture
        ):
            plain -= plain if trigger.facts.movers is None else frozenset(trigger.facts.movers)
    return plain
