"""What the compiler has to say about a program."""

import difflib
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Literal

from chesslang import ChessLangError
from chesslangc.source import Span

Severity = Literal["error", "warning"]

MOST_DIAGNOSTICS = 200  # of each severity

_LONGEST_MESSAGE = 400
_LONGEST_SLIP = 100  # comparing two names takes time that grows with the square of their length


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
        head = f"{printable(self.path)}:{self.line}:{self.column}: {self.severity}: {self.message}"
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
        self._counts = {"error": 0, "warning": 0}
        self.excused: set[str] = set()  # may have been declared by text that could not be read
        self._blamed: tuple[Span, str] | None = None

    @property
    def errors(self) -> int:
        return self._counts["error"]

    @property
    def has_errors(self) -> bool:
        return self._counts["error"] > 0

    @property
    def takes_warnings(self) -> bool:
        return self._counts["warning"] <= MOST_DIAGNOSTICS

    def error(self, span: Span, message: str, hint: str = "") -> None:
        """Past the limit this raises, since the file is hardly a game."""
        if self._blamed:
            call, name = self._blamed
            span, message = call, f"in '{name}', on line {span.line}: {message}"
        self._add(span, "error", message, hint)
        if self._counts["error"] > MOST_DIAGNOSTICS:
            raise CompileError(self.diagnostics)

    @contextmanager
    def blaming(self, call: Span, name: str) -> Iterator[None]:
        """Errors inside a `def` that is sound by itself are shown at the outermost call."""
        outer = self._blamed
        self._blamed = (outer[0] if outer else call), name
        try:
            yield
        finally:
            self._blamed = outer

    def warning(self, span: Span, message: str, hint: str = "") -> None:
        if self.takes_warnings:
            self._add(span, "warning", message, hint)

    def unknown(
        self,
        span: Span,
        what: str,
        name: str,
        known: Iterable[str],
        *,
        is_use: bool = True,
        hint: str = "",
    ) -> None:
        if not (is_use and name in self.excused):
            self.error(span, f"unknown {what} '{name}'", hint or suggest(name, known))

    def _add(self, span: Span, severity: Severity, message: str, hint: str) -> None:
        line, column = span.source.locate(span.start)
        text = span.source.lines[line - 1]
        length = max(1, min(span.end - span.start, len(text) - column + 1))
        found = Diagnostic(
            span.source.path, line, column, severity, _brief(message), _brief(hint), text, length
        )
        if found in self._found:
            return
        if self._counts[severity] == MOST_DIAGNOSTICS:
            message = f"there are more than {MOST_DIAGNOSTICS} {severity}s; the rest are left out"
            found = replace(found, message=message, hint="")
        self._found[found] = None
        self._counts[severity] += 1

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return sorted(self._found, key=lambda found: (found.path, found.line, found.column))


def printable(text: str) -> str:
    """With control and invisible characters spelled out, so that they cannot steer a terminal."""
    return text if text.isprintable() else "".join(map(_spelled_out, text))


def _spelled_out(char: str) -> str:
    if char.isprintable():
        return char
    return " " if unicodedata.category(char) == "Zs" else ascii(char)[1:-1]


def _brief(message: str) -> str:
    """A message may quote any amount of source."""
    half = _LONGEST_MESSAGE // 2
    is_short = len(message) <= _LONGEST_MESSAGE
    return printable(message if is_short else f"{message[:half]}...{message[-half:]}")


def is_one_slip(a: str, b: str) -> bool:
    """Whether a letter added, dropped or changed, or two swapped, is all that tells them apart."""
    if a == b or abs(len(a) - len(b)) > 1:
        return False
    differing = (at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y)
    same = next(differing, min(len(a), len(b)))
    a, b = a[same:], b[same:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a == b[1::-1] + b[2:]


def nearest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known name that `name` is most likely a slip for."""
    folded = name.casefold()
    by_folded = {each.casefold(): each for each in sorted(known) if len(each) <= _LONGEST_SLIP}
    close = difflib.get_close_matches(folded[: 4 * _LONGEST_SLIP], by_folded, n=1, cutoff=cutoff)
    if not close and len(folded) == 2 and folded[::-1] in by_folded:
        close = [folded[::-1]]
    return by_folded[close[0]] if close else None


def suggest(name: str, known: Iterable[str]) -> str:
    """A hint: the nearest known name, or else all of them if they are few."""
    choices = list(dict.fromkeys(known))
    if close := nearest(name, choices):
        return f"did you mean '{close}'?"
    return f"choose from {', '.join(choices)}" if 0 < len(choices) <= 16 else ""
