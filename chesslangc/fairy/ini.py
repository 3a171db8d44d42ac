"""Cuts a `variants.ini` file into its games, and those into keys and values."""

import re
from dataclasses import dataclass, field

from chesslangc.diagnostics import Report, printable
from chesslangc.source import Source, Span

_HEADER = re.compile(
    r"\s*\[\s*(?P<name>[^\]:]*?)\s*(?::\s*(?P<parent>[^\]]*?)\s*)?\]\s*(?:[#;].*)?"
)
_LINE = re.compile(
    r"(?P<indent>\s*)(?P<key>[^=]*?)(?P<gap>\s*=\s*)(?P<value>.*?)(?P<remark>\s+[#;].*)?\s*"
)
_LONGEST_LINE = 4000  # The patterns above take quadratic time on a long run of spaces.


@dataclass
class Line:
    key: Span
    value: Span
    has_trailing_space: bool


@dataclass
class Section:
    """One game. What is wrong with it goes to its own report, and spoils no other."""

    name: Span
    parent: Span | None
    comment: list[str]  # The lines just above the header.
    lines: dict[str, Line] = field(default_factory=dict)
    report: Report = field(default_factory=Report)


def read_sections(source: Source, report: Report) -> list[Section]:
    """`report` takes what belongs to no game."""
    sections: list[Section] = []
    comment: list[str] = []
    for number, text in enumerate(source.lines, 1):
        line = source.line_span(number)
        if text.lstrip().startswith(("#", ";")):
            comment.append(printable(text.strip().lstrip("#;").strip()))
            continue
        whole = Span(source, line.end - len(text), line.end)
        if text.lstrip().startswith("["):
            sections.append(_section(whole, comment))
        elif text.strip() and sections:
            _add_line(sections[-1], whole)
        elif text.strip():
            report.warning(line, "this stands before the first game, so it does nothing")
        comment = []
    return sections


def _part(line: Span, match: re.Match[str], name: str) -> Span:
    return Span(line.source, line.start + match.start(name), line.start + match.end(name))


def _section(line: Span, comment: list[str]) -> Section:
    header = _HEADER.fullmatch(line.text[:_LONGEST_LINE])
    if header is None or not header["name"] or header["parent"] == "":
        section = Section(line, None, comment)
        section.report.error(line, "a game begins with [name] or [name:parent]")
        return section
    parent = _part(line, header, "parent") if header["parent"] else None
    section = Section(_part(line, header, "name"), parent, comment)
    tidy = f"[{':'.join(filter(None, header.group('name', 'parent')))}]"
    if not line.text.startswith(tidy):
        message = "Fairy-Stockfish would misread this line because of its spaces"
        section.report.warning(line, message, f"it is read here as {tidy}")
    return section


def _add_line(section: Section, line: Span) -> None:
    report = section.report
    if len(line.text) > _LONGEST_LINE:
        report.error(line, f"this line is longer than {_LONGEST_LINE:,} characters")
        return
    found = _LINE.fullmatch(line.text)
    if found is None:
        report.warning(line, "this line has no '=', so it does nothing", "a comment begins with #")
        return
    key, value = _part(line, found, "key"), _part(line, found, "value")
    if not value.text:
        report.warning(key, f"'{key.text}' has no value, so it does nothing", "'-' means none")
        return
    if found["indent"] or found["gap"].strip(" ") != "=":
        cause = "is indented" if found["indent"] else "has a tab or a special space beside its '='"
        message = f"Fairy-Stockfish would not obey '{key.text}', because it {cause}"
        report.warning(key, message, "it is obeyed here")
    if found["remark"]:
        message = "Fairy-Stockfish would take this comment for a part of the value"
        report.warning(_part(line, found, "remark"), message, "it is left out here")
    if (earlier := section.lines.get(key.text)) and earlier.value.text != value.text:
        report.warning(earlier.key, f"'{key.text}' is given again on line {key.line}, which counts")
    section.lines[key.text] = Line(key, value, value.end < line.end and not found["remark"])
