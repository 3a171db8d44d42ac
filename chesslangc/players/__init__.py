"""Computer players for any game. The same seed and position give the same move."""

from typing import Protocol

from chesslang import Game, Move
from chesslang.chance import Seed
from chesslangc.diagnostics import suggest
from chesslangc.players.search import DEFAULT_NODES, SearchPlayer
from chesslangc.players.simple import GreedyPlayer, RandomPlayer

__all__ = ["DEFAULT_NODES", "PLAYER_NAMES", "Player", "make_player"]

PLAYER_NAMES = ("random", "greedy", "search")


class Player(Protocol):
    def choose(self, game: Game) -> Move:
        """A legal move. The game is left as it is, and its rolls to come are not seen."""


def make_player(name: str, seed: Seed, nodes: int = DEFAULT_NODES) -> Player:
    """`nodes` limits the search player."""
    if name == "random":
        return RandomPlayer(seed)
    if name == "greedy":
        return GreedyPlayer(seed)
    if name == "search":
        return SearchPlayer(seed, nodes)
    hint = suggest(name, PLAYER_NAMES) or f"the players are {', '.join(PLAYER_NAMES)}"
    raise ValueError(f"there is no player {name!r}: {hint}")
