"""A board of any size, to be drawn on a layer at a time."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from chesslang.formats.svg.ground import draw_ground
from chesslang.formats.svg.layout import Layout
from chesslang.formats.svg.markup import SQUARE, add
from chesslang.spec import Spec

_LIT = "#e8d33f"
_PALE_INK, _DARK_INK = "#fbf3e2", "#86633c"


class Canvas:
    """Starts with the ground, the squares that are `lit`, and the coordinates."""

    def __init__(
        self, parent: Element, spec: Spec, flipped: bool = False, lit: Iterable[int] = ()
    ) -> None:
        self._parent = parent
        self._spec = spec
        self._layout = Layout(spec.board, flipped)
        draw_ground(parent, spec, self._layout)
        for square in lit:
            self.tint(square, "last-move", _LIT, 0.5)
        self._draw_coordinates()

    def on(self, square: int, kind: str, title: str = "") -> Element:
        """A new layer whose origin is the square's corner."""
        x, y = self._layout.corner(square)
        name, shift = self._spec.board.names[square], f"translate({x:g} {y:g})"
        group = add(self._parent, "g", class_=kind, data_square=name, transform=shift)
        if title:
            add(group, "title", title)
        return group

    def tint(self, square: int, kind: str, fill: str, opacity: float = 1) -> None:
        layer = self.on(square, kind)
        add(layer, "rect", width=SQUARE, height=SQUARE, fill=fill, fill_opacity=opacity)

    def _draw_coordinates(self) -> None:
        board, rows = self._spec.board, self._layout.rows()
        labels = add(self._parent, "g", class_="coordinates", font_size=6.5, font_weight=600)
        for square, *_ in rows:
            x, y = self._layout.corner(square)
            add(labels, "text", board.rank_name(square), x=x + 1.5, y=y + 7, fill=self._ink(square))
        for square in rows[-1]:
            (x, y), ink = self._layout.corner(square), self._ink(square)
            file = board.file_name(square)
            add(labels, "text", file, x=x + 43.5, y=y + 43, fill=ink, text_anchor="end")

    def _ink(self, square: int) -> str:
        spec = self._spec
        is_dark = spec.look.squares == "checkered" and not spec.board.colour(square)
        return _PALE_INK if is_dark or spec.holes >> square & 1 else _DARK_INK
