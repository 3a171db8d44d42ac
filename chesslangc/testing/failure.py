"""Why a test failed, and how the game stood."""

import textwrap
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from chesslang import Game, Move, RuleError
from chesslang.trace import Trace, trace_of_attempt
from chesslangc.diagnostics import printable
from chesslangc.source import Span


class UnmetError(Exception):
    """A line of a test does not hold. `values` are those compared, by their source text."""

    def __init__(
        self, message: str, values: Mapping[str, str] | None = None, attempt: Move | None = None
    ) -> None:
        super().__init__(message)
        self.values = dict(values or {})
        self.attempt = attempt  # the move on which a rule failed


@dataclass
class Failure:
    span: Span
    message: str
    values: dict[str, str] = field(default_factory=dict)
    board: str | None = None
    fen: str | None = None
    moves: list[str] = field(default_factory=list)
    trace: Trace = field(default_factory=Trace)

    @classmethod
    def of(cls, span: Span, unmet: UnmetError, game: Game) -> "Failure":
        moves = game.move_stack
        failure = cls(span, str(unmet), unmet.values, str(game), None, list(map(str, moves)))
        with suppress(RuleError):
            failure.fen = game.fen()
        failure.trace = trace_of_attempt(game, unmet.attempt) if unmet.attempt else game.trace()
        return failure

    def __str__(self) -> str:
        facts = [" ".join(self.span.text.split())]
        facts += [f"  {text} is {value}" for text, value in self.values.items()]
        standing = [
            self.board,
            self.fen and f"fen: {self.fen}",
            f"moves: {' '.join(self.moves)}" if self.moves else None,
        ]
        paragraphs = [
            "\n".join(facts),
            "\n".join(filter(None, standing)),
            f"trace:\n{textwrap.indent(str(self.trace), '  ')}" if self.trace else "",
        ]
        body = textwrap.indent("\n\n".join(filter(None, paragraphs)), "  ")
        report = f"{self.span.source.path}:{self.span.line}: {self.message}\n{body}"
        return "\n".join(map(printable, report.split("\n")))

    def as_json(self) -> dict[str, Any]:
        return {
            "line": self.span.line,
            "message": self.message,
            "values": self.values,
            "board": self.board,
            "fen": self.fen,
            "moves": self.moves,
            "trace": [
                {"kind": entry.kind, "text": entry.text, "path": entry.path, "line": entry.line}
                for entry in self.trace
            ],
        }
