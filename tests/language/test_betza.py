"""`betza("…")` as a pattern."""

import pyffish
import pytest

from tests.support import build, diagnostics, play, ucis

STRINGS = "fmWfcF mRcpR gQ nN nZ hlN fsN lvN rfC NN N2 R4 pB3 fRrbBlbF fK mQcN nAnD fhNbH GflW"
FEN = "6k1/1p1p2p1/8/2pP1P2/p2A2p1/4p3/1P1a2P1/K7"


@pytest.mark.parametrize("text", STRINGS.split())
def test_it_moves_as_in_fairy_stockfish(text):
    pyffish.load_variant_config(f"[betza-{text}:chess]\ncustomPiece1 = a:{text}\n")
    game = build(f'piece A {{ move: betza("{text}"); symbol: "A" }}').Game
    for fen in (f"{FEN} w - - 0 1", f"{FEN} b - - 0 1"):
        assert ucis(game(fen)) == sorted(pyffish.legal_moves(f"betza-{text}", fen, []))


def test_a_whole_pawn():
    pawn = 'piece Pawn { move: betza("fmWfceFifmnD"); traits: [promote, en_passant]; symbol: "P" }'
    assert diagnostics(pawn) == []
    assert ucis(play(pawn, "e4 a6 e5 d5")) == ucis(play("", "e4 a6 e5 d5"))


@pytest.mark.parametrize(
    ("lines", "column", "words"),
    [
        ('move: betza("NzB")', 25, "'z' means nothing"),
        ('move: betza("Nf")', 25, "needs a capital letter"),
        ('move: betza("")', 23, "no move"),
        ("move: betza(N)", 17, "one text in quotes"),
        ('move: betza("cW") + step(any)', 17, "only the last leg"),
        ('move: betza("fceF")', 17, "'e' does nothing"),
        ('move: betza("mWcF"); capture: none', 17, "marked 'c' do nothing"),
        ('move: none; capture: betza("mWcF")', 32, "do nothing on a 'capture:' line"),
    ],
)
def test_a_mistake_is_located(lines, column, words):
    first = diagnostics(f"piece A {{ {lines} }}\nsetup:\n  add:\n    White A: [a3]")[0]
    assert (first.column, words in first.message) == (column, True)
