"""Games that python-chess lacks, against Fairy-Stockfish's Python binding."""

from functools import partial

import pyffish

from tests.benchmarks.pairs import Row, speedup
from tests.benchmarks.play import random_games
from tests.support import load


class Fairy:
    """pyffish at its quickest: two calls a ply, from a FEN, and only a lack of moves ends a game."""

    def __init__(self, variant):
        self._variant = variant
        self._reach(pyffish.start_fen(variant))

    def _reach(self, fen):
        self._fen, self.legal_moves = fen, pyffish.legal_moves(self._variant, fen, [])

    def push(self, move):
        self._reach(pyffish.get_fen(self._variant, self._fen, [move]))

    def outcome(self):
        return not self.legal_moves


def rows():
    for name in ("capablanca", "xiangqi", "shogi"):
        # One game takes the peer about as long as these take us.
        ours = partial(random_games, load(name).Game, plies=8000)
        peer = partial(random_games, partial(Fairy, name), plies=1)
        yield Row(f"{name}, games", "pyffish", speedup(ours, peer, pairs=9), 50)
