"""What a board offers to a pattern wherever it starts: its lattice, its extent and its seams."""

from typing import NamedTuple

from chesslang.board.directions import SQUARES, Lattice, Offset


class Space(NamedTuple):
    width: int
    height: int
    lattice: Lattice = SQUARES
    wraps_files: bool = False
    wraps_ranks: bool = False

    def reduced(self, x: int, y: int) -> Offset:
        """The shorter way to the same square: east or north on a tie."""
        if self.wraps_files:
            x = self.width // 2 - (self.width // 2 - x) % self.width
        if self.wraps_ranks:
            y = self.height // 2 - (self.height // 2 - y) % self.height
        return x, y

    def line(self, start: Offset, step: Offset) -> list[Offset]:
        """Step after step, until no square has room for more, or it comes round to its start."""
        found: list[Offset] = []
        x, y = start
        while True:
            x, y = cell = self.reduced(x + step[0], y + step[1])
            extent = max(abs(x), abs(x + y) * self.lattice.skew)
            if cell == start or extent >= self.width or abs(y) >= self.height:
                return found
            found.append(cell)

    def advances(self, offset: Offset, side: int) -> bool:
        """Whether it brings a piece nearer to an edge that it cannot pass: the far one."""
        return not self.wraps_ranks and self.lattice.dot(offset, (0, -1 if side else 1)) > 0
