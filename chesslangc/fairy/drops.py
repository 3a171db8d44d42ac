"""Where a piece may be dropped."""

from operator import and_, sub

from chesslangc.fairy.army import Kind, count_of
from chesslangc.fairy.design import Design
from chesslangc.fairy.phrases import FALSE, TRUE, all_of, any_of

_BESIDE_A_FRIEND = "count(player.pieces adjacent to target) > 0"
_NO_ENEMY_BESIDE = all_of(*(f"piece_at(target + {way}).owner != opponent" for way in "NESW"))
_ON_TOP = any_of("target on rank 1", "(target + S) has piece")


def drop_lines(design: Design, kind: Kind) -> list[str]:
    options, lines = design.options, []
    is_held = any(each.type == (kind.base or kind.type) for each in design.held)
    if options.flag("endlessSupply") and design.has_drops and not kind.base:
        is_held, lines = True, ["supply: endless"]
    if not is_held or (kind.base and not options.flag("dropPromoted")):
        return []
    if not design.has_drops:
        return ["drop: false"]
    other = design.army.promoted(kind.type)
    if other and options.flag("dropPromoted") and not kind.base:
        lines.append(f"drop_as: [{other.name}]")
    held = (kind.base and design.army.plain(kind.base)) or kind
    condition = all_of(_region(design, held, kind), _limits(design, held), _enclosure(design))
    if condition == TRUE:
        return lines
    return [*lines, "drop: false" if condition == FALSE else f"drop: where {condition}"]


def may_enter(design: Design, kind: Kind) -> str:
    """Where a gate may bring it in, as a test of `square`."""
    return all_of(_region(design, kind), _limits(design, kind)).replace("target", "square")


def _region(design: Design, kind: Kind, landing: Kind | None = None) -> str:
    """`landing` is the kind that it is dropped as. A test that rules out nothing new is left out."""
    options, zones = design.options, design.zones
    first_rank, is_pawn = zones.own_ranks(range(1)), kind.type == "pawn"
    inside = {
        "drops": design.area("dropRegion", kind),
        design.region_role(kind): design.region(kind),
    }
    if kind.type == "rook" and options.flag("sittuyinRookDrop"):
        inside["first_rank"] = first_rank
    outside = {}
    if is_pawn and not options.flag("firstRankPawnDrops"):
        outside["first_rank"] = first_rank
    if is_pawn and not options.flag("promotionZonePawnDrops"):
        outside["far_side"] = design.area("promotionRegion", kind)
    if landing:
        outside[design.dead_end_role(landing)] = design.dead_ends(landing)
    left, tests = [options.board] * 2, []
    for areas, write, narrow in ((inside, zones.inside, and_), (outside, zones.outside, sub)):
        for role, area in areas.items():
            before, left = left, list(map(narrow, left, area))
            tests += [write("target", area, role)] * (left != before)
    return all_of(*tests)


def _limits(design: Design, kind: Kind) -> str:
    options, parts = design.options, []
    if kind.type in options.types("dropNoDoubled"):
        most = options.number("dropNoDoubledCount")
        on_file = " + ".join(
            f"count({each.name}, target.file)" for each in design.army.of([kind.type])
        )
        parts.append(FALSE if most == 0 else f"{on_file} {'== 0' if most == 1 else f'< {most}'}")
    return all_of(*parts)


def _enclosure(design: Design) -> str:
    options = design.options
    rule = options.word("enclosingDrop")
    test = {
        "none": TRUE,
        "ataxx": _BESIDE_A_FRIEND,
        "snort": _NO_ENEMY_BESIDE,
        "reversi": "count(enclosed(target)) > 0",
        "top": _ON_TOP,
        "anyside": _pushed_in(design),
    }[rule]
    centre = options.squares("enclosingDropStart")
    if rule == "none" or not centre:
        return test
    zone = design.zones.name("centre", centre)
    return any_of(f"target in {zone}", all_of(f"count(pieces in {zone}) == {len(centre)}", test))


def _pushed_in(design: Design) -> str:
    """From the bottom or left it stops at a piece; from the top or right, at the lowest gap."""
    width, height = design.options.size
    parts = []
    for along, across, onward, last in (
        ("rank", "file", "N", height),
        ("file", "rank", "E", width),
    ):
        line = f"square.{across} == target.{across}"
        before = f"count(squares where {line} and square.{along} < target.{along} and %s) == 0"
        is_stopped = any_of(f"target.{along} == {last - 1}", f"(target + {onward}) has piece")
        is_open = f"count(squares where {line} and square.{along} == {last - 1} and empty) == 1"
        parts += [all_of(before % "not empty", is_stopped), all_of(before % "empty", is_open)]
    return any_of(*parts)


def unbalanced_bishops(design: Design) -> str:
    """The drops after which a side's bishops can no longer split evenly between the colours."""
    bishop = design.army.plain("bishop")
    if not (bishop and design.has_drops and design.options.flag("dropOppositeColoredBishop")):
        return FALSE
    total = f"{count_of([bishop])} + count({bishop.name} in hand)"
    allowed = design.zones.inside("square", design.area("dropRegion", bishop), "drops")
    placed = f"count(player.pieces where {bishop.name} and (pos.file + pos.rank) % 2 == colour)"
    free = all_of("empty", allowed, "(square.file + square.rank) % 2 == colour")
    is_uneven = design.define(
        "is_uneven",
        "colour, total",
        f"{placed} > floor((total + 1) / 2)",
        f"or {placed} + count(squares where {free}) < floor(total / 2)",
    )
    return all_of("drop", any_of(*(is_uneven(f"{colour}, {total}") for colour in (0, 1))))
