"""Plays a game's `test` blocks, line by line."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction

from chesslang import ChessLangError, Game, IllegalMoveError, Move, RuleError, tooling
from chesslangc.analysis.model.game import TestLine, TestModel
from chesslangc.compiler import Compiled
from chesslangc.source import Span
from chesslangc.testing.coverage import Coverage
from chesslangc.testing.expectations import Expectations, game_under_test
from chesslangc.testing.failure import Failure, UnmetError
from chesslangc.testing.sights import check_seen

_MOVES_LISTED = 40


class Suite:
    def __init__(self, compiled: Compiled, coverage: Coverage | None = None) -> None:
        module = coverage.module if coverage else compiled.module()
        self.tests = compiled.model.tests
        self._coverage = coverage
        self._game = game_under_test(compiled.model, module)
        self._expectations = Expectations(compiled.model, module)

    def run(self, test: TestModel) -> Failure | None:
        """A test stops at its first line that does not hold."""
        fen = test.given.value if test.given else None
        game_class = tooling.with_marks(self._game, test.marks) if test.marks else self._game
        try:
            game = game_class(fen, seed=test.seed or 0, rolls=test.rolls, state=test.state)
        except ChessLangError as error:
            span = test.given.span if test.given else test.span
            return Failure(span, f"the game does not start: {error}")
        failure = self._run_lines(game, test)
        if self._coverage:
            self._coverage.note_probes(game)
        return failure

    def _run_lines(self, game: Game, test: TestModel) -> Failure | None:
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
        elif line.chance:
            self._check_chance(game, line.span, *line.chance)
        elif line.key in ("seen", "unseen"):
            check_seen(game, line.value, is_seen=line.key == "seen")
        elif line.key == "only":
            _check_only(game, line.value)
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

    def _check_chance(self, game: Game, line: Span, wanted: Fraction, move: str) -> None:
        found = Fraction(0)
        for probability, rolls in game.chances(move):
            game.push(move, rolls)
            found += probability * self._expectations.holds(line, game)
            self._note_ending(game)
            game.pop()
        if found != wanted:
            raise UnmetError(f"the chance is {found} ({float(found):.2%}), not {wanted}")

    def _note_ending(self, game: Game) -> None:
        if self._coverage:
            with suppress(RuleError):  # measuring must not change what passes
                self._coverage.note_ending(game.outcome())


def _check_illegal(game: Game, text: str) -> None:
    """A slip of the pen, or a move that two pieces can make, must not pass for an illegal move."""
    if not tooling.is_well_formed(game, text):
        raise UnmetError(f"{text!r} is not a move of this game's pieces and board, in SAN or UCI")
    try:
        found = [game.parse_move(text)]
    except IllegalMoveError:
        found = tooling.moves_spelled(game, text)
    if found:
        raise UnmetError(f"{text} is legal ({', '.join(sorted(map(str, found)))})")


def _check_only(game: Game, texts: list[str]) -> None:
    listed = {game.parse_move(text) for text in texts}
    if others := [move for move in game.legal_moves if move not in listed]:
        raise UnmetError(f"other moves are legal too: {_listing(others)}")


def _listing(moves: Iterable[Move]) -> str:
    texts = sorted(map(str, moves))
    return " ".join(texts[:_MOVES_LISTED]) + " ..." * (len(texts) > _MOVES_LISTED)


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
        with tooling.quietly(game):
            found = game.perft(depth)
        if found != wanted:
            listed = _listing(game.legal_moves)
            values = {"the list of legal moves": listed or "empty"} if depth == 1 else {}
            raise UnmetError(f"perft({depth}) is {found}, not {wanted}", values)
