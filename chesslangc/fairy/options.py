"""All the options of one game: its parent's, with its own keys applied."""

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from chesslangc.diagnostics import Report
from chesslangc.fairy.dialect import check_betza
from chesslangc.fairy.ini import Line, Section, read_sections
from chesslangc.fairy.keys import BOARD_KEYS, COLOURS, KEYS, PIECE_TYPES, PRIVATE_KEYS, Key
from chesslangc.fairy.values import MOST_FILES, BadValueError, Squares, read_value
from chesslangc.loading import read_source
from chesslangc.source import Span

Area = tuple[Squares, Squares]  # White's squares, and Black's.

_PARENTS = Path(__file__).parent / "parents.ini"
_DEFAULT_TYPES = {"p": "pawn", "r": "rook", "k": "king"}
_PIECE = re.compile(r"-|(?P<letter>[A-Za-z])(?::(?P<betza>.*))?")


@dataclass
class Options:
    """Types go by their keys, such as `shogiPawn`. An option with sides is read by its stem."""

    name: str
    parent: "Options | None"
    values: dict[str, Any]
    letters: dict[str, str] = field(default_factory=dict)  # By type, in lower case.
    betza: dict[str, str] = field(default_factory=dict)  # Of the types that have their own.
    section: Section | None = None

    def flag(self, key: str) -> bool:
        return bool(self.values[key])

    def number(self, key: str) -> int:
        return int(self.values[key])

    def word(self, key: str) -> str:
        return str(self.values[key])

    def types(self, key: str, side: int | None = None) -> tuple[str, ...]:
        return tuple(self.values.get(key if side is None else key + COLOURS[side], ()))

    def table(self, key: str) -> dict[str, Any]:
        return {each: value for each, value in self.values[key].items() if value}

    def squares(self, key: str) -> Squares:
        """Only those on the board."""
        return frozenset(self.values[key]) & self.board

    def area(self, stem: str) -> Area:
        return self.squares(f"{stem}White"), self.squares(f"{stem}Black")

    @property
    def size(self) -> tuple[int, int]:
        return self.number("maxFile"), self.number("maxRank")

    @property
    def board(self) -> Squares:
        return _board(*self.size)

    @property
    def lineage(self) -> list["Options"]:
        """Itself first."""
        return [self, *(self.parent.lineage if self.parent else [])]

    def place_of(self, key: str) -> Span:
        """Where this game gives the key, or else its header."""
        assert self.section is not None
        given = (line.key for name, line in self.section.lines.items() if name.startswith(key))
        return next(given, self.section.name)


@cache
def _board(width: int, height: int) -> Squares:
    return frozenset((file, rank) for file in range(width) for rank in range(height))


@cache
def _defaults() -> Options:
    keys = BOARD_KEYS | KEYS | PRIVATE_KEYS
    given = {name: key for name, key in keys.items() if key.default}
    values = {name: read_value(k.kind, k.default, _DEFAULT_TYPES) for name, k in given.items()}
    return Options("", None, values)


@cache
def built_in_games() -> dict[str, Options]:
    games: dict[str, Options] = {}
    for section in read_sections(read_source(_PARENTS), Report()):
        parent = games[section.parent.text] if section.parent else None
        games[section.name.text] = read_options(section, parent, KEYS | PRIVATE_KEYS)
    return games


def read_options(section: Section, parent: Options | None, keys: dict[str, Key] = KEYS) -> Options:
    """What is wrong goes to the section's report."""
    base, lines = parent or _defaults(), section.lines
    copies = dict(base.values), dict(base.letters), dict(base.betza)
    options = Options(section.name.text, parent, *copies, section)
    known = [*BOARD_KEYS, *PIECE_TYPES, *keys]
    for name, line in lines.items():
        if name not in known:
            section.report.unknown(line.key, "key", name, known)
    for name in filter(lines.__contains__, known):
        try:
            if name in PIECE_TYPES:
                _set_piece(options, name, lines[name].value, section.report)
            else:
                _set(options, name, (BOARD_KEYS | keys)[name], lines[name], section.report)
        except BadValueError as error:
            section.report.error(lines[name].value, f"'{name}' {error.message}", error.hint)
    if not options.flag("doubleStep"):
        options.values |= {f"doubleStepRegion{colour}": frozenset() for colour in COLOURS}
    if not any(options.values[f"doubleStepRegion{colour}"] for colour in COLOURS):
        options.values["doubleStep"] = False
    return options


def _set_piece(options: Options, piece_type: str, value: Span, report: Report) -> None:
    found = _PIECE.fullmatch(value.text)
    has_own_moves = piece_type.startswith("custom") or piece_type == "king"
    if found is None or (found["betza"] is not None and not has_own_moves):
        form = "a letter and its moves, as in a:BN" if has_own_moves else "one letter"
        raise BadValueError(f"needs {form}, or '-', not '{value.text}'")
    if not found["letter"]:
        _remove(options, piece_type)
        return
    for holder in [t for t, letter in options.letters.items() if letter == found["letter"].lower()]:
        _remove(options, holder)
    options.letters[piece_type] = found["letter"].lower()
    options.betza.pop(piece_type, None)
    if piece_type == "king":
        options.values["palaceKing"] = False
    if found["betza"] and check_betza(Span(value.source, value.start + 2, value.end), report):
        options.betza[piece_type] = found["betza"]
        for colour in COLOURS if "e" in found["betza"] and piece_type != "king" else ():
            options.values[f"enPassantTypes{colour}"] += (piece_type,)


def _remove(options: Options, piece_type: str) -> None:
    options.letters.pop(piece_type, None)
    for name in (f"promotionPieceTypes{colour}" for colour in COLOURS):
        options.values[name] = tuple(each for each in options.values[name] if each != piece_type)


def _set(options: Options, name: str, key: Key, line: Line, report: Report) -> None:
    types = {letter: piece_type for piece_type, letter in options.letters.items()}
    value = read_value(key.kind, line.value.text, types)
    is_word = key.kind == "flag" or not isinstance(key.kind, str)
    if line.has_trailing_space and is_word and value not in (False, "none"):
        message = f"Fairy-Stockfish would misread '{line.value.text}', because a space follows it"
        report.warning(line.value, message, "the space is left out here")
    if isinstance(value, dict):
        value = options.values[name] | value
    options.values |= _respelled(options, name, value) or dict.fromkeys(key.sets or [name], value)


def _respelled(options: Options, name: str, value: Any) -> dict[str, Any]:
    """What an old spelling says in today's keys."""
    assert options.section is not None
    height = options.number("maxRank")
    if name == "dropOnTop" and value:
        return {"enclosingDrop": "top"}
    if name == "promotionRank":
        return _ranks("promotionRegion", range(value - 1, height), height)
    if name == "doubleStepRank":
        return _ranks("doubleStepRegion", range(1, value), height)
    if name == "doubleStepRankMin" and "doubleStepRank" not in options.section.lines:
        return _ranks("doubleStepRegion", range(value - 1, 2), height)
    return {}


def _ranks(stem: str, ranks: range, height: int) -> dict[str, Squares]:
    white = frozenset((file, rank) for file in range(MOST_FILES) for rank in ranks)
    black = frozenset((file, height - 1 - rank) for file, rank in white)
    return {f"{stem}White": white, f"{stem}Black": black}
