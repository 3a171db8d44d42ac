"""A worker's job: to play games. Each depends on the plan and its own number, and nothing else."""

import hashlib
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace

from chesslang import BLACK, WHITE, Game, Move, Outcome, RuleError, Side
from chesslangc.learning.model import Model
from chesslangc.players import PLAYER_NAMES, EngineSettings, Player, make_player
from chesslangc.players.uci import UciPlayer
from chesslangc.simulation.census import census, roster_of
from chesslangc.simulation.counting import counting_game, firings
from chesslangc.simulation.tally import Failure, Tally

DEFAULT_GAMES = 200
DEFAULT_MAX_PLIES = 1000

# Two players from outside may always play one game, so a shallow search makes the first moves.
_OPENING_PLIES, _OPENING_NODES = 4, 50


@dataclass(frozen=True)
class Settings:
    """Who plays, and which games."""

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
    engine: EngineSettings
    model: Model | None = None  # For the `learned` player.


class _StoppedError(Exception):
    pass


def play_games(plan: Plan, numbers: range, is_stopped: Callable[[], bool] = lambda: False) -> Tally:
    """If stopped, it gives the games that were complete."""
    total = Tally()
    with suppress(_StoppedError):
        for number in numbers:
            seed = game_seed(plan.settings.seed, number)
            with ExitStack() as engines:
                total += _play(plan, seed, _players(plan, seed, engines), is_stopped)
    return total


def game_seed(seed: int, number: int) -> int:
    """Hashed, so that runs with neighbouring seeds share no games."""
    return int.from_bytes(hashlib.sha256(f"{seed}:{number}".encode()).digest()[:6])


def _players(plan: Plan, seed: int, engines: ExitStack) -> Callable[[Side, int], Player]:
    """Gives the player for a side, after so many plies."""
    settings, players = plan.settings, {}
    names = {WHITE: settings.white, BLACK: settings.black}
    for side, name in names.items():
        players[side] = player = make_player(
            name, f"{seed}:{side}", settings.nodes, model=plan.model, engine=plan.engine
        )
        if isinstance(player.player, UciPlayer):
            engines.callback(player.player.close)
    if any(name in PLAYER_NAMES for name in names.values()):
        return lambda side, plies: players[side]
    opener = make_player("search", seed, _OPENING_NODES)
    return lambda side, plies: opener if plies < _OPENING_PLIES else players[side]


def _play(
    plan: Plan, seed: int, player: Callable[[Side, int], Player], is_stopped: Callable[[], bool]
) -> Tally:
    settings = plan.settings
    try:
        game = counting_game(plan.code)(settings.fen, seed=seed)
    except RuleError as error:
        return _failed(error, seed, None, None)
    starters = roster_of(game)
    branching: Counter[int] = Counter()
    plies, move = 0, None
    try:
        while (outcome := game.outcome()) is None and plies < settings.max_plies:
            if is_stopped():
                raise _StoppedError
            branching[len(game.legal_moves)] += 1
            move = player(game.turn, plies).choose(game)
            game.push(move)
            plies += 1
    except RuleError as error:
        if move and len(game.move_stack) == branching.total():
            game.pop()  # the move was made, but the position after it could not be judged
        tally = _failed(error, seed, game, move)
    else:
        tally = _ended(outcome, plies)
    fired = firings(game)
    tally = replace(tally, branching=branching, firings=fired, games_fired_in=Counter(list(fired)))
    return tally + census(game, starters)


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
