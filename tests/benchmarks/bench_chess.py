"""Standard chess against python-chess."""

import chess

import chesslangc
from tests.benchmarks.pairs import Row
from tests.benchmarks.play import games_speedup, perft_speedup

MIDDLEGAME = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


def rows():
    ours, peer = chesslangc.load("chess").Game, chess.Board
    for name, fen in (("start", chess.STARTING_FEN), ("middlegame", MIDDLEGAME)):
        yield Row(
            f"chess, perft from the {name}", "python-chess", perft_speedup(ours, peer, fen), 3
        )
    yield Row("chess, games", "python-chess", games_speedup(ours, peer), 3)
