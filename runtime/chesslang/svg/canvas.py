"""A board of any size, to be drawn on a layer at a time."""

from collections.abc import Iterable
from itertools import cycle
from xml.etree.ElementTree import Element

from chesslang.engine import Engine
from chesslang.geometry import FILE_NAMES, squares_of
from chesslang.svg.markup import SQUARE, add

_DARK, _LIGHT, _HOLE, _LIT = "#b99368", "#f0dfc0", "#2b2926", "#e8d33f"
_COORDINATE_INKS = ("#fbf3e2", "#86633c")
_ZONE_COLOURS = ("#1d6fd1", "#13875b", "#a23bc4", "#d1491d", "#0d8a9c", "#c2256e")


def zone_colours(engine: Engine) -> dict[str, str]:
    """Of the zones worth drawing: one that is the whole board is not."""
    names = (name for name, area in engine.zones.items() if area != engine.board.everywhere)
    return dict(zip(names, cycle(_ZONE_COLOURS)))


def zone_areas(engine: Engine, name: str) -> list[int]:
    """A zone that the rules read with `own` has a mirror image for Black."""
    area = engine.zones[name]
    return sorted({area, engine.board.mirrored(area) if name in engine.mirrored_zones else area})


class Canvas:
    """Starts with the ground: squares, holes, zones, the squares that are `lit`, coordinates."""

    def __init__(
        self, parent: Element, engine: Engine, flipped: bool = False, lit: Iterable[int] = ()
    ) -> None:
        self._parent = parent
        self._board = engine.board
        self._flipped = flipped
        self._draw_squares(engine.holes)
        for name, colour in zone_colours(engine).items():
            for area in zone_areas(engine, name):
                self._draw_zone(name, area & ~engine.holes, colour)
        for square in lit:
            self.tint(square, "last-move", _LIT, 0.5)
        self._draw_coordinates(engine.holes)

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
        rank, file = divmod(board.size - 1 - square if self._flipped else square, board.width)
        return file * SQUARE, (board.height - 1 - rank) * SQUARE

    def _shade(self, square: int) -> int:
        return (self._board.file(square) + self._board.rank(square)) % 2

    def _outline(self, squares: list[int]) -> str:
        corners = map(self._corner, squares)
        return "".join(f"M{x} {y}h{SQUARE}v{SQUARE}h-{SQUARE}z" for x, y in corners)

    def _draw_squares(self, holes: int) -> None:
        board = self._board
        ground = add(self._parent, "g", shape_rendering="crispEdges")
        add(ground, "rect", width=board.width * SQUARE, height=board.height * SQUARE, fill=_LIGHT)
        dark = [square for square in range(board.size) if not self._shade(square)]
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
            ink = _COORDINATE_INKS[0 if holes >> square & 1 else self._shade(square)]
            if x == 0:
                add(labels, "text", str(board.rank(square) + 1), x=1.5, y=y + 7, fill=ink)
            if y == (board.height - 1) * SQUARE:
                file = FILE_NAMES[board.file(square)]
                add(labels, "text", file, x=x + 43.5, y=y + 43, fill=ink, text_anchor="end")


def _border(corners: list[tuple[int, int]]) -> str:
    """The sides that only one of these squares has."""
    sides: set[str] = set()
    for x, y in corners:
        sides ^= {f"M{x} {top}h{SQUARE}" for top in (y, y + SQUARE)}
        sides ^= {f"M{left} {y}v{SQUARE}" for left in (x, x + SQUARE)}
    return "".join(sorted(sides))
