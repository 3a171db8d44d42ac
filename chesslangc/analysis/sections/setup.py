"""The `setup` section."""

from collections.abc import Iterator
from typing import NamedTuple

from chesslang import InvalidPositionError
from chesslang.board.fen_dialects import is_like_shogi, plain_fen
from chesslang.board.fen_reader import Fen, Man, read_fen
from chesslang.board.geometry import squares_of
from chesslang.sides import SIDE_NAMES
from chesslangc.analysis.inheritance.board import is_range, looks_like_square
from chesslangc.analysis.inheritance.entries import items_of
from chesslangc.analysis.inheritance.lineage import sections
from chesslangc.analysis.inheritance.world import World
from chesslangc.analysis.model.game import Setup
from chesslangc.analysis.sections.symbols import effects_by_sign, letters_in_force
from chesslangc.diagnostics import nearest
from chesslangc.source import Span
from chesslangc.syntax import nodes

_KEYS = ("fen", "fromFEN", "remove", "add", "replace", "hand", "shuffle")


class _Placement(NamedTuple):
    side: int
    type: str
    squares: list[int]
    span: Span


def read_setup(world: World, *, has_castling: bool) -> Setup:
    board = world.board
    setup = Setup(board.size_span)
    if not board.is_certain:
        return setup
    layers = world.layers[board.sized_in :]
    for index, layer in enumerate(layers, board.sized_in):
        if owners := sections(layer, "setup"):
            setup.span = owners[0].key_span
            _Layer(world, setup, index, owners, has_castling).apply()
    if not any(sections(layer, "setup") or "setup" in layer.excused for layer in layers):
        message = f"{board} has no setup: a new size drops the inherited one"
        world.report.error(board.size_span, message, "add a 'setup:' section")
    for square in squares_of(board.holes):
        if square in setup.men:
            message = (
                f"the setup has a {setup.men[square][1]} on the hole {board.geometry.names[square]}"
            )
            hint = "take it away with 'remove:' under 'setup:'"
            world.report.error(_later_of_setup_and_holes(world, setup), message, hint)
    return setup


def _later_of_setup_and_holes(world: World, setup: Setup) -> Span:
    for layer in reversed(world.layers):
        if layer.source is setup.span.source:
            break
        for owner in sections(layer, "board"):
            for entry in world.reader.entries(owner):
                if entry.name == "holes":
                    return entry.span
    return setup.span


class _Layer:
    """What one file does to the setup it inherits."""

    def __init__(
        self, world: World, setup: Setup, index: int, owners: list[nodes.Entry], has_castling: bool
    ) -> None:
        self._world, self._setup, self._index = world, setup, index
        self._has_castling = has_castling
        self._reader, self._report, self._board = world.reader, world.report, world.board
        self._entries = [entry for owner in owners for entry in world.reader.entries(owner)]

    def _keyed(self, *keys: str) -> list[nodes.Entry]:
        return [entry for entry in self._entries if entry.name in keys]

    def _under(self, key: str) -> list[nodes.Entry]:
        return [entry for owner in self._keyed(key) for entry in self._reader.entries(owner)]

    def apply(self) -> None:
        setup = self._setup
        if fens := self._keyed("fen", "fromFEN"):
            self._load(self._reader.single(fens).value)
        before = dict(setup.men)
        armies = [entry for entry in self._entries if entry.name not in _KEYS]
        named = {
            SIDE_NAMES.index(entry.key[0].name)
            for entry in armies
            if entry.key[0].name in SIDE_NAMES
        }
        self._place(self._placements(armies, _KEYS), whole_sides=named)
        for item in (item for entry in self._keyed("remove") for item in items_of(entry.value)):
            self._remove(item)
        added = self._placements(self._under("add"))
        self._place(
            added, {each.side for each in added if each.squares and self._is_royal(each.type)}
        )
        self._replace(self._under("replace"))
        self._fill_hands(self._under("hand"))
        if shuffles := self._keyed("shuffle"):
            value = self._reader.single(shuffles).value
            setup.shuffled = (
                self._reader.one_of(value, "shuffle", ("chess960", "none")) == "chess960"
            )
        if setup.men != before:
            setup.fen_tail = ["-"] if setup.fen_tail[:1] == ["-"] else []
            setup.promoted = {s for s in setup.promoted if setup.men.get(s) == before[s]}
        if setup.shuffled:
            self._check_mirrored()

    def _is_royal(self, name: str) -> bool:
        return "royal" in self._world.traits_of(name)

    def _load(self, node: nodes.Expression) -> None:
        text, setup = self._reader.text(node), self._setup
        letters = letters_in_force(self._world, self._index)

        def named(man: Man) -> tuple[int, str]:
            if man.symbol not in letters:
                raise InvalidPositionError(f"no piece has the letter '{man.symbol}'")
            return man.side, letters[man.symbol]

        if text is None:
            return
        try:
            text = plain_fen(text, may_be_sfen=self._may_be_sfen(text, letters))
            fen = read_fen(text, self._board.geometry)
            setup.men = {square: named(man) for square, man in fen.men.items()}
            setup.hand = [named(man) for man in fen.hand]
            setup.signs = self._marks_in(fen)
        except InvalidPositionError as error:
            if "symbol" not in self._report.excused:
                self._report.error(node.span, str(error))
            return
        setup.promoted = {square for square, man in fen.men.items() if man.promoted}
        setup.side, setup.fen_tail = fen.side, text.split()[2:]

    def _may_be_sfen(self, text: str, letters: dict[str, str]) -> bool:
        """A setup that ends in `w -` rules castling out, so only a whole SFEN is taken for one."""
        return not text.rstrip().endswith("-") and is_like_shogi(
            letters, has_hands=self._world.has_hands, has_castling=self._has_castling
        )

    def _marks_in(self, fen: Fen) -> dict[int, str]:
        holes, known = fen.holes & self._board.holes, effects_by_sign(self._world)
        signs = {square: sign for square, sign in fen.signs.items() if not holes >> square & 1}
        for sign in sorted(set(signs.values()) - known.keys()):
            fault = "not among the board's 'holes'" if sign == "*" else "no effect's 'symbol'"
            raise InvalidPositionError(f"a '{sign}' in the FEN is {fault}")
        return signs

    def _placements(
        self, entries: list[nodes.Entry], others: tuple[str, ...] = ()
    ) -> list[_Placement]:
        return [placement for entry in entries for placement in self._read(entry, others)]

    def _read(self, entry: nodes.Entry, others: tuple[str, ...]) -> Iterator[_Placement]:
        first, *rest = entry.key
        if first.name not in SIDE_NAMES or len(rest) > 1:
            if first.name in self._world.pieces and not nearest(first.name, others):
                hint = f"write 'White {first.name}:' or 'Black {first.name}:'"
                self._report.error(entry.key_span, f"whose {first.name} is this?", hint)
            else:
                what, name = ("side", first.name) if len(rest) == 1 else ("setup key", entry.name)
                self._report.unknown(
                    entry.key_span, what, name, [*SIDE_NAMES, *others], is_use=False
                )
            return
        side = SIDE_NAMES.index(first.name)
        lines = [(rest[0], entry.value)] if rest else self._pairs(entry)
        for key, value in lines:
            is_by_square = looks_like_square(key) and key.name not in self._world.pieces
            piece, place = (value, key) if is_by_square else (key, value)
            piece_type = self._reader.one_of(piece, "piece", self._world.pieces)
            squares = squares_of(self._board.area(place))
            if piece_type:
                yield _Placement(side, piece_type, squares, place.span)

    def _pairs(self, entry: nodes.Entry) -> list[tuple[nodes.Name, nodes.Expression]]:
        if isinstance(entry.value, nodes.List) and not entry.value.items:
            return []
        return [(nodes.Name(e.key_span, e.name), e.value) for e in self._reader.entries(entry)]

    def _place(self, placements: list[_Placement], whole_sides: set[int]) -> None:
        setup, placed = self._setup, set()
        setup.men = {square: man for square, man in setup.men.items() if man[0] not in whole_sides}
        for each in placements:
            for square in each.squares:
                if square in placed:
                    name = self._board.geometry.names[square]
                    message = f"{name} is given two pieces; the {each.type} replaces the {setup.men[square][1]}"
                    self._report.warning(each.span, message)
                setup.men[square] = each.side, each.type
                placed.add(square)

    def _remove(self, node: nodes.Expression) -> None:
        men, pieces = self._setup.men, self._world.pieces
        side, piece = None, node
        if isinstance(node, nodes.Member):
            side, piece = self._reader.one_of(node.holder, "side", SIDE_NAMES), node.member
        is_type = isinstance(piece, nodes.Name) and (
            piece.name in pieces or not looks_like_square(piece)
        )
        if is_type and not is_range(piece):
            name = self._reader.one_of(piece, "piece", pieces)
            gone = [
                s for s, man in men.items() if man[1] == name and side in (None, SIDE_NAMES[man[0]])
            ]
            is_known = name is not None
        else:
            squares = squares_of(self._board.area(node))
            gone, is_known = [square for square in squares if square in men], bool(squares)
        if is_known and not gone:
            self._report.warning(node.span, f"the setup has no '{node.span.text}' to remove")
        for square in gone:
            del men[square]

    def _replace(self, entries: list[nodes.Entry]) -> None:
        setup, pieces, swaps = self._setup, self._world.pieces, {}
        is_placement = {id(e): len(e.key) > 1 or e.name in SIDE_NAMES for e in entries}
        for entry in self._reader.unique(e for e in entries if not is_placement[id(e)]).values():
            old = self._reader.one_of(entry.key[0], "piece", pieces)
            new = self._reader.one_of(entry.value, "piece", pieces)
            if old and new:
                swaps[old] = new
                if all(name != old for _, name in (*setup.men.values(), *setup.hand)):
                    self._report.warning(entry.key_span, f"the setup has no {old} to replace")
        setup.hand = [(side, swaps.get(name, name)) for side, name in setup.hand]
        placements = self._placements([entry for entry in entries if is_placement[id(entry)]])
        moved = {(each.side, each.type) for each in placements}
        swapped = {
            square: (side, swaps.get(name, name)) for square, (side, name) in setup.men.items()
        }
        setup.men = {square: man for square, man in swapped.items() if man not in moved}
        self._place(placements, set())

    def _fill_hands(self, entries: list[nodes.Entry]) -> None:
        for entry in self._reader.unique(entries).values():
            if side := self._reader.one_of(
                nodes.Name(entry.key_span, entry.name), "side", SIDE_NAMES
            ):
                number = SIDE_NAMES.index(side)
                names = (
                    self._reader.one_of(i, "piece", self._world.pieces)
                    for i in items_of(entry.value)
                )
                kept = [man for man in self._setup.hand if man[0] != number]
                self._setup.hand = kept + [(number, name) for name in names if name]

    def _check_mirrored(self) -> None:
        men, geometry = self._setup.men, self._board.geometry
        if self._board.is_hexagonal:
            self._report.error(self._setup.span, "a hexagonal board has no back rank to shuffle")
            return
        back_rank = [s for s, (side, _) in men.items() if side == 0 and geometry.rank(s) == 0]
        if any(men.get(geometry.mirror(square)) != (1, men[square][1]) for square in back_rank):
            message = "to be shuffled, Black's back rank must mirror White's"
            self._report.error(self._setup.span, message, "or write 'shuffle: none'")
