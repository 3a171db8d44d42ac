"""Restrictions, captures away from the landing square, and turns of several moves."""

import pytest

from chesslang import RuleError
from tests.language.blocks import holds
from tests.support import load, play, ucis


def test_a_restricted_move_gives_no_check():
    holds("""
        rules:
          restrict:
            short: distance > 2
        test "far" {
          given: "4r2k/8/8/8/8/8/8/4K2R w K - 0 1"
          expect: not player.in_check
          legal: [O-O, Rh3]
          illegal: [Rh4]
        }
        test "near" { given: "7k/8/8/8/8/4r3/8/4K3 w - - 0 1"; expect: player.in_check }
    """)


def test_a_restriction_sees_each_promotion_and_drop():
    holds("""
        setup:
          hand:
            White: [Knight]
        rules:
          restrict:
            modest: capture and promotion != null and promotion != Knight
            home: drop and not (target on own rank 1) or piece.state.asleep
        extend piece any { state: { asleep: false } }
        test "one promotion is enough to give check" {
          given: "k7/1P6/8/8/8/8/8/7K[] b - - 0 1"
          expect: player.in_check
        }
        test "drops" { given: "k7/8/8/8/8/8/8/7K[N] w - - 0 1"; legal: [N@a1]; illegal: [N@a2] }
    """)


def test_a_rule_still_sees_an_en_passant_that_is_not_legal():
    game = load("madrasi").Game("8/8/8/3k4/3p4/2P5/4P3/4K3 w - - 0 1")
    game.push("e4")
    assert "d4e3" not in ucis(game)
    assert not game.is_check()
    assert not type(game)(game.fen()).is_check()


def test_takes():
    holds("""
        extend piece Bishop { traits: [immune] }
        piece Knight {
          move: step(orthogonal) takes pieces adjacent to target where Pawn
          move: step(forward) takes piece_at(origin + backward)
          capture: step(diagonal, 2) takes pieces in between(origin, target)
          symbol: "N"
        }
        trigger order { on: capture; do: set game.state.fallen += [captured.type, captured.pos] }
        trigger first { on: move; do: set game.state.first = captured.type }
        test "lines to one target take all their victims, in board order" {
          given: "7k/8/2p5/4p3/3N4/3r4/8/K7 w - - 5 1"
          play: [Nxd5]
          expect: game.state.fallen == [Rook, d3, Pawn, e5, Pawn, c6] and game.state.first == Rook
          expect: halfmove_clock == 0 and White.captures == 3
        }
        test "a capture line must take something, and no line lands on a piece" {
          given: "7k/8/8/2brr3/3N4/2P5/8/1K6 w - - 0 1"
          legal: [d4f6, d4c4]
          illegal: [d4b6, d4b2, d4f2, d4d5]
        }
        test "it attacks its victims, and not its target" {
          given: "8/8/8/4k3/3N4/8/8/K7 b - - 0 1"
          expect: player.in_check
          legal: [Kf6, Kd5]
        }
    """)


def test_stays():
    holds("""
        extend piece Rook { capture: leap(2, 1) stays }
        extend piece Pawn { all: stays }
        test "it keeps its square and its right" {
          given: "4k3/8/8/7p/8/6p1/8/4K2R w K - 0 1"
          play: [h1g3, Kd8]
          expect: not (g3 has piece)
          legal: [O-O]
          play: [h1h5]
          expect: piece_at(h5).type == Rook
        }
        test "it does not promote" {
          given: "1r2k3/P7/8/8/8/8/8/7K w - - 0 1"
          legal: [a7b8]
          illegal: [a7b8q]
        }
    """)


def test_lines_that_stay_and_land_may_meet_only_in_play():
    source = """
        piece Rook {
          move: slide(orthogonal) where distance < 4
          capture: =move | slide(orthogonal) where distance > 2 stays
          traits: []
        }
    """
    assert "a1a5" in ucis(play(source, fen="7k/8/8/p7/8/8/8/R5K1 w - - 0 1"))
    with pytest.raises(RuleError, match="two lines of Rook capture on a4"):
        ucis(play(source, fen="7k/8/8/8/p7/8/8/R5K1 w - - 0 1"))


def test_through():
    holds("""
        extend piece Rook { all: through friend or Knight }
        extend piece Pawn { all: through value > piece.value }
        extend piece King { all: through Bishop }
        piece Bishop { move: (slide(diagonal) through Pawn) + step(forward); value: 3 }
        test "a slide passes, and may capture what it could pass" {
          given: "7k/8/p7/8/n7/8/P7/R3K3 w - - 0 1"
          legal: [a1a3, a1a4, a1a5, a1a6, a1f1]
          illegal: [a1a7, a1a2]
        }
        test "it gives check so" { given: "k7/8/n7/8/P7/8/8/R3K3 b - - 0 1"; expect: player.in_check }
        test "a step's clear" {
          given: "7k/8/8/8/8/np6/PP6/4K3 w - - 0 1"
          legal: [a2a4]
          illegal: [b2b4]
        }
        test "castling" {
          given: "7k/8/8/8/8/8/8/RB2KB1R w KQ - 0 1"
          legal: [O-O-O]
          illegal: [O-O]
        }
        test "one leg of several" {
          given: "7k/8/8/8/3n4/8/1P6/B3K3 w - - 0 1"
          legal: [a1c4]
          illegal: [a1b3, a1e6]
        }
    """)


def test_again():
    holds("""
        turn:
          again: capture and moves_made < 3
        rules:
          restrict:
            same: moves_made > 0 and piece != last_move.piece
        test "up to three" {
          given: "7k/8/p7/p7/p7/p7/8/R5K1 w - - 0 1"
          play: [Rxa3]
          expect: player == White and moves_made == 1 and Black.moves_made == 0
          illegal: [Kg2]
          play: [Rxa4, Rxa5]
          expect: player == Black
        }
        test "only if there is a move" {
          given: "7k/8/p7/p7/1P6/8/8/6K1 w - - 0 1"
          play: [bxa5]
          expect: player == Black
        }
    """)


def test_check_at_the_end_of_a_chain():
    holds(
        """
        turn:
          again: capture and moves_made < 2
          check: at_end
        test "a capture may leave the king for the next move" {
          given: "4r2k/8/8/8/8/p7/1P6/4K3 w - - 0 1"
          illegal: [b3]
          play: [bxa3]
          only: [Kd1, Kd2, Kf1, Kf2]
        }
        test "two captures are check" {
          given: "4r2k/8/8/8/8/8/4P3/4K3 w - - 0 1"
          expect: player.in_check
        }
        """,
        plies=8,
    )


def test_a_turn_without_end_is_refused():
    source = """
        setup:
          fen: "8/8/8/8/8/8/8/R7 w"
        turn:
          again: true
          check: at_end
    """
    with pytest.raises(RuleError, match="over 100 moves"):
        ucis(play(source))
