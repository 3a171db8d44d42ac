"""Whose turn it is, passes, castling as rules see it, and rows and chains of pieces."""

import random
from itertools import groupby

import pytest

from tests.language.blocks import holds
from tests.support import diagnostics, play


def test_a_rule_knows_whose_turn_it_is():
    holds("""
        victory:
          held: King in [e2] and player.to_move
        test "the square must be held for a turn" {
          expect: White.to_move and not Black.to_move
          play: [e4, e5, Ke2]
          expect: Black.to_move
          outcome: none
          play: [a6]
          outcome: White by held
        }
    """)


PASSING = """
    turn:
      pass: true
    draw:
      agreed: passes >= 3
    test "a move ends a run of passes" {
      play: [pass, pass]
      expect: passes == 2
      play: [Nf3]
      expect: passes == 0
      play: [pass]
      expect: passes == 1
      play: [pass, pass]
      outcome: draw by agreed
    }
"""


def test_passes_are_counted_in_a_row():
    holds(PASSING)


def test_a_copy_without_history_keeps_the_run_of_passes():
    game = play(PASSING, "pass pass").copy(stack=False)
    game.push("pass")
    assert game.outcome().reason == "agreed"
    game.pop()
    assert game.outcome() is None


def test_a_move_earlier_in_the_turn_ends_a_run_of_passes():
    holds("""
        turn:
          moves: 2
          pass: true
        test "t" { play: [pass, e5]; expect: passes == 0; play: [pass]; expect: passes == 1 }
    """)


def test_rules_see_castling_and_its_rights():
    holds("""
        trigger opposite {
          on: move
          when: castling
          do: for rook in opponent.castling_rights {
            if rook.pos.file == partner.startPos.file: set rook.hasMoved = true
          }
        }
        rules:
          restrict:
            long: castling and player == White and partner on file a
        victory:
          stuck: count(opponent.castling_rights) == 0 and last_move.partner == null
        test "castling takes the same wing from the opponent" {
          given: "r3k2r/8/8/8/8/8/5P2/R3K2R w KQkq - 0 1"
          illegal: [O-O-O]
          play: [O-O]
          expect: count(Black.castling_rights where pos == a8) == 1
          legal: [O-O-O]
          illegal: [O-O]
          play: [Rh7]
          outcome: Black by stuck
        }
    """)


def test_a_field_may_be_called_castling_rights():
    holds("""
        extend piece Rook { state: { castling_rights: 2 } }
        test "t" { expect: count(pieces where state.castling_rights in [1, 2]) == 4 }
    """)


def test_rows_chains_and_enclosed_runs():
    holds("""
        board:
          zones: { west: [a1-a8], east: [f1-f8] }
        test "rows" {
          given: "k7/8/4P3/3P1P2/PPP5/1P6/1P6/1N5K w - - 0 1"
          expect: in_a_row(Pawn) == 4 and in_a_row(Pawn, orthogonal) == 3
          expect: in_a_row(player.pieces, N) == 4 and in_a_row(Pawn, [SE, sideways]) == 3
          expect: in_a_row(Queen) == 0 and in_a_row(opponent.pieces) == 1
          expect: aligned(pieces, SE) == 3 and in_a_row(pieces, SE) == 2
          expect: connected(Pawn, zone.west, zone.east)
          expect: not connected(Pawn, zone.west, zone.east, [E, NE])
          expect: connected(Pawn, a4, b2, orthogonal) and not connected(Pawn, a4, b1)
        }
        test "runs" {
          given: "7k/3P4/3p4/3p1P2/ppp1p3/8/8/K7 w - - 0 1"
          expect: count(enclosed(d4)) == 2 and count(enclosed(d3)) == 1
          expect: count(enclosed(d3, orthogonal)) == 0 and count(enclosed(null)) == 0
          expect: count(pieces in enclosed(d4) where pos.rank == 4) == 1
        }
    """)


def test_lines_cross_a_seam():
    holds("""
        board:
          wrap: files
        test "a row may go right round" {
          given: "4k3/8/8/Pp5p/8/PP4PP/PPPPPPPP/4K3 w - - 0 1"
          expect: in_a_row(Pawn, E) == 8 and in_a_row(player.pieces on rank 3) == 4
          expect: connected(player.pieces on rank 3, g3, b3) and count(enclosed(g5)) == 1
        }
    """)


def test_rows_agree_with_a_count_square_by_square():
    state, rng = play("")._state, random.Random(1)
    for _ in range(200):
        stones = rng.getrandbits(64) & rng.getrandbits(64)
        for x, y in ((1, 0), (0, 1), (1, 1), (1, -1)):
            lines = {}
            for square in range(64):
                rank, file = divmod(square, 8)
                lines.setdefault(file * y - rank * x, []).append(stones >> square & 1)
            runs = (sum(run) for line in lines.values() for _, run in groupby(line))
            assert state.in_a_row(stones, [(x, y)]) == max(runs)
            assert state.aligned(stones, [(x, y)]) == max(map(sum, lines.values()))


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("in_a_row(pieces, 3) > 2", "expected a direction, but '3' is a number"),
        ("in_a_row(pieces, []) > 2", "expected a direction, but '[]' is a list"),
        ("connected(pieces, a1)", "'connected' takes 3 or 4 arguments, not 2"),
        ("castling", "'castling' means nothing in a victory"),
    ],
)
def test_mistakes(condition, message):
    assert [each.message for each in diagnostics(f"victory:\n  won: {condition}")] == [message]
