"""Source text, and places in it."""

import bisect
import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

# Normalising a heap of accents takes quadratic time, so a heap is cut up first.
_HEAP_OF_SIGNS = re.compile(r"([^\x00-\x7f\w]{100})")


def _composed(text: str) -> str:
    return "".join(unicodedata.normalize("NFC", part) for part in _HEAP_OF_SIGNS.split(text))


class Source:
    """One `.cl` file, normalised so that it reads the same however it was saved."""

    def __init__(self, path: str, text: str, name: str | None = None) -> None:
        self.path = path
        self.name = name or PurePath(path).name  # no two sources of a game have the same
        self.text = re.sub(r"\r\n?", "\n", _composed(text.lstrip("\ufeff")))

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def locate(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both from 1."""
        line = bisect.bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def line_span(self, line: int) -> "Span":
        """A line without its indentation."""
        text = self.lines[line - 1]
        end = self._line_starts[line - 1] + len(text)
        return Span(self, end - len(text.lstrip()), end)


@dataclass(frozen=True, slots=True)
class Span:
    source: Source
    start: int
    end: int

    @property
    def line(self) -> int:
        return self.source.locate(self.start)[0]

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    def through(self, last: "Span") -> "Span":
        return Span(self.source, self.start, last.end)
