"""Tables and paragraphs for a terminal."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

_WIDTH = 88


def paragraphs(sections: Iterable[Iterable[str]]) -> str:
    return "\n\n".join(filter(None, map("\n".join, sections)))


def wrapped(text: str) -> list[str]:
    return textwrap.wrap(plain(text), _WIDTH, break_on_hyphens=False)


def table(head: Sequence[str], aligns: str, rows: Iterable[Sequence[object]]) -> Iterator[str]:
    body = [[plain(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(head, *body, strict=True)]
    for row in [head, *body] if body else ():
        cells = zip(row, aligns, widths, strict=True)
        yield "  ".join(f"{cell:{align}{width}}" for cell, align, width in cells).rstrip()


def plain(text: str) -> str:
    """A title or a reason must not drive the terminal."""
    return "".join(char if char.isprintable() else " " for char in text)
