"""What a piece goes to hand as, when it is taken."""

from collections.abc import Iterator

from chesslangc.fairy.army import main_pawn
from chesslangc.fairy.design import Design
from chesslangc.fairy.draft import Declaration
from chesslangc.fairy.keys import COLOURS
from chesslangc.fairy.phrases import all_of, trigger, when
from chesslangc.fairy.promotion import choices, has_choices


def pocket(design: Design) -> Iterator[Declaration]:
    if held := held_type(design, "captured"):
        yield "trigger pocket", trigger("capture", [f"create {held} at hand"])


def held_type(design: Design, piece: str) -> str | None:
    """None, if it does not go to hand."""
    if not (design.options.flag("capturesToHand") and design.has_hands):
        return None
    usual = "type" if design.options.flag("dropLoop") else "base_type"
    if rows := [f"if {test} then {name} else" for test, name in _exceptions(design)]:
        return design.define("held_as", "taken", *rows, f"taken.{usual}")(piece)
    return f"{piece}.{usual}"


def _exceptions(design: Design) -> Iterator[tuple[str, str]]:
    """`base_type` is a piece's very first type, and the engine undoes only its last promotion."""
    options, army = design.options, design.army
    pawns = [kind for kind in army.kinds if has_choices(design, kind)]
    chosen = {
        each.type for pawn in pawns for side in (0, 1) for each in choices(design, pawn, side)
    }
    gained = chosen | {kind.type for kind in army.kinds if kind.base}
    keeps = options.flag("dropLoop")
    for kind in army.kinds:
        held = kind.base and army.plain(kind.type if keeps else kind.base)
        if held and (keeps or kind.base in gained):
            yield f"taken.type == {kind.name}", held.name
    mains = [army.plain(main_pawn(options, side) or "") for side in (0, 1)]
    if all(main in (pawn, None) for pawn in pawns for main in mains):
        return
    was_chosen = all_of(
        army.is_one_of("taken", [kind for kind in army.of(sorted(chosen)) if not kind.base]),
        "taken.base_type != taken.type",
    )
    for main, colour in dict(zip(mains, COLOURS, strict=True)).items():
        is_its_own = when(mains[0] != mains[1], f"taken.owner == {colour}")
        if main:
            yield all_of(is_its_own, was_chosen), main.name
