"""Cuts a file into top-level declarations, so that an error in one does not hide the others."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from chesslangc.diagnostics import Report
from chesslangc.source import Source, Span
from chesslangc.syntax.script.tokens import end_of_script
from chesslangc.syntax.vocabulary import SECTIONS

DEEPEST_NESTING = 24

_STRING = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
_COMMENT = r"#[^\n]*|//[^\n]*|/\*(?s:.*?)\*/"
_TOKEN = re.compile(rf"""{_STRING}|{_COMMENT}|/\*|["'()\[\]{{}}\n]|[^ -~\t]""")
# In a test, the # of a mating move such as Qh4# opens no comment.
_TOKEN_IN_TEST = re.compile(
    r"(?!(?<=[\w+])#[!?]*(?:[,;\]}]|[ \t]*[\n\]}]))(?:" + _TOKEN.pattern + ")"
)
_GAP = re.compile(rf"(?:\s+|{_COMMENT})*+")
_HEAD = re.compile(r"(?:piece|effect|pattern)\s+[^\s:{=]+\s*[{=]|script\s*\{|test\s*[\"']")
_SCRIPT_HEAD = re.compile(rf"script{_GAP.pattern}\{{")
_TRIGGER_HEAD = re.compile(r"trigger\s+[^\s:{]+\s*\{")
_RESTART = re.compile(rf"{_HEAD.pattern}|{_TRIGGER_HEAD.pattern}|(?:{'|'.join(SECTIONS)})\s*:")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_CURLY_QUOTES = "\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb"


@dataclass
class Chunk:
    """`text` matches the span character for character, but comments and odd spaces are blank.

    It is None if the declaration could not be read, which has been reported.
    """

    span: Span
    text: str | None
    is_script: bool = False  # then it has no text: scripts are scanned by their own rules


class _UnreadableError(Exception):
    def __init__(self, offset: int, message: str, hint: str = "") -> None:
        self.offset, self.message, self.hint = offset, message, hint


def indent_at(source: Source, offset: int) -> int:
    """The width of the space that opens the line at `offset`."""
    line = source.lines[source.locate(offset)[0] - 1]
    return len(line[: len(line) - len(line.lstrip())].expandtabs(4))


def chunks(source: Source, report: Report) -> Iterator[Chunk]:
    start = _skip_gap(source.text, 0)
    while start < len(source.text):
        if _SCRIPT_HEAD.match(source.text, start):
            end = end_of_script(source, start) or _next_declaration(source, start, start)
            yield Chunk(Span(source, start, end), None, is_script=True)
            start = _skip_gap(source.text, end)
            continue
        try:
            text = _Scanner(source, start).declaration()
            chunk = Chunk(Span(source, start, start + len(text)), text)
        except _UnreadableError as error:
            report.error(Span(source, error.offset, error.offset + 1), error.message, error.hint)
            chunk = Chunk(Span(source, start, _next_declaration(source, start, error.offset)), None)
        yield chunk
        start = _skip_gap(source.text, chunk.span.end)


def _skip_gap(text: str, offset: int) -> int:
    gap = _GAP.match(text, offset)
    return gap.end() if gap else offset


def _next_declaration(source: Source, start: int, fault: int) -> int:
    """Where to carry on after a declaration whose end cannot be told."""
    if source.text.startswith("/*", fault):
        return len(source.text)
    indent = indent_at(source, start)
    for line in re.compile(r"\n[^\S\n]*(?=\S)").finditer(source.text, fault):
        if _RESTART.match(source.text, line.end()) and indent_at(source, line.end()) <= indent:
            return line.start()
    return len(source.text)


@dataclass
class _Scanner:
    source: Source
    start: int
    parts: list[str] = field(default_factory=list)
    open_brackets: list[int] = field(default_factory=list)
    suspect: int | None = None  # a brace that was closed from further left than it was opened
    has_block: bool = False

    def declaration(self) -> str:
        text, offset = self.source.text, self.start
        tokens = _TOKEN_IN_TEST if text.startswith("test", self.start) else _TOKEN
        for token in tokens.finditer(text, self.start):
            self.parts.append(text[offset : token.start()])
            offset = token.end()
            if token[0] == "\n" and self._ends_at(offset):
                break
            self.parts.append(self._cleaned(token[0], token.start()))
        else:
            self.parts.append(text[offset:])
        if self.open_brackets:
            raise self._unclosed()
        return "".join(self.parts)

    def _ends_at(self, offset: int) -> bool:
        text = self.source.text
        following = _skip_gap(text, offset)
        if following == len(text) or _HEAD.match(text, following):
            return True
        if self.open_brackets:
            return False
        last = next(part for part in reversed(self.parts) if part.strip()).rstrip()
        self.has_block = self.has_block or last.endswith(":")
        if text[following] == "{":
            return False
        if not self.has_block or _TRIGGER_HEAD.match(text, following):
            return True
        deeper = indent_at(self.source, following) - indent_at(self.source, self.start)
        return deeper < 0 or (deeper == 0 and text[following] != "-")

    def _cleaned(self, token: str, offset: int) -> str:
        text = self.source.text
        newline = " " if self.open_brackets and text[self.open_brackets[-1]] != "{" else "\n"
        if token == "/*":
            raise _UnreadableError(offset, "this comment is never closed", "end it with */")
        if token[0] in "#/\n":
            return re.sub(".", " ", token).replace("\n", newline)
        if token in "\"'":
            raise _UnreadableError(offset, "this text is never closed", f"end it with {token}")
        if token in _CLOSERS:
            self._open(offset)
        elif token in _CLOSERS.values():
            self._close(token, offset)
        elif len(token) == 1:
            return _ordinary(token, offset)
        return token

    def _open(self, offset: int) -> None:
        self.open_brackets.append(offset)
        if len(self.open_brackets) > DEEPEST_NESTING:
            raise _UnreadableError(offset, f"brackets are nested more than {DEEPEST_NESTING} deep")

    def _close(self, closer: str, offset: int) -> None:
        source = self.source
        if closer not in (_CLOSERS[source.text[each]] for each in self.open_brackets):
            raise _UnreadableError(offset, f"this '{closer}' closes nothing")
        if _CLOSERS[source.text[self.open_brackets[-1]]] != closer:
            self.suspect = None
            raise self._unclosed()
        opened = self.open_brackets.pop()
        if self.suspect is None and indent_at(source, offset) < indent_at(source, opened):
            self.suspect = opened

    def _unclosed(self) -> _UnreadableError:
        offset = self.open_brackets[-1] if self.suspect is None else self.suspect
        opener = self.source.text[offset]
        return _UnreadableError(
            offset, f"this '{opener}' is never closed", f"add a '{_CLOSERS[opener]}'"
        )


def _ordinary(char: str, offset: int) -> str:
    if char.isspace():
        return " "
    if char in _CURLY_QUOTES:
        raise _UnreadableError(
            offset, f"{char} is a curly quote", 'use straight quotes: "like this"'
        )
    if not f"a{char}".isidentifier():
        name = unicodedata.name(char, "a control character").lower()
        raise _UnreadableError(offset, f"unexpected character U+{ord(char):04X} ({name})")
    return char
