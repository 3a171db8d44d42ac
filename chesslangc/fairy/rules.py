"""The `rules` and `turn` sections."""

from collections import Counter

from chesslangc.fairy.army import Kind
from chesslangc.fairy.castling import castling_settings
from chesslangc.fairy.design import Design
from chesslangc.fairy.draft import Borrowed, Conditions, Setting, Settings
from chesslangc.fairy.drops import unbalanced_bishops
from chesslangc.fairy.en_passant import en_passant_rule, longest_step, reach_of, victims_of
from chesslangc.fairy.goals import enough_checks
from chesslangc.fairy.movement import quiet_rays
from chesslangc.fairy.phrases import FALSE, TRUE, all_of, any_of, by_side, listed, negated, when
from chesslangc.fairy.promotion import (
    choices,
    common_promotion,
    has_choices,
    promotion_lines,
    stranded,
)
from chesslangc.fairy.regional import (
    IS_BIKJANG,
    facing_kings,
    has_bikjang,
    regional_settings,
    sees_king,
)
from chesslangc.fairy.start import type_of
from chesslangc.fairy.values import ANY_TYPE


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
        **_royalty(design),
        "rules.unmoved": Setting(unmoved, unmoved == "[]"),
        **_progress(design),
        **regional_settings(design),
        "turn.pass": Setting(passing := _passing(design), passing == FALSE),
    }


def _switch(is_on: bool, *, default: bool) -> Setting:
    return Setting(TRUE if is_on else FALSE, is_on == default)


def _unmoved(design: Design) -> str:
    options = design.options
    if design.has_gating:
        return "all" if options.flag("capturesToHand") else "all where count(hand) > 0"
    leaps = options.flag("gating") and options.flag("cambodianMoves")
    return listed(kind.name for kind in design.army.of(["king", "fers"]) if leaps)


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


def _royalty(design: Design) -> Settings:
    """A listed type is royal while its side has no more than so many of it."""
    options = design.options
    most = options.number("extinctionPieceCount") + 1
    guarded = [kind for kind in design.royals if kind.type != "king"]
    plenty = [each for each in guarded if _greatest_number(design, each) > most]
    types = [{kind.type for kind in design.royals if side in kind.owners} for side in (0, 1)]
    is_last = most == 1 and max(map(len, types)) == 1
    rule = "each" if not plenty else "last" if is_last else str(most)
    return {
        "rules.check.royals": Setting(rule, rule == "each"),
        "rules.check.all_at_once": _switch(
            bool(plenty) and options.flag("dupleCheck"), default=False
        ),
    }


def _greatest_number(design: Design, kind: Kind) -> int:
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


def _progress(design: Design) -> Settings:
    options, kinds = design.options, design.army.kinds
    steps = {kind: _no_way_back(design, kind) for kind in kinds}
    promoting = [kind for kind in kinds if has_choices(design, kind)]
    if not options.flag("pieceDemotion"):
        promoting += [kind for kind in kinds if promotion_lines(design, kind)]
    stays = any(kind in choices(design, kind, side) for kind in kinds for side in (0, 1))
    is_promotion = "promotion != null" if stays else "piece_at(target).type != piece.type"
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
    counts = [
        kind.type in design.options.types("nMoveRuleTypes", side) for side in sorted(kind.owners)
    ]
    rays = quiet_rays(design, kind)
    back = {(-x, -y) for x, y in reach_of([ray for ray in rays if not ray.is_initial])}
    moves = reach_of(rays)
    lasting = moves - back
    if lasting == moves or not lasting:
        test = TRUE if lasting else FALSE
    elif lasting == {each for each in moves if each[1]}:
        test = "target.rank != origin.rank"
    else:
        test = any_of(*(f"target == origin + offset({x}, {y})" for x, y in sorted(lasting)))
    return all_of(by_side(*(TRUE if each else FALSE for each in (counts[0], counts[-1]))), test)


def _passing(design: Design) -> str:
    """The engine spells a pass with one of the side's pieces, and `must` does not cover a pass."""
    options, sides = design.options, []
    duties = (f"not player.can_move({test})" for test in _must(design).values() if test != FALSE)
    is_free, has_piece = all_of(*duties), when(not design.kings, "pieces > 0")
    for colour in ("White", "Black"):
        if options.flag(f"passOnStalemate{colour}"):
            sides.append(all_of("player.stalemated", when(design.has_drops, has_piece)))
        else:
            sides.append(all_of(is_free, has_piece) if options.flag(f"pass{colour}") else FALSE)
    return by_side(*sides)


def move_rules(design: Design) -> dict[str, Conditions]:
    return {
        "rules.must": _must(design),
        "rules.forbid": _forbid(design),
        "rules.restrict": _restrict(design),
    }


def _must(design: Design) -> Conditions:
    options = design.options
    types = options.types("mustDropType")
    dropped = design.army.is_one_of("piece", design.army.of(types or [ANY_TYPE]))
    return {
        "take": "capture" if options.flag("mustCapture") else FALSE,
        "drop_first": (
            all_of("drop", dropped) if options.flag("mustDrop") and design.has_drops else FALSE
        ),
    }


def _forbid(design: Design) -> Conditions:
    options, army = design.options, design.army
    drops_check = "drop" if design.has_drops and design.kings else FALSE
    pawn = army.is_one_of("piece", [k for k in army.of(["shogiPawn"]) if not k.base])
    wanted = {
        "flying_general": (options.flag("flyingGeneral"), _flying_general(design)),
        "late_heir": (True, _late_heir(design)),
        "drop_check": (not options.flag("dropChecks"), all_of(drops_check, "opponent.in_check")),
        "pawn_drop_mate": (
            options.flag("shogiPawnDropMateIllegal"),
            all_of(drops_check, pawn, "opponent.checkmated", negated(enough_checks(design))),
        ),
        "bishops": (True, unbalanced_bishops(design)),
        "stranded": (True, any_of(*(stranded(design, kind) for kind in army.kinds))),
        "bikjang": (has_bikjang(design), all_of(IS_BIKJANG, facing_kings(design))),
        "attacking_promotion": (options.flag("sittuyinPromotion"), Borrowed("sittuyinPromotion")),
    }
    return {name: condition for name, (applies, condition) in wanted.items() if applies}


def _flying_general(design: Design) -> str:
    """The engine does not ask this of a capture en passant."""
    victims = victims_of(design) if en_passant_rule(design) != FALSE else []
    is_en_passant = all_of(design.army.is_one_of("captured", victims), "captured.pos != target")
    takes_king = design.army.is_one_of("captured", design.kings) if victims else FALSE
    return all_of(facing_kings(design), negated(is_en_passant), negated(takes_king))


def _late_heir(design: Design) -> str:
    """A check is not answered by a promotion of the Shogi kind that makes a second royal."""
    most, tests = design.options.number("extinctionPieceCount") + 1, []
    for piece_type in dict.fromkeys(kind.type for kind in design.royals if kind.base):
        kin = design.army.of([piece_type])
        is_kin = any_of(*(kind.name for kind in kin))
        others = f"count(player.pieces where {all_of(is_kin, 'pos != target', 'attacked(pos)')})"
        is_new = all_of(
            design.army.is_one_of("piece_at(target)", [kind for kind in kin if kind.base]),
            "piece_at(target).type != piece.type",
            f"count(player.pieces where {is_kin}) == {most + 1}",
        )
        tests.append(all_of(is_new, f"{others} > 0") if len(kin) > 1 else FALSE)
    return any_of(*tests)


def _restrict(design: Design) -> Conditions:
    options, army = design.options, design.army
    immune = army.is_one_of("piece", army.of(options.types("mutuallyImmuneTypes")))
    checkers = "opponent.pieces attacking origin"
    attackers = f"count({checkers})"
    takes_checker = f"{attackers} == 1 and count({checkers} where pos == target) == 1"
    is_king = army.is_one_of("piece", design.kings) if options.flag("makpongRule") else FALSE
    crosses = FALSE
    if options.flag("flyingGeneral") and design.has_castling and design.kings:
        crossed = f"squares in between(origin, target) where {sees_king(design, 'square')}"
        crosses = f"castling and count({crossed}) > 0"
    return {
        "past_the_king": crosses,
        "own_kind": all_of(immune, "capture", "captured.type == piece.type"),
        "makpong": all_of(is_king, f"{attackers} > 0", f"not ({takes_checker})"),
    }
