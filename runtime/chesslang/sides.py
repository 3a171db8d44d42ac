"""The two players."""

from enum import StrEnum


class Side(StrEnum):
    """Equal to its name. `number` indexes the engine's tables."""

    WHITE = "White"
    BLACK = "Black"

    number: int
    opponent: "Side"

    def __repr__(self) -> str:
        return repr(self.value)


WHITE, BLACK = SIDES = Side.WHITE, Side.BLACK
WHITE.number, WHITE.opponent = 0, BLACK
BLACK.number, BLACK.opponent = 1, WHITE
