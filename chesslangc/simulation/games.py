"""A worker's job: to play games. Each depends on the plan and its own number, and nothing else."""

import hashlib
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from chesslang import BLACK, WHITE, Game, Move, Outcome, RuleError
from chesslangc.players import make_player
from chesslangc.simulation.counting import counting_game, firings
from chesslangc.simulation.tally import Failure, Tally

DEFAULT_GAMES = 200
DEFAULT_MAX_PLIES = 1000


@dataclass(frozen=True)
class Settings:
    """All that a report depends on, besides the rules."""

    games: int
    seed: int
    white: str
    black: str
    max_plies: int
    nodes: int
    fen: str | None


@dataclass(frozen=True)
class Plan:
    code: str  # the module's text, so that a worker needs none of the user's files
    settings: Settings


class _StoppedError(Exception):
    pass


def play_games(plan: Plan, numbers: range, is_stopped: Callable[[], bool] = lambda: False) -> Tally:
    """If stopped, it gives the games that were complete."""
    total = Tally()
    with suppress(_StoppedError):
        for number in numbers:
            total += _play(plan, game_seed(plan.settings.seed, number), is_stopped)
    return total


def game_seed(seed: int, number: int) -> int:
    """Hashed, so that runs with neighbouring seeds share no games."""
    return int.from_bytes(hashlib.sha256(f"{seed}:{number}".encode()).digest()[:6])


def _play(plan: Plan, seed: int, is_stopped: Callable[[], bool]) -> Tally:
    settings = plan.settings
    try:
        game = counting_game(plan.code)(settings.fen, seed=seed)
    except RuleError as error:
        return _failed(error, seed, None, None)
    players = {
        side: make_player(name, f"{seed}:{side}", settings.nodes)
        for side, name in ((WHITE, settings.white), (BLACK, settings.black))
    }
    branching: Counter[int] = Counter()
    plies, move = 0, None
    try:
        while (outcome := game.outcome()) is None and plies < settings.max_plies:
            if is_stopped():
                raise _StoppedError
            branching[len(game.legal_moves)] += 1
            move = players[game.turn].choose(game)
            game.push(move)
            plies += 1
    except RuleError as error:
        if move and len(game.move_stack) == branching.total():
            game.pop()  # the move was made, but the position after it could not be judged
        tally = _failed(error, seed, game, move)
    else:
        tally = _ended(outcome, plies)
    fired = firings(game)
    return replace(tally, branching=branching, firings=fired, games_fired_in=Counter(list(fired)))


def _ended(outcome: Outcome | None, plies: int) -> Tally:
    if outcome is None:
        return Tally(Counter(["unfinished"]))
    result = outcome.winner.lower() if outcome.winner else "draw"
    return Tally(Counter([result]), Counter([(result, outcome.reason)]), Counter([plies]))


def _failed(error: RuleError, seed: int, game: Game | None, move: Move | None) -> Tally:
    failure = Failure(
        error.path,
        error.line,
        error.message,
        games=1,
        seed=seed,
        plies=len(game.move_stack) if game else 0,
        move=move.uci() if move else None,
        saved_game=game.to_json() if game and move else None,
    )
    return Tally(Counter(["error"]), failures=(failure,))
