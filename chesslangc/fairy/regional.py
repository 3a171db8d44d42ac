"""The rules that come from Makruk, Xiangqi, Janggi and Shatar. Any game may switch them on."""

from collections.abc import Iterator

from chesslangc.fairy.army import count_of
from chesslangc.fairy.design import Design
from chesslangc.fairy.draft import Borrowed, Declaration, Setting, Settings
from chesslangc.fairy.goals import OTHER, Ending, subject
from chesslangc.fairy.phrases import FALSE, all_of, any_of, listed, negated, trigger, when, where

IS_BIKJANG = "game.state.bikjang"

# The hunter's pieces, how many it needs of them, and the moves that it then has.
_ALLOWANCES = {
    "makruk": [
        *[("rook", 2, 8), ("rook", 1, 16), ("silver", 2, 22)],
        *[("knight", 2, 32), ("silver", 1, 44)],
    ],
    "asean": [("rook", 1, 16), ("silver", 1, 44), ("knight", 1, 64)],
}
_ALLOWANCES["cambodian"] = [(kind, n, moves - 1) for kind, n, moves in _ALLOWANCES["makruk"]]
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
    if has_shak(design):
        found |= {"side_state": "{ shak: false }", "scratch": "[shak]"}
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
    if options.flag("moveRepetitionIllegal"):
        yield "trigger shuttle", [Borrowed("moveRepetitionIllegal")]
    if (rule := options.word("countingRule")) != "none":
        yield from _counting(design, rule)


def _counting(design: Design, rule: str) -> Iterator[Declaration]:
    pawns = design.army.of(["pawn"])
    has_pawns = any_of(*(f"(any {kind.name})" for kind in pawns))
    waiting = {
        "makruk": [(any_of(has_pawns, "side.opponent.pieces == 1"), 0), ("side.pieces > 1", 64)],
        "asean": [(any_of(has_pawns, "side.pieces > 1"), 0)],
        "cambodian": [
            ("side.pieces > 3 or side.opponent.pieces == 1", 0),
            ("side.pieces > 1", 63),
            (has_pawns, 0),
        ],
    }
    cases = waiting[rule] + [
        (f"{count_of(kinds, 'side.opponent.')} >= {number}", moves)
        for piece_type, number, moves in _ALLOWANCES[rule]
        if (kinds := design.army.of([piece_type]))
    ]
    rows = [f"if {test} then {moves} else" for test, moves in cases if test != FALSE]
    yield "def limit(side)", [*rows, str({"makruk": 64, "cambodian": 63, "asean": 0}[rule])]

    def start(side: str, count: str) -> list[str]:
        return [f"  set game.count_limit = 2 * limit({side})", f"  set game.counted = {count}", "}"]

    is_fixed = design.army.is_one_of("piece_at(target)", [k for k in design.army.kinds if k.base])
    is_event = any_of("captured != null", all_of("promotion != null", negated(is_fixed)))
    is_due = any_of("game.count_limit == 0", all_of("opponent.pieces == 1", is_event))
    first = "0" if rule == "asean" else "if opponent.pieces == 1 then 2 * count(pieces) else 0"
    actions = [f"if ({is_due}) and limit(opponent) > 0 {{", *start("opponent", first)]
    if rule != "asean" and pawns:
        has_taken = all_of(design.army.is_one_of("captured", pawns), "pieces == 1")
        own = [
            f"if {has_taken} and limit(player) > 0 {{",
            *start("player", "2 * count(pieces) - 1"),
        ]
        actions = own + actions
    yield "trigger counting", trigger("settled", actions)
    if design.has_passes:
        steps = [line.strip() for line in start("opponent", first)[:-1]]
        is_due = "passes > 0 and game.count_limit == 0 and limit(opponent) > 0"
        yield "trigger counting_a_pass", trigger("turn_end", steps, is_due)


def move_limit(design: Design) -> str:
    """Under the chasing rule, only ten of a side's checks count."""
    if not (limit := 2 * design.options.number("nMoveRule")):
        return FALSE
    spared = f"halfmove_clock >= {limit - 20} + 2 * max(White.recent_checks, Black.recent_checks)"
    return all_of(f"halfmove_clock >= {limit}", when(has_chasing(design), spared))


def late_endings(design: Design) -> Iterator[Ending]:
    options = design.options
    if has_chasing(design) and (times := options.number("nFoldRule")):
        chases = "opponent.perpetual_chase and not player.perpetual_chase"
        is_innocent = when(options.flag("perpetualCheckIllegal"), "not player.perpetual_check")
        condition = all_of(f"position_count >= {max(2, times)}", chases, is_innocent)
        yield Ending("perpetual_chase", all_of(condition, negated(move_limit(design))))
    if options.flag("moveRepetitionIllegal"):
        yield Ending("shuttling", Borrowed("moveRepetitionIllegal"))
    if options.word("countingRule") != "none":
        is_spent = "game.count_limit > 0 and game.counted > game.count_limit"
        yield Ending("counting", is_spent, is_draw=True)
    if options.flag("sittuyinPromotion"):
        yield Ending("only_promotions", Borrowed("sittuyinPromotion"), is_draw=True)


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
