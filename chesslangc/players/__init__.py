"""Computer players for any game. The same seed and position give the same move."""

from typing import Protocol

from chesslang import Game, Move
from chesslang.chance import Seed
from chesslangc.diagnostics import suggest
from chesslangc.learning.model import DEFAULT_LEARN_NODES, Course, Model
from chesslangc.players import uci
from chesslangc.players.errors import PlayerError
from chesslangc.players.fogged import Fogged
from chesslangc.players.function import FunctionPlayer
from chesslangc.players.search import DEFAULT_NODES, SearchPlayer
from chesslangc.players.simple import GreedyPlayer, RandomPlayer
from chesslangc.players.uci import EngineSettings, UciPlayer

__all__ = [
    "DEFAULT_NODES",
    "LEARNED",
    "PLAYER_NAMES",
    "EngineSettings",
    "Player",
    "PlayerError",
    "make_player",
]

LEARNED = "learned"
PLAYER_NAMES = ("random", "greedy", "search", LEARNED)


class Player(Protocol):
    def choose(self, game: Game) -> Move:
        """A legal move. The game is left as it is, and its rolls to come are not seen."""


def make_player(
    name: str,
    seed: Seed,
    nodes: int = DEFAULT_NODES,
    *,
    learn_nodes: int = DEFAULT_LEARN_NODES,
    model: Model | None = None,
    engine: EngineSettings | None = None,
) -> Fogged:
    """`name` is one of `PLAYER_NAMES`, `package.module:function` or `uci:COMMAND`.

    `nodes` limits a player that searches. Without a `model`, `learned` learns each game it meets,
    from `learn_nodes` of play. In a game with secrets, every player is shown only what its side sees.
    """
    check_name(name)
    knowledge = model or Course(nodes=learn_nodes)
    return Fogged(_all_seeing(name, seed, nodes, knowledge, engine), seed)


def _all_seeing(
    name: str, seed: Seed, nodes: int, knowledge: Model | Course, engine: EngineSettings | None
) -> Player:
    if name == "random":
        return RandomPlayer(seed)
    if name == "greedy":
        return GreedyPlayer(seed)
    if name == "search":
        return SearchPlayer(seed, nodes)
    if name == LEARNED:
        from chesslangc.players.learned import LearnedPlayer  # numpy is slow to import.

        return LearnedPlayer(seed, nodes, knowledge)
    if is_engine(name):
        return UciPlayer(name.removeprefix(uci.PREFIX), nodes, engine or EngineSettings())
    return FunctionPlayer(name, seed)


def check_name(name: str) -> None:
    if name not in PLAYER_NAMES and ":" not in str(name):
        every = f"{', '.join(PLAYER_NAMES)}, package.module:function and {uci.PREFIX}COMMAND"
        hint = "" if "." in str(name) else suggest(name, PLAYER_NAMES)
        hint = hint or f"the players are {every}"
        raise ValueError(f"there is no player {name!r}: {hint}")


def counts_nodes(name: str) -> bool:
    """Whether more nodes make the player stronger."""
    return name in ("search", LEARNED) or is_engine(name)


def is_engine(name: str) -> bool:
    return name.startswith(uci.PREFIX)
