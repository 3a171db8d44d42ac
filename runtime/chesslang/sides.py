"""The two players."""

import sys
import warnings
from enum import StrEnum


class Side(StrEnum):
    """Equal to its name, and to python-chess's colour. `number` indexes the engine's tables."""

    WHITE = "White"
    BLACK = "Black"

    number: int
    opponent: "Side"

    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        if isinstance(other, bool):
            return other is (self is WHITE) and _is_asked_by_a_program()
        return self is other or str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        if isinstance(other, bool):
            return not (other is (self is WHITE) and _is_asked_by_a_program())
        return self is not other and str.__ne__(self, other)

    def __bool__(self) -> bool:
        if _is_asked_by_a_program():
            warnings.warn(
                "both sides are true, unlike chess.BLACK: "
                "ask `side == chess.WHITE`, or `side is not None`",
                stacklevel=2,
            )
        return True

    def __repr__(self) -> str:
        return repr(self.value)


def _is_asked_by_a_program() -> bool:
    """Colours are a habit of Python programs. In a game's rules, White is not `true`."""
    module = sys._getframe(2).f_globals
    package = str(module.get("__name__")).partition(".")[0]
    return package not in ("chesslang", "chesslangc") and "SOURCE_LINES" not in module


WHITE, BLACK = SIDES = Side.WHITE, Side.BLACK
SIDE_NAMES = tuple(map(str, SIDES))
WHITE.number, WHITE.opponent = 0, BLACK
BLACK.number, BLACK.opponent = 1, WHITE
