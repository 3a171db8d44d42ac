import io
import json
from xml.etree.ElementTree import fromstring

import chess
import pytest

from chesslangc.cli import main

WARDEN = """
board:
  holes: [b4]
piece Warden {
  move: step(forward) | step(forward, 2) where first_move
  move: step(backward) where game.state.open
  move: slide(left)
  capture: hop(right, 1) | step(backward) where friend
}
trigger opening { do: set game.state.open = true }
"""


@pytest.fixture
def warden(tmp_path):
    (tmp_path / "warden.cl").write_text(WARDEN)
    return str(tmp_path / "warden.cl")


def charted(capsys, *arguments):
    assert main(["moves", *arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(("side", "square"), [("white", "a2"), ("black", "e7"), ("black", "g4")])
def test_standard_pieces_agree_with_python_chess(capsys, side, square):
    charts = charted(capsys, "chess", "--side", side, "--square", square)
    assert len(charts) == 6
    for chart in charts:
        board, origin = chess.Board.empty(), chess.parse_square(square)
        board.turn = side == "white"
        kind = chess.PIECE_NAMES.index(chart["piece"].lower())
        board.set_piece_at(origin, chess.Piece(kind, board.turn))
        moves = {move.to_square for move in board.pseudo_legal_moves}
        for verb, expected in (("moves", moves), ("captures", set(board.attacks(origin)))):
            assert {chess.parse_square(s) for s, to in chart["to"].items() if to[verb]} == expected


def test_text_has_a_key_and_a_note_for_each_proviso(capsys, warden):
    assert main(["moves", warden, "--piece", "Warden", "--square", "d4"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "White Warden on d4",
        "8 .  .  .  .  .  .  .  .",
        "7 .  .  .  .  .  .  .  .",
        "6 .  .  .  o2 .  .  .  .",
        "5 .  .  .  o  .  .  .  .",
        "4 .  #  o  W  .  x1 x1 x1",
        "3 .  .  .  *3 .  .  .  .",
        "2 .  .  .  .  .  .  .  .",
        "1 .  .  .  .  .  .  .  .",
        "  a  b  c  d  e  f  g  h",
        "* moves or captures   o moves   x captures",
        "1: captures only over a piece",
        "2: moves only on its first move",
        "3: moves only where its condition holds; captures its own side only",
    ]


@pytest.mark.parametrize(
    ("game", "piece", "square"),
    [("chess", "Knight", "d4"), ("chess", "Pawn", "d2"), ("xiangqi", "Advisor", "e2")],
)
def test_a_piece_stands_where_it_can_do_most(capsys, game, piece, square):
    assert charted(capsys, game, "--piece", piece)[0]["square"] == square


def test_restrict_takes_squares_away_or_notes_them(capsys, tmp_path):
    (tmp_path / "short.cl").write_text("""extends: "patrol"
rules:
  restrict:
    short: piece.type == Rook and distance > 1
""")
    (chart,) = charted(capsys, str(tmp_path / "short.cl"), "--piece", "Rook", "--square", "a1")
    noted = {
        "moves": True,
        "captures": True,
        "note": "captures only where no 'restrict' rule stops it",
    }
    assert chart["to"] == {"a2": noted, "b1": noted}


def test_the_victims_of_takes_are_shown(capsys):
    (chart,) = charted(capsys, "draughts", "--piece", "Man", "--square", "d4")
    victims = {square: to["note"] for square, to in chart["to"].items() if to["captures"]}
    assert victims == dict.fromkeys(["c5", "e5"], "captures without landing here")


def test_the_picture_marks_the_same_squares(capsys, warden, tmp_path):
    assert main(["moves", warden, "--piece", "Warden", "-o", str(tmp_path / "warden.svg")]) == 0
    picture = fromstring((tmp_path / "warden.svg").read_text())
    marked = [g.get("data-square") for g in picture.iter() if g.get("class") == "target"]
    assert marked == list(charted(capsys, warden, "--piece", "Warden")[0]["to"]) != []


@pytest.mark.parametrize("encoding", ["cp1252", "ascii", "utf-8"])
def test_the_picture_is_the_same_in_any_encoding_of_the_console(monkeypatch, tmp_path, encoding):
    path = tmp_path / "fairy.cl"
    path.write_text('piece Fée象 { move: step(any); symbol: "F" }', encoding="utf-8")
    console = io.TextIOWrapper(io.BytesIO(), encoding=encoding, write_through=True)
    monkeypatch.setattr("sys.stdout", console)
    assert main(["moves", str(path), "--piece", "Fée象", "--svg"]) == 0
    assert "White Fée象 on d4" in fromstring(console.buffer.getvalue()).itertext()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--piece Wardne", "did you mean 'Warden'?"),
        ("--square z9", "no square 'z9'"),
        ("--square b4", "b4 is a hole"),
        ("--svg", "name it with --piece"),
        ("-o warden.cl", "never written to a .cl file"),
    ],
)
def test_wrong_usage(capsys, warden, options, message):
    with pytest.raises(SystemExit, match="2"):
        main(["moves", warden, *options.split()])
    assert message in capsys.readouterr().err
