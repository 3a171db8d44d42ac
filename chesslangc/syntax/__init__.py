"""Text to typed nodes."""

import re

from chesslangc.diagnostics import Report
from chesslangc.source import Source
from chesslangc.syntax.builder import Builder
from chesslangc.syntax.explain import explain
from chesslangc.syntax.layout import DEDENT, INDENT, Laid, lay_out
from chesslangc.syntax.metamodel import NoParseError, parse_text
from chesslangc.syntax.nodes import Program
from chesslangc.syntax.scanning import chunks
from chesslangc.syntax.script import parse_script

_MOST_ERRORS_IN_A_DECLARATION = 10
_DECLARED = re.compile(r"^\s*\w+\s+(\w+)|\b(?:let|for|any)\s+(\w+)|(\w+)\s*:(?:\s*(\w+))?")


def parse(source: Source, report: Report) -> Program:
    program = Program(source)
    for chunk in chunks(source, report):
        if chunk.is_script:
            program.scripts.append(parse_script(chunk.span, report))
            continue
        if chunk.text is None:
            _excuse(program, chunk.span.text)
            continue
        try:
            _parse_declaration(lay_out(chunk.span, chunk.text, report), program, report)
        except RecursionError:
            report.error(chunk.span, "this is nested too deeply to read")
            _excuse(program, chunk.text)
    return program


def _parse_declaration(laid: Laid, program: Program, report: Report) -> None:
    """After a syntax error, tries again without that line, to find the errors after it."""
    for attempt in range(_MOST_ERRORS_IN_A_DECLARATION):
        try:
            model = parse_text(laid.text + "\n")
        except NoParseError as failure:
            explain(laid, failure.position, failure.expected, report)
            if not _drop_line(laid, failure.position, program):
                break
        else:
            program.declarations += Builder(laid, report, is_damaged=attempt > 0).build(model)
            return
    _excuse(program, laid.text)


def _drop_line(laid: Laid, position: int, program: Program) -> bool:
    text = laid.text
    start, end = text.rfind("\n", 0, position) + 1, (text + "\n").find("\n", position)
    line = text[start:end].rstrip(DEDENT + " ")
    stands_alone = line.count("{") == line.count("}") and not {INDENT, DEDENT} & set(line)
    if not (start and line.strip() and stands_alone) or re.match(r"\s*else\b", text[end:]):
        return False
    _excuse(program, line)
    program.excused.add(text.split(":")[0])  # a section that has lost a line
    laid.text = text[:start] + " " * len(line) + text[start + len(line) :]
    return True


def _excuse(program: Program, text: str) -> None:
    program.excused.update(name for names in _DECLARED.findall(text) for name in names if name)
    program.excused.update(re.findall(r"^\w+", text))
