"""The board itself, in the game's look: its squares, holes and zones."""

from collections.abc import Iterable, Iterator
from itertools import cycle
from xml.etree.ElementTree import Element

from chesslang.board.geometry import Geometry, squares_of
from chesslang.formats.svg.layout import Layout, Point
from chesslang.formats.svg.markup import add
from chesslang.spec import Spec

_DARK, _LIGHT, _WOOD, _HOLE, _INK = "#b99368", "#f0dfc0", "#e3bd7b", "#2b2926", "#4d3418"
_WATER, _MIDDLING, _FRAME = "#4f93b8", "#d6ba94", "#4a3727"
_ZONE_COLOURS = ("#1d6fd1", "#13875b", "#a23bc4", "#d1491d", "#0d8a9c", "#c2256e")


def zone_areas(spec: Spec, name: str) -> list[int]:
    """What is shown of a zone. One that the rules read with `own` has a mirror image for Black."""
    if spec.look.style_of(name) == "hidden":
        return []
    return sorted(set(spec.zones[name]) - {0, spec.board.everywhere})


def zone_colours(spec: Spec) -> dict[str, str]:
    """Of the zones that are outlined."""
    shown = (name for name in spec.zones if zone_areas(spec, name))
    outlined = (name for name in shown if spec.look.style_of(name) == "outline")
    return dict(zip(outlined, cycle(_ZONE_COLOURS)))


def draw_ground(parent: Element, spec: Spec, layout: Layout) -> None:
    ground = add(parent, "g")
    everywhere, style = range(spec.board.size), spec.look.squares
    edges = "auto" if layout.is_hexagonal else "crispEdges"
    base = _LIGHT if style == "checkered" else _WOOD
    if layout.is_hexagonal:
        _draw_frame(ground, layout)
        add(ground, "path", d=_tiles(layout, everywhere), fill=base)
    else:
        (left, top), (width, height) = layout.margin, layout.size
        size = {"width": width - 2 * left, "height": height - 2 * top}
        add(ground, "rect", None, x=left, y=top, fill=base, **size)
    if style == "checkered":
        for colour, fill in ((0, _DARK), (2, _MIDDLING)):
            if tiles := _tiles(layout, (s for s in everywhere if spec.board.colour(s) == colour)):
                add(ground, "path", d=tiles, fill=fill, shape_rendering=edges)
    elif style == "plain":
        _rule(ground, {side for square in everywhere for side in _sides(layout, square)})
    else:
        _rule(ground, (map(layout.centre, link) for link in _links(spec)))
    if spec.holes:
        holes = _tiles(layout, squares_of(spec.holes))
        add(ground, "path", class_="holes", d=holes, fill=_HOLE, shape_rendering=edges)
    for name in spec.zones:
        for area in zone_areas(spec, name):
            _draw_zone(parent, spec, layout, name, squares_of(area & ~spec.holes))


def _draw_frame(ground: Element, layout: Layout) -> None:
    """A hexagon that fills the picture. Its wide, round stroke takes the points off."""
    x, y = (each / 2 for each in layout.size)
    corners = ((0, -1), (1, -0.5), (1, 0.5), (0, 1), (-1, 0.5), (-1, -0.5))
    edge = closed((x + a * (x - 12), y + b * (y - 12 * y / x)) for a, b in corners)
    add(
        ground, "path", d=edge, fill=_FRAME, stroke=_FRAME, stroke_width=24, stroke_linejoin="round"
    )


def _draw_zone(parent: Element, spec: Spec, layout: Layout, name: str, squares: list[int]) -> None:
    zone, style = add(parent, "g", class_="zone"), spec.look.style_of(name)
    add(zone, "title", name)
    if style == "outline":
        colour = zone_colours(spec)[name]
        opacity = 0.18 if len(squares) < spec.board.size / 9 else 0.03  # Large ones often overlap.
        add(zone, "path", d=_tiles(layout, squares), fill=colour, fill_opacity=opacity)
        edge = _segments(_border(layout, squares))
        add(zone, "path", d=edge, stroke=colour, stroke_width=1.5, stroke_linecap="square")
    elif style == "shade":
        add(zone, "path", d=_tiles(layout, squares), fill=_INK, fill_opacity=0.1)
    elif style == "cross":
        _rule(zone, (map(layout.centre, link) for link in _diagonals(spec.board, set(squares))))
    else:
        banks = _border(layout, squares) - _border(layout, range(spec.board.size))
        add(zone, "path", d=_segments(banks), stroke=_WATER, stroke_width=12, stroke_opacity=0.22)


def _neighbours(board: Geometry, square: int, offsets: Iterable[tuple[int, int]]) -> list[int]:
    """Those across a seam are left out, since a line to one would cross the whole picture."""
    found = (board.shifted(square, *offset) for offset in offsets)
    return [
        each
        for each in found
        if each is not None
        and abs(board.file(each) - board.file(square)) <= 2
        and abs(board.rank(each) - board.rank(square)) <= 2
    ]


def _links(spec: Spec) -> Iterator[tuple[int, int]]:
    """Each pair of neighbours. Only along the edge of the board does a line cross a river."""
    board = spec.board
    rivers = [name for name in spec.zones if spec.look.style_of(name) == "river"]
    banks = [area for name in rivers for area in zone_areas(spec, name)]
    near = [_neighbours(board, square, board.lattice.orthogonal) for square in range(board.size)]
    for square, others in enumerate(near):
        for other in (each for each in others if each > square):
            is_on_edge = max(len(others), len(near[other])) < len(board.lattice.orthogonal)
            if is_on_edge or not any((bank >> square ^ bank >> other) & 1 for bank in banks):
                yield square, other


def _diagonals(board: Geometry, squares: set[int]) -> Iterator[tuple[int, int]]:
    """They run from each square that has the zone at all its corners."""
    for square in squares:
        corners = squares.intersection(_neighbours(board, square, board.lattice.diagonal))
        if len(corners) == len(board.lattice.diagonal):
            yield from ((square, corner) for corner in corners)


def _sides(layout: Layout, square: int) -> set[frozenset[Point]]:
    points = layout.outline(square)
    return {frozenset((point, points[index - 1])) for index, point in enumerate(points)}


def _border(layout: Layout, squares: Iterable[int]) -> set[frozenset[Point]]:
    """The sides that only one of these squares has."""
    sides: set[frozenset[Point]] = set()
    for square in squares:
        sides ^= _sides(layout, square)
    return sides


def _through(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:g} {y:g}" for x, y in points)


def closed(points: Iterable[Point]) -> str:
    return f"{_through(points)}z"


def _tiles(layout: Layout, squares: Iterable[int]) -> str:
    return "".join(closed(layout.outline(square)) for square in squares)


def _segments(lines: Iterable[Iterable[Point]]) -> str:
    return "".join(sorted(_through(sorted(ends)) for ends in lines))


def _rule(parent: Element, lines: Iterable[Iterable[Point]]) -> None:
    add(parent, "path", d=_segments(lines), stroke=_INK, stroke_width=0.9, stroke_linecap="square")
