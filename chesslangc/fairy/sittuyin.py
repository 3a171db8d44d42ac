"""Promotion as a move of its own, on the spot or by a step of the new piece: `sittuyinPromotion`."""

from chesslangc.fairy.army import Kind, count_of
from chesslangc.fairy.design import Design
from chesslangc.fairy.phrases import FALSE, all_of, any_of

IS_SIDESTEP = "origin.file != target.file and not target has piece"


def promoting_pawn(design: Design) -> Kind | None:
    options = design.options
    has_offers = any(options.types("promotionPieceTypes", side) for side in (0, 1))
    return design.army.plain("pawn") if options.flag("sittuyinPromotion") and has_offers else None


def may_promote(design: Design, pawn: Kind) -> str:
    in_zone = design.zones.inside("origin", design.area("promotionRegion", pawn), "promoting")
    return any_of(in_zone, f"{count_of([pawn])} == 1")


def attacking_promotion(design: Design) -> str:
    pawn = promoting_pawn(design)
    if pawn is None:
        return FALSE
    attacks = any_of(
        "opponent.in_check" if design.kings else FALSE,
        "count(opponent.pieces attacked by piece) > 0",
    )
    return all_of(f"piece.type == {pawn.name}", "promotion != null", attacks)


def can_only_promote(design: Design) -> str:
    """A side with one pawn and one other piece need not promote."""
    return all_of(
        "player.to_move and pieces == 2",
        f"{count_of(design.army.of(['pawn']))} == 1",
        *["not player.in_check"] * bool(design.kings),
        "not player.can_move(promotion == null)",
    )
