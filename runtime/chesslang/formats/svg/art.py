"""What stands or lies on one square, drawn with its corner at the origin."""

from functools import cache
from xml.etree.ElementTree import Element, fromstring

import chess
import chess.svg

from chesslang.board.pieces import Effect, Piece, PieceType
from chesslang.formats.svg.markup import SQUARE, add, colour_or

MIDDLE = SQUARE / 2

_STANDARD = {chess.piece_name(kind).title(): kind for kind in chess.PIECE_TYPES}
_FACES = ("#fffdf7", "#22201e")
_INKS = ("#22201e", "#fffdf7")
_PROMOTED_INKS = ("#b3261e", "#ff9d8f")
_PLAIN_MARK = "#7c5cd6"


def draw_piece(parent: Element, piece_type: PieceType, side: int) -> None:
    if piece_type.type in _STANDARD:
        parent.append(_figurine(piece_type.type, side))
    else:
        _draw_token(parent, piece_type, side)


@cache
def _figurine(name: str, side: int) -> Element:
    art = fromstring(chess.svg.PIECES[chess.Piece(_STANDARD[name], not side).symbol()])
    art.attrib.pop("id", None)  # it appears many times in one picture
    return art


def _draw_token(parent: Element, piece_type: PieceType, side: int) -> None:
    label = (piece_type.display or piece_type.symbol)[:3]
    ink = (_PROMOTED_INKS if label.startswith("+") else _INKS)[side]
    centre = {"cx": MIDDLE, "cy": MIDDLE}
    add(parent, "circle", None, r=17, fill=_FACES[side], stroke="#000", stroke_width=1.5, **centre)
    ring, weight = ("#d9a521", 2.4) if piece_type.royal else (ink, 0.6)
    add(parent, "circle", None, r=14.2, fill="none", stroke=ring, stroke_width=weight, **centre)
    _draw_text(parent, label, MIDDLE, MIDDLE, (18, 14, 10)[len(label) - 1], ink)


def draw_badge(parent: Element, text: str) -> None:
    """A small number in the top right corner."""
    width = 5.8 + 4.6 * len(text)
    left = SQUARE - 1 - width
    badge = add(parent, "g", class_="badge")
    add(badge, "rect", x=left, y=1, width=width, height=10.4, rx=5.2, fill="#1f4e79")
    _draw_text(badge, text, left + width / 2, 6.2, 7.4, "#fff")


def headline_number(piece: Piece) -> str:
    """The first number in a piece's state that is not zero, if it is short enough for a badge."""
    numbers = (value for value in piece.fields.values() if type(value) in (int, float) and value)
    text = next((f"{number:g}" for number in numbers), "")
    return text if len(text) <= 4 else ""


def draw_mark(parent: Element, effect: type[Effect], depth: int = 0) -> None:
    """Marks on one square nest. One that blocks is crossed."""
    colour = colour_or(_PLAIN_MARK, effect.visual)
    # A word that is no colour is ignored by the viewer, which then inherits the plain one.
    fallback = add(parent, "g", fill=_PLAIN_MARK, stroke=_PLAIN_MARK)
    mark = add(fallback, "g", fill=colour, stroke=colour, stroke_width=2)
    inset = min(3 + 5 * depth, 18)
    span = SQUARE - 2 * inset
    shape = {"x": inset, "y": inset, "width": span, "height": span, "rx": 7}
    add(mark, "rect", None, fill="none", stroke="#0005", stroke_width=3.4, **shape)  # for pale ones
    add(mark, "rect", None, fill_opacity=0.62, **shape)
    if effect.blocks != "none":
        cross = "M16 16L29 29M29 16L16 29"
        add(mark, "path", d=cross, stroke="#0009", stroke_width=3, stroke_linecap="round")


def _draw_text(parent: Element, text: str, x: float, y: float, size: float, ink: str) -> None:
    baseline = y + 0.36 * size  # not every viewer knows `dominant-baseline`
    style = {"fill": ink, "font_weight": "700", "text_anchor": "middle"}
    add(parent, "text", text, x=x, y=baseline, font_size=size, **style)
