"""The rules that come from Xiangqi, Janggi, Shatar and Makruk. Any game may switch them on."""

from collections.abc import Iterator

from chesslangc.fairy.design import Design
from chesslangc.fairy.draft import Declaration, Setting, Settings
from chesslangc.fairy.goals import OTHER, Ending, subject
from chesslangc.fairy.phrases import FALSE, all_of, any_of, listed, negated, trigger, when, where
from chesslangc.fairy.shuttling import has_shuttled, shuttling_fields
from chesslangc.fairy.sittuyin import can_only_promote, promoting_pawn

IS_BIKJANG = "game.state.bikjang"

_CHASING_CLASSES = (("fers", "elephant"), ("horse", "cannon"), ("rook",))


def facing_kings(design: Design) -> str:
    """On a file, or on a rank if they can share one."""
    if not design.kings or len(design.kings[0].owners) < 2:
        return FALSE
    king = design.kings[0]
    white, black = ({rank for _, rank in squares} for squares in design.region(king))
    if not white & black:
        return f"facing({king.name}, opponent.{king.name})"
    return f"(any player.{king.name} where {sees_king(design, 'pos')})"


def sees_king(design: Design, square: str) -> str:
    king = design.kings[0].name
    return f"count(opponent.pieces in line(orthogonal) from {square} where {king}) > 0"


def has_bikjang(design: Design) -> bool:
    return design.options.flag("bikjangRule") and facing_kings(design) != FALSE


def has_chasing(design: Design) -> bool:
    return design.options.word("chasingRule") != "none" and bool(design.kings)


def has_shak(design: Design) -> bool:
    return design.options.flag("shatarMateRule") and bool(design.kings)


def regional_settings(design: Design) -> Settings:
    options, army = design.options, design.army
    found: dict[str, str] = {}
    fields = ({"shak": FALSE} if has_shak(design) else {}) | shuttling_fields(design)
    if fields:
        pairs = ", ".join(f"{name}: {value}" for name, value in fields.items())
        found |= {"side_state": f"{{ {pairs} }}", "scratch": listed(fields)}
    if has_bikjang(design):
        found["state"] = "{ bikjang: false }"
    if has_bikjang(design) and design.has_passes:
        found["turn.pass_in_check"] = IS_BIKJANG
    if has_chasing(design):
        classes = (listed(kind.name for kind in army.of(each)) for each in _CHASING_CLASSES)
        home = design.zones.own_ranks(range(options.number("soldierPromotionRank") - 1))[0]
        found |= {
            "rules.chasing.classes": listed(each for each in classes if each != "[]"),
            "rules.chasing.soldiers": listed(kind.name for kind in army.of(["soldier"])),
            "rules.chasing.home": design.zones.name("home", home),
        }
    if claims := [each.name for each in late_endings(design) if each.name != "shuttling"]:
        found["rules.claims"] = listed(claims)
    return {path: Setting(value) for path, value in found.items()}


def regional_declarations(design: Design) -> Iterator[Declaration]:
    options, army = design.options, design.army
    king = next((kind.name for kind in design.kings), "")
    if has_shak(design):
        strong = army.of(["knight", "rook", "bers"])
        checkers = army.selected(f"opponent.pieces attacking {king}", strong)
        is_shak = f"player.in_check and (player.state.shak or count({checkers}) > 0)"
        yield "trigger shak", trigger("turn_start", [f"set player.state.shak = {is_shak}"])
    if has_bikjang(design):
        yield "trigger bikjang", trigger(
            "turn_start", [f"set {IS_BIKJANG} = {facing_kings(design)}"]
        )
    if options.flag("cambodianMoves") and options.flag("gating") and king and army.of(["rook"]):
        aims = any_of(*(f"target.{line} == opponent.{king}.{line}" for line in ("file", "rank")))
        condition = all_of(army.is_one_of("piece", army.of(["rook"])), aims)
        yield "trigger aimed_at", trigger(
            "move", [f"set opponent.{king}.hasMoved = true"], condition
        )


def move_limit(design: Design) -> str:
    """Under the chasing rule, only ten of a side's checks count."""
    if not (limit := 2 * design.options.number("nMoveRule")):
        return FALSE
    spared = f"halfmove_clock >= {limit - 20} + 2 * max(White.recent_checks, Black.recent_checks)"
    return all_of(f"halfmove_clock >= {limit}", when(has_chasing(design), spared))


def late_endings(design: Design) -> Iterator[Ending]:
    options = design.options
    if has_chasing(design) and options.number("nFoldRule"):
        chases = "opponent.perpetual_chase and not player.perpetual_chase"
        is_innocent = when(options.flag("perpetualCheckIllegal"), "not player.perpetual_check")
        condition = all_of(design.is_repeated, chases, is_innocent)
        yield Ending("perpetual_chase", all_of(condition, negated(move_limit(design))))
    if shuttling_fields(design):
        yield Ending("shuttling", has_shuttled(design))
    if options.word("countingRule") != "none":
        is_spent = "game.count_limit > 0 and game.counted > game.count_limit"
        yield Ending("counting", is_spent, is_draw=True)
    if promoting_pawn(design):
        yield Ending("only_promotions", can_only_promote(design), is_draw=True)


def shatar_mates(design: Design, result: str) -> Iterator[Ending]:
    def by_others(side: str) -> str:
        checkers = f"{OTHER[side]}.pieces attacking {side}.{design.kings[0].name}"
        knights = any_of(*(kind.name for kind in design.army.of(["knight"])))
        return f"count({where(checkers, negated(knights))}) > 0"

    side = subject(result)
    is_sound = all_of(f"{side}.checkmated", f"{side}.state.shak", by_others(side))
    yield Ending("checkmate", is_sound, result == "draw")
    yield Ending("knight_mate", all_of("player.checkmated", negated(by_others("player"))))
    yield Ending("no_shak", "player.checkmated", is_draw=True)
