"""The `victory` and `draw` sections."""

import re
from collections.abc import Iterator

from chesslangc.fairy.army import count_of
from chesslangc.fairy.design import Design
from chesslangc.fairy.draft import Borrowed, Conditions
from chesslangc.fairy.goals import OTHER, Ending, goals, is_wiped_out_first, subject
from chesslangc.fairy.phrases import FALSE, all_of, any_of, negated, when, where

_POINTS = {"rook": 13, "janggiCannon": 7, "horse": 5, "janggiElephant": 3, "wazir": 3, "soldier": 2}
_OF_THE_SIDE_TO_MOVE = re.compile(r"player\.(check|stale)mated")
_BORROWED = (
    ("bikjang", "bikjangRule", True),
    ("shuttling", "moveRepetitionIllegal", False),
    ("only_promotions", "sittuyinPromotion", True),
)


def endings(design: Design) -> dict[str, Conditions]:
    options = design.options
    exhausted, stuck = list(_exhaustion(design)), list(_without_moves(design))
    repeated = list(_repetition(design))
    points = _on_points(design, [*exhausted, *stuck, *repeated])
    found = [*_in_order([*goals(design), *exhausted, *stuck, *points]), *repeated]
    found += [
        Ending(name, Borrowed(key), is_draw)
        for name, key, is_draw in _BORROWED
        if options.flag(key)
    ]
    if options.word("countingRule") != "none":
        found.append(Ending("counting", Borrowed("countingRule"), is_draw=True))
    if options.word("chasingRule") != "none" and options.number("nFoldRule"):
        found.append(Ending("perpetual_chase", Borrowed("chasingRule")))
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
        is_first = when(not each.is_draw, negated(any_of(*(rival.overrules for rival in rivals))))
        yield each._replace(condition=all_of(each.condition, is_first))


def _exhaustion(design: Design) -> Iterator[Ending]:
    options = design.options
    if any(
        options.flag(key + colour)
        for key in ("pass", "passOnStalemate")
        for colour in ("White", "Black")
    ):
        yield Ending("two_passes", "passes >= 2", is_draw=True)
    if options.flag("adjudicateFullBoard"):
        is_full = "count(squares where empty) == 0"
        yield Ending("full_board", is_full, is_draw=True, overrules=is_full)


def _without_moves(design: Design) -> Iterator[Ending]:
    options = design.options
    if design.royals:
        result = options.word("checkmateValue")
        if options.flag("shatarMateRule") and design.kings:
            yield from _shatar_mates(design, result)
        else:
            yield Ending("checkmate", f"{subject(result)}.checkmated", result == "draw")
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


def _shatar_mates(design: Design, result: str) -> Iterator[Ending]:
    def by_others(side: str) -> str:
        checkers = f"{OTHER[side]}.pieces attacking {side}.{design.kings[0].name}"
        knights = any_of(*(kind.name for kind in design.army.of(["knight"])))
        return f"count({where(checkers, negated(knights))}) > 0"

    side = subject(result)
    is_sound = all_of(f"{side}.checkmated", f"{side}.state.shak", by_others(side))
    yield Ending("checkmate", is_sound, result == "draw")
    yield Ending("knight_mate", all_of("player.checkmated", negated(by_others("player"))))
    yield Ending("no_shak", "player.checkmated", is_draw=True)


def _is_stuck(design: Design, side: str) -> str:
    """A side with nothing left is not `stalemated`, and loses unless a rule says otherwise."""
    options = design.options
    keeps_a_piece = design.royals and all(any(s in k.owners for k in design.royals) for s in (0, 1))
    loses = options.word("stalemateValue") == "loss" and not options.flag("stalematePieceCount")
    is_harmless = not (
        design.has_drops or any(ray.captures for kind in design.army.kinds for ray in kind.rays)
    )
    if (
        keeps_a_piece
        or loses
        or is_wiped_out_first(design)
        or (is_harmless and options.word("flipEnclosedPieces") == "none")
    ):
        return f"{side}.stalemated"
    is_out = all_of(
        f"{side}.to_move",
        f"{side}.pieces == 0",
        when(design.has_drops, f"not {side}.can_move(true)"),
    )
    return any_of(f"{side}.stalemated", is_out)


def _repetition(design: Design) -> Iterator[Ending]:
    options = design.options
    if limit := options.number("nMoveRule"):
        yield Ending("fifty_moves", f"halfmove_clock >= {2 * limit}", is_draw=True)
    if not options.number("nFoldRule"):
        return
    repeated = f"position_count >= {max(2, options.number('nFoldRule'))}"
    result = options.word("nFoldValue")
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
    has_lost = any_of(
        *(f"player.{each}" for each in ("checkmated", "perpetual_check") if design.kings)
    )
    leads = {
        "unweighted": "pieces > opponent.pieces",
        "whitedrawodds": "player == White",
        "blackdrawodds": "player == Black",
        "janggi": _leads_in_janggi(design),
    }
    bikjang = "game.state.bikjang" if options.flag("bikjangRule") else FALSE
    is_sound = when(
        has_lost != FALSE and options.flag("perpetualCheckIllegal"), f"not ({has_lost})"
    )
    yield Ending("points", all_of(any_of(*tests, bikjang), leads[rule], is_sound))


def _leads_in_janggi(design: Design) -> str:
    def total(side: str) -> str:
        worth = ((points, design.army.of([each])) for each, points in _POINTS.items())
        return (
            " + ".join(f"{p} * {count_of([kind], side)}" for p, kinds in worth for kind in kinds)
            or "0"
        )

    return f"({total('White.')} > {total('Black.')} + 1.5) == (player == White)"
