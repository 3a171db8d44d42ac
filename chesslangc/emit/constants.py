"""A module's top-level names, and the tables that its functions share."""

import re
import textwrap

from chesslang.board.geometry import Area, Geometry
from chesslang.board.hexagon import Hexagon
from chesslang.board.patterns import ANYWHERE, Leg, Way
from chesslangc.analysis.checking.tracks import shapes
from chesslangc.analysis.deductions.generation import Ways
from chesslangc.analysis.model.game import GameModel
from chesslangc.analysis.model.terms import Procedure, Table, walk
from chesslangc.emit.names import Names
from chesslangc.emit.writer import Writer

BARE_BOARD = "BARE_BOARD"
_OWN_NAMES = (
    *(BARE_BOARD, "wanted"),
    *("annotations", "Any", "chesslang", "dice", "kit", "WHITE", "BLACK"),
    *("BOARD", "RULES", "Game", "SOURCE_LINES", "_own_line", "UNDEFINED"),
    *("self", "game", "event", "player", "piece", "origin", "target", "captured", "king", "mover"),
    *("first_move", "into", "route", "reached", "choices", "free", "movers", "targets", "found"),
    *("white", "black", "ours", "theirs", "obstacles", "enterable", "escapes", "empty", "enemies"),
    *("promoting", "starting", "file", "side", "moves"),
)


class Constants:
    """Constants are named in capitals and locals never are, so one can be added at any time."""

    def __init__(self, game: GameModel) -> None:
        self._board, self._holes = game.board, game.holes
        self._functions: dict[tuple[str, str, str], str] = {}
        self._said: dict[str, str] = {}
        self.tests: dict[Table, str] = {}  # The functions that the ways of patterns name.
        self.names = Names(_OWN_NAMES)
        self.classes = {piece.name: self.names.claim(piece.name) for piece in game.pieces}
        self.effects = {
            effect.name: self.names.claim(_camel(effect.name)) for effect in game.effects
        }
        self.procedures: dict[Procedure, str] = {}  # Those that have been written.
        self._defined: dict[str, dict[str, str]] = {
            "areas": {},
            "directions": {},
            "patterns": {},
            "shifts": {},
            "dice": {},
        }

    def _define(self, group: str, wanted: str, code: str) -> str:
        defined = self._defined[group]
        if code not in defined:
            defined[code] = self.names.claim(re.sub(r"\W+", "_", wanted).strip("_").upper()[:48])
        return defined[code]

    def function(self, wanted: str, decorator: str, parameters: str, result: str, said: str) -> str:
        if (key := (decorator, parameters, result)) not in self._functions:
            self._functions[key] = name = self.names.claim(wanted.upper())
            self._said[name] = said
        return self._functions[key]

    def dice(self, notation: str) -> str:
        return self._define(
            "dice", f"roll {notation.replace('%', '100')}", f"dice.in_play({notation!r})"
        )

    def pool(self, notation: str) -> str:
        name = f"roll some {notation.replace('%', '100')}"
        return self._define("dice", name, f"dice.pool_in_play({notation!r})")

    def heading(self, word: str, *, is_single: bool) -> str:
        method = "heading" if is_single else "headings"
        return self._define("directions", f"{method} {word}", f"BOARD.{method}({word!r})")

    def area(self, bitboard: int, label: str) -> str:
        return self._define("areas", _area_name(label), self.area_code(bitboard))

    def area_named(self, word: str, bitboard: int) -> str:
        return self.area(bitboard, f"{word} {_area_text(bitboard, self._board)}")

    def area_code(self, bitboard: int) -> str:
        return f"BOARD.area({_area_text(bitboard, self._board)!r})"

    def sided_area(self, area: Area, label: str) -> str:
        return self._define("areas", f"own {_area_name(label)}", self._sided_code(area))

    def _sided_code(self, area: Area) -> str:
        white, black = (part & self._board.everywhere for part in area)
        if black == self._board.mirrored(white):
            return f"BOARD.own({_area_text(white, self._board)!r})"
        return f"({self.area_code(white)}, {self.area_code(black)})"

    def pattern(self, ways: Ways) -> str:
        arguments = [self._way_code(way) for way in ways]
        if all(self._is_symmetric(way) for way in ways):
            arguments.append("symmetric=True")
        label = " or ".join(" then ".join(map(_leg_name, way.legs)) for way in ways)
        return self._define("patterns", label, f"kit.pattern(BOARD, {', '.join(arguments)})")

    def shifted(self, shift: int) -> str:
        name = f"{'up' if shift > 0 else 'down'} {abs(shift)}"
        return self._define("shifts", name, f"kit.shifted(BOARD, {shift})")

    def _is_symmetric(self, way: Way) -> bool:
        white, black = (set(shapes(way, side, self._board)) for side in (0, 1))
        if way.test and way.test.parameters[-1] in walk(way.test.body):
            return False
        return white == black and len({*way.origins}) == len({*way.targets}) == 1

    def _way_code(self, way: Way) -> str:
        code = _leg_code(way.legs[0]) + "".join(f".then({_leg_code(leg)})" for leg in way.legs[1:])
        areas = {"origin": way.origins, "target": way.targets}
        limits = [
            f"{name}={self._sided_code(area)}" for name, area in areas.items() if area != ANYWHERE
        ]
        limits += [f"test={self.tests[way.test]}"] if way.test else []
        return f"{code}.where({', '.join(limits)})" if limits else code

    @property
    def has_dice(self) -> bool:
        return bool(self._defined["dice"])

    def names_a_side(self, name: str) -> bool:
        return any(re.search(rf"\b{name}\b", result) for _, _, result in self._functions)

    @property
    def has_functions(self) -> bool:
        return bool(self._functions)

    def write(self, out: Writer) -> None:
        if any(BARE_BOARD in result for _, _, result in self._functions):
            holes = f", {self.area_code(self._holes)}" if self._holes else ""
            out.line(f"{BARE_BOARD} = kit.BareBoard(BOARD{holes})")
        for (decorator, parameters, result), name in self._functions.items():
            out.blank()
            for line in textwrap.wrap(self._said[name], 84):
                out.comment(f"| {line}")
            if decorator:
                out.decorator(decorator)
            with out.block(f"def {name}({parameters}) -> Any"):
                out.line(f"return {result}")
        for defined in filter(None, self._defined.values()):
            out.blank()
            for code, name in defined.items():
                out.line(f"{name} = {code}")


def board_code(board: Geometry) -> str:
    if isinstance(board, Hexagon):
        return f"kit.Hexagon({board.edge})"
    seams = [", files=True"] * board.space.wraps_files + [", ranks=True"] * board.space.wraps_ranks
    return f"kit.{type(board).__name__}({board.width}, {board.height}{''.join(seams)})"


def _camel(name: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in name.split("_")) or name


def _area_name(label: str) -> str:
    return label if " " in label else f"zone {label}" if label else "squares"


def _area_text(bitboard: int, board: Geometry) -> str:
    """Rectangles that cover a bitboard, each as wide and then as tall as it can be."""
    parts = []
    while bitboard:
        first = last = (bitboard & -bitboard).bit_length() - 1
        for files, ranks in ((1, 0), (0, 1)):
            while (
                corner := board.square(board.file(last) + files, board.rank(last) + ranks)
            ) is not None and not board.rectangle(first, corner) & ~bitboard:
                last = corner
        bitboard ^= board.rectangle(first, last)
        parts.append("-".join(dict.fromkeys([board.names[first], board.names[last]])))
    return " ".join(parts)


def _leg_name(leg: Leg) -> str:
    mode = "leap" if leg.leap and leg.mode == "step" else leg.mode
    count = "" if leg.mode == "step" and leg.length == 1 else leg.length or ""
    return " ".join(map(str, [mode, *(leg.leap or ()), leg.direction, count])).replace(
        " -", " minus "
    )


def _leg_code(leg: Leg) -> str:
    is_single = leg.mode == "step" and leg.length == 1
    if leg.leap and is_single:
        name, arguments = "leap", [
            *map(str, leg.leap),
            *filter(None, [leg.direction and repr(leg.direction)]),
        ]
    else:
        name, arguments = leg.mode, [repr(leg.direction)]
        arguments += [str(leg.length)] if leg.length and not is_single else []
        arguments = [] if arguments == ["''"] and leg.mode != "step" else arguments
        arguments += [f"leap={leg.leap}"] if leg.leap else []
    if leg.clear != (leg.mode == "slide"):
        arguments.append(f"clear={leg.clear}")
    return f"kit.{name}({', '.join(arguments)})"
