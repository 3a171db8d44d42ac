"""A `.cl` file and its tests, as pytest's nodes."""

import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from chesslangc.analysis.model.game import TestModel
from chesslangc.compiler import compile_game
from chesslangc.diagnostics import CompileError
from chesslangc.loading import read_source
from chesslangc.testing.suite import Suite


class GameFile(pytest.File):
    def collect(self) -> Iterator["GameTest"]:
        try:
            compiled = compile_game(read_source(_shortened(self.path)))
        except CompileError as error:
            raise self.CollectError(str(error)) from None
        for each in compiled.warnings:
            warnings.warn_explicit(each.message, SyntaxWarning, each.path, each.line)
        suite = Suite(compiled)
        for test in suite.tests:
            yield GameTest.from_parent(self, name=test.name, suite=suite, test=test)


class GameTest(pytest.Item):
    def __init__(self, *, suite: Suite, test: TestModel, **options: Any) -> None:
        super().__init__(**options)
        self._suite = suite
        self._test = test
        self.funcargs: dict[str, object] = {}  # some plugins fail on a test that lacks these

    def runtest(self) -> None:
        if failure := self._suite.run(self._test):
            raise pytest.fail.Exception(str(failure), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._test.span.line - 1, self.name


def _shortened(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
