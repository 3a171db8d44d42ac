"""SVG as elements, never as pasted strings, so that a game's own words stay text."""

import re
from xml.etree.ElementTree import Element, SubElement, tostring

SQUARE = 45  # the size of python-chess's art
MIDDLE = SQUARE / 2
FONT = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif"

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_COLOUR = re.compile(r"[a-z]+|#[0-9a-f]{3,8}|(rgb|hsl)a?\([0-9 .,%/]+\)", re.IGNORECASE | re.ASCII)


def add(parent: Element, tag: str, text: str | None = None, **attributes: str | float) -> Element:
    """`stroke_width` is written `stroke-width`, and `class_` is `class`."""
    element = SubElement(parent, tag)
    element.text = text
    for name, value in attributes.items():
        written = value if isinstance(value, str) else f"{value:g}"
        element.set(name.rstrip("_").replace("_", "-"), written)
    return element


def picture(width: float, height: float, size: float | None = None) -> Element:
    """With no `size` in pixels, it is as wide as what holds it."""
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {width:g} {height:g}")
    root.set("font-family", FONT)
    if size is not None:
        root.set("width", f"{size:g}")
        root.set("height", str(round(size * height / width)))
    return root


def written(root: Element) -> str:
    return _NOT_XML.sub("\ufffd", tostring(root, encoding="unicode"))


def colour_or(default: str, text: str | None) -> str:
    """Only a colour may be painted with: `url(...)` would fetch something."""
    return text if text and _COLOUR.fullmatch(text) else default
