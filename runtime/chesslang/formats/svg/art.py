"""What stands or lies on one square, drawn with its corner at the origin."""

from functools import cache
from xml.etree.ElementTree import Element, fromstring

import chess
import chess.svg

from chesslang.board.look import LONGEST_GLYPH
from chesslang.board.pieces import Effect, Piece, PieceType
from chesslang.formats.svg.compounds import compounds
from chesslang.formats.svg.markup import MIDDLE, SQUARE, add, colour_or
from chesslang.spec import Spec

_STANDARD = {chess.piece_name(kind).title(): kind for kind in chess.PIECE_TYPES}
_FACES = ("#fffdf7", "#22201e")
_INKS = ("#22201e", "#fffdf7")
_PROMOTED_INKS = ("#b3261e", "#ff9d8f")
_WOODS, _WOOD_EDGE, _RED, _BLACK = ("#fdf0d0", "#f6dfae"), "#6b4a22", "#b3261e", "#22201e"
_BRUSH = "'Noto Serif CJK JP', 'Hiragino Mincho ProN', 'Yu Mincho', 'Songti SC', SimSun, serif"
_WEDGE = "M22.5 2.5L35.5 8.5L39.5 42H5.5L9.5 8.5z"
_CENTRE = {"cx": MIDDLE, "cy": MIDDLE}
_PLAIN_MARK = "#7c5cd6"


def draw_piece(
    parent: Element, spec: Spec, piece_type: PieceType, side: int, flipped: bool = False
) -> None:
    name, glyphs = piece_type.type, spec.look.glyphs.get(piece_type.type)
    label = glyphs[side] if glyphs else (piece_type.display or piece_type.symbol)[:LONGEST_GLYPH]
    is_promoted = piece_type.symbol.startswith("+")
    if glyphs:  # The page writes the letter where no font has the glyph.
        parent.set("data-letter", piece_type.symbol)
    if spec.look.pieces == "discs":
        _draw_disc(parent, label, side)
    elif spec.look.pieces == "wedges":
        _draw_wedge(parent, label, side, is_promoted, is_far=side != flipped)
    elif not glyphs and name in _STANDARD:
        parent.append(_figurine(name, side))
    elif not (glyphs or piece_type.display) and name in compounds(spec):
        _draw_compound(parent, *compounds(spec)[name], side)
    else:
        _draw_token(parent, label, side, is_promoted, piece_type.royal)


@cache
def _figurine(name: str, side: int) -> Element:
    art = fromstring(chess.svg.PIECES[chess.Piece(_STANDARD[name], not side).symbol()])
    art.attrib.pop("id", None)  # it appears many times in one picture
    return art


def _draw_compound(parent: Element, behind: str, front: str, side: int) -> None:
    add(parent, "g", transform="translate(10 0) scale(0.82)").append(_figurine(behind, side))
    nearer = add(parent, "g", transform="translate(-2 9.5) scale(0.78)")
    # A pale rim parts one figure from the other.
    rim = add(nearer, "g", fill="none", stroke=_FACES[0], stroke_width=4, stroke_linejoin="round")
    for path in _figurine(front, side).iter("path") if side else ():
        add(rim, "path", d=path.get("d", ""))
    nearer.append(_figurine(front, side))


def _draw_token(parent: Element, label: str, side: int, is_promoted: bool, is_royal: bool) -> None:
    ink = (_PROMOTED_INKS if is_promoted else _INKS)[side]
    add(parent, "circle", None, r=17, fill=_FACES[side], stroke="#000", stroke_width=1.5, **_CENTRE)
    ring, weight = ("#d9a521", 2.4) if is_royal else (ink, 0.6)
    add(parent, "circle", None, r=14.2, fill="none", stroke=ring, stroke_width=weight, **_CENTRE)
    _draw_text(parent, label, MIDDLE, MIDDLE, (18, 14, 10)[len(label) - 1], ink)


def _draw_disc(parent: Element, label: str, side: int) -> None:
    ink = (_RED, _BLACK)[side]
    add(parent, "circle", cx=MIDDLE + 0.6, cy=MIDDLE + 1.4, r=19.6, fill="#0005")
    add(parent, "circle", None, r=19.5, fill=_WOODS[0], stroke=_WOOD_EDGE, **_CENTRE)
    add(parent, "circle", None, r=16.4, fill="none", stroke=ink, **_CENTRE)
    _draw_brushwork(parent, label, MIDDLE, ink)


def _draw_wedge(parent: Element, label: str, side: int, is_promoted: bool, is_far: bool) -> None:
    """It points at the other side."""
    turn = f"rotate({180 * is_far} {MIDDLE} {MIDDLE})"
    add(parent, "path", d=_WEDGE, fill="#0004", transform=f"translate(0.8 1.2) {turn}")
    wedge = add(parent, "g", transform=turn)
    add(wedge, "path", d=_WEDGE, fill=_WOODS[side], stroke=_WOOD_EDGE, stroke_linejoin="round")
    _draw_brushwork(wedge, label, MIDDLE + 2.5, _RED if is_promoted else _BLACK)


def _draw_brushwork(parent: Element, label: str, y: float, ink: str) -> None:
    size = (23, 13.5, 9.5)[len(label) - 1]
    _draw_text(add(parent, "g", font_family=_BRUSH), label, MIDDLE, y, size, ink)


def draw_badge(parent: Element, text: str) -> None:
    """A small number in the top right corner."""
    width = 5.8 + 4.6 * len(text)
    left = SQUARE - 1 - width
    badge = add(parent, "g", class_="badge")
    add(badge, "rect", x=left, y=1, width=width, height=10.4, rx=5.2, fill="#1f4e79")
    _draw_text(badge, text, left + width / 2, 6.2, 7.4, "#fff")


def headline_number(piece: Piece, field: str) -> str:
    """That field, or else the first number in its state, unless it is zero or too long for a badge."""
    values = [piece.fields.get(field)] if field else piece.fields.values()
    numbers = (value for value in values if type(value) in (int, float) and value)
    text = next((f"{number:g}" for number in numbers), "")
    return text if len(text) <= 4 else ""


def draw_mark(parent: Element, effect: type[Effect], depth: int = 0, rounded: bool = False) -> None:
    """Marks on one square nest. One that blocks is crossed. A round one fits a hexagon."""
    colour = colour_or(_PLAIN_MARK, effect.visual)
    # A word that is no colour is ignored by the viewer, which then inherits the plain one.
    fallback = add(parent, "g", fill=_PLAIN_MARK, stroke=_PLAIN_MARK)
    mark = add(fallback, "g", fill=colour, stroke=colour, stroke_width=2)
    inset = min(3 + 5 * depth, 18)
    span = SQUARE - 2 * inset
    shape = {
        "x": inset,
        "y": inset,
        "width": span,
        "height": span,
        "rx": span / 2 if rounded else 7,
    }
    add(mark, "rect", None, fill="none", stroke="#0005", stroke_width=3.4, **shape)  # for pale ones
    add(mark, "rect", None, fill_opacity=effect.opacity, **shape)
    if effect.blocks != "none":
        cross = "M16 16L29 29M29 16L16 29"
        add(mark, "path", d=cross, stroke="#0009", stroke_width=3, stroke_linecap="round")


def _draw_text(parent: Element, text: str, x: float, y: float, size: float, ink: str) -> None:
    baseline = y + 0.36 * size  # not every viewer knows `dominant-baseline`
    style = {"fill": ink, "font_weight": "700", "text_anchor": "middle"}
    add(parent, "text", text, x=x, y=baseline, font_size=size, **style)
