"""Boards from 1x1 to 26x26, and holes."""

import string

import pytest

from tests.support import assert_paths_agree, build, play, reach, ucis

SIZES = [(1, 1), (1, 26), (26, 1), (2, 2), (3, 7), (9, 10), (16, 16), (26, 26)]


def name(file, rank):
    return f"{string.ascii_lowercase[file]}{rank + 1}"


def lone_queen_fen(width, height, file, rank):
    row = f"{file or ''}X{width - file - 1 or ''}"
    return "/".join(row if each == rank else str(width) for each in reversed(range(height))) + " w"


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_nothing_wraps_round_an_edge(width, height):
    module = build(f"""
        board:
          size: {width}x{height}
        piece Amazon {{ move: slide(any) | leap(2, 1); symbol: "X" }}
        setup:
          White Amazon: [a1]
        victory:
          remove: [checkmate]
    """)
    for x, y in {(0, 0), (width - 1, 0), (0, height - 1), (width // 2, height // 2)}:
        expected = [
            name(x, y) + name(file, rank)
            for file in range(width)
            for rank in range(height)
            for a, b in [sorted((abs(file - x), abs(rank - y)))]
            if b and (a in (0, b) or (a, b) == (1, 2))
        ]
        game = module.Game(lone_queen_fen(width, height, x, y))
        assert ucis(game) == sorted(expected)
        assert game.piece_at(name(x, y)).pos == y * width + x


LARGEST = """
    board:
      size: 26
    setup:
      White: { n1: King, z1: Rook, a2: Pawn, z25: Pawn, c3: Bishop }
      Black: { n26: King, b4: Pawn, a25: Pawn, m20: Knight }
"""


def test_special_moves_on_the_largest_board():
    game = play(LARGEST, "a4")
    assert game.fen().split()[1:4] == ["b", "K", "a3"]
    assert reach(game, "a25") == "a23 a24"
    for move in ["bxa3", "O-O", "Nl22", "z26=Q+"]:
        game.push(move)
    assert [move.uci() for move in game.move_stack[2:]] == ["n1p1", "m20l22", "z25z26q"]
    assert game.is_check()
    assert play(LARGEST, fen=game.fen()).fen() == game.fen()


def test_both_paths_agree_on_the_largest_board():
    assert_paths_agree(build(LARGEST), seed=1, plies=30)


HOLES = "board:\n  holes: [d4, h3]"


def test_nothing_lands_on_a_hole_or_slides_through_it():
    game = play(HOLES, fen="3r3k/8/8/8/8/8/7P/3K2N1 w")
    assert not game.is_check()
    assert (reach(game, "g1"), reach(game, "h2")) == ("e2 f3", "")


def test_a_leap_passes_over_a_hole():
    source = HOLES + '\npiece Frog { move: step(forward, 2); symbol: "F" }'
    assert reach(play(source, fen="7k/8/8/8/8/3F4/8/K7 w"), "d3") == "d5"


def test_actions_put_nothing_in_a_hole():
    game = play(HOLES + "\ntrigger t { do: { create Rook at d4; move piece to h3 } }", "e4")
    assert [game.piece_at(square) is None for square in ("d4", "h3", "e4")] == [True, True, False]
