"""What the compiler has to say about a program."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from chesslang import ChessLangError
from chesslangc.source import Span

Severity = Literal["error", "warning"]


@dataclass(frozen=True)
class Diagnostic:
    """Lines and columns count from 1. `length` characters of `source_line` are at fault."""

    path: str
    line: int
    column: int
    severity: Severity
    message: str
    hint: str = ""
    source_line: str = ""
    length: int = 1

    def __str__(self) -> str:
        head = f"{self.path}:{self.line}:{self.column}: {self.severity}: {self.message}"
        return f"{head}\n  hint: {self.hint}" if self.hint else head


class CompileError(ChessLangError):
    """A program has errors. `diagnostics` holds them, and its warnings, in source order."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class Report:
    """Collects diagnostics, so that a pass can carry on after an error."""

    def __init__(self) -> None:
        self._found: dict[Diagnostic, None] = {}
        self.has_errors = False
        self.excused: set[str] = set()  # may have been declared by text that could not be read

    def error(self, span: Span, message: str, hint: str = "") -> None:
        self.has_errors = True
        self._add(span, "error", message, hint)

    def warning(self, span: Span, message: str, hint: str = "") -> None:
        self._add(span, "warning", message, hint)

    def unknown(
        self, span: Span, what: str, name: str, known: Iterable[str], *, is_use: bool = True
    ) -> None:
        if not (is_use and name in self.excused):
            self.error(span, f"unknown {what} '{name}'", suggest(name, known))

    def _add(self, span: Span, severity: Severity, message: str, hint: str) -> None:
        line, column = span.source.locate(span.start)
        text = span.source.lines[line - 1]
        length = max(1, min(span.end - span.start, len(text) - column + 1))
        found = Diagnostic(span.source.path, line, column, severity, message, hint, text, length)
        self._found[found] = None

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return sorted(self._found, key=lambda found: (found.path, found.line, found.column))


def nearest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known name that `name` is most likely a slip for."""
    by_folded = {candidate.casefold(): candidate for candidate in sorted(known)}
    close = difflib.get_close_matches(name.casefold(), by_folded, n=1, cutoff=cutoff)
    return by_folded[close[0]] if close else None


def suggest(name: str, known: Iterable[str]) -> str:
    """A hint: the nearest known name, or else all of them if they are few."""
    choices = list(dict.fromkeys(known))
    if close := nearest(name, choices):
        return f"did you mean '{close}'?"
    return f"choose from {', '.join(choices)}" if 0 < len(choices) <= 16 else ""
