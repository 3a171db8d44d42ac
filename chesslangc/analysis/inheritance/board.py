"""The `board` section, and squares as they are written."""

from dataclasses import dataclass, field
from typing import TypeGuard

from chesslang.board.directions import EXACTLY
from chesslang.board.geometry import FILE_NAMES, MAX_SIDE, SQUARE_NAME, Geometry
from chesslang.board.hexagon import FEWEST_ALONG_EDGE, MOST_ALONG_EDGE, Hexagon
from chesslang.board.wrapped import Wrapped
from chesslangc.analysis.inheritance.entries import Reader, is_name, items_of
from chesslangc.analysis.inheritance.lineage import sections
from chesslangc.source import Source, Span
from chesslangc.syntax import nodes

_KEYS = ("size", "shape", "wrap", "zones", "holes")
_SHAPES = ("square", "hex")
_WRAPS = ("none", "files", "ranks", "both")
_FOR_DIAGONAL = (
    "'forward-left' and 'forward-right' lead to neighbours, and leap(1, 1, forward) across corners"
)
_FOR_OFFSET = "use directions, as in step(forward) + step(forward-left), or a leap"


def looks_like_square(node: nodes.Expression) -> bool:
    return isinstance(node, nodes.Name) and bool(SQUARE_NAME.fullmatch(node.name))


def is_range(node: nodes.Expression) -> bool:
    if not isinstance(node, nodes.Operation) or node.operator != "-":
        return False
    return all(map(looks_like_square, node.operands))


def is_lines(node: nodes.Expression) -> TypeGuard[nodes.Call]:
    """`rank(4)` or `file(e)`."""
    return (
        isinstance(node, nodes.Call) and not node.holder and is_name(node.function, "rank", "file")
    )


@dataclass
class Board:
    geometry: Geometry
    reader: Reader
    sized_in: int  # This layer last changed the size, so earlier setups do not apply.
    size_span: Span
    is_certain: bool  # This is false if the size could not be read.
    earlier: list[Source]  # These files were written for another size.
    holes: int = 0
    zones: dict[str, int] = field(default_factory=dict)
    mirrored_zones: set[str] = field(default_factory=set)

    def __str__(self) -> str:
        return f"the {self.geometry} board"

    @property
    def is_hexagonal(self) -> bool:
        return isinstance(self.geometry, Hexagon)

    def allows(self, direction: str, span: Span, subject: str = "", advice: str = "") -> bool:
        """Reports a direction that has no meaning on this shape."""
        if is_known := self.geometry.lattice.knows(direction):
            return is_known
        form, hint = ("offset", _FOR_OFFSET) if direction == EXACTLY else (direction, _FOR_DIAGONAL)
        message = f"'{form}' means nothing on a hexagonal board{subject}"
        self.reader.report.error(span, message, advice + hint)
        return False

    def is_from_before(self, node: nodes.Node) -> bool:
        """In a rule written for another size, a rank or file that is gone just holds nothing."""
        return node.span.source in self.earlier

    def off_board(self, node: nodes.Node) -> None:
        hint = f"its squares run from a1 to {self.geometry.names[-1]}"
        if self.is_hexagonal:
            letters, edge = self.geometry.file_letters, (self.geometry.width + 1) // 2
            hint = (
                f"its files run from a to {letters[-1]}{', without j,' * ('k' in letters)} "
                f"and have {edge} to {self.geometry.height} cells"
            )
        self.reader.report.error(node.span, f"'{node.span.text}' is off {self}", hint)

    def square(self, node: nodes.Expression) -> int | None:
        if isinstance(node, nodes.List) and len(node.items) == 1:
            return self.square(node.items[0])
        if isinstance(node, nodes.Record) and sorted(e.name for e in node.entries) == [
            "file",
            "rank",
        ]:
            given = {entry.name: self.reader.whole(entry.value, 0) or 0 for entry in node.entries}
            square = self.geometry.square(given["file"], given["rank"])
        elif isinstance(node, nodes.Name) and looks_like_square(node):
            square = self.geometry.find(node.name)
        elif isinstance(node, nodes.Literal) and SQUARE_NAME.fullmatch(str(node.value)):
            square = self.geometry.find(str(node.value))
        else:
            is_dotted = isinstance(node, nodes.Operation) and node.operator == ".."
            hint = "a range of squares is written with '-', as in [d4-e5]" if is_dotted else ""
            self.reader.expected(node, "a square such as e4", hint)
            return None
        if square is None:
            self.off_board(node)
        return square

    def area(self, node: nodes.Expression) -> int:
        """A list of squares and ranges, as a bitboard."""
        found = 0
        for item in items_of(node):
            if is_lines(item):
                found |= self._lines(item)
                continue
            ends = (
                item.operands if isinstance(item, nodes.Operation) and is_range(item) else (item,)
            )
            corners = [square for square in map(self.square, ends) if square is not None]
            if len(corners) == len(ends):
                found |= self.geometry.rectangle(corners[0], corners[-1])
        return found

    def _lines(self, call: nodes.Call) -> int:
        is_rank, found = call.function.name == "rank", 0
        mask = self.geometry.rank_mask if is_rank else self.geometry.file_mask
        if not call.arguments:
            self.reader.expected(call, "a rank or a file", "as in rank(4), rank(1-2) or file(a, h)")
        for each in call.arguments:
            is_span = isinstance(each, nodes.Operation) and each.operator in ("-", "..")
            ends = each.operands if isinstance(each, nodes.Operation) and is_span else (each,)
            numbers = [n for end in ends if (n := self._line(end, is_rank)) is not None]
            for number in range(min(numbers, default=0), max(numbers, default=-1) + 1):
                found |= mask(number)
        return found

    def _line(self, node: nodes.Expression, is_rank: bool) -> int | None:
        """Its number from 0."""
        if is_rank:
            highest = None if self.is_from_before(node) else self.geometry.height
            number = self.reader.whole(node, 1, highest)
            return None if number is None else min(number, MAX_SIDE + 1) - 1
        letters = self.geometry.file_letters
        if self.is_from_before(node):
            letters = [*letters, *(each for each in FILE_NAMES if each not in letters)]
        letter = self.reader.one_of(node, "file", [*letters])
        return None if letter is None else letters.index(letter)


def read_board(layers: list[nodes.Program], reader: Reader) -> Board:
    size: tuple[int, int] | None = None
    sized_in, size_span = 0, Span(layers[0].source, 0, 0)
    shape, settings = _SHAPES[0], dict[str, nodes.Entry]()
    zones: dict[str, nodes.Entry] = {}
    for index, layer in enumerate(layers):
        keys = reader.grouped(sections(layer, "board"), "board setting", _KEYS)
        given = {key: reader.single(entries) for key, entries in keys.items() if key != "zones"}
        settings |= given
        before = shape, size
        if "shape" in given:
            shape = reader.one_of(given["shape"].value, "shape", _SHAPES) or ""
        if "size" in given:
            size = _size(given["size"].value, shape, reader)
        elif "size" in reader.report.excused and index > 0:
            size = None
        elif shape != before[0]:
            size = None
            if shape:
                hint = "add 'size: 6' beside it" + ", for six cells along an edge" * (
                    shape == "hex"
                )
                reader.report.error(given["shape"].span, "a new shape needs its own size", hint)
        if (shape, size) != before and (entry := given.get("size") or given.get("shape")):
            sized_in, size_span = index, entry.value.span
        zones |= reader.unique(e for owner in keys.get("zones", []) for e in reader.entries(owner))
    geometry, holes = _geometry(shape, size, settings.get("wrap"), reader), settings.get("holes")
    board = Board(
        geometry,
        reader,
        sized_in,
        size_span,
        size is not None,
        [layer.source for layer in layers[:sized_in]],
    )
    board.holes = board.area(holes.value) if holes else 0
    board.zones = {name: board.area(entry.value) for name, entry in zones.items()}
    return board


def _geometry(
    shape: str, size: tuple[int, int] | None, wrap: nodes.Entry | None, reader: Reader
) -> Geometry:
    """Without a size, it is the largest board, so that no square is blamed for being off it."""
    edges = (wrap and reader.one_of(wrap.value, "choice", _WRAPS)) or "none"
    if shape == "hex":
        if wrap and edges != "none":
            hint = "write 'wrap: none', or leave it out"
            reader.report.error(wrap.span, "the edges of a hexagonal board cannot be joined", hint)
        return Hexagon(size[0] if size else MOST_ALONG_EDGE)
    width, height = size or (MAX_SIDE, MAX_SIDE)
    if edges == "none":
        return Geometry(width, height)
    return Wrapped(width, height, files=edges != "ranks", ranks=edges != "files")


def _size(node: nodes.Expression, shape: str, reader: Reader) -> tuple[int, int] | None:
    if not shape:
        return None
    if shape == "hex":
        edges = range(FEWEST_ALONG_EDGE, MOST_ALONG_EDGE + 1)
        if isinstance(node, nodes.Literal) and node.value in edges:
            return int(node.value), int(node.value)
        reader.expected(node, f"the number of cells along an edge, {edges[0]} to {edges[-1]}")
        return None
    if isinstance(node, nodes.Size):
        if min(node.files, node.ranks) >= 1 and max(node.files, node.ranks) <= MAX_SIDE:
            return node.files, node.ranks
    elif isinstance(node, nodes.Literal) and node.value in range(1, MAX_SIDE + 1):
        return int(node.value), int(node.value)
    reader.expected(node, f"a size such as 10x8, with 1 to {MAX_SIDE} files and ranks")
    return None
