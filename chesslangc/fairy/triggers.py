"""The effects, triggers and actions: all that a move does besides moving."""

from collections.abc import Iterator

from chesslangc.fairy.counting import counting
from chesslangc.fairy.design import Design
from chesslangc.fairy.draft import Declaration
from chesslangc.fairy.drops import may_enter
from chesslangc.fairy.hands import held_type, pocket
from chesslangc.fairy.phrases import (
    FALSE,
    TRUE,
    all_of,
    any_of,
    by_side,
    do,
    negated,
    trigger,
    when,
    where,
)
from chesslangc.fairy.regional import regional_declarations
from chesslangc.fairy.shuttling import shuttling

_WALL = ["blocks: all", 'symbol: "*"', 'visual: "grey"']


def declarations(design: Design) -> dict[str, list[str]]:
    writers = pocket, _blast, _flips, _walls, _gating, _dropped, _castling
    found = dict(
        declaration
        for write in (*writers, regional_declarations, shuttling, counting)
        for declaration in write(design)
    )
    return {"effect wall": _WALL} | found if design.has_walls else found


def _blast(design: Design) -> Iterator[Declaration]:
    options, army = design.options, design.army
    petrifies = army.is_one_of("piece", army.of(options.types("petrifyOnCaptureTypes")))
    if not options.flag("blastOnCapture"):
        if petrifies != FALSE:
            actions = [*_removal(design, "piece"), "mark target with wall"]
            yield "trigger petrify", trigger("capture", actions, petrifies)
        return
    immune = army.of(options.types("blastImmuneTypes"))
    spared = any_of(*(kind.name for kind in army.of(["pawn"]) + immune))
    near = where("pieces adjacent to target", negated(spared))
    each = ["mark victim.pos with wall"] * options.flag("petrifyBlastPieces")
    if _builds_after_blasts(design):
        yield "effect rubble", ["duration: 0"]
        each.append("mark victim.pos with rubble")
    each += _removal(design, "victim")
    actions = [
        f"remove {near}" if len(each) == 1 else f"for victim in {near}: {{ {'; '.join(each)} }}"
    ]
    falls = negated(army.is_one_of("piece", immune))
    actions += _only_if(all_of(falls, petrifies), ["mark target with wall"])
    yield "trigger explode", trigger(
        "capture", actions + _only_if(falls, _removal(design, "piece"))
    )


def _builds_after_blasts(design: Design) -> bool:
    """The engine allows no wall on a square that the move's blast has only just cleared."""
    options = design.options
    is_with_move = options.word("wallingRule") != "none" and not options.flag("wallOrMove")
    return is_with_move and options.flag("blastOnCapture")


def _removal(design: Design, piece: str) -> list[str]:
    held = held_type(design, piece)
    return [*[f"create {held} at hand for {piece}.owner.opponent"] * bool(held), f"remove {piece}"]


def _only_if(condition: str, actions: list[str]) -> list[str]:
    if condition in (TRUE, FALSE):
        return actions if condition == TRUE else []
    return [
        f"if {condition}: {actions[0] if len(actions) == 1 else '{ ' + '; '.join(actions) + ' }'}"
    ]


def _flips(design: Design) -> Iterator[Declaration]:
    rule = design.options.word("flipEnclosedPieces")
    if rule != "none":
        turned = "enclosed(target)" if rule == "reversi" else "opponent.pieces adjacent to target"
        has_help = any_of("origin != null", "count(player.pieces adjacent to target) > 0")
        action = f"for turned in {turned}: set turned.owner = player"
        yield "trigger flip", trigger("move", [action], when(rule == "quadwrangle", has_help))


def _walls(design: Design) -> Iterator[Declaration]:
    options, zones = design.options, design.zones
    rule = options.word("wallingRule")
    if rule == "none":
        return
    (width, height), allowed = options.size, options.area("wallingRegion")
    inner = frozenset((f, r) for f in range(1, width - 1) for r in range(1, height - 1))
    beside = (f"(square + {way}) has wall" for way in "NESW")
    condition = all_of(
        "square == origin" if rule == "past" else "empty and not square has wall",
        when(_builds_after_blasts(design), "square != target and not square has rubble"),
        zones.inside("square", allowed, "building_land"),
        when(rule == "edge", any_of(zones.outside("square", (inner, inner), "inland"), *beside)),
    )
    among = "squares in reach of piece" if rule == "arrow" else "squares"
    timing = ["timing: with", *["completes: true"] * (design.royals != design.kings)]
    if options.flag("wallOrMove"):  # Such a wall does not answer a check.
        timing = ["when: not player.in_check"] * bool(design.royals)
    actions = ["unmark wall"] * (rule == "duck") + ["mark spot with wall"]
    yield "action build", [*timing, f"choose: spot in {among} where {condition}", *do(actions)]


def _gating(design: Design) -> Iterator[Declaration]:
    if not design.has_gating:
        return
    tests = {kind: may_enter(design, kind) for kind in design.held}
    fits = all_of(*(any_of(f"recruit != {kind.name}", test) for kind, test in tests.items()))
    if held := held_type(design, "captured"):  # What the move has just taken cannot come in.
        fits = all_of(fits, any_of(f"recruit != {held}", "count(recruit in hand) > 1"))
    gates = any_of(
        "square == origin", "square == partner.startPos" if design.has_castling else FALSE
    )
    entering = ["create recruit at spot", "set piece_at(spot).hasMoved = true"]
    yield "action gate", [
        "timing: with",
        "optional: true",
        "when: first_move and origin on own rank 1",
        "choose: recruit in hand",
        f"choose: spot in squares where {all_of('empty', gates, fits)}",
        *do(["remove recruit from hand", *entering]),
    ]


def _dropped(design: Design) -> Iterator[Declaration]:
    """A dropped piece has neither a gate nor a first leap."""
    if design.has_drops and design.options.flag("gating"):
        yield "trigger dropped", trigger("move", ["set piece.hasMoved = true"], "drop")


def _castling(design: Design) -> Iterator[Declaration]:
    options = design.options
    if not design.has_castling:
        return
    if options.flag("oppositeCastling"):
        wing = "(rook.pos.file > origin.file) == (partner.startPos.file > origin.file)"
        actions = [
            "for rook in opponent.castling_rights {",
            f"  if {wing}: set rook.hasMoved = true",
            "}",
        ]
        yield "trigger opposite_castling", trigger("move", actions, "castling")
    if wins := options.word("castlingWins"):
        wings = {
            "K": "partner.startPos.file > origin.file",
            "Q": "partner.startPos.file < origin.file",
        }
        sides = (
            any_of(*(test for letter, test in wings.items() if spell(letter) in wins))
            for spell in (str.upper, str.lower)
        )
        yield "trigger castled", trigger(
            "move", ["win player"], all_of("castling", by_side(*sides))
        )
