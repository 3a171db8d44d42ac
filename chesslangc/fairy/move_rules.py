"""The lists `must`, `forbid` and `restrict`."""

from chesslangc.fairy.design import Design
from chesslangc.fairy.draft import Conditions
from chesslangc.fairy.drops import unbalanced_bishops
from chesslangc.fairy.en_passant import en_passant_rule, victims_of
from chesslangc.fairy.goals import enough_checks
from chesslangc.fairy.phrases import FALSE, all_of, any_of, negated
from chesslangc.fairy.promotion import stranded
from chesslangc.fairy.regional import IS_BIKJANG, facing_kings, has_bikjang, sees_king
from chesslangc.fairy.royalty import is_stared_at, late_heir, royal_partner
from chesslangc.fairy.sittuyin import attacking_promotion
from chesslangc.fairy.values import ANY_TYPE


def move_rules(design: Design) -> dict[str, Conditions]:
    return {
        "rules.must": duties(design),
        "rules.forbid": _forbid(design),
        "rules.restrict": _restrict(design),
    }


def duties(design: Design) -> Conditions:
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
        "late_heir": (True, late_heir(design)),
        "stared_at": (True, all_of(is_stared_at(design, "player"), "not opponent.lost_royals")),
        "drop_check": (not options.flag("dropChecks"), all_of(drops_check, "opponent.in_check")),
        "pawn_drop_mate": (
            options.flag("shogiPawnDropMateIllegal"),
            all_of(drops_check, pawn, "opponent.checkmated", negated(enough_checks(design))),
        ),
        "bishops": (True, unbalanced_bishops(design)),
        "stranded": (True, any_of(*(stranded(design, kind) for kind in army.kinds))),
        "bikjang": (has_bikjang(design), all_of(IS_BIKJANG, facing_kings(design))),
        "attacking_promotion": (True, attacking_promotion(design)),
    }
    return {name: condition for name, (applies, condition) in wanted.items() if applies}


def _flying_general(design: Design) -> str:
    """The engine does not ask this of a capture en passant."""
    victims = victims_of(design) if en_passant_rule(design) != FALSE else []
    is_en_passant = all_of(design.army.is_one_of("captured", victims), "captured.pos != target")
    takes_king = design.army.is_one_of("captured", design.kings) if victims else FALSE
    return all_of(facing_kings(design), negated(is_en_passant), negated(takes_king))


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
        "royal_partner": royal_partner(design),
        "own_kind": all_of(immune, "capture", "captured.type == piece.type"),
        "makpong": all_of(is_king, f"{attackers} > 0", f"not ({takes_checker})"),
    }
