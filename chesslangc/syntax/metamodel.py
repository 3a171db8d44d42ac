"""The textX metamodels. Each is built on first use, so a game with no script pays for one."""

import threading
from functools import cache
from importlib import resources
from typing import Any

import textx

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
def _metamodel(grammar: str) -> Any:
    rules = (resources.files(__package__) / grammar).read_text(encoding="utf-8")
    return textx.metamodel_from_str(rules, ws=" \t", autokwd=True, memoization=False)


def parse_text(grammar: str, text: str) -> Any:
    """`grammar` is the path of a `.tx` file in this package."""
    with _lock:
        metamodel = _metamodel(grammar)
        try:
            return metamodel.model_from_str(text)
        except textx.TextXSyntaxError as error:
            failure = error.__cause__
            raise NoParseError(failure.position, _expected(failure.rules)) from None


def _expected(rules: list[Any]) -> set[str]:
    found = set()
    for rule in rules:
        found.add(getattr(rule, "to_match", ""))
        if pattern := getattr(rule, "regex", None):
            found |= {kind for kind, sample in _SAMPLES.items() if pattern.fullmatch(sample)}
    return found
