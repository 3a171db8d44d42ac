"""Pseudo-royal pieces, which need protecting only while a side has few of them."""

from chesslangc.fairy.army import Kind, count_of
from chesslangc.fairy.design import Design
from chesslangc.fairy.draft import Setting, Settings
from chesslangc.fairy.phrases import FALSE, all_of, any_of, truth, when
from chesslangc.fairy.promotion import greatest_number
from chesslangc.fairy.values import ANY_TYPE


def royalty_settings(design: Design) -> Settings:
    types = [{kind.type for kind in design.royals if side in kind.owners} for side in (0, 1)]
    is_last = _most(design) == 1 and (max(map(len, types)) == 1 or _guards_all(design))
    is_plenty = bool(plentiful(design))
    rule = "each" if not is_plenty else "last" if is_last else str(_most(design))
    is_duple = is_plenty and design.options.flag("dupleCheck")
    return {
        "rules.check.royals": Setting(rule, rule == "each"),
        "rules.check.all_at_once": Setting(truth(is_duple), not is_duple),
    }


def _most(design: Design) -> int:
    """A listed type is royal while its side has no more than so many of it."""
    return design.options.number("extinctionPieceCount") + 1


def _guards_all(design: Design) -> bool:
    return ANY_TYPE in design.options.types("extinctionPieceTypes")


def plentiful(design: Design) -> list[Kind]:
    """The kinds that are royal at some times only."""
    guarded = [kind for kind in design.royals if kind.type != "king"]
    return [k for k in guarded if _guards_all(design) or greatest_number(design, k) > _most(design)]


def late_heir(design: Design) -> str:
    """A check is not answered by a drop, or a promotion as in Shogi, that makes a further royal."""
    army, tests = design.army, []
    for piece_type in dict.fromkeys(kind.type for kind in plentiful(design)):
        kin = army.of([piece_type])
        promoted = army.is_one_of("piece_at(target)", [kind for kind in kin if kind.base])
        is_promoted = all_of(promoted, "piece_at(target).type != piece.type", truth(len(kin) > 1))
        is_held = design.has_drops and any(kind in design.held for kind in kin)
        is_dropped = all_of("drop", army.is_one_of("piece", kin), truth(is_held))
        is_kin = any_of(*(kind.name for kind in kin))
        others = f"count(player.pieces where {all_of(is_kin, 'pos != target', 'attacked(pos)')})"
        is_further = f"count(player.pieces where {is_kin}) == {_most(design) + 1}"
        tests.append(all_of(any_of(is_promoted, is_dropped), is_further, f"{others} > 0"))
        tests.append(all_of(is_dropped, "attacked(target)"))
    return FALSE if _guards_all(design) else any_of(*tests)


def royal_partner(design: Design) -> str:
    """The engine lets no piece be a partner in castling while it is royal."""
    partners = [kind for kind in design.castlers("castlingRookPieces") if kind in design.royals]
    if not design.has_castling or _guards_all(design):
        return FALSE
    tests = (f"partner.type == {k.name} and count({k.name}) <= {_most(design)}" for k in partners)
    return all_of("castling", any_of(*tests))


def is_stared_at(design: Design, side: str) -> str:
    """With blasts, the engine counts an attack as check even if the capture would be suicide."""
    reaches = (ray for kind in design.royals for ray in kind.rays if ray.captures)
    is_far = any(ray.mode != "leap" or max(map(abs, ray.offset)) > 1 for ray in reaches)
    if not (is_far and design.options.flag("blastOnCapture")):
        return FALSE

    def is_royal(owner: str) -> str:
        number = f"{owner}.pieces" if _guards_all(design) else count_of(design.royals, f"{owner}.")
        is_few = when(plentiful(design), f"{number} <= {_most(design)}")
        return all_of(design.army.among(design.royals), is_few)

    is_exposed = all_of(
        is_royal("side"),
        "count(side.opponent.pieces attacking pos) > 0",
        f"count(side.opponent.pieces adjacent to pos where {is_royal('side.opponent')}) == 0",
    )
    return design.define("is_stared_at", "side", f"count(side.pieces where {is_exposed}) > 0")(side)
