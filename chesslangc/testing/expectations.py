"""Judges the conditions of `expect` and `chance` lines."""

from contextlib import suppress
from types import ModuleType
from typing import Any

from chesslang import Game, RuleError, tooling
from chesslangc.analysis.model.access import Read, words
from chesslangc.analysis.model.game import GameModel
from chesslangc.analysis.model.terms import Kind, Term, reads_of
from chesslangc.emit.tests import Reading, emit_expectations
from chesslangc.source import Span
from chesslangc.testing.failure import UnmetError

_KEPT_ON_DEMAND = Read.MOVE_COUNTS | Read.CHECK_COUNTS | Read.POSITIONS | Read.LAST_MOVE


def game_under_test(model: GameModel, module: ModuleType) -> type[Game]:
    """The module's game, keeping also the counts that only its tests read."""
    lines = (line for test in model.tests for line in test.lines if isinstance(line.value, Term))
    reads = reads_of(*(line.value for line in lines)) & _KEPT_ON_DEMAND
    return tooling.also_reading(module.Game, set(words(reads).split()))


class Expectations:
    def __init__(self, model: GameModel, module: ModuleType) -> None:
        code, self._claims = emit_expectations(model)
        self._names = dict(vars(module))
        exec(compile(code, f"<tests of {model.source.name!a}>", "exec"), self._names)

    def check(self, line: Span, game: Game) -> None:
        len(game.legal_moves)  # which settles whether an en passant sets this position apart
        for claim in self._claims[line]:
            try:
                holds = self._read(claim.test, game)
            except RuleError as failure:
                message = str(failure).removeprefix(f"{line.source.name}:{line.line}: ")
                raise UnmetError(message, self._values(claim.parts, game)) from None
            if not holds:
                subject = claim.test.text or next((part.text for part in claim.parts), "this")
                raise UnmetError(f"{subject} does not hold", self._values(claim.parts, game))

    def holds(self, line: Span, game: Game) -> bool:
        len(game.legal_moves)
        return all(self._read(claim.test, game) for claim in self._claims[line])

    def _read(self, reading: Reading, game: Game) -> Any:
        return tooling.evaluate(game, self._names[reading.function])

    def _values(self, parts: list[Reading], game: Game) -> dict[str, str]:
        values = {}
        for part in parts:
            with suppress(RuleError):  # an `or` may have guarded this part
                values[part.text] = _shown(game, self._read(part, game), part.kind)
        return values


def _shown(game: Game, value: Any, kind: Kind) -> str:
    if kind is Kind.SQUARE:
        return "null" if value is None else game.spec.square_names[value]
    if kind in (Kind.TYPE, Kind.SIDE) and isinstance(value, str):
        return str(value)
    return (tooling.group_in_words if kind is Kind.GROUP else tooling.in_words)(game, value)
