"""Runs the compiler on a buffer, or on a trial version of one."""

from contextlib import suppress
from dataclasses import dataclass

from chesslangc.analysis import analyse
from chesslangc.analysis.inheritance.lineage import lineage
from chesslangc.compiler import Compiled, compile_game
from chesslangc.diagnostics import CompileError, Diagnostic, Report
from chesslangc.editor.lsp.documents import Document, Files
from chesslangc.loading import Bases
from chesslangc.source import Source, Span


@dataclass
class Checked:
    lineage: list[Document]  # the versions that were checked
    diagnostics: list[Diagnostic]
    compiled: Compiled | None  # from an earlier version, if this one has errors


def check(source: Source, files: Files) -> tuple[Compiled | None, list[Diagnostic]]:
    """What `chesslangc check` would say if every buffer were saved."""
    try:
        compiled = compile_game(source, files.read)
    except CompileError as error:
        return None, error.diagnostics
    return compiled, compiled.warnings


def analyse_into(report: Report, source: Source, files: Files) -> None:
    """The passes that find faults of spelling and meaning, without the slower ones after them."""
    bases = Bases(report, files.read)
    with suppress(CompileError, RecursionError):  # the report holds what was found until then
        if layers := lineage(bases.parse(source), bases.find, report):
            analyse(layers, report)


def faults(source: Source, files: Files) -> list[Diagnostic]:
    report = Report()
    analyse_into(report, source, files)
    return report.diagnostics


def errors_among(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    return [each for each in diagnostics if each.severity == "error"]


def span_of(diagnostic: Diagnostic, source: Source) -> Span:
    line_end = source.line_span(diagnostic.line).end
    start = line_end - len(source.lines[diagnostic.line - 1]) + diagnostic.column - 1
    return Span(source, start, min(start + diagnostic.length, line_end))
