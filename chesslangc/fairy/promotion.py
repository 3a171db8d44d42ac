"""How each piece promotes: by the `promote` trait where that says it all, or else by its own lines."""

from collections.abc import Iterator

from chesslangc.fairy.army import Kind, count_of, promotes_by_choice
from chesslangc.fairy.design import Design
from chesslangc.fairy.draft import Borrowed
from chesslangc.fairy.options import Area
from chesslangc.fairy.phrases import FALSE, TRUE, all_of, any_of, by_side, listed, when, where

_Offer = tuple[list[str], str]  # Types, and when they may be chosen.
_CAPTURES = "target has piece"


def choices(design: Design, kind: Kind, side: int) -> list[Kind]:
    options = design.options
    if side not in kind.owners or not promotes_by_choice(options, kind.type, side):
        return []
    types = (
        options.types("promotionPieceTypes", side) if options.area("promotionRegion")[side] else ()
    )
    return [each for each in map(design.army.plain, types) if each]


def has_choices(design: Design, kind: Kind) -> bool:
    return any(choices(design, kind, side) for side in (0, 1))


def can_change(design: Design, kind: Kind) -> bool:
    """Whether a piece of this kind can turn into another."""
    return has_choices(design, kind) or any(_fixed(design, kind))


def common_promotion(design: Design) -> tuple[list[str], int] | None:
    """The choices and the first rank, if `promotion:` under `rules:` can state them."""
    options, height = design.options, design.options.size[1]
    pawns = [kind for kind in design.army.kinds if has_choices(design, kind)]
    offers = {tuple(choices(design, kind, side)) for kind in pawns for side in kind.owners}
    if len(offers) != 1 or options.flag("sittuyinPromotion"):
        return None
    (offered,) = offers
    is_limited = any(each.type in options.table("promotionLimit") for each in offered)
    has_other_form = any(design.army.promoted(kind.type) for kind in pawns)
    if is_limited or has_other_form or not options.flag("mandatoryPawnPromotion"):
        return None
    for rank in range(height):
        zone = design.zones.own_ranks(range(rank, height))
        if all(design.area("promotionRegion", kind) == zone for kind in pawns):
            return [each.name for each in offered], rank + 1
    return None


def promotion_lines(design: Design, kind: Kind) -> list[str]:
    if kind.type == "pawn" and design.options.flag("sittuyinPromotion"):
        return [Borrowed("sittuyinPromotion"), *(test for _, test in _by_choice(design, kind))]
    if has_choices(design, kind) and common_promotion(design):
        return []
    fixed = [(names, test) for names, test in _fixed(design, kind) if test != FALSE]
    offers = [*_by_choice(design, kind), *([] if _turns_back(design, kind) else fixed)]
    lines = [f"promote: {where(listed(names), test)}" for names, test in offers if test != FALSE]
    if _turns_back(design, kind):
        lines += [f"demote: {'where ' * (test != TRUE)}{test}" for _, test in fixed]
    forced = _forced(design, kind)
    return [*lines, f"must_promote: {forced}"] if lines and forced != FALSE else lines


def stranded(design: Design, kind: Kind) -> str:
    """The moves that need a promotion, of a piece that has none."""
    if has_choices(design, kind) or promotion_lines(design, kind) or kind.type == "king":
        return FALSE
    return all_of(
        f"piece.type == {kind.name}",
        "not drop" if design.has_drops else TRUE,
        _forced(design, kind),
    )


def _in_zone(design: Design, kind: Kind, subject: str) -> str:
    role = "promoting" if design.army.promoted(kind.type) or kind.base else "far_side"
    zone = design.area("promotionRegion", kind)
    is_one_rank = all(len({rank for _, rank in squares}) == 1 for squares in zone)
    return design.zones.inside(subject, zone, role if is_one_rank else "promoting")


def _by_choice(design: Design, kind: Kind) -> Iterator[_Offer]:
    white, black = (choices(design, kind, side) for side in (0, 1))
    offers: dict[str, list[str]] = {}
    for each in dict.fromkeys(white + black):
        sides = by_side(*(TRUE if each in chosen else FALSE for chosen in (white, black)))
        test = all_of(when(len(kind.owners) > 1, sides), _in_zone(design, kind, "target"))
        offers.setdefault(all_of(test, _below_limit(design, each)), []).append(each.name)
    return ((names, test) for test, names in offers.items())


def _below_limit(design: Design, into: Kind) -> str:
    limit, kin = design.options.table("promotionLimit").get(into.type), design.army.of([into.type])
    counted = "count(into)" if len(kin) == 1 and not into.base else count_of(kin)
    return when(limit, f"{counted} < {limit}")


def _turns_back(design: Design, kind: Kind) -> bool:
    return bool(kind.base) and design.options.flag("pieceDemotion")


def _fixed(design: Design, kind: Kind) -> Iterator[_Offer]:
    """Promotion as in Shogi, and its undoing."""
    options, army = design.options, design.army
    into = (
        army.plain(kind.base)
        if _turns_back(design, kind) and kind.base
        else army.promoted(kind.type)
    )
    if into is None:
        return
    only_forward = all(ray.offset[1] > 0 for ray in kind.rays) and _is_far_side(design, kind)
    ends = ["target"] if kind.type == "pawn" or only_forward else ["origin", "target"]
    yield [into.name], all_of(
        any_of(*(_in_zone(design, kind, end) for end in ends)),
        when(options.flag("piecePromotionOnCapture"), _CAPTURES),
        when(into.base and kind.type != "pawn", _below_limit(design, into)),
    )


def _is_far_side(design: Design, kind: Kind) -> bool:
    height, zone = design.options.size[1], design.area("promotionRegion", kind)
    return any(zone == design.zones.own_ranks(range(rank, height)) for rank in range(height))


def _forced(design: Design, kind: Kind) -> str:
    options, parts = design.options, []
    dead = design.dead_ends(kind)
    if options.flag("mandatoryPawnPromotion"):
        sides = [promotes_by_choice(options, kind.type, side) for side in sorted(kind.owners)]
        whose = by_side(*(TRUE if each else FALSE for each in (sides[0], sides[-1])))
        parts.append(all_of(whose, _in_zone(design, kind, "target")))
    if options.flag("mandatoryPiecePromotion") and kind.type != "pawn":
        parts += [test for _, test in _fixed(design, kind)]
    is_sure = not (options.flag("piecePromotionOnCapture") or options.table("promotionLimit"))
    if not (
        any_of(*parts) != FALSE and is_sure and _lies_in(dead, design.area("promotionRegion", kind))
    ):
        parts.append(design.zones.inside("target", dead, design.dead_end_role(kind)))
    return any_of(*parts) if kind.rays else FALSE


def _lies_in(inner: Area, outer: Area) -> bool:
    return inner[0] <= outer[0] and inner[1] <= outer[1]
