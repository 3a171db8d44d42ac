"""Royalty by count, the settings of castling, longer steps en passant, and unmoved pieces in a FEN."""

import pytest

from chesslang import InvalidPositionError
from tests.language.blocks import holds
from tests.support import diagnostics, play, ucis


def test_a_type_is_royal_while_few_are_left():
    holds("""
        extend piece Queen { traits: [royal] }
        rules:
          check:
            royals: 1
        test "one queen must be saved" {
          given: "3rk3/8/8/8/8/8/P7/3Q3K w - - 0 1"
          expect: player.in_check
          illegal: [a3]
        }
        test "one of two need not, but the king must" {
          given: "3rk3/8/8/8/8/8/PQ6/3Q3K w - - 0 1"
          legal: [a3]
          play: [a3, Rxd1]
          expect: player.in_check
        }
        test "a second queen answers the check" {
          given: "3r4/P7/7k/8/8/8/8/3Q3K w - - 0 1"
          legal: [a7a8q]
          illegal: [a7a8r]
        }
    """)


def test_an_attack_on_all_royals_at_once_is_check():
    holds("""
        setup:
          fen: "2k2k2/8/8/8/8/8/8/2R1K2R w"
        rules:
          check: { royals: last, all_at_once: true }
        test "both" {
          expect: not Black.in_check
          play: [Rf1]
          expect: Black.in_check
          legal: [c8b8, f8g8]
          illegal: [c8c7, f8f7]
        }
    """)


def test_a_piece_that_is_not_royal_castles_through_attacks():
    holds("""
        piece Duke { move: step(any); traits: [castle]; symbol: "D" }
        setup:
          fen: "4rrk1/8/8/8/8/8/1K6/R3D2R w"
        rules:
          castling:
            by: [Duke]
        test "both ways" { legal: [e1g1, e1c1]; play: [O-O]; expect: piece_at(f1).type == Rook }
        test "the royal must still be safe" {
          given: "1r4k1/8/8/8/8/8/1K6/R3D2R w KQ - 0 1"
          illegal: [e1g1, e1c1]
        }
    """)


def test_castling_can_be_spelled_onto_the_partner():
    source = "rules:\n  castling: { onto_partner: true }"
    moves = ucis(play(source, fen="4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1"))
    assert {"e1h1", "e1a1"} <= {*moves} and not {"e1g1", "e1c1"} & {*moves}


DROPPED = """
    setup:
      fen: "8/pppppppp/8/8/8/8/PPPPPPPP/8[KRRkrr] w"
    rules:
      castling:
        dropped: [e1]
    test "in either order" {
      play: ["R@h1", "K@e8", "K@e1", "R@a8", "R@b1", a6]
      legal: [O-O]
      illegal: [O-O-O]
      play: [a3]
      legal: [O-O-O]
    }
"""


def test_dropped_pieces_may_castle():
    holds(DROPPED)
    assert play(DROPPED, "R@h1 K@d8 K@e1 R@a8").fen().split()[2] == "K"


def test_a_drop_gives_back_no_right_on_the_other_wing():
    game = play(DROPPED, "R@h1 K@e8 K@e1 a6 Kd1 a5 Ke1 a4 R@a1")
    assert game.fen().split()[2] == "Q"


TRIPLE = """
    extend piece Pawn { move: step(forward, 3) where clear and origin on own rank 2 }
    rules:
      en_passant_steps: 3
    test "on either square" {
      given: "4k3/8/8/3p4/5p2/8/4P3/4K3 w - - 0 1"
      play: [e5]
      legal: [d5e4, f4e3]
      play: [f4e3]
      expect: count(White.Pawn) == 0
    }
"""


def test_en_passant_after_a_longer_step():
    holds(TRIPLE)
    without = TRIPLE.replace("en_passant_steps: 3", "en_passant_steps: 2")
    assert "d5e4" not in ucis(play(without, "e5", "4k3/8/8/3p4/5p2/8/4P3/4K3 w - - 0 1"))


@pytest.mark.parametrize(
    ("ranks", "field"), [("3p4/5p2", "e3e4"), ("8/5p2", "e3"), ("3p4/8", "e4"), ("8/8", "-")]
)
def test_a_fen_names_each_square_where_it_can_be_taken(ranks, field):
    game = play(TRIPLE, "e5", f"4k3/8/8/{ranks}/8/4P3/4K3 w - - 0 1")
    assert game.fen().split()[3] == field
    assert ucis(play(TRIPLE, fen=game.fen())) == ucis(game)


UNMOVED = """
    extend piece Knight { move: step(forward, 2) where first_move }
    rules:
      unmoved: all where count(player.Pawn) > 7
"""


@pytest.mark.parametrize(
    ("moves", "field"),
    [
        ("", "KQBCDFGkqbcdfg"),
        ("Nf3 e6 Ng1 Ke7", "KQBCDFabcdfgh"),
        ("a3 h6 Ra2 a6 h3 Ra7 Rh2 Rh7", "BCDEFGbcdefg"),
        ("e4 d5 exd5", "KQBCDFGkq"),
    ],
)
def test_a_fen_names_the_unmoved_pieces(moves, field):
    game = play(UNMOVED, moves)
    assert game.fen().split()[2] == field
    again = play(UNMOVED, fen=game.fen())
    assert again.fen() == game.fen()
    assert ucis(again) == ucis(game)


def test_the_files_of_an_unmoved_royal_and_partner_give_the_right():
    fen = "4k3/8/8/8/8/8/PPPPPPPP/R3K2R w {} - 0 1"
    assert play(UNMOVED, fen=fen.format("EH")).fen() == fen.format("K")
    assert play(UNMOVED, fen=fen.format("H")).fen() == fen.format("H")
    with pytest.raises(InvalidPositionError, match="'X', which is neither a wing nor a file"):
        play(UNMOVED, fen=fen.format("X"))


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("castling: { by: [Queen] }", "a Queen cannot castle"),
        ("castling: { dropped: [e1] }", "hand"),
        ("check: { all_at_once: true }", "'all_at_once' does nothing"),
        ("check: { royals: 0 }", "1"),
        ("en_passant_steps: 1", "2"),
        ("unmoved: [Kong]", "unknown piece 'Kong'"),
    ],
)
def test_mistakes(rule, message):
    (found,) = diagnostics(f"rules:\n  {rule}")
    assert message in found.message
