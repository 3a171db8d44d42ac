"""Judges `expect` lines."""

from contextlib import suppress
from types import ModuleType
from typing import Any

from chesslang import Game
from chesslang.engine import Engine
from chesslang.locate import RULE_FAILURES, located
from chesslang.notation.narration import a_square, a_value
from chesslangc.analysis.model.access import Read
from chesslangc.analysis.model.game import GameModel
from chesslangc.analysis.model.terms import Kind, reads_of
from chesslangc.emit.tests import Reading, emit_expectations
from chesslangc.source import Span
from chesslangc.testing.failure import UnmetError

# Each of these switches makes the engine keep one count.
_COUNTERS = {
    "counts_moves": Read.MOVE_COUNTS,
    "counts_checks": Read.CHECK_COUNTS,
    "counts_positions": Read.POSITIONS,
}


def counting_game(model: GameModel, module: ModuleType) -> type[Game]:
    """The module's game, keeping also the counts that only its tests read."""
    lines = (line for test in model.tests for line in test.lines if line.key == "expect")
    reads = reads_of(*(line.value for line in lines))
    switches = {
        name: True
        for name, count in _COUNTERS.items()
        if count in reads and not getattr(module.Rules, name)
    }
    game: type[Game] = module.Game
    if not switches:
        return game
    no_short_cuts = {
        "__slots__": (),
        "plain_movers": (),
        "plain_captors": (),
        "progress_is_for_good": False,
    }  # they count nothing
    return type(
        "Game", (game,), {"_rules": type("Rules", (module.Rules,), switches | no_short_cuts)}
    )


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
            except RULE_FAILURES as failure:
                message = str(located(failure)).removeprefix(f"{line.source.name}:{line.line}: ")
                raise UnmetError(message, self._values(claim.parts, game)) from None
            if not holds:
                subject = claim.test.text or next((part.text for part in claim.parts), "this")
                raise UnmetError(f"{subject} does not hold", self._values(claim.parts, game))

    def _read(self, reading: Reading, game: Game) -> Any:
        return self._names[reading.function](game._engine, game.turn)

    def _values(self, parts: list[Reading], game: Game) -> dict[str, str]:
        values = {}
        for part in parts:
            with suppress(*RULE_FAILURES):  # an `or` may have guarded this part
                values[part.text] = _shown(game._engine, self._read(part, game), part.kind)
        return values


def _shown(game: Engine, value: Any, kind: Kind) -> str:
    if kind is Kind.SQUARE:
        return a_square(game, value)
    if kind in (Kind.TYPE, Kind.SIDE) and isinstance(value, str):
        return str(value)
    return a_value(game, game.pieces_on(value) if kind is Kind.GROUP else value)
