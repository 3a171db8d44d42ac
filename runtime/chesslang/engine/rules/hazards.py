"""The ways in which a move may change more than its own two squares.

The fast path tries a move only if a hazard applies to it and comes near a route to the royal.
"""

from collections.abc import Iterator
from typing import NamedTuple

from chesslang.engine.rules.declarations import Facts, Trigger
from chesslang.engine.rules.ruleset import Ruleset

Types = frozenset[str]

# These could keep a captured royal on the board, or take its captor's away.
SAVING = ("removes", "moves", "recasts", "cancels", "captures")
# After one of these, there is no telling which pieces are where.
_UNBOUNDED = ("recasts", "cancels")


class Hazard(NamedTuple):
    """With every default, any move may do anything."""

    # The moves that it applies to.
    movers: Types | None = None
    victims: Types | None = None  # If there are any, the move must capture one of these types.
    on_marks: bool = False  # The move must land on a mark.
    takes_afar: bool = False  # The move must take something by a `takes` line.

    # What it can do.
    exposes: bool = True  # Otherwise it can only make an unsafe move safe.
    saves: bool = True  # It can keep a capture from taking a royal.
    removes: bool = True  # It can take a piece off the board, or change one.
    within: tuple[int, int, int] | None = None  # As in `Facts`.
    only_removes_enemies: bool = False
    creates: Types = frozenset()  # The enemy's types that it can put on a square.


def hazards_of(rules: Ruleset, tried: list[Trigger], crowned: Types) -> tuple[Hazard, ...]:
    found = [
        *_of_pieces(rules, crowned),
        *filter(None, (hazard_of_trigger(rules, e) for e in tried)),
    ]
    if any(each.on_marks for each in found):
        # A move may lay the very mark that it then enters.
        layers = (each for each in tried if each.on != "enter" and each.facts.does("marks"))
        found += [_of_its_moves(rules, each) for each in layers]
    if not rules.declared.may_give_check:
        # The routes to the other royal matter too, and the fast path does not look at those.
        found = [
            Hazard(each.movers, each.victims, each.on_marks, saves=each.saves) for each in found
        ]
        found.append(Hazard(victims=rules.names_with("royal"), saves=False))
    return tuple(dict.fromkeys(found))


def _of_pieces(rules: Ruleset, crowned: Types) -> Iterator[Hazard]:
    if unusual := crowned | rules.names_defining("friendly_captures"):
        yield Hazard(movers=unusual, saves=False)
    if takers := rules.names_defining("takings"):
        yield Hazard(movers=takers, takes_afar=True, saves=False)
        # What a `takes` line threatens may depend on where its side's royals are.
        yield Hazard(victims=rules.names_with("royal"), saves=False)
    if shooters := rules.names_defining("shots"):
        yield Hazard(movers=shooters, victims=frozenset(rules.types), saves=False)
    if explosive := rules.names_with("explosive"):
        yield Hazard(victims=explosive, within=(-1, 1, -1))


def hazard_of_trigger(rules: Ruleset, trigger: Trigger) -> Hazard | None:
    facts = trigger.facts
    if not (may_expose(rules, facts) or may_shield(rules, facts)):
        return None
    moves, hazard = _of_its_moves(rules, trigger), hazard_of(rules, facts)
    others = [e for e in (*rules.declared.triggers, *rules.on_enter) if e is not trigger]
    has_company = any(may_expose(rules, e.facts) or may_shield(rules, e.facts) for e in others)
    if facts.does("moves") or (facts.does("captures") and has_company):
        hazard = Hazard()  # Other hazards count on where the piece is, and on what it has taken.
    return hazard._replace(movers=moves.movers, victims=moves.victims, on_marks=moves.on_marks)


def hazard_of(rules: Ruleset, facts: Facts) -> Hazard:
    """What one rule can do, whatever sets it off."""
    hazard = Hazard(
        exposes=may_expose(rules, facts),
        saves=facts.does(*SAVING),
        removes=facts.does("removes", "captures", *_UNBOUNDED),
    )
    creates = facts.creates if facts.does("creates") else ()
    if facts.does(*_UNBOUNDED) or creates is None or rules.names_with("royal") & set(creates):
        return hazard
    if facts.does("captures") and (rules.on["capture"] or rules.names_with("explosive")):
        return hazard
    hostile = () if facts.places_only_friends else rules.types if facts.does("moves") else creates
    if facts.does("moves"):
        return hazard._replace(within=facts.within, creates=frozenset(hostile))
    touches_marks = facts.does("marks", "unmarks") and has_blocking_marks(rules)
    is_aimed = facts.spares_friends and not (creates or touches_marks)
    return hazard._replace(
        saves=hazard.saves and not facts.spares_friends,
        within=facts.within,
        only_removes_enemies=is_aimed,
        creates=frozenset(hostile),
    )


def _of_its_moves(rules: Ruleset, trigger: Trigger) -> Hazard:
    """A hazard that applies to the moves which can set the trigger off."""
    facts = trigger.facts
    if trigger.on == "enter":
        return Hazard(on_marks=True)
    if trigger.on == "promotion":
        return Hazard(movers=rules.names_defining("promotions"))
    victims = frozenset(rules.types) if trigger.on == "capture" else None
    movers = None if facts.movers is None else frozenset(facts.movers)
    if movers is not None and trigger.on == "settled":
        movers |= rules.names_defining("promotions")  # By then, a piece may have a new type.
    return Hazard(movers, victims if facts.victims is None else frozenset(facts.victims))


def has_blocking_marks(rules: Ruleset) -> bool:
    return any(each.blocks != "none" for each in rules.declared.effects)


def _blocks_laid(rules: Ruleset, facts: Facts) -> set[str]:
    effects = rules.declared.effects if facts.does("marks") else ()
    return {each.blocks for each in effects if facts.marks is None or each.name in facts.marks}


def may_expose(rules: Ruleset, facts: Facts) -> bool:
    """Whether it could open a route to a royal, or make one. A friend's mark may replace a block."""
    unblocks = facts.does("unmarks") and has_blocking_marks(rules)
    return facts.does(*SAVING, "creates") or unblocks or "friend" in _blocks_laid(rules, facts)


def may_shield(rules: Ruleset, facts: Facts) -> bool:
    """Whether it could close a route to a royal with a mark."""
    return bool(_blocks_laid(rules, facts) & {"enemy", "all"})
