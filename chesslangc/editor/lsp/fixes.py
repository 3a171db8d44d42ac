"""Turns a diagnostic's hint into edits. A hint is prose, so each reading of it is tried out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from chesslangc.diagnostics import Diagnostic
from chesslangc.editor.lsp.checking import errors_among, faults, span_of
from chesslangc.editor.lsp.documents import Edit, Files, edited
from chesslangc.source import Source, Span
from chesslangc.syntax.characters import CURLY_QUOTES

_OTHER_NAME = re.compile(r"did you mean '([\w -]+)'\?")
_CHOICES = re.compile(r"choose from (.*)")
_ADVICE = re.compile(r"(?:did you mean|write|use) ")
_QUOTED = re.compile(r"(?<!\w)'([^'…]+)'")
_UNQUOTED = re.compile(r"(?:^write|, or| or) ([^\s',…]+)(?=$|,| for | or )")
_ADDITION = re.compile(r"(?:add a?|end it with) ?'?([^\s']+?)'?(?: to the piece)?$")
_MISSING = re.compile(r"expected '([:={])' after ")
_HOLDERS = re.compile(r"(?:\w+\.)+$")


@dataclass
class Fix:
    title: str
    edit: Edit


def fixes(fault: Diagnostic, present: list[Diagnostic], source: Source, files: Files) -> list[Fix]:
    """`present` holds all that is reported now, so that a fix can be seen to add no error."""
    span = span_of(fault, source)
    if names := _other_names(fault.hint, span):
        return [Fix(f"Change to '{name}'", Edit(_unquoted(span), name)) for name in names]
    most_errors = len(errors_among(present))
    working: dict[str, Fix] = {}
    for fix in _readings(fault, span):
        if fix.title not in working and _works(fix.edit, fault, most_errors, files):
            working[fix.title] = fix
    return list(working.values())


def _other_names(hint: str, span: Span) -> list[str]:
    """For a single word, these need no trial: the compiler took them from the names it knows."""
    if not re.fullmatch(r"[\w ]+", _unquoted(span).text):
        return []
    if choices := _CHOICES.fullmatch(hint):
        return choices[1].split(", ")
    return [meant[1]] if (meant := _OTHER_NAME.match(hint)) else []


def _unquoted(span: Span) -> Span:
    is_quoted = len(span.text) > 1 and span.text[0] == span.text[-1] in "\"'"
    return Span(span.source, span.start + is_quoted, span.end - is_quoted)


def _readings(fault: Diagnostic, span: Span) -> Iterator[Fix]:
    source, hint = span.source, fault.hint
    if _ADVICE.match(hint):
        for text in _QUOTED.findall(hint) or _UNQUOTED.findall(hint):
            yield from (Fix(f"Change to '{text}'", Edit(at, text)) for at in _stretches(span, text))
    if added := _ADDITION.match(hint) or _MISSING.match(fault.message):
        yield from (Fix(f"Add '{added[1]}'", edit) for edit in _additions(span, added[1]))
    if span.text[:1] and span.text[0] in CURLY_QUOTES:
        yield Fix("Use straight quotes", Edit(span, re.sub(f"[{CURLY_QUOTES}]", '"', span.text)))
    if hint.startswith("it is invisible"):
        yield Fix("Delete the invisible character", Edit(span, ""))
    if fault.message == "this text needs quotes":
        value = source.text[source.text.rfind(":", 0, span.start) + 1 : _line_end(span)].lstrip()
        whole = Span(source, _line_end(span) - len(value), _line_end(span))
        yield Fix("Put it in quotes", Edit(whole, f'"{value}"'))


def _stretches(span: Span, text: str) -> Iterator[Span]:
    """`piece.state.hp` may be meant for the whole of `piece.hp`, though only `hp` is at fault."""
    source = span.source
    holders = _HOLDERS.search(source.text, source.line_span(span.line).start, span.start)
    if holders and text.startswith(holders[0]):
        yield Span(source, holders.start(), span.end)
    elif "-" in span.text and text.isalpha():  # one word of a direction such as forward-diagonal
        for word in re.finditer(r"\w+", span.text):
            yield Span(source, span.start + word.start(), span.start + word.end())
    else:
        yield span


def _additions(span: Span, text: str) -> Iterator[Edit]:
    """A closing brace goes below the lines that are indented under its opening one."""
    source, end = span.source, _line_end(span)
    if text == "}":
        margin = source.lines[span.line - 1][
            : source.locate(source.line_span(span.line).start)[1] - 1
        ]
        deeper = re.compile(rf"(?:\n+{margin}[ \t]+\S.*)+").match(source.text, end)
        end, text = (deeper.end(), f"\n{margin}}}") if deeper else (end, " }")
    elif text not in (")", "]", "'", '"', "*/"):
        end = span.end
    yield Edit(Span(source, end, end), text)


def _line_end(span: Span) -> int:
    return span.source.line_span(span.line).end


def _works(edit: Edit, fault: Diagnostic, most_errors: int, files: Files) -> bool:
    trial = edited(edit.span.source, [edit])
    found = [each for each in faults(trial, files) if each.path == fault.path]
    errors = errors_among(found)
    on_its_line = [each for each in found if each.line == fault.line]
    persists = any(
        (each.message, each.column) == (fault.message, fault.column) for each in on_its_line
    )
    touches = any(
        edit.span.start <= span_of(each, trial).start <= edit.span.start + len(edit.text) + 1
        for each in errors
    )
    return not persists and not touches and len(errors) <= most_errors
