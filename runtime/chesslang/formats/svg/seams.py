"""Shows where a board's edges join: past each seam, the far edge appears again, dimmed."""

from xml.etree.ElementTree import Element

from chesslang.formats.svg.layout import Layout
from chesslang.formats.svg.markup import SQUARE, add

_VEIL, _THREAD = "#241d16", "#ffd76a"


def draw_seams(parent: Element, layout: Layout) -> None:
    """`parent` holds the whole position, drawn already."""
    if not (echoes := layout.echoes()):
        return
    (width, height), (left, top) = layout.size, layout.margin
    layers = list(parent)
    seams = add(parent, "svg", class_="seams", width=width, height=height)  # It clips the echoes.
    add(seams, "title", "The edges join here")
    for x, y in echoes:
        echo = add(seams, "g", transform=f"translate({x:g} {y:g})")
        echo.extend(_copy(each) for each in layers if _shows(each, layout, x, y))
    right, bottom = width - left, height - top
    around = f"M0 0H{width:g}V{height:g}H0zM{left:g} {top:g}V{bottom:g}H{right:g}V{top:g}z"
    add(seams, "path", d=around, fill=_VEIL, fill_opacity=0.5)
    lines = [f"M{x:g} 0V{height:g}" for x in (left - 1, right + 1) if left]
    lines += [f"M0 {y:g}H{width:g}" for y in (top - 1, bottom + 1) if top]
    add(seams, "path", d="".join(lines), stroke=_VEIL, stroke_width=3)
    add(seams, "path", d="".join(lines), stroke=_THREAD, stroke_width=1.4, stroke_dasharray="5 4")


def _shows(layer: Element, layout: Layout, x: float, y: float) -> bool:
    if (name := layer.get("data-square")) is None:
        return layer.tag == "g" and layer.get("class") != "coordinates"
    (left, top), (width, height) = layout.corner(layout.board[name]), layout.size
    return -SQUARE < left + x < width and -SQUARE < top + y < height


def _copy(original: Element) -> Element:
    """Without the names by which a page finds the real thing."""
    kept = {k: v for k, v in original.attrib.items() if k not in ("id", "class", "data-square")}
    copy = Element(original.tag, kept)
    copy.text = original.text
    copy.extend(_copy(each) for each in original if each.tag != "title")
    return copy
