"""A `.cl` file, compiled again whenever it or a file that it extends is saved."""

import os
from collections.abc import Callable
from pathlib import Path

from chesslang import Game
from chesslangc.compiler import compile_game
from chesslangc.diagnostics import CompileError, Diagnostic
from chesslangc.loading import read_source
from chesslangc.source import Source

_Stamp = tuple[int, int, int] | None


class WatchedRules:
    def __init__(self, path: str, report: Callable[[list[Diagnostic]], None]) -> None:
        self.path = path
        self.diagnostics: list[Diagnostic] = []
        self.test_names: set[str] = set()  # The file has these, or the page was given them.
        self._report = report
        self._compiled = self._seen = {path: _stamp(path)}

    def compile(self) -> type[Game] | None:
        """None if there are errors."""
        stamps, variant = self._stamps(), None  # taken first: a save meanwhile must not be missed

        def read_base(path: Path) -> Source:
            """A base that is not there yet is watched too."""
            stamps.setdefault(str(path), _stamp(str(path)))
            return read_source(path)

        try:
            compiled = compile_game(read_source(self.path), read_base)
            variant, self.diagnostics = compiled.module().Game, compiled.warnings
            self.test_names |= {test.name for test in compiled.model.tests}
            paths = [source.path for source in compiled.sources]
        except CompileError as error:
            self.diagnostics = error.diagnostics
            paths = [*stamps, *(each.path for each in error.diagnostics)]
        self._compiled = self._seen = {path: stamps.get(path, _stamp(path)) for path in paths}
        self._report(self.diagnostics)
        return variant

    def were_saved(self) -> bool:
        """Only once the files have stood still between two calls, as an editor saves in steps."""
        earlier, self._seen = self._seen, self._stamps()
        return earlier == self._seen != self._compiled

    def _stamps(self) -> dict[str, _Stamp]:
        return {path: _stamp(path) for path in self._compiled}


def _stamp(path: str) -> _Stamp:
    try:
        found = os.stat(path)
    except OSError:
        return None
    return found.st_mtime_ns, found.st_size, found.st_ino
