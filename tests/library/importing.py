"""Imports a `variants.ini` file, and gives the oracle the same file."""

from pathlib import Path

import pyffish

from chesslangc.diagnostics import Report
from chesslangc.fairy import Importer
from chesslangc.fairy.ini import read_sections
from chesslangc.source import Source
from tests.library.oracles import imported


class Imports:
    """The oracle cannot forget a game, so no two files of one process may share a name."""

    def __init__(self, text, folder):
        pyffish.load_variant_config(text)
        sections = read_sections(Source("variants.ini", text), Report())
        self.sections = {section.name.text: section for section in sections}
        self._importer = Importer(sections, Path(folder))

    def written(self, name):
        """The game's file. Its parents in the same text are written first."""
        section, importer = self.sections[name], self._importer
        path = importer.path_of(section)
        if path not in imported:
            if section.parent and section.parent.text in self.sections:
                self.written(section.parent.text)
            text = importer.text_of(section)
            assert text, "\n".join(map(str, section.report.diagnostics))
            assert name in pyffish.variants(), f"{name}: the oracle has not loaded it"
            path.write_text(text, encoding="utf-8")
            importer.note_saved(section)
            imported[path] = importer.games[name]
        return path
