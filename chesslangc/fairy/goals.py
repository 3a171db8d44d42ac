"""The endings that come before checkmate: extinction, the flag, checks, castling and lines."""

from collections.abc import Iterator
from typing import NamedTuple

from chesslangc.fairy.army import count_of
from chesslangc.fairy.design import Design
from chesslangc.fairy.phrases import (
    FALSE,
    all_of,
    any_of,
    by_side,
    listed,
    negated,
    truth,
    when,
)
from chesslangc.fairy.promotion import can_change
from chesslangc.fairy.values import ANY_TYPE

OTHER = {"player": "opponent", "opponent": "player"}
_AXES = {"connectHorizontal": ["E"], "connectVertical": ["N"], "connectDiagonal": ["NE", "SE"]}


class Ending(NamedTuple):
    """ChessLang tries the victories of the side that moved first, whatever their order.

    So `overrules` says when this ending holds and is no win for `player`, who has just moved.
    """

    name: str
    condition: str  # For `player`, who wins by it unless it is a draw.
    is_draw: bool = False
    overrules: str = FALSE


def subject(result: str) -> str:
    """Whom a condition speaks of, if that side gets this result."""
    return "opponent" if result == "loss" else "player"


def goals(design: Design) -> Iterator[Ending]:
    yield from _extinction(design)
    yield from _flag(design)
    yield from _lost_castling(design)
    yield Ending("checks", enough_checks(design))
    yield from _lines(design)


def is_wiped_out_first(design: Design) -> bool:
    """Whether a game ends by extinction before a side can have no piece."""
    return design.has_extinction and not design.options.number("extinctionOpponentPieceCount")


def _extinction(design: Design) -> Iterator[Ending]:
    """If both sides run out at once, the side that moved is judged first."""
    options = design.options
    result, types = options.word("extinctionValue"), options.types("extinctionPieceTypes")
    least = options.number("extinctionPieceCount")
    if not design.has_extinction:
        return
    if options.flag("extinctionPseudoRoyal") and result == "loss" and not least and len(types) == 1:
        return  # That is `royal_captured`.
    mine, theirs = (_has_run_out(design, side) for side in ("player", "opponent"))
    is_own_doing = mine if _may_lose_its_own(design) else FALSE
    names = {0: "all_lost" if result == "win" else "all_captured", 1: "bare_king"}
    name = names.get(least, "extinction") if types == (ANY_TYPE,) else "extinction"
    if result == "loss":
        condition = all_of(theirs, any_of(negated(is_own_doing), "player.to_move"))
        is_late = mine if options.flag("extinctionClaim") else is_own_doing
        yield Ending(name, condition, overrules=is_late)
    else:
        is_draw = result == "draw"
        yield Ending(name, mine, is_draw, any_of(theirs, is_own_doing if is_draw else FALSE))


def _may_lose_its_own(design: Design) -> bool:
    options, types = design.options, design.options.types("extinctionPieceTypes")
    changes = ANY_TYPE not in types and any(can_change(design, k) for k in design.army.of(types))
    return changes or options.flag("blastOnCapture") or bool(options.types("petrifyOnCaptureTypes"))


def _has_run_out(design: Design, side: str) -> str:
    options, tests = design.options, []
    least = options.number("extinctionPieceCount")
    needed = options.number("extinctionOpponentPieceCount")
    for piece_type in options.types("extinctionPieceTypes"):
        own, other = (_stock(design, piece_type, each) for each in (side, OTHER[side]))
        enough = when(needed, f"{other} >= {needed}")
        if options.flag("extinctionClaim"):
            enough = any_of(f"{other} > {needed}", all_of(enough, f"not {side}.to_move"))
        tests.append(all_of(f"{own} <= {least}" if least else f"{own} == 0", enough))
    return any_of(*tests)


def _stock(design: Design, piece_type: str, side: str) -> str:
    """On the board and in hand."""
    kinds, whose = design.army.of([piece_type]), "" if side == "player" else f"{side}."
    on_board = f"{whose}pieces" if piece_type == ANY_TYPE else count_of(kinds, whose)
    held = [kind for kind in kinds if kind in design.held]
    if piece_type == ANY_TYPE and held:
        return f"{on_board} + count({whose}hand)"
    return " + ".join([on_board, *(f"count({kind.name} in {whose}hand)" for kind in held)])


def _flag(design: Design) -> Iterator[Ending]:
    options = design.options
    is_safe, waits = options.flag("flagPieceSafe"), options.flag("flagMove")
    if _has_reached(design, "player") == FALSE:
        return
    if not (waits or is_safe):
        can_be_given = options.flag("flagPieceBlockedWin")
        reached = _has_reached(design, "player")
        yield Ending("goal", all_of(reached, when(can_be_given, "opponent.to_move")))
        return
    arrived = held = design.define("has_arrived", "side", _has_reached(design, "side"))
    if is_safe:
        safely = _has_reached(design, "side", must_be_safe=True)
        held = design.define("has_arrived_safely", "side", safely)
    if not waits:
        yield Ending(
            "goal", f"{held('player')} and not {held('opponent')}", False, held("opponent")
        )
        yield Ending("dead_heat", all_of(held("White"), held("Black")), is_draw=True)
        return
    # The side to move is judged first, and need not be safe. Between kings, Black may draw level.
    kings = [options.types("flagPiece", side) == ("king",) for side in (0, 1)]
    level = all_of("White.to_move", arrived("White"), held("Black")) if kings[1] else FALSE
    is_early = [truth(is_safe or each) for each in reversed(kings)]
    if kings[1]:
        is_early[0] = any_of("Black.in_check", f"not Black.can_move({arrived('Black')})")
    in_turn = all_of("player.to_move", arrived("player"), negated(level))
    early = all_of("opponent.to_move", held("player"), negated(arrived("opponent")))
    condition = any_of(in_turn, all_of(early, by_side(*is_early)))
    yield Ending("goal", condition, overrules=arrived("opponent"))
    yield Ending("dead_heat", level, is_draw=True)


def _has_reached(design: Design, side: str, *, must_be_safe: bool = False) -> str:
    options, zones = design.options, design.zones
    area, needed = options.area("flagRegion"), options.number("flagPieceCount")
    kinds = [design.army.of(options.types("flagPiece", number)) for number in (0, 1)]
    if needed <= 1 and side == "player" and kinds[0] == kinds[1] and len(kinds[0]) == 1:
        return zones.inside(kinds[0][0].name, area, "goal")
    places = zones.places(area, "goal")
    if side != "player" and places[0].startswith("own"):
        places = zones.name("white_goal", area[0]), zones.name("black_goal", area[1])
    tests = []
    for squares, place, own in zip(area, places, kinds, strict=True):
        there = f"count({design.army.selected(f'{side}.pieces in {place}', own)})"
        is_full = f"{there} > 0 and count(pieces in {place}) == {len(squares)}"
        enough = any_of(
            f"{there} >= {needed}" if needed > 1 else f"{there} > 0",
            is_full if options.flag("flagPieceBlockedWin") and needed > 1 else FALSE,
        )
        attacked = all_of(
            design.army.among(own), f"count({side}.opponent.pieces attacking pos) > 0"
        )
        is_safe = f"{there} != {needed}", f"count({side}.pieces in {place} where {attacked}) == 0"
        test = all_of(enough, when(must_be_safe, any_of(*is_safe)))
        tests.append(test if squares and own else FALSE)
    return by_side(tests[0], tests[1], side)


def _lost_castling(design: Design) -> Iterator[Ending]:
    wins = design.options.word("castlingWins")

    def is_gone(letters: str) -> str:
        wanted = [letter for letter in letters if letter in wins]
        rights = [each for each in design.start.rights if each.letter in wanted]
        files = any_of(*(f"pos.file == {each.partner[0]}" for each in rights))
        return f"count(side.castling_rights where {files}) == 0" if wanted else FALSE

    if wins:
        lost = design.define("cannot_castle", "side", by_side(is_gone("KQ"), is_gone("kq"), "side"))
        condition = f"{lost('opponent')} and (player.to_move or not {lost('player')})"
        yield Ending("no_castling", condition, overrules=lost("player"))


def enough_checks(design: Design) -> str:
    if not (design.options.flag("checkCounting") and design.kings):
        return FALSE
    return f"checks >= {max(design.start.checks)}"


def _lines(design: Design) -> Iterator[Ending]:
    """Only the side that has just moved is tested."""
    result = design.options.word("connectValue")
    side, mine = subject(result), _shapes(design, "player")
    for name, test in _shapes(design, side).items():
        condition = all_of(test, f"{OTHER[side]}.to_move")
        own = all_of(mine[name], "opponent.to_move")
        yield Ending(name, condition, result == "draw", FALSE if result == "win" else own)


def _shapes(design: Design, side: str) -> dict[str, str]:
    options = design.options
    kinds = design.army.of(options.types("connectPieceTypes") or [ANY_TYPE])
    stones = design.army.selected(f"{side}.pieces", kinds)
    axes = [way for key, ways in _AXES.items() if options.flag(key) for way in ways]
    along = "" if len(axes) == 4 else ", orthogonal" if axes == ["E", "N"] else f", {listed(axes)}"
    row, spread, size = map(options.number, ("connectN", "collinearN", "connectNxN"))
    near = (f"pos.{x} >= square.{x} and pos.{x} < square.{x} + {size}" for x in ("file", "rank"))
    block = f"count({side}.pieces where {all_of(design.army.among(kinds), *near)}) == {size**2}"
    return {
        "line": f"in_a_row({stones}{along}) >= {row}" if row and axes else FALSE,
        "aligned": f"aligned({stones}{along}) >= {spread}" if spread and axes else FALSE,
        "block": f"count(squares where {block}) > 0" if size else FALSE,
        "chain": _chain(design, side, stones, axes),
    }


def _chain(design: Design, side: str, stones: str, axes: list[str]) -> str:
    """Fairy-Stockfish follows a chain in these directions only, and never back."""
    first, second = (design.options.area(f"connectRegion{number}") for number in (1, 2))
    tests = []
    for colour, start, end in zip(("white", "black"), first, second, strict=True):
        ends = design.zones.name(f"{colour}_start", start), design.zones.name(f"{colour}_end", end)
        test = f"connected({stones}, {', '.join(ends)}, {listed(axes)})"
        tests.append(test if start and end and axes else FALSE)
    return by_side(tests[0], tests[1], side)
