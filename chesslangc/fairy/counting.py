"""The counting rules of Makruk and its kin."""

from collections.abc import Iterator

from chesslangc.fairy.army import count_of
from chesslangc.fairy.design import Design
from chesslangc.fairy.draft import Declaration
from chesslangc.fairy.phrases import FALSE, all_of, any_of, negated, trigger

# The hunter's pieces, how many it needs of them, and the moves that it then has.
_ALLOWANCES = {
    "makruk": [
        *[("rook", 2, 8), ("rook", 1, 16), ("silver", 2, 22)],
        *[("knight", 2, 32), ("silver", 1, 44)],
    ],
    "asean": [("rook", 1, 16), ("silver", 1, 44), ("knight", 1, 64)],
}
_ALLOWANCES["cambodian"] = [(kind, n, moves - 1) for kind, n, moves in _ALLOWANCES["makruk"]]


def counting(design: Design) -> Iterator[Declaration]:
    if (rule := design.options.word("countingRule")) == "none":
        return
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
