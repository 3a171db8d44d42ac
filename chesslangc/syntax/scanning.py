"""Cuts a file into top-level declarations, so that an error in one does not hide the others."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from chesslangc.diagnostics import Report
from chesslangc.source import Source, Span
from chesslangc.syntax.characters import SPOILT, complaint
from chesslangc.syntax.tokens import COMMENT, Kind, tokens
from chesslangc.syntax.vocabulary import COMMANDS, FIELDS, SECTIONS

DEEPEST_NESTING = 24
LONGEST_DECLARATION = 100_000

_WHOLE = (Kind.STRING, Kind.COMMENT, Kind.UNCLOSED, Kind.PASTED, Kind.BRACKET, Kind.NEWLINE)
_GAP = re.compile(rf"(?:\s+|{COMMENT})*+")
_SPACE = re.compile(r"\s*")
_NEXT_LINE = re.compile(r"\n[^\S\n]*+(?=\S)")
_HEAD = re.compile(
    r"(?:(?:extend\s+)?piece|effect|pattern)\s+[^\s:{=]+\s*[{=]|script\s*\{|test\s*[\"']"
    r"|action[ \t]+\w+\s*\{|def[ \t]+\w+[ \t]*\("
)
_SCRIPT_HEAD = re.compile(rf"script{_GAP.pattern}\{{")
_SCRIPT_WORD = re.compile(r"script\b")
_TRIGGER_HEAD = re.compile(r"trigger\s+[^\s:{]+\s*\{")
_DEF_HEAD = re.compile(r"def\s")
_FIELD = "|".join(key for keys in FIELDS.values() for key in keys if key not in SECTIONS)
_BRACELESS_HEAD = re.compile(
    rf"(?:piece|effect|trigger|action|extend|test)\b[^\n{{]*+(?!\{{)|(?:{_FIELD}) *:"
)
_RESTART = re.compile(rf"{_HEAD.pattern}|{_TRIGGER_HEAD.pattern}|(?:{'|'.join(SECTIONS)})\s*:")
_JOINS = r"(?:(?:and|or|where)\b|(?:through|takes)\b(?!\()|\|\|?|&&|\+)"
CONTINUES = re.compile(rf"{_JOINS}[ \t]*+[^\s:=,;]")
_UNFINISHED = re.compile(rf"(?<!:)[ \t]{_JOINS}$|\|$")
_STATEMENT = re.compile(rf"[{{}}]|- |[\w ]+:|(?:{'|'.join(COMMANDS)})[ \t]+(?!and\b|or\b)\w|$")
CLOSERS = {"(": ")", "[": "]", "{": "}"}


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
    space = _SPACE.match(source.lines[source.locate(offset)[0] - 1])
    return len(space[0].expandtabs(4)) if space else 0


def chunks(source: Source, report: Report) -> Iterator[Chunk]:
    start = _skip_gap(source.text, 0)
    while start < len(source.text):
        chunk = _chunk_at(source, start, report)
        yield chunk
        start = _skip_gap(source.text, chunk.span.end)


def _chunk_at(source: Source, start: int, report: Report) -> Chunk:
    if _SCRIPT_HEAD.match(source.text, start):
        from chesslangc.syntax.script import end_of_script  # slow to import

        end = end_of_script(source, start) or _next_declaration(source, start, start)
        return Chunk(Span(source, start, end), None, is_script=True)
    try:
        text = _Scanner(source, start, report).declaration()
    except _UnreadableError as error:
        report.error(Span(source, error.offset, error.offset + 1), error.message, error.hint)
        return Chunk(Span(source, start, _next_declaration(source, start, error.offset)), None)
    return Chunk(Span(source, start, start + len(text)), text)


def _skip_gap(text: str, offset: int) -> int:
    gap = _GAP.match(text, offset)
    return gap.end() if gap else offset


def _next_declaration(source: Source, start: int, fault: int) -> int:
    """Where to carry on after a declaration whose end cannot be told."""
    if source.text.startswith("/*", fault):
        return len(source.text)
    indent = indent_at(source, start)
    for line in _NEXT_LINE.finditer(source.text, fault):
        if _RESTART.match(source.text, line.end()) and indent_at(source, line.end()) <= indent:
            return line.start()
    return len(source.text)


def _notable(text: str, start: int) -> Iterator[tuple[Kind, int, str]]:
    """The tokens that shape a declaration, and one by one the characters that are not plain."""
    for token in tokens(text, start):
        if token.kind in _WHOLE:
            yield token.kind, token.start, token.text
        elif not (token.text.isascii() and token.text.isprintable()):
            for offset, char in enumerate(token.text, token.start):
                if char != "\t" and not " " <= char <= "~":
                    yield token.kind, offset, char


@dataclass
class _Scanner:
    """Lines that can open no declaration stay with the one before, so that a slip is one error."""

    source: Source
    start: int
    report: Report
    parts: list[str] = field(default_factory=list)
    open_brackets: list[int] = field(default_factory=list)
    unclosed_suspect: int | None = None  # a brace closed from further left than it was opened
    unopened_suspect: int | None = None  # one that closes from further right
    has_block: bool = False
    is_adrift: bool = False  # its lines lack the indentation or the brace that would hold them
    lines: int = 0
    joined_until: int = 0  # the line ends before this offset fall inside one long line

    def declaration(self) -> str:
        text, offset, following = self.source.text, self.start, self.start
        if _SCRIPT_WORD.match(text, self.start):  # a sound one does not come here
            raise _UnreadableError(self.start, "expected '{' after 'script'", "as in script { … }")
        for kind, start, token in _notable(text, self.start):
            self._check_length(start)
            self.parts.append(text[offset:start])
            offset = start + len(token)
            if kind is Kind.NEWLINE and offset > following:
                following = _skip_gap(text, offset)
                if self._runs_on(following):
                    self.joined_until = following
                elif self._ends_before(following):
                    break
            self.parts.append(self._cleaned(kind, token, start))
        else:
            self._check_length(len(text))
            self.parts.append(text[offset:])
        if self.open_brackets:
            raise self._unclosed()
        return "".join(self.parts)

    def _check_length(self, offset: int) -> None:
        if offset - self.start > LONGEST_DECLARATION:
            message = f"this declaration is longer than {LONGEST_DECLARATION:,} characters"
            raise _UnreadableError(self.start, message, "split it into several")

    def _runs_on(self, following: int) -> bool:
        """A line that ends in `and`, `|` or the like goes on, and so does one before such a word."""
        text, line = self.source.text, self._last_line()
        if line.endswith((":", "{", "}", ";")) or _HEAD.match(text, following):
            return False
        if CONTINUES.match(text, following):
            return True
        return bool(_UNFINISHED.search(line)) and not _STATEMENT.match(text, following)

    def _last_line(self) -> str:
        """Its end, which is enough to tell whether it is finished."""
        written = (part for part in reversed(self.parts) if part.strip())
        return next(written, "")[-40:].rstrip()

    def _ends_before(self, following: int) -> bool:
        text = self.source.text
        self.lines += 1
        if following == len(text) or _HEAD.match(text, following):
            return True
        if self.open_brackets or text[following] in "{}":
            return False
        last = self._last_line()
        self.has_block = self.has_block or last.endswith(":")
        deeper = indent_at(self.source, following) - indent_at(self.source, self.start)
        is_item = text[following] == "-"
        if self.lines == 1:
            self.is_adrift = _BRACELESS_HEAD.match(text, self.start) is not None
        if last.endswith(":") and deeper <= 0 and not is_item:
            self.is_adrift = True
        if _DEF_HEAD.match(text, self.start) and deeper > 0:
            return False
        if _TRIGGER_HEAD.match(text, following):
            return not (self.is_adrift and deeper > 0)
        if self.is_adrift:
            return deeper <= 0 and _RESTART.match(text, following) is not None
        if not self.has_block:
            return deeper <= 0 or _RESTART.match(text, following) is not None
        return deeper < 0 or (deeper == 0 and not is_item)

    def _cleaned(self, kind: Kind, token: str, offset: int) -> str:
        text = self.source.text
        is_inside = self.open_brackets and text[self.open_brackets[-1]] != "{"
        newline = " " if is_inside or offset < self.joined_until else "\n"
        if kind is Kind.UNCLOSED and token[0] == "/":
            raise _UnreadableError(offset, "this comment is never closed", "end it with */")
        if kind in (Kind.COMMENT, Kind.NEWLINE):
            return re.sub(".", " ", token).replace("\n", newline)
        if kind is Kind.UNCLOSED:
            raise _UnreadableError(offset, "this text is never closed", f"end it with {token[0]}")
        if token in CLOSERS:
            self._open(offset)
        elif token in CLOSERS.values():
            return self._close(token, offset)
        elif token.isspace():
            return " "
        elif kind is not Kind.STRING and not f"a{token}".isidentifier():
            if SPOILT not in "".join(self.parts[-2:]):  # a run of them is one slip
                self.report.error(Span(self.source, offset, offset + len(token)), *complaint(token))
            return SPOILT * len(token)
        return token

    def _open(self, offset: int) -> None:
        self.open_brackets.append(offset)
        if len(self.open_brackets) > DEEPEST_NESTING:
            raise _UnreadableError(offset, f"brackets are nested more than {DEEPEST_NESTING} deep")

    def _close(self, closer: str, offset: int) -> str:
        source = self.source
        if closer not in (CLOSERS[source.text[each]] for each in self.open_brackets):
            if closer == "}" and self.is_adrift:
                return " "  # the opening one is missing, which reading the first line will show
            raise self._unopened(closer, offset)
        if CLOSERS[source.text[self.open_brackets[-1]]] != closer:
            self.unclosed_suspect = None
            raise self._unclosed()
        opened = self.open_brackets.pop()
        shift = indent_at(source, offset) - indent_at(source, opened)
        if shift < 0 and self.unclosed_suspect is None:
            self.unclosed_suspect = opened
        elif shift > 0 and closer == "}" and self.unopened_suspect is None:
            self.unopened_suspect = offset
        return closer

    def _unopened(self, closer: str, offset: int) -> _UnreadableError:
        text = self.source.text
        if self.open_brackets and (opener := text[self.open_brackets[-1]]) != "{":
            message = f"this '{closer}' does not match the '{opener}' before it"
            return _UnreadableError(offset, message, f"write '{CLOSERS[opener]}'")
        opener = next(each for each in CLOSERS if CLOSERS[each] == closer)
        if closer == "}" and self.unopened_suspect is not None:
            offset = self.unopened_suspect
        hint = f"remove it, or add the '{opener}' that is missing before it"
        return _UnreadableError(offset, f"this '{closer}' closes nothing", hint)

    def _unclosed(self) -> _UnreadableError:
        offset = self.unclosed_suspect or self.open_brackets[-1]
        opener = self.source.text[offset]
        return _UnreadableError(
            offset, f"this '{opener}' is never closed", f"add a '{CLOSERS[opener]}'"
        )
