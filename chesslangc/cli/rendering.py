"""A diagnostic as a person reads it."""

import unicodedata

from chesslangc.cli.terminal import styled
from chesslangc.diagnostics import Diagnostic, printable

_COLOURS = {"error": "red", "warning": "yellow"}
_MOST_SHOWN = 100  # characters of a source line


def render(found: Diagnostic, *, colour: bool = False, encoding: str = "utf-8") -> str:
    """The message, the source line with the fault underlined, and the hint."""

    def paint(text: str, *styles: str) -> str:
        return styled(text, *styles) if colour else text

    tone, place = _COLOURS[found.severity], f"{printable(found.path)}:{found.line}:{found.column}:"
    lines = [f"{paint(place, 'bold')} {paint(f'{found.severity}:', 'bold', tone)} {found.message}"]
    if found.source_line.strip():
        before, fault, after = (_visible(part, encoding) for part in _excerpt(found))
        margin = f"  {found.line} |"
        underline = " " * _width(before) + paint("^" * max(1, _width(fault)), "bold", tone)
        lines.append(f"{paint(margin, 'blue')} {before}{fault}{after}".rstrip())
        lines.append(f"{paint('|'.rjust(len(margin)), 'blue')} {underline}")
    if found.hint:
        lines.append(f"  {paint('hint:', 'bold', 'green')} {found.hint}")
    return "\n".join(lines)


def _excerpt(found: Diagnostic) -> tuple[str, str, str]:
    """The line before, in and after the fault. Of a long line, only what is near."""
    line, start = found.source_line, found.column - 1
    left = 0 if len(line) <= _MOST_SHOWN else max(0, start - _MOST_SHOWN // 2)
    right = left + _MOST_SHOWN
    end = min(start + found.length, right)
    return (
        "..." * (left > 0) + line[left:start],
        line[start:end],
        line[end:right] + "..." * (right < len(line)),
    )


def _visible(text: str, encoding: str) -> str:
    shown = printable(text.replace("\t", "    "))
    return shown.encode(encoding, "backslashreplace").decode(encoding)


def _width(text: str) -> int:
    """In a terminal's cells."""
    spacing = (char for char in text if unicodedata.category(char) not in ("Mn", "Me"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in spacing)
