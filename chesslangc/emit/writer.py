"""Collects Python statements, remembering which `.cl` line each came from."""

import ast
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager

from chesslangc.source import Span

_INDENT = "    "


class Writer:
    """Every statement passes through Python's `ast`, which drops needless brackets.

    So callers bracket each part they splice in, and write users' text with `repr`.
    """

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.origins: dict[int, Span] = {}  # by Python line, from 1
        self._depth = 0
        self._statements = 0

    def line(self, statement: str, origin: Span | None = None) -> None:
        self._add(ast.unparse(ast.parse(statement)), origin)

    @contextmanager
    def block(self, header: str, origin: Span | None = None) -> Iterator[None]:
        """A compound statement; `header` has no colon. An empty body becomes `pass`."""
        self._add(_tidy_header(header), origin)
        self._depth += 1
        before = self._statements
        yield
        if self._statements == before:
            self.line("pass")
        self._depth -= 1

    def decorator(self, name: str) -> None:
        self.lines.append(f"{_INDENT * self._depth}@{name}")

    def blank(self) -> None:
        self.lines.append("")

    def comment(self, text: str) -> None:
        printable = "".join(char if char.isprintable() else " " for char in text)
        self.lines.append(f"{_INDENT * self._depth}# {printable}".rstrip())

    def quote(self, span: Span) -> None:
        """The source as a comment. The bar keeps it from reading as `# type:` or `# fmt:`."""
        _, column = span.source.locate(span.start)
        lead = span.source.text[span.start - column + 1 : span.start]
        text = (lead if lead.isspace() else "") + span.text
        for line in textwrap.dedent(text.replace("\u00a0", " ").expandtabs(2)).split("\n"):
            self.comment(f"| {line}")

    def extend(self, other: "Writer") -> None:
        """Appends what another writer holds, at the current depth."""
        offset = len(self.lines)
        self.origins |= {offset + number: span for number, span in other.origins.items()}
        self.lines += [_INDENT * self._depth + line if line else "" for line in other.lines]
        self._statements += other._statements

    def text(self) -> str:
        return "\n".join(self.lines) + "\n"

    def _add(self, code: str, origin: Span | None) -> None:
        self._statements += 1
        for line in code.split("\n"):
            self.lines.append(_INDENT * self._depth + line)
            if origin:
                self.origins[len(self.lines)] = origin


def _tidy_header(header: str) -> str:
    if header.startswith("elif "):
        return "el" + _tidy_header(header[2:])
    if header.startswith(("else", "try", "except", "finally")):
        return f"{header}:"
    return ast.unparse(ast.parse(f"{header}: pass")).rpartition("\n")[0]
