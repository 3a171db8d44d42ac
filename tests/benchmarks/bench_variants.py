"""The variants that python-chess has, against its boards for them."""

import chess.variant

from tests.benchmarks.pairs import Row
from tests.benchmarks.play import MIDDLEGAME, games_speedup, perft_speedup
from tests.support import load

MIDDLEGAMES = {
    "kingofthehill": MIDDLEGAME,
    "3check": MIDDLEGAME,
    "atomic": MIDDLEGAME,
    "antichess": "r1bqk2r/ppp2ppp/2n2n2/8/8/2N2N2/PPP2PPP/R1B1KB1R w - - 0 9",
    "horde": "r1bqk2r/pp3ppp/2n2n2/1P1pP1P1/PPP2PPP/PPPP1PPP/PP1PPPPP/PPPPPP1P w kq - 0 12",
    "racingkings": "8/8/8/2n5/1k3N2/3b2K1/r2n1BR1/qrb1NBRQ w - - 0 8",
    "crazyhouse": "r1bqk2r/ppp2ppp/2n2n2/2b1p3/2B1P3/2N2N2/PPP2PPP/R1BQK2R[Pp] w KQkq - 0 7",
}


def rows():
    for name, middlegame in MIDDLEGAMES.items():
        ours, peer = load(name).Game, chess.variant.find_variant(name)
        for place, fen in (("start", peer.starting_fen), ("middlegame", middlegame)):
            yield Row(f"{name}, perft, {place}", "chess.variant", perft_speedup(ours, peer, fen), 2)
        yield Row(f"{name}, games", "chess.variant", games_speedup(ours, peer, plies=1500), 2)
