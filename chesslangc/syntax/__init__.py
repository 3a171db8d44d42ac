"""Text to typed nodes."""

import re

from chesslangc.diagnostics import Report
from chesslangc.source import Source, Span
from chesslangc.syntax.builder import Builder
from chesslangc.syntax.explain import explain
from chesslangc.syntax.heads import faulty_head
from chesslangc.syntax.layout import Laid, lay_out
from chesslangc.syntax.metamodel import NoParseError, parse_text
from chesslangc.syntax.nodes import Braced, Program, walk
from chesslangc.syntax.recovery import leave_out
from chesslangc.syntax.scanning import chunks

DEEPEST_TREE = 80  # later passes recurse, and Python takes only 200 nested brackets

_MOST_REREAD = 200_000  # characters, in looking for further errors in one declaration
_DECLARED = re.compile(r"\b(?:let|var|const|for|any|def)\s+(\w+)|\b(\w++)\s*+[:=\n](?:\s*(\w+))?")


class _TooDeepError(Exception):
    def __init__(self, span: Span) -> None:
        self.span = span


def parse(source: Source, report: Report) -> Program:
    program = Program(source)
    for chunk in chunks(source, report):
        if chunk.is_script:
            from chesslangc.syntax.script import parse_script  # slow to import, and often unused

            program.scripts.append(parse_script(chunk.span, report))
        elif chunk.text is None:
            _excuse(program, chunk.span.text)
        elif (meant := faulty_head(chunk.span, chunk.text, report)) is not None:
            program.excused.add(meant)
            _excuse(program, chunk.text)
        else:
            _parse_declaration(lay_out(chunk.span, chunk.text), program, report)
    return program


def _parse_declaration(laid: Laid, program: Program, report: Report) -> None:
    """After a syntax error, tries again without that line, to find the errors after it."""
    for attempt in range(_MOST_REREAD // len(laid.text)):
        try:
            _build(laid, program, report, is_damaged=attempt > 0)
            return
        except NoParseError as failure:
            position = min(failure.position, len(laid.text))
            explain(laid, position, failure.expected, report)
            if (gone := leave_out(laid, position)) is None:
                break
            _excuse(program, gone)
            program.excused.add(laid.text.split(":")[0].strip())  # a section that has lost a line
        except (_TooDeepError, RecursionError) as error:
            span = error.span if isinstance(error, _TooDeepError) else laid.whole
            message = f"this is nested or chained more than {DEEPEST_TREE} deep"
            report.error(span, message, "split it up, as with 'let' or a named pattern")
            break
    _excuse(program, laid.text)


def _build(laid: Laid, program: Program, report: Report, is_damaged: bool) -> None:
    declarations = Builder(laid, report, is_damaged).build(parse_text(laid.text + "\n"))
    for node, depth in walk(declarations):
        if depth > DEEPEST_TREE:
            raise _TooDeepError(node.span)
    for index, each in enumerate(declarations):
        if is_damaged and index and not (isinstance(each, Braced) and each.is_listed):
            _excuse(program, each.span.text)  # lines that had lost their indentation
        else:
            program.declarations.append(each)


def _excuse(program: Program, text: str) -> None:
    program.excused.update(name for names in _DECLARED.findall(text) for name in names if name)
    program.excused.update(re.findall(r"\w+", re.split("[{:\n]", text.lstrip(), maxsplit=1)[0]))
