"""Turns indentation into brackets that the grammar can see."""

import bisect
import re
from dataclasses import dataclass

from chesslangc.diagnostics import Report
from chesslangc.source import Span
from chesslangc.syntax.scanning import indent_at

INDENT, DEDENT = "\x02", "\x03"

_LINE = re.compile(r"\S(?:.*\S)?")
_BRACE = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|([{}])""")


@dataclass
class Laid:
    """A declaration with its marks put in."""

    whole: Span
    text: str
    marks: list[int]  # offsets in `text`

    def span(self, start: int, end: int) -> Span:
        """The source of a stretch of `text`, without the space around it."""
        stretch = self.text[start:end]
        start += len(stretch) - len(stretch.lstrip(f" \t\n{INDENT}{DEDENT}"))
        end = max(start, end - len(stretch) + len(stretch.rstrip(f" \t\n;{INDENT}{DEDENT}")))
        return Span(self.whole.source, self.offset(start), self.offset(end))

    def offset(self, position: int) -> int:
        return self.whole.start + position - bisect.bisect_left(self.marks, position)


@dataclass
class _Block:
    key_indent: int
    indent: int
    braces: int  # how many were open around it

    def holds(self, indent: int, is_item: bool) -> bool:
        return indent == self.indent and (is_item or indent > self.key_indent)


def lay_out(whole: Span, text: str, report: Report) -> Laid:
    marks = _marks(whole, text, report)
    cuts = [0, *(offset for offset, _ in marks)]
    parts = [text[start:offset] + mark for start, (offset, mark) in zip(cuts, marks, strict=False)]
    places = [offset + index for index, (offset, _) in enumerate(marks)]
    return Laid(whole, "".join(parts) + text[cuts[-1] :], places)


def _marks(whole: Span, text: str, report: Report) -> list[tuple[int, str]]:
    """A line that ends in a colon opens a block, if what follows is deeper or a `-` list."""
    marks: list[tuple[int, str]] = []
    blocks: list[_Block] = []
    braces, last_end, last_indent = 0, 0, 0
    for line in _LINE.finditer(text):
        start = whole.start + line.start()
        indent, is_item = indent_at(whole.source, start), line[0].startswith("-")
        if text[last_end - 1 : last_end] == ":" and indent + is_item > last_indent:
            marks.append((last_end, INDENT))
            blocks.append(_Block(last_indent, indent, braces))
        while blocks and blocks[-1].braces == braces and not blocks[-1].holds(indent, is_item):
            if indent > blocks[-1].key_indent:
                if line[0][0] not in "{}":
                    report.error(
                        Span(whole.source, start, start + 1),
                        "this line's indentation is uneven",
                        "line it up with the others under the same key",
                    )
                break
            marks.append((last_end, DEDENT))
            blocks.pop()
        for brace in _BRACE.finditer(text, line.start(), line.end()):
            braces += {"{": 1, "}": -1, None: 0}[brace[1]]
            while blocks and blocks[-1].braces > braces:
                marks.append((brace.start(), DEDENT))
                blocks.pop()
        last_end, last_indent = line.end(), indent
    return marks + [(last_end, DEDENT)] * len(blocks)
