"""Splits any text into tokens, for the parser, its explanations and the highlighters."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from chesslangc.syntax.characters import CURLY_QUOTES

STRING = r""""(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'"""
LINE_COMMENT = r"(?:#|//)[^\n]*"
COMMENT = rf"{LINE_COMMENT}|/\*(?s:.*?)\*/"
# "Not ASCII" is a negated set because `re` is slow to compile a range over all of Unicode.
LETTER = rf"(?:\w|[^\x00-\x7f\s{CURLY_QUOTES}])"
WORD = rf"(?![0-9]){LETTER}++"
NUMBER = r"[0-9]+(?:\.[0-9]+)?(?!\w)"
SIZE = r"[0-9]+[ \t]*[xX][ \t]*[0-9]+"
DICE = (
    r"(?:[0-9]+[dD](?![^\W\dfF])|[dD]%|[dD][0-9]+[A-Za-z0-9]*!(?!=))"
    r"(?:[A-Za-z0-9]|(?<=[dD])%|!(?!=))*"
)
OPERATOR = r"[=!<>&|]+|[-+*/%]"
# In a test, the # of a mating move such as Qh4# opens no comment.
MATE = r"(?<=[\w+])#(?=[!?]*(?:[,;\]}]|[ \t]*[\n\]}]))"
TEMPLATE = r"`(?:\\(?s:.)|[^`\\])*+`"


class Kind(Enum):
    STRING = auto()
    COMMENT = auto()
    UNCLOSED = auto()  # a string or a comment, as far as it would reach
    PASTED = auto()  # text in curly quotes, or a terminal's colour code
    NEWLINE = auto()
    SPACE = auto()
    DICE = auto()
    NUMBER = auto()
    WORD = auto()
    BRACKET = auto()
    OPERATOR = auto()
    SIGN = auto()  # any other character


class Token(NamedTuple):
    kind: Kind
    start: int
    text: str
    within: str  # "test" or "script" inside one, where a few characters read differently

    @property
    def end(self) -> int:
        return self.start + len(self.text)


_CURLY_STRING = rf"""[{CURLY_QUOTES}](?:[^{CURLY_QUOTES}"\n]*+[{CURLY_QUOTES}"])?"""
_RULES = (
    (Kind.SPACE, r"[^\S\n]+"),
    (Kind.NEWLINE, r"\n"),
    (Kind.STRING, STRING),
    (Kind.COMMENT, COMMENT),
    (Kind.UNCLOSED, r"""["'][^\n]*|/\*(?s:.*)"""),
    (Kind.PASTED, rf"{_CURLY_STRING}|\x1b\[[0-9;]*m"),
    (Kind.DICE, DICE),
    (Kind.NUMBER, NUMBER),
    (Kind.WORD, rf"{LETTER}++"),
    (Kind.BRACKET, r"[()\[\]{}]"),
    (Kind.OPERATOR, OPERATOR),
    (Kind.SIGN, r"\S"),
)
_FIRST_RULES = {"": (), "test": ((Kind.SIGN, MATE),), "script": ((Kind.STRING, TEMPLATE),)}
_OPENING = re.compile(r"(?:test|script)\b(?![ \t]*:)")


def tokens(text: str, start: int = 0) -> Iterator[Token]:
    """Every character from `start` on is in exactly one token, however faulty the text is."""
    within, braces, opens_line = "", 0, True
    pattern, kinds = _rules(within)
    while start < len(text):
        if opens_line and not braces and (opening := _OPENING.match(text, start)):
            within = opening[0]
            pattern, kinds = _rules(within)
        match = pattern.match(text, start)
        assert match and match.lastindex  # between them the rules take every character
        kind, found = kinds[match.lastindex - 1], match[0]
        yield Token(kind, start, found, within)
        start = match.end()
        if kind not in (Kind.SPACE, Kind.COMMENT):
            opens_line = kind is Kind.NEWLINE
        if found == "{":
            braces += 1
        elif found == "}" and not (braces := max(braces - 1, 0)):
            within = ""
            pattern, kinds = _rules(within)


@cache
def _rules(within: str) -> tuple[re.Pattern[str], list[Kind]]:
    rules = (*_FIRST_RULES[within], *_RULES)
    return re.compile("|".join(f"({rule})" for _, rule in rules)), [kind for kind, _ in rules]
