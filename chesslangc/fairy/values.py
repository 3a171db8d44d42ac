"""Reads the value of a key."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from chesslangc.diagnostics import suggest

MOST_FILES, MOST_RANKS = 12, 10
ANY_TYPE = "*"

Square = tuple[int, int]  # A file and a rank, from 0.
Squares = frozenset[Square]
_Types = Mapping[str, str]  # By letter.

_FILES = "abcdefghijkl"
_SQUARES = re.compile(rf"([{_FILES}*])(10|[1-9*])", re.IGNORECASE)


class BadValueError(Exception):
    def __init__(self, message: str, hint: str = "") -> None:
        self.message, self.hint = message, hint


def read_value(kind: str | tuple[str, ...], text: str, types: _Types) -> Any:
    return _READERS[kind](text, types) if isinstance(kind, str) else _word(text, kind)


def _word(text: str, words: tuple[str, ...]) -> str:
    if text not in words:
        raise BadValueError(f"cannot be '{text}'", suggest(text, words))
    return text


def _number(text: str, lowest: int = 0, highest: int = 99_999) -> int:
    if not (re.fullmatch("[0-9]{1,9}", text) and lowest <= int(text) <= highest):
        raise BadValueError(f"needs a number from {lowest} to {highest:,}, not '{text}'")
    return int(text)


def _file(text: str) -> int:
    """From 1, like a rank."""
    if len(text) == 1 and text in _FILES:
        return _FILES.index(text) + 1
    if not text.isdigit():
        raise BadValueError(f"needs a file from a to {_FILES[-1]}, or its number, not '{text}'")
    return _number(text, 1, MOST_FILES)


def _squares(text: str) -> Squares:
    found: set[Square] = set()
    for word in () if text == "-" else text.split():
        square = _SQUARES.fullmatch(word.lower())
        if square is None or word == "**":
            hint = "write squares such as e4, ranks such as *3 and files such as c*"
            raise BadValueError(f"has '{word}', which is not a square", hint)
        files = range(MOST_FILES) if square[1] == "*" else [_FILES.index(square[1])]
        ranks = range(MOST_RANKS) if square[2] == "*" else [int(square[2]) - 1]
        found |= {(file, rank) for file in files for rank in ranks}
    return frozenset(found)


def _type(letter: str, types: _Types) -> str:
    if letter.lower() not in types:
        hint = f"the letters of this game are {' '.join(types)}" if types else ""
        raise BadValueError(f"has '{letter}', which is the letter of no piece", hint)
    return types[letter.lower()]


def _pieces(text: str, types: _Types) -> tuple[str, ...]:
    letters = "" if text == "-" else "".join(text.split())
    return tuple(dict.fromkeys(ANY_TYPE if x == "*" else _type(x, types) for x in letters))


def _piece(text: str, types: _Types) -> tuple[str, ...]:
    if len(text) > 1:
        raise BadValueError(f"takes one letter, not '{text}'")
    return _pieces(text, types)


def _pairs(text: str, types: _Types, read: Callable[[str], Any], example: str) -> dict[str, Any]:
    found = {}
    for word in () if text == "-" else text.split():
        letter, colon, value = word.partition(":")
        if not (colon and value):
            raise BadValueError(f"has '{word}', where it needs a pair such as {example}")
        found[_type(letter, types)] = read(value)
    return found


def _promotions(text: str, types: _Types) -> dict[str, str | None]:
    return _pairs(text, types, lambda x: None if x == "-" else _type(x, types), "p:g")


def _rights(text: str) -> str:
    if not re.fullmatch("-|[KQkq]+", text):
        raise BadValueError(f"needs some of the letters KQkq, not '{text}'")
    return text.strip("-")


_READERS: dict[str, Callable[[str, _Types], Any]] = {
    "flag": lambda text, _: _word(text, ("true", "false")) == "true",
    "number": lambda text, _: _number(text),
    "rank": lambda text, _: _number(text, 1, MOST_RANKS),
    "file": lambda text, _: _file(text),
    "squares": lambda text, _: _squares(text),
    "text": lambda text, _: text,
    "rights": lambda text, _: _rights(text),
    "piece": _piece,
    "pieces": _pieces,
    "limits": lambda text, types: _pairs(text, types, _number, "q:1"),
    "promotions": _promotions,
}
