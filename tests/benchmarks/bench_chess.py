"""Standard chess against python-chess."""

import chess

from tests.benchmarks.pairs import Row
from tests.benchmarks.play import MIDDLEGAME, bulk_perft, games_speedup, perft, perft_speedup
from tests.support import load


def rows():
    ours, peer = load("chess").Game, chess.Board
    for style, count in (("perft", perft), ("bulk perft", bulk_perft)):
        for name, fen in (("start", chess.STARTING_FEN), ("middlegame", MIDDLEGAME)):
            yield Row(
                f"chess, {style}, {name}", "python-chess", perft_speedup(ours, peer, fen, count), 3
            )
    yield Row("chess, games", "python-chess", games_speedup(ours, peer), 3)
