"""All that a generated module may use. Modules once written keep working, so this only grows.

That covers the names here and the members of `Engine`, `Piece`, `Effect`, `Event`, `Geometry` and
`Reach` that modules touch, and the defaults of the class variables that they leave unset.
`VERSION` goes up when they gain something that the compiler emits.
"""

from functools import cache as once
from math import floor

from chesslang.engine import Engine
from chesslang.engine.queries import bit
from chesslang.events import Event
from chesslang.geometry import Geometry, bitboard_of, squares_of
from chesslang.patterns import hop, leap, slide, step
from chesslang.pieces import Effect, Piece
from chesslang.reach import pattern, shifted
from chesslang.rulebook import Castling, Ending, MoveRule, Question, Trigger
from chesslang.values import add, item, items, number, ordered, piece, side, storable, unless_null

__all__ = [
    "Castling",
    "Effect",
    "Ending",
    "Engine",
    "Event",
    "Geometry",
    "MoveRule",
    "Piece",
    "Question",
    "Trigger",
    "add",
    "bit",
    "bitboard_of",
    "floor",
    "hop",
    "item",
    "items",
    "leap",
    "number",
    "once",
    "ordered",
    "pattern",
    "piece",
    "require",
    "shifted",
    "side",
    "slide",
    "squares_of",
    "step",
    "storable",
    "unless_null",
]

VERSION = 1


def require(version: int) -> None:
    if version > VERSION:
        raise ImportError(
            f"this module needs version {version} of the chesslang runtime interface, "
            f"but the installed one is version {VERSION}: upgrade chesslangc"
        )
