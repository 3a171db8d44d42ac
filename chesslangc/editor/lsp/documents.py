"""The files that the server reads: the editor's buffers, and otherwise what is on the disk."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

from chesslangc.analysis.inheritance.lineage import LONGEST_LINEAGE, NoBaseError
from chesslangc.diagnostics import CompileError
from chesslangc.editor.lsp import symbols
from chesslangc.editor.structure import Item, Structure, structure_of
from chesslangc.loading import DEFAULT_BASE, LIBRARY, base_path, read_text
from chesslangc.source import Source, Span


@dataclass(eq=False)
class Document:
    """One version of a file. Every offset in the server is one in `source`, not in `written`."""

    uri: str
    path: str
    written: str

    @cached_property
    def source(self) -> Source:
        return Source(self.path, self.written)

    @cached_property
    def written_lines(self) -> list[str]:
        return re.split(r"\r\n?|\n", self.written)

    @cached_property
    def structure(self) -> Structure:
        return structure_of(self.source.text)

    @cached_property
    def declarations(self) -> list[symbols.Mention]:
        return symbols.declarations(self.structure.items)

    @cached_property
    def extends(self) -> Item | None:
        """The value of `extends:`."""
        values = (item for item in self.structure.items if item.before[-2:] == ("extends", ":"))
        return next((item for item in values if item.path == ("extends",)), None)

    @property
    def is_in_library(self) -> bool:
        return Path(self.path).resolve().parent == LIBRARY.resolve()

    def item_at(self, offset: int) -> Item | None:
        """A cursor just after a word is still on it."""
        touching = [i for i in self.structure.items if i.token.start <= offset <= i.token.end]
        touching.sort(key=lambda item: item.token.text.isidentifier())
        return touching[-1] if touching else None


@dataclass
class Edit:
    span: Span
    text: str


def edited(source: Source, edits: list[Edit]) -> Source:
    text = source.text
    for edit in sorted(edits, key=lambda edit: -edit.span.start):
        text = text[: edit.span.start] + edit.text + text[edit.span.end :]
    return Source(source.path, text)


@dataclass
class Files:
    buffers: dict[str, Document] = field(default_factory=dict)  # by URI

    def at(self, path: str | Path) -> Document:
        """Raises CompileError if there is no such buffer, and the file cannot be read."""
        with suppress(ValueError):  # no file can have this name, as reading it will say
            real = os.path.realpath(path)
            for buffer in self.buffers.values():
                if os.path.realpath(buffer.path) == real:
                    return buffer
        return _saved(os.fspath(path), read_text(path))

    def read(self, path: str | Path) -> Source:
        return Source(os.fspath(path), self.at(path).written)

    def base_of(self, document: Document) -> Document | None:
        name = symbols.name_in(document.extends) if document.extends else DEFAULT_BASE
        try:
            return self.at(base_path(document.source, name))
        except (NoBaseError, CompileError):
            return None

    def lineage(self, document: Document) -> list[Document]:
        """The document first, then its bases as far as they can be followed."""
        found = [document]
        while (base := self.base_of(found[-1])) and len(found) <= LONGEST_LINEAGE:
            if any(base.path == each.path for each in found):
                break
            found.append(base)
        return found


@lru_cache(maxsize=64)
def _saved(path: str, text: str) -> Document:
    return Document(Path(path).absolute().as_uri(), path, text)
