"""All that a generated module may use. Modules once written keep working, so this only grows.

The lists in `chesslang.abi` say which members of these they may touch. `VERSION` goes up when the
compiler emits something that the last release lacks.
"""

from functools import cache as once
from math import floor
from typing import TYPE_CHECKING

from chesslang.abi import VERSION
from chesslang.board.geometry import Geometry, bitboard_of, squares_of
from chesslang.board.look import Look
from chesslang.board.patterns import hop, leap, slide, step
from chesslang.board.pieces import Effect, Piece
from chesslang.board.reach import pattern, shifted
from chesslang.engine.fixed import BareBoard, sieve, table
from chesslang.engine.position.queries import bit
from chesslang.engine.rule_api import RuleApi
from chesslang.engine.rules.declarations import (
    Action,
    Castling,
    Chasing,
    Choice,
    Ending,
    Facts,
    Measure,
    MoveRule,
    Progress,
    Question,
    Trigger,
    Turn,
)
from chesslang.engine.rules.ruleset import Rules
from chesslang.events import Event
from chesslang.lazy import imported_on_use
from chesslang.sides import SIDES
from chesslang.values import add, item, items, number, ordered, piece, side, storable, unless_null

if TYPE_CHECKING:
    from chesslang.abi.version_1 import Engine
    from chesslang.board.hexagon import Hexagon
    from chesslang.board.wrapped import Wrapped
else:
    __getattr__ = imported_on_use(
        __name__,
        Engine="chesslang.abi.version_1",
        Hexagon="chesslang.board.hexagon",
        Wrapped="chesslang.board.wrapped",
    )

__all__ = [
    "SIDES",
    "VERSION",
    "Action",
    "BareBoard",
    "Castling",
    "Chasing",
    "Choice",
    "Effect",
    "Ending",
    "Engine",
    "Event",
    "Facts",
    "Geometry",
    "Hexagon",
    "Look",
    "Measure",
    "MoveRule",
    "Piece",
    "Progress",
    "Question",
    "RuleApi",
    "Rules",
    "Trigger",
    "Turn",
    "Wrapped",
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
    "sieve",
    "slide",
    "squares_of",
    "step",
    "storable",
    "table",
    "unless_null",
]


def require(version: int) -> None:
    if version > VERSION:
        raise ImportError(
            f"this module needs version {version} of the chesslang runtime interface, "
            f"but the installed one is version {VERSION}: upgrade chesslangc"
        )
