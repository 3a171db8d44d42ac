"""The ways in which a move may change more than its own two squares.

The fast path tries a move only if a hazard applies to it and comes near a route to the royal.
"""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple, TypeGuard

from chesslang.engine.rules.declarations import Action, Facts, MoveRule, Question, Trigger
from chesslang.engine.rules.ruleset import Ruleset
from chesslang.events import TRIED_EVENTS

Types = frozenset[str]

# These could keep a captured royal on the board, or take its captor's away.
SAVING = ("removes", "moves", "recasts", "cancels", "captures")
_DISPLACING = ("removes", "moves", "captures")


class Hazard(NamedTuple):
    """With every default, any move may do anything."""

    # The moves that it applies to.
    movers: Types | None = None
    victims: Types | None = None  # If there are any, the move must capture one of these types.
    on_marks: bool = False  # The move must land on a mark.
    takes_afar: bool = False  # The move must take something by a `takes` line.
    set_off_by: MoveRule | None = None  # The move must lie within the bounds of this rule.

    # What it can do.
    exposes: bool = True  # Otherwise it can only make an unsafe move safe.
    only_cancels: bool = False  # So it exposes a royal only if that is attacked already.
    saves: bool = True  # It can keep a capture from taking a royal.
    brings_back: bool = True  # It can do that by returning the royal, wherever the others stand.
    removes: bool = True  # It can take a royal off the board, or change one.
    within: tuple[int, int, int] | None = None  # As in `Facts`.
    only_removes_enemies: bool = False
    only_unmarks: bool = False  # So it matters only where a mark blocks a route.
    creates: Types = frozenset()  # The enemy's types that it can put on a square.


def hazards_of(rules: Ruleset, tried: list[Trigger], crowned: Types) -> tuple[Hazard, ...]:
    found = [*filter(None, (hazard_of_trigger(rules, each) for each in tried))]
    found += _of_pieces(rules, crowned, has_company=bool(found))
    if entering := [each for each in found if each.on_marks]:
        heeded = {e.name if e.on == "enter" else e.facts.on_mark for e in tried} - {None}
        layers = (_of_its_moves(rules, each) for each in tried if _may_lay(each, heeded))
        found += [each._replace(saves=any(e.saves for e in entering)) for each in layers]
    if not rules.declared.may_give_check:
        # The routes to the other royal matter too, and the fast path does not look at those.
        found = [
            Hazard(each.movers, each.victims, each.on_marks, saves=each.saves) for each in found
        ]
        found.append(Hazard(victims=rules.names_with("royal"), saves=False))
    return tuple(dict.fromkeys(found))


def _may_lay(trigger: Trigger, effects: set[str | None]) -> bool:
    """Whether it may lay one of these on the very square that its move enters."""
    facts = trigger.facts
    if trigger.on == "enter" or not facts.does("marks") or facts.within == (0, -1, -1):
        return False
    return facts.marks is None or not effects.isdisjoint(facts.marks)


def _of_pieces(rules: Ruleset, crowned: Types, *, has_company: bool) -> Iterator[Hazard]:
    explosive = rules.names_with("explosive")
    if unusual := crowned | rules.names_defining("friendly_captures"):
        yield Hazard(movers=unusual, saves=False)
    if takers := rules.names_defining("takings"):
        is_all = not (has_company or explosive)  # Other hazards take a victim to be on the target.
        yield Hazard(movers=takers, takes_afar=True, saves=False, only_removes_enemies=is_all)
        # What a `takes` line threatens may depend on where its side's royals are.
        yield Hazard(victims=rules.names_with("royal"), saves=False)
    if shooters := rules.names_defining("shots"):
        yield Hazard(movers=shooters, victims=frozenset(rules.types), saves=False)
    if explosive:
        yield Hazard(victims=explosive, within=(-1, 1, -1), brings_back=False)


def hazard_of_trigger(rules: Ruleset, trigger: Trigger) -> Hazard | None:
    facts = trigger.facts
    if not (may_expose(rules, facts) or may_shield(rules, facts)):
        return None
    moves, hazard = _of_its_moves(rules, trigger), hazard_of(rules, facts)
    others = _company(rules, trigger)
    has_company = any(may_expose(rules, e.facts) or may_shield(rules, e.facts) for e in others)
    if has_company and facts.does("moves", "captures"):
        # Other hazards count on where the piece is, and on what it has taken.
        hazard = Hazard(saves=any(hazard_of(rules, e.facts).saves for e in (trigger, *others)))
    return hazard._replace(
        movers=moves.movers,
        victims=moves.victims,
        on_marks=moves.on_marks,
        set_off_by=trigger.set_off_by,
    )


def hazard_of(rules: Ruleset, facts: Facts) -> Hazard:
    """What one rule can do, whatever sets it off."""
    sets_off_more = facts.does("captures") and (
        rules.on["capture"] or rules.names_with("explosive")
    )
    if facts.does("cancels") and not _changes_the_board(facts):
        return Hazard(exposes=False, only_cancels=True, removes=False)
    if facts.does("cancels") or sets_off_more or makes_royals(rules, facts):
        return Hazard(saves=facts.does(*SAVING), removes=facts.does(*SAVING))
    hostile = _hostile_types(rules, facts)
    takes_royals = facts.does(*SAVING) and not facts.spares_royals
    only_removes = facts.spares_friends and not facts.does("creates", "moves", "recasts")
    touches_marks = facts.does("marks", "unmarks") and has_blocking_marks(rules)
    return Hazard(
        exposes=bool(hostile or takes_royals)
        or facts.does(*_DISPLACING)
        or _unblocks(rules, facts)
        or (facts.does("creates") and _has_screens(rules)),
        saves=takes_royals and not only_removes,
        brings_back=facts.does("moves"),
        removes=takes_royals,
        within=facts.within,
        only_removes_enemies=only_removes and not touches_marks,
        only_unmarks=not facts.does(*SAVING, "creates", "marks"),
        creates=hostile,
    )


def _hostile_types(rules: Ruleset, facts: Facts) -> Types:
    """The types of the enemies that it may leave where there was no such enemy."""
    if facts.does("recasts") and not facts.recasts_for_player:
        return frozenset(rules.types)
    if facts.places_only_friends:
        return frozenset()
    return frozenset(rules.types if facts.does("moves") else facts.creates or ())


def _changes_the_board(facts: Facts) -> bool:
    return facts.does(*_DISPLACING, "recasts", "creates", "marks", "unmarks")


def makes_royals(rules: Ruleset, facts: Facts) -> bool:
    """Whether it may create a royal, or transform a piece to one."""
    royals = rules.names_with("royal")
    made = [facts.creates] * facts.does("creates") + [facts.becomes] * facts.does("recasts")
    return any(types is None or not royals.isdisjoint(types) for types in made)


def _has_screens(rules: Ruleset) -> bool:
    patterns = (p for e in rules.piece_types for p in e.capture_patterns + e.taking_patterns)
    return any(pattern[0].hops for pattern in patterns)


def _of_its_moves(rules: Ruleset, trigger: Trigger) -> Hazard:
    """A hazard that applies to the moves which can set the trigger off."""
    if trigger.on == "enter":
        return Hazard(on_marks=True)
    if trigger.on == "promotion":
        return Hazard(movers=rules.names_defining("promotions"))
    # Its `when:` may see a type that another trigger has given.
    others = _company(rules, trigger)
    changers = [e.facts for e in others if e.facts.does("recasts") and e.facts.becomes != ()]
    listed = [each.movers for each in (trigger.facts, *changers)]
    movers = None if None in listed else frozenset(chain(*filter(None, listed)))
    if movers is not None and trigger.on == "settled":
        movers |= rules.names_defining("promotions")
    victims = trigger.facts.victims
    on_marks = trigger.facts.on_mark is not None
    if victims is not None and not changers:
        return Hazard(movers, frozenset(victims), on_marks)
    needs_capture = trigger.on == "capture" or victims is not None
    return Hazard(movers, frozenset(rules.types) if needs_capture else None, on_marks)


def _company(rules: Ruleset, trigger: Trigger) -> list[Trigger]:
    """The other triggers that a trial runs."""
    everything = (*rules.declared.triggers, *rules.on_enter)
    return [each for each in everything if runs_in_trials(each) and each is not trigger]


def runs_in_trials(rule: Trigger | Question | Action) -> TypeGuard[Trigger]:
    return isinstance(rule, Trigger) and rule.on in TRIED_EVENTS and not rule.random


def has_blocking_marks(rules: Ruleset) -> bool:
    return any(each.blocks != "none" for each in rules.declared.effects)


def _blocks_laid(rules: Ruleset, facts: Facts) -> set[str]:
    effects = rules.declared.effects if facts.does("marks") else ()
    return {each.blocks for each in effects if facts.marks is None or each.name in facts.marks}


def may_expose(rules: Ruleset, facts: Facts) -> bool:
    """Whether it could open a route to a royal of either side, or make one."""
    return facts.does(*SAVING, "creates") or _unblocks(rules, facts)


def _unblocks(rules: Ruleset, facts: Facts) -> bool:
    """A friend's mark may replace a block."""
    unmarks = facts.does("unmarks") and has_blocking_marks(rules)
    return unmarks or "friend" in _blocks_laid(rules, facts)


def may_shield(rules: Ruleset, facts: Facts) -> bool:
    """Whether it could close a route to a royal with a mark."""
    return bool(_blocks_laid(rules, facts) & {"enemy", "all"})
