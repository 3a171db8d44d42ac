"""The games on other boards, against python-chess's plain chess: the nodes or plies in a second."""

import chess

from tests.benchmarks.pairs import Row, speedup
from tests.benchmarks.play import games_speedup, perft
from tests.support import load


def rows():
    for name, target in (("cylinder", 1.5), ("glinski", 1)):
        yield from _rows(name, load(name).Game, target)


def _rows(name, ours, target):
    ratio = speedup(lambda _: perft(ours(), 3), lambda _: perft(chess.Board(), 3))
    yield Row(f"{name}, perft, start", "python-chess's chess", ratio, target)
    yield Row(f"{name}, games", "python-chess's chess", games_speedup(ours, chess.Board), target)
