"""A game so far, as a `test` block that passes under its rules."""

import json
import re
import textwrap
from collections.abc import Iterator, Mapping

from chesslang import Game, Piece, RuleError
from chesslang.chance import Chance
from chesslang.saved import replaying
from chesslangc.play.record import plies

_MOST_EXPECTATIONS = 12
_WIDTH = 72
_BARE_MOVE = re.compile(r"[\w@=+-]+")


class _Recorder(Chance):
    def __init__(self, game: Game) -> None:
        super().__init__(game.seed, None)
        self.faces: list[int] = []

    def face(self, sides: int, lowest: int = 1) -> int:
        self.faces.append(super().face(sides, lowest))
        return self.faces[-1]


def as_test(game: Game) -> str:
    played, fen = plies(game), game._opening.fen
    moves = [ply.san if _BARE_MOVE.fullmatch(ply.san) else _quoted(ply.san) for ply in played]
    lines = [
        *([f"given: {_quoted(fen)}"] if fen else []),
        *_luck(game),
        *(_listed("play", moves) if moves else []),
        *(f"expect: {each}" for each in _what_changed(game)[:_MOST_EXPECTATIONS]),
        f"outcome: {_outcome(game)}",
    ]
    name = f"after {played[-1]}" if played else "the start"
    return "".join([f"test {_quoted(name)} {{\n", *(f"  {line}\n" for line in lines), "}\n"])


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _listed(key: str, items: list[str]) -> list[str]:
    text, indent = f"{key}: [{', '.join(items)}]", " " * (len(key) + 3)
    return textwrap.wrap(text, _WIDTH, subsequent_indent=indent, break_on_hyphens=False)


def _luck(game: Game) -> list[str]:
    """Faces outlast a change of rules better than a seed does, but they script only dice."""
    chance = _Recorder(game)
    engine = game._rules(chance)
    engine.replaying = True
    engine.start(game._opening.fen, {})
    for move in game.move_stack:
        engine.push(move)
    if chance.drawn > len(chance.faces):
        return [f"seed: {game.seed!r}"]
    return _listed("rolls", list(map(str, chance.faces))) if chance.faces else []


def _outcome(game: Game) -> str:
    try:
        outcome = game.outcome()
    except RuleError:
        outcome = None  # the test then fails in the same way, until the rule is mended
    if outcome is None:
        return "none"
    reason = outcome.reason if outcome.reason.isidentifier() else _quoted(outcome.reason)
    return f"{outcome.winner or 'draw'} by {reason}"


def _what_changed(game: Game) -> list[str]:
    """What is true now and was not before the last move, with the decisions that followed it."""
    moves, before = game.move_stack, replaying(type(game), game._opening)
    last = max(
        (n for n, move in enumerate(moves) if move.from_square is not None or move.drop), default=0
    )
    for move in moves[:last]:
        before.push(move)
    known = set(_facts(before))
    return [fact for fact in _facts(game) if fact not in known]


def _facts(game: Game) -> Iterator[str]:
    for square, name in enumerate(game._engine.board.names):
        yield from _piece_facts(f"piece_at({name})", game.piece_at(square))
        yield from (f"{name} has {mark.name}" for mark in game.effects_at(square))
    yield from _state_facts("game", game.state)


def _piece_facts(place: str, piece: Piece | None) -> Iterator[str]:
    if piece is None:
        yield f"{place} == null"
    else:
        yield f"{place}.type == {piece.type} and {place}.owner == {piece.owner}"
        yield from _state_facts(place, piece.state)


def _state_facts(holder: str, state: Mapping[str, object]) -> Iterator[str]:
    """Whole numbers and truth values, which read the same however a rule wrote them."""
    for key, value in state.items():
        if key.isidentifier() and isinstance(value, int):
            yield f"{holder}.state.{key} == {json.dumps(value)}"
