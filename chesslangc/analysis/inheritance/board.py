"""The `board` section, and squares as they are written."""

from dataclasses import dataclass, field
from typing import TypeGuard

from chesslang.board.geometry import FILE_NAMES, MAX_SIDE, SQUARE_NAME, Geometry
from chesslangc.analysis.inheritance.entries import Reader, is_name, items_of
from chesslangc.analysis.inheritance.lineage import sections
from chesslangc.source import Source, Span
from chesslangc.syntax import nodes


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
    zone_spans: dict[str, Span] = field(default_factory=dict)

    def __str__(self) -> str:
        return f"the {self.geometry.width}x{self.geometry.height} board"

    def is_from_before(self, node: nodes.Node) -> bool:
        """In a rule written for another size, a rank or file that is gone just holds nothing."""
        return node.span.source in self.earlier

    def off_board(self, node: nodes.Node) -> None:
        hint = f"its squares run from a1 to {self.geometry.names[-1]}"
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
        letters = FILE_NAMES[: MAX_SIDE if self.is_from_before(node) else self.geometry.width]
        letter = self.reader.one_of(node, "file", [*letters])
        return None if letter is None else letters.index(letter)


def read_board(layers: list[nodes.Program], reader: Reader) -> Board:
    size: tuple[int, int] | None = None
    sized_in, size_span = 0, Span(layers[0].source, 0, 0)
    holes: nodes.Entry | None = None
    zones: dict[str, nodes.Entry] = {}
    for index, layer in enumerate(layers):
        keys = reader.grouped(sections(layer, "board"), "board setting", ("size", "zones", "holes"))
        if "size" in keys:
            entry = reader.single(keys["size"])
            if (new_size := _size(entry.value, reader)) != size:
                size, sized_in, size_span = new_size, index, entry.value.span
        elif "size" in reader.report.excused and index > 0:
            size = None
        if "holes" in keys:
            holes = reader.single(keys["holes"])
        zones |= reader.unique(e for owner in keys.get("zones", []) for e in reader.entries(owner))
    geometry = Geometry(*size or (MAX_SIDE, MAX_SIDE))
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
    board.zone_spans = {name: entry.key_span for name, entry in zones.items()}
    return board


def _size(node: nodes.Expression, reader: Reader) -> tuple[int, int] | None:
    if isinstance(node, nodes.Size):
        if min(node.files, node.ranks) >= 1 and max(node.files, node.ranks) <= MAX_SIDE:
            return node.files, node.ranks
    elif isinstance(node, nodes.Literal) and node.value in range(1, MAX_SIDE + 1):
        return int(node.value), int(node.value)
    reader.expected(node, f"a size such as 10x8, with 1 to {MAX_SIDE} files and ranks")
    return None
