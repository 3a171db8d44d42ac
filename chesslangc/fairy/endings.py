"""The `victory` and `draw` sections."""

import re
from collections.abc import Iterator

from chesslangc.fairy.army import count_of
from chesslangc.fairy.design import Design
from chesslangc.fairy.draft import Conditions
from chesslangc.fairy.goals import Ending, goals, is_wiped_out_first, subject
from chesslangc.fairy.phrases import FALSE, all_of, any_of, negated, when
from chesslangc.fairy.regional import (
    IS_BIKJANG,
    has_bikjang,
    has_shak,
    late_endings,
    move_limit,
    shatar_mates,
)
from chesslangc.fairy.royalty import is_stared_at

_POINTS = {"rook": 13, "janggiCannon": 7, "horse": 5, "janggiElephant": 3, "wazir": 3, "soldier": 2}
_OF_THE_SIDE_TO_MOVE = re.compile(r"player\.(check|stale)mated|is_stuck\(player\)")


def endings(design: Design) -> dict[str, Conditions]:
    exhausted, stuck = list(_exhaustion(design)), list(_without_moves(design))
    repeated = list(_repetition(design))
    points = _on_points(design, [*exhausted, *stuck, *repeated])
    found = [*_in_order([*goals(design), *exhausted, *stuck, *points]), *repeated]
    found += late_endings(design)
    return {
        section: {
            each.name: each.condition for each in found if each.is_draw == (section == "draw")
        }
        for section in ("victory", "draw")
    }


def _in_order(found: list[Ending]) -> Iterator[Ending]:
    """No victory may hold where an earlier ending gives another result."""
    for at, each in enumerate(found):
        rivals = [e for e in found[:at] if (e.name, each.name) != ("full_board", "points")]
        if each.name == "royal_captured" or _OF_THE_SIDE_TO_MOVE.fullmatch(each.condition):
            rivals = [rival for rival in rivals if rival.is_draw]
        # A FEN counts checks only if that victory says nothing else.
        is_first = when(
            not each.is_draw and each.name != "checks",
            negated(any_of(*(rival.overrules for rival in rivals))),
        )
        yield each._replace(condition=all_of(each.condition, is_first))


def _exhaustion(design: Design) -> Iterator[Ending]:
    options = design.options
    if has_bikjang(design) and design.has_passes:
        yield Ending("bikjang", f"passes > 0 and {IS_BIKJANG}", is_draw=True)
    if design.has_passes:
        yield Ending("two_passes", "passes >= 2", is_draw=True)
    if options.flag("adjudicateFullBoard"):
        is_full = "count(squares where empty) == 0"
        yield Ending("full_board", is_full, is_draw=True, overrules=is_full)


def _without_moves(design: Design) -> Iterator[Ending]:
    options = design.options
    if design.royals:
        result = options.word("checkmateValue")
        if has_shak(design):
            yield from shatar_mates(design, result)
        else:
            side = subject(result)
            is_stared_down = all_of(f"{side}.stalemated", is_stared_at(design, side))
            yield Ending(
                "checkmate", any_of(f"{side}.checkmated", is_stared_down), result == "draw"
            )
        yield Ending("royal_captured", "opponent.lost_royals")
    result = options.word("stalemateValue")
    if result == "draw" or not options.flag("stalematePieceCount"):
        yield Ending("stalemate", _is_stuck(design, subject(result)), result == "draw")
        return
    stuck = any_of(_is_stuck(design, "player"), _is_stuck(design, "opponent"))
    yield Ending(
        "stalemate", all_of(stuck, f"pieces {'<' if result == 'win' else '>'} opponent.pieces")
    )
    yield Ending("even_stalemate", _is_stuck(design, "player"), is_draw=True)


def _is_stuck(design: Design, side: str) -> str:
    """A side with nothing left is not `stalemated`, and loses unless a rule says otherwise."""
    options = design.options
    keeps_a_piece = design.royals and all(any(s in k.owners for k in design.royals) for s in (0, 1))
    loses = options.word("stalemateValue") == "loss" and not options.flag("stalematePieceCount")
    if keeps_a_piece or loses or is_wiped_out_first(design):
        return f"{side}.stalemated"
    is_out = all_of(
        "side.to_move and side.pieces == 0", when(design.has_drops, "not side.can_move(true)")
    )
    return design.define("is_stuck", "side", any_of("side.stalemated", is_out))(side)


def _repetition(design: Design) -> Iterator[Ending]:
    options = design.options
    yield Ending("fifty_moves", move_limit(design), is_draw=True)
    if not options.number("nFoldRule"):
        return
    repeated, result = design.is_repeated, options.word("nFoldValue")
    punishes_checks = options.flag("perpetualCheckIllegal") and bool(design.kings)
    is_innocent = when(punishes_checks, "not player.perpetual_check")
    if punishes_checks:
        yield Ending("perpetual_check", all_of(repeated, "opponent.perpetual_check", is_innocent))
    if result != "draw":
        absolute = f"player == {'White' if result == 'win' else 'Black'}"
        winner = absolute if options.flag("nFoldValueAbsolute") else f"{subject(result)}.to_move"
        yield Ending("repeated", all_of(repeated, winner, is_innocent))
    if result == "draw" or punishes_checks:
        yield Ending("repetition", repeated, is_draw=True)


def _on_points(design: Design, found: list[Ending]) -> Iterator[Ending]:
    """A victory comes before any draw, so this one decides those that are not level."""
    options = design.options
    rule = options.word("materialCounting")
    if rule == "none":
        return
    draws = [each for each in found if each.is_draw and each.name not in ("checkmate", "no_shak")]
    tests = [
        (
            any_of(each.condition, _is_stuck(design, "opponent"))
            if each.name.endswith("stalemate")
            else each.condition
        )
        for each in draws
    ]
    # A victory of the side that moved would come before the other's.
    is_checker = all_of(
        design.is_repeated, "player.perpetual_check", "not opponent.perpetual_check"
    )
    has_lost = any_of(
        "player.checkmated" if design.royals else FALSE,
        is_checker if design.kings and options.flag("perpetualCheckIllegal") else FALSE,
    )
    leads = {
        "unweighted": "pieces > opponent.pieces",
        "whitedrawodds": "player == White",
        "blackdrawodds": "player == Black",
    }
    lead = leads.get(rule) or _leads_in_janggi(design)
    yield Ending("points", all_of(any_of(*tests), lead, negated(has_lost)))


def _leads_in_janggi(design: Design) -> str:
    worth = [
        f"{points} * {count_of([kind], 'side.')}"
        for piece_type, points in _POINTS.items()
        for kind in design.army.of([piece_type])
    ]
    total = " + ".join([*worth, "(if side == Black then 1.5 else 0)"])
    material = design.define("material", "side", total)
    return f"{material('player')} > {material('opponent')}"
