"""A board of any size, to be drawn on a layer at a time."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from chesslang.board.geometry import squares_of
from chesslang.formats.svg.ground import closed, draw_ground
from chesslang.formats.svg.layout import Layout
from chesslang.formats.svg.markup import add
from chesslang.formats.svg.seams import draw_seams
from chesslang.formats.text_board import edge_labels
from chesslang.spec import Spec

_LIT = "#e8d33f"
_FOG, _WISPS = "#2b3442", "M-12 -6h15M-6 0h18M-10 6h12"
_WISP_STYLE = {"stroke": "#ffffff14", "stroke_width": "3", "stroke_linecap": "round"}
_PALE_INK, _DARK_INK = "#fbf3e2", "#86633c"


class Canvas:
    """Starts with the ground, the fog, the squares that are `lit`, and the coordinates."""

    def __init__(
        self,
        parent: Element,
        spec: Spec,
        flipped: bool = False,
        lit: Iterable[int] = (),
        fog: int = 0,
    ) -> None:
        self._parent = parent
        self._spec = spec
        self._fog = fog
        self._layout = Layout(spec.board, flipped)
        draw_ground(parent, spec, self._layout)
        self._draw_fog(squares_of(fog))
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
        add(layer, "path", d=closed(self._layout.tile()), fill=fill, fill_opacity=opacity)

    def _draw_fog(self, squares: list[int]) -> None:
        if squares:
            tiles = "".join(closed(self._layout.outline(square)) for square in squares)
            fog = add(self._parent, "g", class_="fog")
            add(fog, "path", d=tiles, fill=_FOG, fill_opacity=0.8)
            for square in squares:
                x, y = self._layout.centre(square)
                drift = f"translate({x:g} {y:g}) scale({(-1) ** (square % 3)} 1)"
                add(fog, "path", None, d=_WISPS, transform=drift, **_WISP_STYLE)

    def finish(self) -> None:
        """Adds what goes over everything else."""
        draw_seams(self._parent, self._layout)

    def _draw_coordinates(self) -> None:
        board, rows = self._spec.board, self._layout.rows()
        labels = add(self._parent, "g", class_="coordinates", font_size=6.5, font_weight=600)
        if self._layout.is_hexagonal:
            self._label_the_frame(labels)
            return
        for square, *_ in rows:
            x, y = self._layout.corner(square)
            add(labels, "text", board.rank_name(square), x=x + 1.5, y=y + 7, fill=self._ink(square))
        for square in rows[-1]:
            (x, y), ink = self._layout.corner(square), self._ink(square)
            file = board.file_name(square)
            add(labels, "text", file, x=x + 43.5, y=y + 43, fill=ink, text_anchor="end")

    def _label_the_frame(self, labels: Element) -> None:
        style = add(labels, "g", fill=_PALE_INK, font_size=10.5, text_anchor="middle")
        for square, step, label in edge_labels(self._spec.board):
            (x, y), (across, down) = self._layout.centre(square), self._layout.vector(*step)
            add(style, "text", label, x=x + 0.68 * across, y=y + 0.68 * down + 3.6)

    def _ink(self, square: int) -> str:
        spec = self._spec
        is_dark = spec.look.squares == "checkered" and not spec.board.colour(square)
        return _PALE_INK if is_dark or (spec.holes | self._fog) >> square & 1 else _DARK_INK
