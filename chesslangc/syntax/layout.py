"""Turns indentation into brackets that the grammar can see."""

import bisect
import re
from dataclasses import dataclass

from chesslangc.diagnostics import Report
from chesslangc.source import Span
from chesslangc.syntax.characters import SPOILT
from chesslangc.syntax.scanning import indent_at

INDENT, DEDENT = "\x02", "\x03"

_LINE = re.compile(r"\S(?:.*\S)?")
_KEY = re.compile(r"\w+(?: \w+)?")
_OPERATOR = re.compile(r"and|or|where|[+|&]+")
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


def lay_out(whole: Span, text: str, report: Report) -> Laid:
    marks, misplaced = _marks(whole, text, report)
    if misplaced:
        text = "".join(SPOILT if at in misplaced else char for at, char in enumerate(text))
    cuts = [0, *(offset for offset, _ in marks)]
    parts = [text[start:offset] + mark for start, (offset, mark) in zip(cuts, marks, strict=False)]
    places = [offset + index for index, (offset, _) in enumerate(marks)]
    return Laid(whole, "".join(parts) + text[cuts[-1] :], places)


def _marks(whole: Span, text: str, report: Report) -> tuple[list[tuple[int, str]], set[int]]:
    """A line that ends in a colon opens a block, if what follows is deeper or a `-` list.

    With the marks come the places of the lines that cannot be read where they stand.
    """
    misplaced: set[int] = set()
    marks: list[tuple[int, str]] = []
    blocks: list[_Block] = []
    braces, last_start, last_end, last_indent = 0, 0, 0, 0
    for line in _LINE.finditer(text):
        start = whole.start + line.start()
        indent, is_item = indent_at(whole.source, start), line[0].startswith("-")
        if text[last_end - 1 : last_end] == ":" and indent + is_item > last_indent:
            marks.append((last_end, INDENT))
            blocks.append(_Block(last_indent, indent, braces))
        while blocks and blocks[-1].braces == braces and not blocks[-1].holds(indent, is_item):
            if indent > blocks[-1].key_indent:
                if line[0][0] in "{}" or _is_run_on(text[last_start:last_end], line[0]):
                    break
                if indent > last_indent and _KEY.fullmatch(text, last_start, last_end):
                    key = Span(whole.source, whole.start + last_start, whole.start + last_end)
                    report.error(key, f"expected ':' after '{key.text}'")
                    misplaced.add(last_start)
                elif last_start not in misplaced:
                    hint = "line it up with the others under the same key"
                    at = Span(whole.source, start, start + len(line[0]))
                    report.error(at, "this line's indentation is uneven", hint)
                misplaced.add(line.start())
                break
            marks.append((last_end, DEDENT))
            blocks.pop()
        for brace in _BRACE.finditer(text, line.start(), line.end()):
            braces += {"{": 1, "}": -1, None: 0}[brace[1]]
            while blocks and blocks[-1].braces > braces:
                marks.append((brace.start(), DEDENT))
                blocks.pop()
        (last_start, last_end), last_indent = line.span(), indent
    return marks + [(last_end, DEDENT)] * len(blocks), misplaced


def _is_run_on(line: str, following: str) -> bool:
    """The parser will refuse an expression that is split here, and has better words for it."""
    return bool(_OPERATOR.fullmatch(line.split()[-1]) or _OPERATOR.fullmatch(following.split()[0]))
