"""Wrapped and hexagonal boards: what each form means on them, and what is refused."""

from itertools import product
from xml.etree.ElementTree import fromstring

import pytest

from chesslang import InvalidPositionError
from chesslang.board.hexagon import Hexagon
from chesslang.board.wrapped import Wrapped
from tests.support import build, diagnostics, load, play, reach, ucis

HEX = "board: { shape: hex, size: 4 }\n"
HEX_KINGS = HEX + "setup: { White King: [a1], Black King: [g4] }\n"


def lone(board, pattern, square, side="White"):
    source = f"""
board: {{ {board} }}
piece Imp {{ move: {pattern} }}
setup: {{ {side} Imp: [{square}], {"Black" if side == "White" else "White"} Imp: [] }}
turn: {{ pass: player == White }}
"""
    return reach(play(source, "pass" * (side == "Black")), square)


@pytest.mark.parametrize(
    ("pattern", "targets"),
    [
        ("step(orthogonal)", "c3 c4 d3 d5 e3 e4"),
        ("step(diagonal)", "b3 c2 c5 e2 e5 f3"),
        ("step(forward-left)", "c4"),
        ("step(backward-right)", "e3"),
        ("step(sideways)", "b3 f3"),
        ("slide(NE)", "e4 f4 g4"),
        ("leap(2, 1)", "a2 a3 b1 b5 c1 c6 e1 e6 f1 f5 g2 g3"),
        ("leap(1, 1, forward)", "c5 e5"),
        ("step(forward) + step(outward-diagonal)", "c6 e6"),
    ],
)
def test_patterns_on_hexagons(pattern, targets):
    assert lone("shape: hex, size: 4", pattern, "d4") == targets


def test_black_faces_the_other_way_on_hexagons():
    assert lone("shape: hex, size: 4", "step(forward-left)", "d4", "Black") == "e3"


@pytest.mark.parametrize(
    ("board", "pattern", "targets"),
    [
        ("size: 4, wrap: files", "step(any)", "a2 b1 b2 d1 d2"),
        ("size: 4, wrap: ranks", "step(any)", "a2 a4 b1 b2 b4"),
        ("size: 4, wrap: both", "slide(NE)", "b2 c3 d4"),
        ("size: 3x2, wrap: both", "slide(NE)", "a2 b1 b2 c1 c2"),
        ("size: 4, wrap: files", "slide(W, 2)", "c1 d1"),
        ("size: 4, wrap: files", "step(W) + step(N)", "d2"),
        ("size: 4x1, wrap: files", "slide(leap(2, 0))", "c1"),
    ],
)
def test_patterns_cross_a_seam(board, pattern, targets):
    assert lone(board, pattern, "a1") == targets


def holds(source, condition, fen=None):
    return play(f"{source}\nvictory: {{ it: {condition} }}", fen=fen).outcome() is not None


@pytest.mark.parametrize(
    "condition",
    [
        "distance(a1, h1) == 1 and a1 adjacent to h2 and a1 + W == h1",
        "direction(b1, g1) == W and direction(a1, e1) == E and direction(e1, a1) == E",
        "direction(a1, g7) == NE and count(squares in between(a1, g7)) == 5",
        "count(squares in between(g4, b4)) == 2 and h4 in between(g4, b4)",
        "count(squares in line(E) from a4) == 7 and a1 + S == null",
    ],
)
def test_expressions_go_the_shorter_way(condition):
    assert holds("board: { wrap: files }", condition)


def test_pieces_face_each_other_across_a_seam():
    source, fen = "board: { wrap: ranks }\n", "8/4k3/8/4p3/8/4K3/8/8 w"
    source += f'setup: {{ fen: "{fen}" }}'
    assert holds(source, "facing(King, opponent.King)")
    assert not holds(source, "facing(King, opponent.King)", "4n3/4k3/8/4p3/8/4K3/8/8 w")


@pytest.mark.parametrize(
    "condition",
    [
        "distance(d4, e5) == 2 and count(squares adjacent to d4) == 6",
        "count(squares in radius(2) from d4) == 19 and count(squares) == 37",
        "count(squares in between(b3, f3)) == 1 and d4 in between(b3, f3)",
        "direction(d4, c6) == null and d4 + 2 * NW == b4",
        "player == Black and a4 on own rank 1 and d7 on own rank 1 and d6 on own rank 2",
        "player == Black and b4 in own [b2, c1] and c6 in own [b2, c1]",
        "e5.file == 4 and e5.rank == 4 and count(squares where square on rank 6) == 3",
    ],
)
def test_expressions_on_hexagons(condition):
    assert holds(HEX_KINGS, condition)


def test_scripts_follow_the_shape():
    script = """script { game.state.seen = [
      distance("a1", "l1"), toSquare(parseSquare("k2")), parseSquare("j2"),
      getRay("h1", "NE").map(toSquare).join(), adjacent("f6").length].join(" ") }"""
    assert play(f'extends: "glinski"\n{script}').state["seen"] == "10 k2  i1,k1,l1 6"


@pytest.mark.parametrize("edge", [2, 5, 13])
def test_a_hexagon_of_any_size(edge):
    board = Hexagon(edge)
    assert board.size == 3 * edge * (edge - 1) + 1 == len(set(board.names))
    assert not any(name.startswith("j") for name in board.names)
    for square in range(board.size):
        near = (board.shifted(square, *step) for step in board.lattice.orthogonal)
        assert board.colour(square) not in {board.colour(s) for s in near if s is not None}


def test_distance_on_a_torus_is_the_fewest_steps():
    board = Wrapped(5, 4, files=True, ranks=True)
    for a, b in product(range(board.size), repeat=2):
        (x, y), laps = (b % 5 - a % 5, b // 5 - a // 5), product((-5, 0, 5), (-4, 0, 4))
        assert board.distance(a, b) == min(max(abs(x + i), abs(y + j)) for i, j in laps)


def test_a_fen_row_lists_the_cells_that_exist():
    game = load("glinski").Game()
    assert game.board_fen() == (
        "b/qbk/n1b1n/r5r/ppppppppp/11/5P5/4P1P4/3P1B1P3/2P2B2P2/1PRNQBKNRP1"
    )
    with pytest.raises(
        InvalidPositionError, match=r"rank 11 of the FEN has 2 squares, but .* 1 th"
    ):
        type(game)(game.fen().replace("b/", "b1/", 1))


def test_neither_shape_inherits_the_insufficient_draw_and_hexagons_have_no_castling():
    assert load("cylinder").Game("k7/8/8/8/8/8/8/3K4 w").outcome() is None
    game = play(HEX + "setup: { White King: [d1], White Rook: [a1], Black King: [d7] }")
    assert game.fen().split()[2] == "-"
    assert not any(map(game.is_castling, game.legal_moves))


def test_a_child_may_go_back_to_squares():
    assert len(ucis(play('extends: "cylinder"\nboard: { wrap: none }', "e4 e5"))) == 29


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("board: { shape: hex }", "a new shape needs its own size"),
        ("board: { shape: hexx, size: 4 }", "unknown shape 'hexx'"),
        ("board: { shape: hex, size: 14 }", "cells along an edge, 2 to 13"),
        ("board: { shape: hex, size: 4x4 }", "cells along an edge, 2 to 13"),
        ("board: { wrap: file }", "unknown choice 'file'"),
        (HEX_KINGS + "board: { wrap: files }", "cannot be joined"),
        (HEX_KINGS + "rules: { castling: true }", "no castling on a hexagonal board"),
        (HEX_KINGS + "setup: { shuffle: chess960 }", "no back rank to shuffle"),
        (HEX_KINGS + "setup: { add: { White Rook: [a5] } }", "off the 37-cell hexagonal board"),
        (HEX_KINGS + "setup: { add: { White Pawn: [d2] } }", "but Pawn inherits it"),
        (
            HEX_KINGS + "piece I { move: step(forward-diagonal) }",
            "'forward-diagonal' means nothing",
        ),
        (HEX_KINGS + "piece I { move: offset(1, 2) }", "'offset' means nothing"),
        (HEX_KINGS + "victory: { v: d4 + offset(1, 0) == e4 }", "'offset' means nothing"),
        (HEX_KINGS + 'piece I { move: betza("fF") }', "Betza notation means nothing"),
        ('extends: "glinski"\nvictory: { v: King on file j }', "file 'j' is off"),
    ],
)
def test_one_clear_error(source, message):
    (error,) = (each for each in diagnostics(source) if each.severity == "error")
    assert message in error.message
    assert error.path == "variant.cl"


def test_a_pawn_that_cannot_occur_cannot_be_loaded_either():
    with pytest.raises(InvalidPositionError, match="'P'"):
        build(HEX_KINGS).Game("1/3/5/6k/7/3P3/K6 w")


def test_a_picture_has_each_piece_once_and_shows_the_seam():
    picture = fromstring(load("cylinder").Game().svg())
    assert len(picture.findall(".//*[@class='piece']")) == 32
    assert len(picture.findall(".//*[@class='seams']")) == 1
    assert "seams" not in load("chess").Game().svg()
