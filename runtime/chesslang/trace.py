"""What a move did, found by playing the game again on rules that take notes."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from chesslang.errors import RuleError
from chesslang.game import Game, Opening
from chesslang.moves import PASS, Move
from chesslang.notation.narration import a_piece
from chesslang.notebook import Entry, noting_rules
from chesslang.saved import replaying


class Trace(tuple[Entry, ...]):
    """Prints as one line an entry, with what a trigger did set in under it."""

    __slots__ = ()

    def __str__(self) -> str:
        places = [f"{entry.path}:{entry.line}" if entry.line else "" for entry in self]
        width = max(map(len, places), default=0)
        lines = (
            f"{place:<{width}}{'  ' * bool(width)}{'  ' * entry.is_nested}{entry.text}"
            for place, entry in zip(places, self, strict=True)
        )
        return "\n".join(lines)

    __repr__ = __str__


def trace(game: Game) -> Trace:
    """What the last move did. Before the first, what starting the game did."""
    return trace_of(type(game), game._opening, game.move_stack)


def trace_of(game_class: Any, opening: Opening, moves: Sequence[Move]) -> Trace:
    """The last of `moves` may be one on which a rule fails; its trace goes as far as it got."""
    noting = _noting_game(game_class)
    game = noting.__new__(noting)
    with suppress(RuleError):
        game._start(opening, ())
        if moves:
            _play(game, moves)
        _note_where_it_stands(game)
    return Trace(_notebook(game).entries)


def traces(game: Game) -> list[Trace]:
    """What starting the game did, then what each move did, without headings, in one replay."""
    game_class: Any = type(game)
    replay = replaying(_noting_game(game_class), game._opening)
    notebook = _notebook(replay)
    found = [Trace(notebook.entries)]
    for move in game.move_stack:
        notebook.entries = []
        replay.push(move)
        found.append(Trace(notebook.entries))
    return found


def _notebook(game: Game) -> Any:
    engine: Any = game._engine
    return engine.notebook


@lru_cache(maxsize=32)
def _noting_game(game_class: Any) -> type[Game]:
    return type("NotingGame", (Game,), {"name": "", "_rules": noting_rules(game_class._rules)})


def _play(game: Game, moves: Sequence[Move]) -> None:
    notebook, game._engine.replaying = _notebook(game), True
    notebook.close()
    for move in moves[:-1]:
        game.push(move)
    heading = _heading(game, moves[-1])
    notebook.open()
    notebook.entries.append(Entry("move", heading))
    game.push(moves[-1])


def _heading(game: Game, move: Move) -> str:
    if game.pending:
        return f"{game.turn} answers {move} to {game.pending.trigger}"
    if move is PASS:
        return f"{game.turn} passes"
    heading, captured = f"{game.turn} plays {game.san(move)}", game._engine.describe(move).captured
    return f"{heading}, taking {a_piece(game._engine, captured)}" if captured else heading


def _note_where_it_stands(game: Game) -> None:
    engine, notebook = game._engine, _notebook(game)
    if engine.pending:
        question = engine.pending.question
        asked = f"{question.name}: {question.description}".removesuffix(": ")
        notebook.note("decision", f"{game.turn} is asked about {asked}", question.run)
    elif outcome := game.outcome():
        endings = engine.victories if outcome.winner else engine.draws
        ending = next((each.holds for each in endings if each.name == outcome.reason), None)
        verdict = f"{outcome.winner} wins" if outcome.winner else "drawn"
        notebook.note("outcome", f"{verdict} by {outcome.reason}", ending)
