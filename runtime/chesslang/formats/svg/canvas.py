"""A board of any size, to be drawn on a layer at a time."""

from collections.abc import Iterable
from itertools import cycle
from xml.etree.ElementTree import Element

from chesslang.board.geometry import squares_of
from chesslang.formats.svg.markup import SQUARE, add
from chesslang.spec import Spec

_DARK, _LIGHT, _HOLE, _LIT = "#b99368", "#f0dfc0", "#2b2926", "#e8d33f"
_COORDINATE_INKS = ("#fbf3e2", "#86633c")
_ZONE_COLOURS = ("#1d6fd1", "#13875b", "#a23bc4", "#d1491d", "#0d8a9c", "#c2256e")


def zone_colours(spec: Spec) -> dict[str, str]:
    """Of the zones worth drawing: one that is the whole board is not."""
    names = (name for name, zone in spec.zones.items() if zone.white != spec.board.everywhere)
    return dict(zip(names, cycle(_ZONE_COLOURS)))


def zone_areas(spec: Spec, name: str) -> list[int]:
    """A zone that the rules read with `own` has a mirror image for Black."""
    return sorted(set(spec.zones[name]))


class Canvas:
    """Starts with the ground: squares, holes, zones, the squares that are `lit`, coordinates."""

    def __init__(
        self, parent: Element, spec: Spec, flipped: bool = False, lit: Iterable[int] = ()
    ) -> None:
        self._parent = parent
        self._board = spec.board
        self._flipped = flipped
        self._draw_squares(spec.holes)
        for name, colour in zone_colours(spec).items():
            for area in zone_areas(spec, name):
                self._draw_zone(name, area & ~spec.holes, colour)
        for square in lit:
            self.tint(square, "last-move", _LIT, 0.5)
        self._draw_coordinates(spec.holes)

    def on(self, square: int, kind: str, title: str = "") -> Element:
        """A new layer whose origin is the square's corner."""
        x, y = self._corner(square)
        name, shift = self._board.names[square], f"translate({x} {y})"
        group = add(self._parent, "g", class_=kind, data_square=name, transform=shift)
        if title:
            add(group, "title", title)
        return group

    def tint(self, square: int, kind: str, fill: str, opacity: float = 1) -> None:
        layer = self.on(square, kind)
        add(layer, "rect", width=SQUARE, height=SQUARE, fill=fill, fill_opacity=opacity)

    def _corner(self, square: int) -> tuple[int, int]:
        board = self._board
        file, rank = board.file(square), board.rank(square)
        if self._flipped:
            return (board.width - 1 - file) * SQUARE, rank * SQUARE
        return file * SQUARE, (board.height - 1 - rank) * SQUARE

    def _outline(self, squares: list[int]) -> str:
        corners = map(self._corner, squares)
        return "".join(f"M{x} {y}h{SQUARE}v{SQUARE}h-{SQUARE}z" for x, y in corners)

    def _draw_squares(self, holes: int) -> None:
        board = self._board
        ground = add(self._parent, "g", shape_rendering="crispEdges")
        add(ground, "rect", width=board.width * SQUARE, height=board.height * SQUARE, fill=_LIGHT)
        dark = [square for square in range(board.size) if not board.colour(square)]
        add(ground, "path", d=self._outline(dark), fill=_DARK)
        if holes:
            add(ground, "path", class_="holes", d=self._outline(squares_of(holes)), fill=_HOLE)

    def _draw_zone(self, name: str, area: int, colour: str) -> None:
        zone, squares = add(self._parent, "g", class_="zone"), squares_of(area)
        add(zone, "title", name)
        opacity = 0.18 if len(squares) < self._board.size / 9 else 0.03  # large ones often overlap
        add(zone, "path", d=self._outline(squares), fill=colour, fill_opacity=opacity)
        edge = _border(list(map(self._corner, squares)))
        add(zone, "path", d=edge, stroke=colour, stroke_width=1.5, stroke_linecap="square")

    def _draw_coordinates(self, holes: int) -> None:
        board = self._board
        labels = add(self._parent, "g", class_="coordinates", font_size=6.5, font_weight=600)
        for square in range(board.size):
            x, y = self._corner(square)
            ink = _COORDINATE_INKS[0 if holes >> square & 1 else board.colour(square)]
            if x == 0:
                add(labels, "text", board.rank_name(square), x=1.5, y=y + 7, fill=ink)
            if y == (board.height - 1) * SQUARE:
                file = board.file_name(square)
                add(labels, "text", file, x=x + 43.5, y=y + 43, fill=ink, text_anchor="end")


def _border(corners: list[tuple[int, int]]) -> str:
    """The sides that only one of these squares has."""
    sides: set[str] = set()
    for x, y in corners:
        sides ^= {f"M{x} {top}h{SQUARE}" for top in (y, y + SQUARE)}
        sides ^= {f"M{left} {y}v{SQUARE}" for left in (x, x + SQUARE)}
    return "".join(sorted(sides))
