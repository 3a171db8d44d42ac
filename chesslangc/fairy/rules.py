"""The settings under `rules` and `turn`."""

from chesslang.board.geometry import FILE_NAMES
from chesslangc.fairy.army import Kind
from chesslangc.fairy.castling import castling_settings
from chesslangc.fairy.design import Design
from chesslangc.fairy.draft import Setting, Settings
from chesslangc.fairy.en_passant import en_passant_rule, longest_step, reach_of
from chesslangc.fairy.move_rules import duties
from chesslangc.fairy.movement import quiet_rays
from chesslangc.fairy.phrases import FALSE, TRUE, all_of, any_of, by_side, listed, truth, when
from chesslangc.fairy.promotion import (
    choices,
    common_promotion,
    has_choices,
    promotion_lines,
)
from chesslangc.fairy.regional import (
    regional_settings,
)
from chesslangc.fairy.royalty import royalty_settings
from chesslangc.fairy.start import castling_rank, type_of


def settings(design: Design) -> Settings:
    options = design.options
    en_passant, longest = en_passant_rule(design), longest_step(design)
    may_check = options.flag("checking") or not design.kings
    unmoved = _unmoved(design)
    return {
        **castling_settings(design),
        "rules.en_passant": Setting(en_passant, en_passant == TRUE),
        "rules.en_passant_steps": Setting(str(longest), longest == 2),
        **_promotion(design),
        **({"rules.check_detection": _switch(True, default=True)} if design.royals else {}),
        "rules.check.cannot_give": _switch(not may_check, default=False),
        **royalty_settings(design),
        "rules.unmoved": Setting(unmoved, unmoved == "[]"),
        **_progress(design),
        **regional_settings(design),
        "turn.pass": Setting(passing := _passing(design), passing == FALSE),
    }


def _switch(is_on: bool, *, default: bool) -> Setting:
    return Setting(truth(is_on), is_on == default)


def _unmoved(design: Design) -> str:
    options = design.options
    if design.has_gating:
        return "all" if options.flag("capturesToHand") else "all where count(hand) > 0"
    if not (options.flag("gating") and options.flag("cambodianMoves")):
        return "[]"
    # The FEN goes on naming a piece that has taken the place of one of those two.
    marked = (
        type_of(options, man) or ""
        for (file, rank), man in design.start.men.items()
        if rank == castling_rank(options, man.side)
        and (FILE_NAMES[file] if man.side else FILE_NAMES[file].upper()) in design.start.castling
    )
    return listed(kind.name for kind in design.army.of(["king", "fers", *marked]))


def _promotion(design: Design) -> Settings:
    if common := common_promotion(design):
        names, rank = common
        return {
            "rules.promotion": Setting(TRUE, is_default=True),
            "rules.promotion.pieces": Setting(listed(names)),
            "rules.promotion.rank": Setting(str(rank), rank == design.options.size[1]),
        }
    has_any = any(promotion_lines(design, kind) for kind in design.army.kinds)
    return {"rules.promotion": Setting(TRUE, is_default=True)} if has_any else {}


def _progress(design: Design) -> Settings:
    options, kinds = design.options, design.army.kinds
    steps = {kind: _no_way_back(design, kind) for kind in kinds}
    promoting = [kind for kind in kinds if has_choices(design, kind)]
    if not options.flag("pieceDemotion"):
        promoting += [kind for kind in kinds if promotion_lines(design, kind)]
    stays = any(kind in choices(design, kind, side) for kind in kinds for side in (0, 1))
    is_promotion = "promotion != null" if stays else "piece_at(target).type != piece.type"
    if options.flag("pieceDemotion"):
        is_promotion = all_of(design.army.is_one_of("piece", promoting), is_promotion)
    rule = any_of(
        "capture",
        "drop" if design.has_drops else FALSE,
        (is_promotion if any(steps[kind] != TRUE for kind in promoting) else FALSE),
        *(all_of(f"piece.type == {kind.name}", test) for kind, test in steps.items()),
    )
    usual = any_of("capture", *(f"piece.type == {k.name}" for k in kinds if has_choices(design, k)))
    return {"rules.progress": Setting(rule, rule == usual)}


def _no_way_back(design: Design, kind: Kind) -> str:
    """Which of its quiet moves count as progress."""
    whose = kind.owned_where(lambda side: kind.type in design.options.types("nMoveRuleTypes", side))
    rays = quiet_rays(design, kind)
    back = {(-x, -y) for x, y in reach_of([ray for ray in rays if not ray.is_initial])}
    moves = reach_of(rays)
    lasting = moves - back
    if lasting == moves or not lasting:
        test = truth(lasting)
    elif lasting == {each for each in moves if each[1]}:
        test = "target.rank != origin.rank"
    else:
        test = any_of(*(f"target == origin + offset({x}, {y})" for x, y in sorted(lasting)))
    return all_of(whose, test)


def _passing(design: Design) -> str:
    """The engine spells a pass with one of the side's pieces, and `must` does not cover a pass."""
    options, sides = design.options, []
    undue = (f"not player.can_move({test})" for test in duties(design).values() if test != FALSE)
    is_free, has_piece = all_of(*undue), when(not design.kings, "pieces > 0")
    for colour in ("White", "Black"):
        if options.flag(f"passOnStalemate{colour}"):
            sides.append(all_of("player.stalemated", when(design.has_drops, has_piece)))
        else:
            sides.append(all_of(is_free, has_piece) if options.flag(f"pass{colour}") else FALSE)
    return by_side(*sides)
