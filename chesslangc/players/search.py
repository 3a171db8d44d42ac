"""The search player. It is limited by nodes, not by time, so that its games repeat."""

import random
from contextlib import suppress
from math import inf

from chesslang import Game, Move
from chesslang.chance import Seed
from chesslangc.players.choices import choices
from chesslangc.players.shadow import Shadow
from chesslangc.players.tree import OutOfNodesError, Tree

DEFAULT_NODES = 1000
_WIN_HUNT_FACTOR = 10  # the hunt for a win in two may take this many times the nodes
_DEEPEST = 12
_WHIM = 1e-6  # decides between equal moves, so that games differ


class SearchPlayer:
    def __init__(self, seed: Seed, nodes: int = DEFAULT_NODES) -> None:
        self._rng = random.Random(seed)
        self._shadow = Shadow(self._rng)
        self._nodes = nodes

    def choose(self, game: Game) -> Move:
        moves = choices(game)
        if len(moves) == 1:
            return moves[0]
        self._rng.shuffle(moves)
        tree = Tree(self._shadow.of(game))
        moves.sort(key=tree.material.promise, reverse=True)
        return self._forced_win(tree, moves) or self._deepened(tree, moves)

    def _forced_win(self, tree: Tree, moves: list[Move]) -> Move | None:
        tree.nodes_left = _WIN_HUNT_FACTOR * self._nodes
        with suppress(OutOfNodesError):
            for depth in (1, 3):
                for move in moves:
                    if tree.forces_win(move, depth):
                        return move
        return None

    def _deepened(self, tree: Tree, moves: list[Move]) -> Move:
        """Each pass tries the best so far first, so one that is cut short still counts."""
        tree.nodes_left, best = self._nodes, moves[0]
        whims = {move: _WHIM * self._rng.random() for move in moves}
        with suppress(OutOfNodesError):
            for depth in range(1, _DEEPEST + 1):
                alpha = -inf
                for move in [best, *(move for move in moves if move is not best)]:
                    to_beat = alpha - whims[move]
                    if (value := tree.value_of(move, depth, to_beat)) > to_beat:
                        alpha, best = value + whims[move], move
        return best
