"""Lays the cells of a board out as lines of text, in the board's shape."""

from collections.abc import Callable

from chesslang.board.directions import HEXAGONS, Offset, as_seen_by
from chesslang.board.geometry import Geometry

Decorate = Callable[[int, str], str]  # a square and its padded cell
Pad = Callable[[str, int], str]


def grid(
    board: Geometry,
    cells: list[str],
    flipped: bool = False,
    decorate: Decorate = lambda square, cell: cell,
    pad: Pad = str.ljust,
) -> list[str]:
    """`cells` are in board order."""
    is_hexagonal = board.lattice is HEXAGONS
    size = max(*map(len, cells), len(str(board.height)) * is_hexagonal)
    shown = [decorate(square, pad(cell, size)) for square, cell in enumerate(cells)]
    lay_out = _hexagons if is_hexagonal else _squares
    return [line.rstrip() for line in lay_out(board, shown, flipped, lambda text: pad(text, size))]


def _squares(
    board: Geometry, shown: list[str], flipped: bool, padded: Callable[[str], str]
) -> list[str]:
    """Arrows point across each seam."""
    rows = [row[::-1] for row in reversed(board.rows())] if flipped else board.rows()
    margin, wraps = len(str(board.height)), board.space.wraps_files

    def line(label: str, cells: list[str]) -> str:
        left, right = "<>" if label else "  "
        return " ".join([label.rjust(margin), *[left] * wraps, *cells, *[right] * wraps])

    lines = [line(board.rank_name(row[0]), [shown[square] for square in row]) for row in rows]
    if board.space.wraps_ranks:
        up, down = (line("", [padded(arrow)] * board.width) for arrow in "^v")
        lines = [up, *lines, down]
    return [*lines, line("", [padded(board.file_name(square)) for square in rows[0]])]


def _hexagons(
    board: Geometry, shown: list[str], flipped: bool, padded: Callable[[str], str]
) -> list[str]:
    """A file goes straight up, on every other line, and the labels lie where more cells would."""
    texts = {board.offset(0, square): cell for square, cell in enumerate(shown)}
    for square, (x, y), label in edge_labels(board):
        at_x, at_y = board.offset(0, square)
        texts[at_x + x, at_y + y] = padded(label)
    turned = ((as_seen_by(flipped, point), text) for point, text in texts.items())
    placed = {(x, x + 2 * y): text for (x, y), text in turned}
    columns, heights = (range(min(each), max(each) + 1) for each in zip(*placed, strict=True))
    gap = " " * (3 - min(2, len(padded(""))))
    return [gap.join(placed.get((x, y), padded("")) for x in columns) for y in reversed(heights)]


def edge_labels(board: Geometry) -> list[tuple[int, Offset, str]]:
    """For a hexagon: each label, with the cell that it is beside and the step from there to it."""
    (left,), (down,) = (board.lattice.offsets(point, 0) for point in ("NW", "S"))
    ranks = [(row[0], left, board.rank_name(row[0])) for row in board.rows()]
    return ranks + [(square, down, board.file_name(square)) for square in board.rows()[-1]]
