"""The exact chances of a move, gathered by what a player would say came of it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple

from chesslang import ChancesError, Game, Move, tooling
from chesslangc.play.snapshot import changes, snapshot
from chesslangc.play.story import Intent, Result, intent_of, result_of
from chesslangc.play.text import sentence

_MOST_POSITIONS = 500


class Odds(NamedTuple):
    results: list[tuple[str, Fraction]]  # The likeliest is first. It is empty if nothing is rolled.
    success: Fraction | None  # It is None unless the move can fail.


def odds_of(game: Game, move: Move) -> Odds:
    chances = game.chances(move)
    if len(chances) == 1:
        return Odds([], None)
    if len(chances) > _MOST_POSITIONS:
        raise ChancesError(f"{move} can lead to {len(chances):,} positions, too many to list")
    intent = intent_of(game, move)
    ends = [(each.probability, *_end(game, intent, each.rolls)) for each in chances]
    certain = set.intersection(*(set(changed) for _, _, changed in ends))
    is_telling = len({result.text for _, result, _ in ends}) > 1
    results: dict[str, Fraction] = defaultdict(Fraction)
    for probability, result, changed in ends:
        uncertain = "; ".join(each for each in changed if each not in certain)
        if is_telling:
            results[result.text or "The move is made"] += probability
        else:
            results[sentence(uncertain) or "Nothing more happens"] += probability
    failure = sum(probability for probability, result, _ in ends if result.has_failed)
    likeliest = sorted(results.items(), key=lambda pair: -pair[1])
    return Odds(likeliest, 1 - Fraction(failure) if failure else None)


def casualties(game: Game, move: Move) -> list[str]:
    """The squares of the other pieces that the move may remove, by whatever rule."""
    chances, before = game.chances(move), snapshot(game).men
    gone: set[int] = set()
    for each in chances[:_MOST_POSITIONS]:
        with _after(game, move, each.rolls):
            gone |= before.keys() - {piece.id for piece in game.pieces()}
    mover = None if move.from_square is None else game.spec.board.names[move.from_square]
    return sorted({before[key].square for key in gone} - {mover})


@contextmanager
def _after(game: Game, move: Move, rolls: tuple[int, ...]) -> Iterator[None]:
    with tooling.quietly(game):
        game.push(move, rolls)
        try:
            yield
        finally:
            game.pop()


def _end(game: Game, intent: Intent, rolls: tuple[int, ...]) -> tuple[Result, list[str]]:
    with _after(game, intent.move, rolls):
        after, trace = snapshot(game), game.trace()
    sequels = [entry.text for entry in trace if entry.kind in ("decision", "outcome")]
    return result_of(intent, after, trace), [*changes(intent.before, after), *sequels]
