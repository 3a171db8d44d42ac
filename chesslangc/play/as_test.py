"""A game so far, as a `test` block that passes under its rules."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import chain, count

from chesslang import Game, MoveKind, Piece, RuleError, tooling
from chesslang.sides import SIDES
from chesslangc.play.record import next_ply
from chesslangc.play.text import wrapped

_MOST_EXPECTATIONS = 12
_WIDTH = 72
_UNREPEATABLE = "# The rules changed during this game, so the seed may not repeat its random picks."
_BARE_MOVE = re.compile(r"[\w@=+-]+")


def as_test(game: Game, names: set[str]) -> str:
    """The test gets a name that is not among `names`, and is added to them."""
    played = [next_ply(before, move) for before, move in game.replay()]
    fen = tooling.opening_of(game).fen
    moves = [ply.san if _BARE_MOVE.fullmatch(ply.san) else _quoted(ply.san) for ply in played]
    lines = [
        *([f"given: {_quoted(fen)}"] if fen else []),
        *_luck(game),
        *(_listed("play", moves) if moves else []),
        *(f"expect: {each}" for each in _what_changed(game)[:_MOST_EXPECTATIONS]),
        f"outcome: {_outcome(game)}",
    ]
    name = _free_name(f"after {played[-1]}" if played else "the start", names)
    names.add(name)
    return "".join([f"test {_quoted(name)} {{\n", *(f"  {line}\n" for line in lines), "}\n"])


def _free_name(wanted: str, taken: set[str]) -> str:
    numbered = (f"{wanted} ({number})" for number in count(2))
    return next(name for name in chain([wanted], numbered) if name not in taken)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _listed(key: str, items: list[str]) -> list[str]:
    text, indent = f"{key}: [{', '.join(items)}]", " " * (len(key) + 3)
    return wrapped(text, _WIDTH, indent)


def _luck(game: Game) -> list[str]:
    """Faces outlast a change of rules better than a seed does, but they script only dice."""
    throws, opening = tooling.throws(game), tooling.opening_of(game)
    faces = [str(each.face) for each in throws if each.is_die]
    rolls, seed = _listed("rolls", faces) if faces else [], f"seed: {opening.seed!r}"
    if len(faces) == len(throws):
        return rolls
    return [_UNREPEATABLE, seed, *rolls] if opening.forks else [seed]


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
    before = game.copy()
    while before.move_stack and before.pop().kind in (MoveKind.ANSWER, MoveKind.PASS):
        pass
    known = set(_facts(before))
    return [fact for fact in _facts(game) if fact not in known]


def _facts(game: Game) -> Iterator[str]:
    for square, name in enumerate(game.spec.board.names):
        yield from _piece_facts(f"piece_at({name})", game.piece_at(square))
        yield from (f"{name} has {mark.name}" for mark in game.effects_at(square))
    yield from _state_facts("game", game.state)
    for side in SIDES:
        yield from _state_facts(side, game.side_state(side))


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
