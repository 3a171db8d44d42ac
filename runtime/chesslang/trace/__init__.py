"""What a move did, found by taking it back and playing it again while taking notes."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from chesslang.board.moves import PASS, Move
from chesslang.engine.history import play
from chesslang.engine.start import start
from chesslang.errors import RuleError
from chesslang.trace.narration import a_piece
from chesslang.trace.notebook import Entry, Notebook

if TYPE_CHECKING:
    from chesslang.game import Game

__all__ = ["Entry", "Trace", "noting", "trace", "trace_of_attempt", "trace_of_start"]


class Trace(tuple[Entry, ...]):
    """Prints as one line an entry, with what a trigger did set in under it."""

    __slots__ = ()

    def __str__(self) -> str:
        places = [f"{entry.path}:{entry.line}" if entry.line else "" for entry in self]
        width = max(map(len, places), default=0)
        lines = (
            f"{place:<{width}}{'  ' * bool(width)}{'  ' * entry.depth}{entry.text}"
            for place, entry in zip(places, self, strict=True)
        )
        return "\n".join(lines)

    __repr__ = __str__


def trace(game: "Game") -> Trace:
    """What the last move did. Before the first, what starting the game did."""
    history = game._state.history
    if not history:
        return Trace([*([] if game._past else trace_of_start(game)), *_where_it_stands(game)])
    frame, plies, notebook = history[-1], len(history), Notebook(game.pieces())
    try:
        heading = _heading(game, game.pop())
        with noting(game, notebook):
            play.play_again(game, [frame])
    finally:
        if len(game._state.history) < plies:  # Even Ctrl-C must not cost the game its last move.
            play.play_again(game, [frame])
    return Trace([heading, *notebook.entries, *_where_it_stands(game)])


def trace_of_start(game: "Game") -> Trace:
    notebook = Notebook()
    start(game._variant, game._opening, quiet=True, tracer=notebook)
    return Trace(notebook.entries)


def trace_of_attempt(game: "Game", move: Move) -> Trace:
    """What a move would do. If a rule fails on it, the trace goes as far as the move got."""
    notebook, heading = Notebook(), Entry("move", f"{game.turn} plays {move}")
    with suppress(RuleError):  # Even its SAN takes a trial, which a rule may run out of steps in.
        heading = _heading(game, move)
    with suppress(RuleError), noting(game, notebook):
        game.push(move)
        game.pop()
    return Trace([heading, *notebook.entries])


@contextmanager
def noting(game: "Game", notebook: Notebook) -> Iterator[None]:
    state = game._state
    was_quiet, state.quiet = state.quiet, True
    notebook.watch(state)
    try:
        yield
    finally:
        game._state.quiet, state.tracer, state.chance.log = was_quiet, None, None


def _heading(game: "Game", move: Move) -> Entry:
    if game.pending:
        return Entry("move", f"{game.turn} answers {move} to {game.pending.trigger}")
    if move is PASS:
        return Entry("move", f"{game.turn} passes")
    heading = f"{game.turn} plays {game.san(move)}"
    victims = " and ".join(a_piece(game._state, each) for each in game.victims(move))
    return Entry("move", f"{heading}, taking {victims}" if victims else heading)


def _where_it_stands(game: "Game") -> Iterator[Entry]:
    if pending := game._state.pending:
        question = pending.question
        asked = f"{question.name}: {question.description}".removesuffix(": ")
        yield Entry.at(question.run, "decision", f"{game.turn} is asked about {asked}")
        return
    with suppress(RuleError):
        if outcome := game.outcome():
            rules = game._state.rules.declared
            endings = rules.draws if outcome.winner is None else rules.victories
            ending = next((each.holds for each in endings if each.name == outcome.reason), None)
            verdict = "drawn" if outcome.winner is None else f"{outcome.winner} wins"
            yield Entry.at(ending, "outcome", f"{verdict} by {outcome.reason}")
