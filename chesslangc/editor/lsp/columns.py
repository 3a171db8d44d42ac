"""Converts between offsets in a source and the protocol's positions.

The compiler counts the characters of normalised text. An editor counts the code units that it
agreed on, in the text as it was written: with any byte order mark, and accents perhaps apart.
"""

import bisect

from lsprotocol import types
from pygls.workspace import PositionCodec

from chesslangc.editor.lsp.documents import Document
from chesslangc.source import Source


class Columns:
    def __init__(self, document: Document, codec: PositionCodec) -> None:
        self._source = document.source
        self._lines = document.written_lines
        self._units = codec.client_num_units

    def position(self, offset: int) -> types.Position:
        line, column = self._source.locate(offset)
        written, index = self._lines[line - 1], column - 1
        if written != self._source.lines[line - 1]:
            ends = range(len(written) + 1)
            index = bisect.bisect_right(ends, index, key=lambda end: self._length(line, end)) - 1
        return types.Position(
            line - 1, index if written.isascii() else self._units(written[:index])
        )

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def offset(self, position: types.Position) -> int:
        """A position past the end of a line, or of the text, stands for that end."""
        if (line := position.line + 1) > len(self._lines):
            return len(self._source.text)
        written = self._lines[line - 1]
        index = bisect.bisect_left(
            range(len(written)), position.character, key=lambda end: self._units(written[:end])
        )
        line_start = self._source.line_span(line).end - len(self._source.lines[line - 1])
        return line_start + self._length(line, index)

    def _length(self, line: int, end: int) -> int:
        """Of the start of a written line, once it is normalised."""
        opening = "\n" * (line > 1)  # a byte order mark is dropped only from the first line
        return len(Source("", opening + self._lines[line - 1][:end]).text) - len(opening)
