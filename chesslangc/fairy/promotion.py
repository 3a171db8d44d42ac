"""How each piece promotes: by the `promote` trait where that says it all, or else by its own lines."""

from collections import Counter

from chesslangc.fairy.army import Kind, count_of, promotes_by_choice
from chesslangc.fairy.design import Design
from chesslangc.fairy.en_passant import is_not_en_passant
from chesslangc.fairy.options import Area
from chesslangc.fairy.phrases import FALSE, TRUE, all_of, any_of, listed, when, where
from chesslangc.fairy.sittuyin import IS_SIDESTEP, may_promote, promoting_pawn
from chesslangc.fairy.start import type_of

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
    return has_choices(design, kind) or bool(_fixed(design, kind) or _turns_back(design, kind))


def greatest_number(design: Design, kind: Kind) -> int:
    """That one side can have of its type."""
    options, start = design.options, design.start
    sources = {kind.type} | {each.base for each in design.army.of([kind.type])}
    for pawn in design.army.kinds:
        if any(each.type == kind.type for side in (0, 1) for each in choices(design, pawn, side)):
            sources.add(pawn.type)
    men = (*start.men.values(), *start.hand)
    return max(
        Counter(man.side for man in men if type_of(options, man) in sources).values(), default=0
    )


def common_promotion(design: Design) -> tuple[list[str], int] | None:
    """The choices and the first rank, if `promotion:` under `rules:` can state them."""
    options, height = design.options, design.options.size[1]
    pawns = [kind for kind in design.army.kinds if has_choices(design, kind)]
    offers = {tuple(choices(design, kind, side)) for kind in pawns for side in kind.owners}
    if len(offers) != 1 or promoting_pawn(design):
        return None
    (offered,) = offers
    is_limited = any(each.type in options.table("promotionLimit") for each in offered)
    has_other_form = any(design.army.promoted(kind.type) for kind in pawns)
    is_always = all(is_not_en_passant(design, kind) == TRUE for kind in pawns)
    if is_limited or has_other_form or not (is_always and options.flag("mandatoryPawnPromotion")):
        return None
    for rank in range(height):
        zone = design.zones.own_ranks(range(rank, height))
        if all(design.area("promotionRegion", kind) == zone for kind in pawns):
            return [each.name for each in offered], rank + 1
    return None


def promotion_lines(design: Design, kind: Kind) -> list[str]:
    if has_choices(design, kind) and common_promotion(design):
        return []
    if kind == promoting_pawn(design):
        is_its_move = all_of(may_promote(design, kind), any_of("target == origin", IS_SIDESTEP))
        lines = _offered(_by_choice(design, kind, is_its_move))
        forced = any_of(IS_SIDESTEP, all_of("target != origin", _forced(design, kind)))
        return [*lines, f"must_promote: {forced}", "promote_in_place: true"]
    chosen = _by_choice(design, kind, _arrives(design, kind))
    lines = _offered([*chosen, *_fixed(design, kind)])
    if (test := _demotion(design, kind)) != FALSE:
        lines.append(f"demote: {'where ' * (test != TRUE)}{test}")
    forced = _forced(design, kind)
    return [*lines, f"must_promote: {forced}"] if lines and forced != FALSE else lines


def _offered(offers: list[_Offer]) -> list[str]:
    return [f"promote: {where(listed(names), test)}" for names, test in offers if test != FALSE]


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


def _arrives(design: Design, kind: Kind) -> str:
    return all_of(_in_zone(design, kind, "target"), is_not_en_passant(design, kind))


def _by_choice(design: Design, kind: Kind, place: str) -> list[_Offer]:
    offers: dict[str, list[str]] = {}
    for each in dict.fromkeys(choices(design, kind, 0) + choices(design, kind, 1)):
        is_offered = [each in choices(design, kind, side) for side in (0, 1)]
        whose = kind.owned_where(is_offered.__getitem__)
        offers.setdefault(all_of(whose, place, _below_limit(design, each)), []).append(each.name)
    return [(names, test) for test, names in offers.items()]


def _below_limit(design: Design, into: Kind) -> str:
    limit, kin = design.options.table("promotionLimit").get(into.type), design.army.of([into.type])
    counted = "count(into)" if len(kin) == 1 and not into.base else count_of(kin)
    return when(limit, f"{counted} < {limit}")


def _turns_back(design: Design, kind: Kind) -> bool:
    return bool(kind.base) and design.options.flag("pieceDemotion")


def _demotion(design: Design, kind: Kind) -> str:
    return _may_turn(design, kind) if _turns_back(design, kind) else FALSE


def _fixed(design: Design, kind: Kind) -> list[_Offer]:
    """Promotion as in Shogi."""
    if (into := design.army.promoted(kind.type)) is None:
        return []
    is_allowed = when(kind.type != "pawn", _below_limit(design, into))
    return [([into.name], all_of(_may_turn(design, kind), is_allowed))]


def _may_turn(design: Design, kind: Kind) -> str:
    only_forward = all(ray.offset[1] > 0 for ray in kind.rays) and _is_far_side(design, kind)
    ends = ["target"] if kind.type == "pawn" or only_forward else ["origin", "target"]
    return all_of(
        any_of(*(_in_zone(design, kind, end) for end in ends)),
        when(design.options.flag("piecePromotionOnCapture"), _CAPTURES),
        is_not_en_passant(design, kind),
    )


def _is_far_side(design: Design, kind: Kind) -> bool:
    height, zone = design.options.size[1], design.area("promotionRegion", kind)
    return any(zone == design.zones.own_ranks(range(rank, height)) for rank in range(height))


def _forced(design: Design, kind: Kind) -> str:
    options, parts = design.options, []
    dead = design.dead_ends(kind)
    is_sittuyin = kind.type == "pawn" and options.flag("sittuyinPromotion")
    if options.flag("mandatoryPawnPromotion") and not is_sittuyin:
        whose = kind.owned_where(lambda side: promotes_by_choice(options, kind.type, side))
        parts.append(all_of(whose, _arrives(design, kind)))
    if options.flag("mandatoryPiecePromotion") and kind.type != "pawn":
        parts += [*(test for _, test in _fixed(design, kind)), _demotion(design, kind)]
    is_sure = not (options.flag("piecePromotionOnCapture") or options.table("promotionLimit"))
    if not (
        any_of(*parts) != FALSE and is_sure and _lies_in(dead, design.area("promotionRegion", kind))
    ):
        parts.append(design.zones.inside("target", dead, design.dead_end_role(kind)))
    return any_of(*parts) if kind.rays else FALSE


def _lies_in(inner: Area, outer: Area) -> bool:
    return inner[0] <= outer[0] and inner[1] <= outer[1]
