"""The passes, in order."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import ModuleType

from chesslangc.analysis import analyse
from chesslangc.analysis.inheritance.lineage import lineage
from chesslangc.analysis.model.game import GameModel
from chesslangc.diagnostics import CompileError, Diagnostic, Report
from chesslangc.emit import emit, module_text
from chesslangc.emit.formatting import formatted
from chesslangc.emit.heading import HANDS_OFF
from chesslangc.emit.writer import Writer
from chesslangc.loading import Bases, Reader, borrows_title, read_source
from chesslangc.pickling import module_in_memory
from chesslangc.rehearsal import rehearse
from chesslangc.source import Source
from chesslangc.syntax import nodes


@dataclass
class Compiled:
    model: GameModel
    sources: list[Source]  # the root game first
    warnings: list[Diagnostic]
    _layers: list[nodes.Program]
    _code: Writer
    _module: ModuleType

    def text(self) -> str:
        with _within_pythons_limits(self._layers):
            return module_text(self._code, formatted, HANDS_OFF)

    def module(self) -> ModuleType:
        """Imported under a name that stands for its code, so that its games can be pickled."""
        return sys.modules.setdefault(self._module.__name__, self._module)


def compile_game(source: Source, read_base: Reader = read_source) -> Compiled:
    report = Report()
    bases = Bases(report, read_base)
    layers = lineage(bases.parse(source), bases.find, report)
    if layers is None:
        raise CompileError(report.diagnostics)
    with _within_pythons_limits(layers):
        model = analyse(layers, report)
        if report.has_errors:
            raise CompileError(report.diagnostics)
        if borrows_title(model.title, source):
            model.pgn_variant = f"{model.title} (ChessLang)"
        code = emit(model)
        module = module_in_memory(module_text(code), f"<compiled from {source.name!a}>")
    sources = [layer.source for layer in layers]
    rehearse(module, model, sources, report)
    if report.has_errors:
        raise CompileError(report.diagnostics)
    return Compiled(model, sources, report.diagnostics, layers, code, module)


@contextmanager
def _within_pythons_limits(layers: list[nodes.Program]) -> Iterator[None]:
    """Each of our own limits is safe alone, but several nearly reached at once may not be."""
    try:
        yield
    except (RecursionError, SyntaxError) as error:
        if isinstance(error, SyntaxError) and "too many" not in str(error):
            raise
        candidates = [each for layer in layers for each in (*layer.declarations, *layer.scripts)]
        report = Report()
        span = max(candidates, key=_intricacy).span
        report.error(span, "this is too intricate to become Python", "split it into smaller parts")
        raise CompileError(report.diagnostics) from None


def _intricacy(declaration: object) -> int:
    """Python nests once for each `else if`, and for each `any` that a trigger loops over."""
    from chesslangc.syntax.script import MAX_DEPTH as DEEPEST_SCRIPT  # slow to import

    found = list(nodes.walk(declaration))
    branches = sum(len(node.branches) for node, _ in found if isinstance(node, nodes.If))
    loops = sum(isinstance(node, nodes.Selection) for node, _ in found)
    return max((depth for _, depth in found), default=DEEPEST_SCRIPT) + branches + loops
