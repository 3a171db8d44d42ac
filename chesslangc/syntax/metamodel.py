"""The textX metamodels. Scripts have their own, so that a game with none does not build it."""

import re
import threading
from collections.abc import Callable
from functools import cache, lru_cache
from importlib import resources
from typing import Any

import textx

from chesslangc.syntax import tokens

# What a pattern in the grammar stands for, told by a sample that it matches.
_SAMPLES = {
    "name": "name",
    "number": "1",
    "value": '""',
    "operator": "<",
    "assignment": "+=",
    "end": ";",
    "{": "{",
    ":": ":",
    ",": ",",
}

_lock = threading.Lock()  # textX keeps a parser's state in the metamodel


class NoParseError(Exception):
    def __init__(self, position: int, expected: set[str]) -> None:
        self.position = position
        self.expected = expected


@cache
def _metamodel(grammar_file: str) -> Any:
    grammar = (resources.files(__package__) / grammar_file).read_text(encoding="utf-8")
    grammar = re.sub("<([A-Z]+)>", lambda name: getattr(tokens, name[1]), grammar)
    return textx.metamodel_from_str(grammar, ws=" \t", autokwd=True, memoization=False)


def parse_text(text: str, grammar_file: str = "grammar.tx") -> Any:
    """The model of one declaration, which the caller must not change."""
    return _parse(text, grammar_file)


def keep_recent_parses() -> None:
    """For an editor's server: a keystroke changes one declaration, and parsing is most of a check."""
    global _parse
    _parse = lru_cache(maxsize=512)(_parse_afresh)


def _parse_afresh(text: str, grammar_file: str) -> Any:
    with _lock:
        metamodel = _metamodel(grammar_file)
        try:
            return metamodel.model_from_str(text)
        except textx.TextXSyntaxError as error:
            failure = error.__cause__
            raise NoParseError(failure.position, _expected(failure.rules)) from None


_parse: Callable[[str, str], Any] = _parse_afresh


def _expected(rules: list[Any]) -> set[str]:
    found = set()
    for rule in rules:
        found.add(getattr(rule, "to_match", ""))
        if pattern := getattr(rule, "regex", None):
            found |= {kind for kind, sample in _SAMPLES.items() if pattern.fullmatch(sample)}
    return found
