"""Two different moves are never equal, and never share a spelling."""

import pytest

from chesslang import MoveKind
from tests.support import play, ucis

CANNIBAL = """
    piece King {
      move: step(any)
      capture: =move | step(any) where friend
      traits: [royal, castle]
    }
    setup:
      shuffle: chess960
"""
LEAPING_CANNIBAL = """
    piece King {
      move: step(any) | step(sideways, 2)
      capture: =move | slide(sideways) where friend
      traits: [royal, castle]
    }
"""
TWO_PROMOTIONS = """
    piece Tokin { move: step(orthogonal); symbol: "+P" }
    piece Dragon { move: slide(orthogonal); symbol: "+R" }
    piece Pawn { move: step(forward); promote: [Tokin, Dragon] where target on own rank 8 }
"""
TWO_KINGS = """
    board:
      size: 12x6
    setup:
      fen: "k2r2k2r2/pppppppppppp/12/12/PPPPPPPPPPPP/K2R2K2R2 w"
"""


@pytest.mark.parametrize(
    ("source", "fen", "spellings"),
    [
        (CANNIBAL, "6k1/8/8/8/8/8/8/1RK5 w Q", {"c1b1": "Kxb1", "castle:c1:b1": "O-O-O"}),
        (LEAPING_CANNIBAL, "4k3/8/8/8/8/8/8/4K2R w K", {"e1g1": "Kg1", "castle:e1:h1": "O-O"}),
        (TWO_PROMOTIONS, "8/1P6/8/8/8/7k/8/K7 w", {"b7b8+": "b8=+P", "b7b8+r": "b8=+R"}),
        (TWO_KINGS, None, {"a1c1": "a1c1", "g1i1": "g1i1", "g1e1": "O-O-O"}),
    ],
)
def test_each_move_has_its_own_spellings(source, fen, spellings):
    game = play(source, fen=fen)
    sans = {move.uci(): game.san(move) for move in game.legal_moves}
    assert len(set(sans.values())) == len(sans) == len(game.legal_moves)
    assert spellings.items() <= sans.items()
    for move in game.legal_moves:
        assert game.parse_move(move.uci()) is game.copy().push_san(game.san(move)) is move


def test_a_king_in_check_may_take_its_rook_but_not_castle():
    game = play(CANNIBAL, fen="2r3k1/8/8/8/8/8/8/1RK5 w Q")
    assert not any(map(game.is_castling, game.legal_moves))
    game.push("c1b1")
    assert game.board_fen() == "2r3k1/8/8/8/8/8/8/1K6"


@pytest.mark.parametrize("moves", ["g1h1 a5a4 h1g1 b5b4", "a1b1 a5a4 b1a1 b5b4", "j1k1 a5a4"])
def test_a_fen_says_which_of_two_kings_may_castle(moves):
    game = play(TWO_KINGS, moves)
    assert ucis(type(game)(game.fen())) == ucis(game)


def test_a_move_states_its_kind():
    game = play("", fen="4k3/8/8/3pP3/8/8/8/4K2R w K d6")
    kinds = [game.parse_move(text).kind for text in ("e6", "exd6", "O-O")]
    assert kinds == [MoveKind.STEP, MoveKind.EN_PASSANT, MoveKind.CASTLING]
