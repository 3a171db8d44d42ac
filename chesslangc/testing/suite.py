"""Plays a game's `test` blocks, line by line."""

import re
from collections.abc import Callable
from contextlib import suppress

from chesslang import ChessLangError, Game, IllegalMoveError, RuleError
from chesslang.notation import san
from chesslangc.analysis.model.game import TestLine, TestModel
from chesslangc.compiler import Compiled
from chesslangc.testing.coverage import Coverage
from chesslangc.testing.expectations import Expectations, counting_game
from chesslangc.testing.failure import Failure, UnmetError

_MOVES_LISTED = 40


class Suite:
    def __init__(self, compiled: Compiled, coverage: Coverage | None = None) -> None:
        module = coverage.module if coverage else compiled.module()
        self.tests = compiled.model.tests
        self._coverage = coverage
        self._game = counting_game(compiled.model, module)
        self._expectations = Expectations(compiled.model, module)

    def run(self, test: TestModel) -> Failure | None:
        """A test stops at its first line that does not hold."""
        fen = test.given.value if test.given else None
        try:
            game = self._game(fen, seed=test.seed or 0, rolls=test.rolls)
        except ChessLangError as error:
            span = test.given.span if test.given else test.span
            return Failure(span, f"the game does not start: {error}")
        self._note_ending(game)
        for line in test.lines:
            try:
                self._run_line(game, line)
            except UnmetError as unmet:
                return Failure.of(line.span, unmet, game)
            except ChessLangError as error:
                return Failure.of(line.span, UnmetError(str(error)), game)
        return None

    def _run_line(self, game: Game, line: TestLine) -> None:
        for_each: dict[str, Callable[[Game, str], object]] = {
            "play": self._play,
            "legal": Game.parse_move,
            "illegal": _check_illegal,
        }
        if line.key in for_each:
            for move in line.value:
                for_each[line.key](game, move)
        elif line.key == "expect":
            self._expectations.check(line.span, game)
        elif line.key == "outcome":
            _check_outcome(game, line.value)
        else:
            _check_perft(game, line.value)

    def _play(self, game: Game, text: str) -> None:
        move = game.parse_move(text)
        try:
            game.push(move)
        except RuleError as error:
            raise UnmetError(f"{text} makes a rule fail: {error}", attempt=move) from None
        self._note_ending(game)

    def _note_ending(self, game: Game) -> None:
        if self._coverage:
            with suppress(RuleError):  # measuring must not change what passes
                self._coverage.note_ending(game.outcome())


def _check_illegal(game: Game, text: str) -> None:
    """A slip of the pen, or a move that two pieces can make, must not pass for an illegal move."""
    if not _is_readable(game, text):
        raise UnmetError(f"{text!r} is not a move of this game's pieces and board, in SAN or UCI")
    try:
        found = [game.parse_move(text)]
    except IllegalMoveError:
        found = san.matching_san(game._engine, text, list(game.legal_moves))
    if found:
        raise UnmetError(f"{text} is legal ({', '.join(sorted(map(str, found)))})")


def _is_readable(game: Game, text: str) -> bool:
    engine, bare = game._engine, text.rstrip("+#!?")
    if bare in ("yes", "no", "pass") or san.CASTLING.fullmatch(bare):
        return True
    symbols = {None, *(each.symbol for each in engine.piece_types)}
    parts = san.SAN.fullmatch(bare)
    if drop := san.DROP.fullmatch(bare):
        is_known = (drop[1] and drop[1].upper()) in symbols
    else:
        is_known = bool(san.UCI.fullmatch(bare.lower()) or (parts and parts["symbol"] in symbols))
    squares = re.findall(r"[a-wyz]\d+", bare)  # an x before a rank may be the sign of a capture
    return is_known and all(engine.board.find(square) is not None for square in squares)


def _check_outcome(game: Game, wanted: tuple[str, str | None] | None) -> None:
    outcome = game.outcome()
    result, reason = (str(outcome.winner or "draw"), outcome.reason) if outcome else ("none", None)
    wanted_result, wanted_reason = wanted or ("none", None)
    if result != wanted_result or wanted_reason not in (None, reason):
        found = _outcome_text(result, reason)
        raise UnmetError(
            f"the outcome is {found}, not {_outcome_text(wanted_result, wanted_reason)}"
        )


def _outcome_text(result: str, reason: str | None) -> str:
    return result if reason is None else f"{result} by {reason}"


def _check_perft(game: Game, counts: list[int]) -> None:
    for depth, wanted in enumerate(counts, 1):
        game._engine.replaying = True  # so that scripts log nothing, and coverage counts nothing
        try:
            found = game.perft(depth)
        finally:
            game._engine.replaying = False
        if found != wanted:
            moves = sorted(map(str, game.legal_moves))
            listed = " ".join(moves[:_MOVES_LISTED]) + " ..." * (len(moves) > _MOVES_LISTED)
            values = {"the list of legal moves": listed or "empty"} if depth == 1 else {}
            raise UnmetError(f"perft({depth}) is {found}, not {wanted}", values)
