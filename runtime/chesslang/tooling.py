"""What the compiler's own tools need beyond `Game`, so that none of them touches the engine.

Unlike `Game`, these may change from one release to the next.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from chesslang import view
from chesslang.board.moves import Move
from chesslang.board.pieces import Piece
from chesslang.chance import Chance, Seed, Throw
from chesslang.engine.history import play
from chesslang.engine.moves.reference import no_short_cuts
from chesslang.engine.position import queries
from chesslang.engine.rules.declarations import Facts, Trigger
from chesslang.engine.rules.ruleset import Ruleset
from chesslang.engine.rules.trial_causes import Cause, causes_of_trials
from chesslang.engine.start import start
from chesslang.engine.variant import Variant, variant_of
from chesslang.events import Event
from chesslang.formats import san
from chesslang.game import Game
from chesslang.opening import Opening
from chesslang.replay import Replay
from chesslang.sides import SIDES, Side
from chesslang.trace import narration

_Game = TypeVar("_Game", bound=Game)
_Answer = TypeVar("_Answer")


def on_the_reference_path(game_class: type[_Game]) -> type[_Game]:
    """The same game with every short cut switched off, which is the definition of correct."""
    variant = game_class._variant
    return _playing(game_class, variant._replace(cuts=no_short_cuts(variant.rules), starts={}))


def also_reading(game_class: type[_Game], reads: set[str]) -> type[_Game]:
    """The same game, keeping the counts that rules which read these things would need."""
    declared = game_class._variant.rules.declared
    if reads <= (known := set(declared.reads.split())):
        return game_class
    rules = Ruleset(replace(declared, reads=" ".join(known | reads)))
    return _playing(game_class, variant_of(rules))


def with_marks(game_class: type[_Game], marks: list[tuple[int, str, int | None]]) -> type[_Game]:
    """The same game, beginning with marks: each a square, an effect, and a side or else None."""
    declared = game_class._variant.rules.declared
    effects = {each.name: each for each in declared.effects}

    def lay(game: Any, event: Event) -> None:
        for square, name, side in marks:
            game.mark(square, effects[name], event.player if side is None else SIDES[side])

    first = Trigger("marks", "game_start", lay, facts=Facts("marks"))
    rules = Ruleset(replace(declared, triggers=(first, *declared.triggers)))
    return _playing(game_class, variant_of(rules))


def _playing(game_class: type[_Game], variant: Variant) -> type[_Game]:
    return type("Game", (game_class,), {"_variant": variant})


def quiet_game(game_class: type[_Game], seed: Seed, fen: str | None = None) -> _Game:
    """A new game whose scripts log nothing."""
    return object.__new__(game_class)._start(Opening(fen, seed, None, {}), quiet=True)


def fen_without(game: Game, pieces: Iterable[Piece]) -> str:
    state = game._state
    saved = state.save()
    try:
        for piece in pieces:
            state.lift(piece)
        return game.fen()
    finally:
        state.restore(saved)


@contextmanager
def quietly(game: Game) -> Iterator[None]:
    """Scripts log nothing meanwhile, and probes count nothing."""
    outer, game._state.quiet = game._state.quiet, True
    try:
        yield
    finally:
        game._state.quiet = outer


@contextmanager
def before_the_last_move(game: Game) -> Iterator[None]:
    """Meanwhile the last move is taken back. It is then made again, quietly and with the same dice."""
    frame = game._state.history[-1]
    game.pop()
    try:
        yield
    finally:
        with quietly(game):
            play.play_again(game, [frame])


def probes(game: Game) -> Counter[int]:
    """How often the rules have called `game.probe` with each number."""
    return Counter(game._state.probes)


def evaluate(game: Game, function: Callable[[Any, Any], _Answer]) -> _Answer:
    """Runs a compiled expression, for the side to move."""
    return game._ask(function, game._state, game.turn)


def in_words(game: Game, value: object) -> str:
    """A value of a compiled expression, as it would be written in ChessLang."""
    return narration.a_value(game._state, value)


def group_in_words(game: Game, squares: int) -> str:
    return in_words(game, queries.pieces_on(game._state, squares))


def opening_of(game: Game) -> Opening:
    return game._opening


def from_the_start(game: _Game) -> tuple[_Game, list[tuple[Move, tuple[int, ...] | None]]]:
    """The game before its first move, and each move with the faces that it was given, if any."""
    opening, moves = game._record()
    given = dict(opening.given_rolls)
    root = Replay(type(game), opening).finish()
    return root, [(move, given.get(index)) for index, move in enumerate(moves)]


def seen_by(game: _Game, side: Side | None, *, with_moves: bool = True) -> _Game:
    """A game to show, with only what a side sees and its legal moves. With no side, what both do."""
    return view.as_seen(game, side, with_moves=with_moves)


def fog_of(game: Game) -> int:
    """The squares that are not seen, in a game that `seen_by` has made."""
    return game._fog


def guess(game: _Game, rng: random.Random) -> _Game:
    """A game to search in, made from nothing but the view and the legal moves of the side to move."""
    lay = partial(view.knowledge(game, game.turn).lay_guess, rng.random())
    guessed = object.__new__(type(game))
    guessed._start(Opening(None, rng.getrandbits(48), None, {}, lay=lay), quiet=True)
    guessed._state.chance.guesser = rng
    return guessed


def is_lookahead(game: Game) -> bool:
    return game._state.chance.guesser is not None


def reseed(game: Game, seed: int) -> None:
    """What `copy(seed)` does to the rolls to come, without the cost of another copy."""
    game._reseed(seed)


def rolls_made(game: Game) -> int:
    chance = game._state.chance
    return chance.drawn + chance.used + chance.thrown


def throws(game: Game) -> list[Throw]:
    """Every die and random pick of the game so far."""
    opening, found = game._opening, list[Throw]()
    chance = Chance.seeded(opening.seed, opening.rolls, opening.forks)
    chance.throws = found
    replay = object.__new__(type(game))
    replay._state = start(game._variant, opening, quiet=True, chance=chance)
    for history in (*game._past, game._state.history):
        play.play_again(replay, history)
    return found


def moves_spelled(game: Game, text: str) -> list[Move]:
    """The legal moves that some SAN could mean."""
    return game._ask(san.matching_san, game._state, text, game.legal_moves)


def is_well_formed(game: Game, text: str) -> bool:
    """Whether some position of this game could have a move that is spelled so."""
    return san.is_well_formed(game._state, text)


def rules_that_force_trials(game_class: type[Game]) -> list[Cause]:
    """What makes the engine try some moves or choices one by one, and which it tries."""
    return causes_of_trials(game_class._variant.rules)
