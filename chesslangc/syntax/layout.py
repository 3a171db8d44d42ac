"""Turns indentation into brackets that the grammar can see."""

import bisect
import re
from dataclasses import dataclass, field

from chesslangc.source import Span
from chesslangc.syntax.characters import SPOILT
from chesslangc.syntax.scanning import indent_at
from chesslangc.syntax.tokens import tokens

INDENT, DEDENT = "\x02", "\x03"

Fault = tuple[Span, str, str]  # with its message and hint

_LINE = re.compile(r"\S(?:.*\S)?")
_KEY = re.compile(r"\w+(?: \w+)?")
_OPERATOR = re.compile(r"and|or|where|[+|&]+")


@dataclass
class Laid:
    """A declaration with its marks put in."""

    whole: Span
    text: str
    marks: list[int]  # offsets in `text`
    faults: dict[int, Fault | None]  # by source offset; reported if the parser gets that far

    def span(self, start: int, end: int) -> Span:
        """The source of a stretch of `text`, without the space around it."""
        stretch = self.text[start:end]
        start += len(stretch) - len(stretch.lstrip(f" \t\n{INDENT}{DEDENT}"))
        end = max(start, end - len(stretch) + len(stretch.rstrip(f" \t\n;{INDENT}{DEDENT}")))
        return Span(self.whole.source, self.offset(start), self.offset(end))

    def line_at(self, position: int) -> tuple[int, int]:
        end = self.text.find("\n", position)
        return self.text.rfind("\n", 0, position) + 1, len(self.text) if end < 0 else end

    def offset(self, position: int) -> int:
        return self.whole.start + position - bisect.bisect_left(self.marks, position)


@dataclass
class _Block:
    key_indent: int
    indent: int
    braces: int  # how many were open around it

    def holds(self, indent: int, is_item: bool) -> bool:
        return indent == self.indent and (is_item or indent > self.key_indent)


def lay_out(whole: Span, text: str) -> Laid:
    layout = _Layout(whole, text)
    for line in _LINE.finditer(text):
        layout.add(line)
    marks = layout.marks + [(layout.last_end, DEDENT)] * len(layout.blocks)
    if layout.faults:
        spoilt = {offset - whole.start for offset in layout.faults}
        text = "".join(SPOILT if at in spoilt else char for at, char in enumerate(text))
    cuts = [0, *(offset for offset, _ in marks)]
    parts = [text[start:offset] + mark for start, (offset, mark) in zip(cuts, marks, strict=False)]
    places = [offset + index for index, (offset, _) in enumerate(marks)]
    return Laid(whole, "".join(parts) + text[cuts[-1] :], places, layout.faults)


@dataclass
class _Layout:
    whole: Span
    text: str
    marks: list[tuple[int, str]] = field(default_factory=list)
    faults: dict[int, Fault | None] = field(default_factory=dict)
    blocks: list[_Block] = field(default_factory=list)
    braces: int = 0
    last_start: int = 0
    last_end: int = 0
    last_indent: int = 0

    def add(self, line: re.Match[str]) -> None:
        """A line that ends in a colon opens a block, if what follows is deeper or a `-` list."""
        blocks, is_item = self.blocks, line[0].startswith("-")
        indent = indent_at(self.whole.source, self.whole.start + line.start())
        if self.text.endswith(":", 0, self.last_end) and indent + is_item > self.last_indent:
            self.marks.append((self.last_end, INDENT))
            blocks.append(_Block(self.last_indent, indent, self.braces))
        while blocks and blocks[-1].braces == self.braces and not blocks[-1].holds(indent, is_item):
            if indent > blocks[-1].key_indent:
                self._note_uneven(line, indent)
                break
            self._close_block(self.last_end)
        for token in tokens(line[0]):
            self.braces += {"{": 1, "}": -1}.get(token.text, 0)
            while blocks and blocks[-1].braces > self.braces:
                self._close_block(line.start() + token.start)
        (self.last_start, self.last_end), self.last_indent = line.span(), indent

    def _close_block(self, offset: int) -> None:
        self.marks.append((offset, DEDENT))
        self.blocks.pop()

    def _note_uneven(self, line: re.Match[str], indent: int) -> None:
        """Spoils the space before the line, so that the parser stops there."""
        last = self.text[self.last_start : self.last_end]
        if line[0][0] in "{}" or _is_run_on(last, line[0]):
            return
        above, here = self._span(self.last_start, self.last_end), self._span(*line.span())
        fault = None  # a run of such lines is one slip
        if indent > self.last_indent and _KEY.fullmatch(last):
            self.faults[above.start - 1] = above, f"expected ':' after '{last}'", ""
        elif above.start - 1 not in self.faults:
            hint = "line it up with the others under the same key"
            fault = here, "this line's indentation is uneven", hint
        self.faults[here.start - 1] = fault

    def _span(self, start: int, end: int) -> Span:
        return Span(self.whole.source, self.whole.start + start, self.whole.start + end)


def _is_run_on(line: str, following: str) -> bool:
    """The parser will refuse an expression that is split here, and has better words for it."""
    return bool(_OPERATOR.fullmatch(line.split()[-1]) or _OPERATOR.fullmatch(following.split()[0]))
