"""A piece's `move:` and `capture:` lines."""

from collections.abc import Iterator

from chesslangc.fairy.army import Kind
from chesslangc.fairy.design import Design
from chesslangc.fairy.dialect import as_played
from chesslangc.fairy.phrases import FALSE, TRUE, all_of, when, where
from chesslangc.fairy.screens import hop_over_anything, walls_are_screens
from chesslangc.fairy.sittuyin import may_promote, promoting_pawn
from chesslangc.syntax.betza import Ray, Stride, strides

_Alternative = tuple[str, str]  # A pattern, and its condition.

_ALONG_LINES = {
    "wazir": "step(diagonal)",
    "soldier": "step(forward-diagonal)",
    "rook": "slide(diagonal)",
    "janggiCannon": "hop(diagonal)",
}


def movement_lines(design: Design, kind: Kind) -> list[str]:
    moves, captures = (_lines(design, kind, captures=each) for each in (False, True))
    lines = [f"move: {each}" for each in moves or ["none"]]
    return lines if captures == moves else lines + [f"capture: {c}" for c in captures or ["none"]]


def _lines(design: Design, kind: Kind, *, captures: bool) -> list[str]:
    """Patterns with the same condition share a line."""
    region = design.zones.inside("target", design.region(kind), design.region_role(kind))
    by_condition: dict[str, list[str]] = {}
    for pattern, condition in _alternatives(design, kind, captures):
        if (whole := all_of(condition, region)) != FALSE:
            by_condition.setdefault(whole, []).append(pattern)
    return [
        where(f"({joined})" if len(patterns) > 1 and condition != TRUE else joined, condition)
        for condition, patterns in by_condition.items()
        for joined in [" | ".join(patterns)]
    ]


def quiet_rays(design: Design, kind: Kind) -> list[Ray]:
    """With the pawn's longer steps, which no Betza string holds."""
    rays = [ray for ray in _fitting(design, kind.rays) if not ray.captures]
    if kind.type == "pawn":
        rays += as_played("ifmnD")
    has_region = any(design.area("doubleStepRegion", kind))
    return [ray for ray in rays if has_region or not ray.is_initial]


def _fitting(design: Design, rays: tuple[Ray, ...]) -> list[Ray]:
    """A piece none of whose moves has room on the board gets none."""
    width, height = design.options.size
    return list(rays) * any(abs(r.offset[0]) < width and abs(r.offset[1]) < height for r in rays)


def _alternatives(design: Design, kind: Kind, captures: bool) -> Iterator[_Alternative]:
    zones, options = design.zones, design.options
    rays = [ray for ray in kind.rays if ray.captures] if captures else quiet_rays(design, kind)
    special = _cannon_rule(kind)
    for stride in strides(_fitting(design, tuple(rays))):
        pattern, screen = " + ".join(map(str, stride.motions)), TRUE
        if stride.motions[0].name == "hop" and walls_are_screens(design):
            pattern, screen = hop_over_anything(design, stride.motions[0])
        condition = all_of(screen, _condition(design, kind, stride), special)
        if kind.type == "soldier" and "sideways" in pattern:
            home = zones.own_ranks(range(options.number("soldierPromotionRank") - 1))
            condition = zones.outside("origin", home, "home")
        yield pattern, condition
    if kind.type == "pawn" and not captures:
        start = zones.inside("origin", design.area("tripleStepRegion", kind), "triple_step")
        yield "step(forward, 3)", all_of("clear", start)
    is_wazir = kind.type == "king" and options.flag("palaceKing")
    if diagonal := _ALONG_LINES.get("wazir" if is_wazir else kind.type):
        lines = (options.squares("diagonalLines"),) * 2
        ends = (zones.inside(end, lines, "diagonals") for end in ("origin", "target"))
        yield diagonal, all_of(*ends, special)
    if kind == promoting_pawn(design) and not captures:
        yield "step(diagonal)", may_promote(design, kind)
    if options.flag("cambodianMoves") and options.flag("gating") and not captures:
        yield from _first_leaps(kind)


def _condition(design: Design, kind: Kind, stride: Stride) -> str:
    start = design.zones.inside("origin", design.area("doubleStepRegion", kind), "double_step")
    return all_of(
        when(stride.is_clear, "clear"),
        when(stride.longest, f"distance(origin, target) <= {stride.longest}"),
        when(stride.is_initial, start),
    )


def _cannon_rule(kind: Kind) -> str:
    screen = f"count(pieces in between(origin, target) where {kind.name}) == 0"
    return when(kind.type == "janggiCannon", f"{screen} and piece_at(target).type != {kind.name}")


def _first_leaps(kind: Kind) -> Iterator[_Alternative]:
    if kind.type == "king":
        yield "offset(-2, 1)", "first_move and not check"
        yield "offset(2, 1)", "first_move and not check"
    if kind.type == "fers":
        yield "step(forward, 2)", "first_move"
