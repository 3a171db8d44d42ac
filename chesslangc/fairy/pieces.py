"""The declaration of each piece."""

from chesslangc.fairy.army import Kind, value_of
from chesslangc.fairy.castling import castling_traits
from chesslangc.fairy.design import Design
from chesslangc.fairy.drops import drop_lines
from chesslangc.fairy.en_passant import takes_part
from chesslangc.fairy.movement import movement_lines
from chesslangc.fairy.phrases import listed, quoted
from chesslangc.fairy.promotion import has_choices, promotion_lines


def piece_lines(design: Design, kind: Kind) -> list[str]:
    traits = [
        *["royal"] * (kind in design.royals),
        *castling_traits(design, kind),
        *["promote"] * has_choices(design, kind),
        *["en_passant"] * takes_part(design, kind),
    ]
    value = 0 if "royal" in traits and kind.symbol == "K" else value_of(design.options, kind)
    return [
        *movement_lines(design, kind),
        *promotion_lines(design, kind),
        *drop_lines(design, kind),
        *[f"traits: {listed(traits)}"] * bool(traits),
        *[f"value: {value:g}"] * bool(value),
        f"symbol: {quoted(kind.symbol)}",
    ]
