"""Well-known variants outside the library, written as a designer would write them."""

import pytest

from chesslang import IllegalMoveError
from tests.language.blocks import holds
from tests.support import play, ucis

MAXIMUMMER = """
    def square(n) = n * n
    def length(a, b) = square(a.file - b.file) + square(a.rank - b.rank)
    rules:
      most:
        longest: if player == Black then length(origin, target) else 0
    test "Black must play a longest move" { play: [e4]; only: [Na6, Nc6, Nf6, Nh6] }
    test "of those that are legal" {
      given: "r3k3/8/8/8/8/8/8/4R1K1 b - - 0 1"
      only: [Kd7, Kf7]
    }
"""
VARIANTS = {
    "maximummer": MAXIMUMMER,
    "avalanche": """
        def can_be_pulled(p) = not (p - forward) has piece
        action pull {
          timing: with
          when: any opponent.Pawn where can_be_pulled(it)
          choose: pawn in opponent.pieces where Pawn and can_be_pulled(it)
          do: move pawn to pawn - forward
        }
        test "an enemy pawn comes forward" { illegal: [e2e4]; play: [e2e4/a7]; expect: a6 has piece }
    """,
    "lines of action": """
        def on_the_line(a, b) = count(
          pieces where pos == a or direction(a, it) in [direction(a, b), direction(b, a)]
        )
        piece Stone {
          move: slide(any) through friend where distance == on_the_line(origin, target)
          symbol: "S"
        }
        setup:
          fen: "1ssssss1/S6S/S6S/S6S/S6S/S6S/S6S/1ssssss1 b"
        victory:
          united: groups(player.pieces) == 1
        test "corners join a group" {
          given: "s6s/8/8/8/8/2S5/1S6/5S2 w"
          expect: groups(White.pieces) == 2 and groups(White.pieces, orthogonal) == 3
          expect: groups(White.pieces, SW) == 2 and groups(pieces on rank 5) == 0
          play: [f1e1, a8a7, e1d1, a7a8, d1c1]
          outcome: White by united
        }
        test "the first moves" { perft: [36] }
    """,
    "take and make": """
        action make {
          timing: with
          when: capture
          choose: spot in squares in reach of captured where empty
          do: move piece to spot
        }
        test "the captor goes on as its victim would" {
          play: [e4, Nf6, e5, a6]
          illegal: [e5f6, e5f6/f5]
          play: [e5f6/d5]
          expect: piece_at(d5).type == Pawn
        }
    """,
}


@pytest.mark.parametrize("name", VARIANTS)
def test_it_plays(name):
    holds(VARIANTS[name], plies=6)


def test_null_counts_as_nothing():
    source = "rules:\n  most:\n    greed: captured.value"
    assert len(ucis(play(source))) == 20
    assert ucis(play(source, "e4 d5")) == ["e4d5"]


def test_a_shorter_move_is_refused_by_name():
    with pytest.raises(IllegalMoveError, match=r"the rule 'longest' \(variant.cl:6\) demands"):
        play(MAXIMUMMER, "e4 e5")


def test_each_most_breaks_the_ties_of_the_one_before():
    source = """
        setup:
          hand: { White: [Knight] }
        action wait { do: set game.state.waited = true }
        rules:
          most:
            far: distance
            west: -target.file
    """
    assert ucis(play(source)) == ["a2a4", "b1a3"]
