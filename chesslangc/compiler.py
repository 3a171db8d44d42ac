"""The passes, in order."""

import hashlib
import sys
from dataclasses import dataclass
from types import ModuleType

from chesslangc.analysis import analyse
from chesslangc.analysis.lineage import lineage
from chesslangc.analysis.lint import lint_declarations
from chesslangc.analysis.model import GameModel
from chesslangc.diagnostics import CompileError, Diagnostic, Report
from chesslangc.emit import emit, module_text
from chesslangc.emit.formatting import formatted
from chesslangc.emit.writer import Writer
from chesslangc.loading import Bases
from chesslangc.rehearsal import rehearse
from chesslangc.source import Source


@dataclass
class Compiled:
    model: GameModel
    sources: list[Source]  # the root game first
    warnings: list[Diagnostic]
    _code: Writer
    _module: ModuleType

    def text(self) -> str:
        return module_text(self._code, formatted)

    def module(self) -> ModuleType:
        """Imported under a name that stands for its code, so that its games can be pickled."""
        return sys.modules.setdefault(self._module.__name__, self._module)


def compile_game(source: Source) -> Compiled:
    report = Report()
    bases = Bases(report)
    layers = lineage(bases.parse(source), bases.find, report)
    model = layers and analyse(layers, report)
    if not layers or not model or report.has_errors:
        raise CompileError(report.diagnostics)
    lint_declarations(layers, model, report)
    sources = [layer.source for layer in layers]
    code = emit(model)
    module = _execute(module_text(code), source)
    rehearse(module, model, sources, report)
    if report.has_errors:
        raise CompileError(report.diagnostics)
    return Compiled(model, sources, report.diagnostics, code, module)


def _execute(text: str, source: Source) -> ModuleType:
    module = ModuleType(f"chesslang_game_{hashlib.sha256(text.encode()).hexdigest()[:16]}")
    exec(compile(text, f"<compiled from {source.name!a}>", "exec"), vars(module))
    return module
