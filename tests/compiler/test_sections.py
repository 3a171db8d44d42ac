"""Files, setups and inheritance."""

import pytest

import chesslangc
from tests.support import build, diagnostics, occupant, play, reach

BLACK = "rnbqkbnr/pppppppp/8/8/8/8"
IMP = 'piece Imp { move: step(any); symbol: "I" }\n'
PROGRAM = """game: "Café"  # a comment
/* another,
   over two lines */
setup:
\tadd:
\t\tWhite Rook: [
\t\t\te4,  // and a third
\t\t]
"""


@pytest.mark.parametrize(
    "data",
    [
        PROGRAM.encode(),
        PROGRAM.encode("utf-8-sig"),
        PROGRAM.encode("utf-16"),
        b"\xfe\xff" + PROGRAM.encode("utf-16-be"),
        PROGRAM.replace("\n", "\r\n").encode(),
        PROGRAM.replace("\n", "\r").encode(),
        PROGRAM.replace("\t", "\xa0\xa0").encode(),
        PROGRAM.replace("é", "e\u0301").encode(),
        ("  " + PROGRAM.replace("\t", " ").replace("\n", "\n  ")).encode(),
    ],
    ids=["utf-8", "bom", "utf-16", "big-endian", "crlf", "cr", "no-break", "nfd", "indented"],
)
def test_ways_to_save_a_file(tmp_path, data):
    (tmp_path / "game.cl").write_bytes(data)
    game = chesslangc.load(tmp_path / "game.cl").Game()
    assert (game.name, occupant(game, "e4")) == ("Café", "White Rook")


def test_an_empty_file_is_chess_named_after_it():
    assert (play("").name, play("").perft(2)) == ("variant", 400)


def test_sections_merge_and_may_refer_forward():
    game = play("""
        state: { a: 1 }
        setup:
          remove: [a1]
        state: { b: 2, }
        setup:
          add:
            White 기사: [e4]
        piece 기사 { move: step(any) }
    """)
    assert (game.state, game.piece_at("a1")) == ({"a": 1, "b": 2}, None)
    assert occupant(game, "e4") == "White 기사"


@pytest.mark.parametrize(
    ("setup", "placement"),
    [
        ('fen: "k7/8/8/8/8/8/8/7K b"', "k7/8/8/8/8/8/8/7K"),
        ('fromFEN: "k7/8/8/8/8/8/8/7K w - - 0 1"', "k7/8/8/8/8/8/8/7K"),
        ("White King: [e1]\nWhite Rook: [a1, H1]", f"{BLACK}/8/R3K2R"),
        ("White:\n  King: [e1]\n  Pawn: [a2-c2]", f"{BLACK}/PPP5/4K3"),
        ("White: { e1: King, a1: Imp }", f"{BLACK}/8/I3K3"),
        ("White King: [{file: 4, rank: 0}]", f"{BLACK}/8/4K3"),
        ("remove:\n  - d1\n  - a2", f"{BLACK}/1PPPPPPP/RNB1KBNR"),
        ("remove:\n  - Pawn", "rnbqkbnr/8/8/8/8/8/8/RNBQKBNR"),
        ("remove: [White.Knight, a2-d2]", f"{BLACK}/4PPPP/R1BQKB1R"),
        ("add:\n  White Imp: [d1]", f"{BLACK}/PPPPPPPP/RNBIKBNR"),
        ("add:\n  Black: { a2: Rook }", f"{BLACK}/rPPPPPPP/RNBQKBNR"),
        ("add:\n  White: { a1: King, b1: Imp }", f"{BLACK}/8/KI6"),
        ("replace:\n  Queen: Imp", "rnbikbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBIKBNR"),
        ("replace:\n  White Pawn: [e2]\n  White Rook: []", f"{BLACK}/4P3/1NBQKBN1"),
        ("add:\n  White Imp: [d1]\nremove: [d1]", f"{BLACK}/PPPPPPPP/RNBIKBNR"),
        ("replace:\n  Imp: Rook\nadd:\n  White Imp: [d1]", f"{BLACK}/PPPPPPPP/RNBRKBNR"),
        ('White King: [a1]\nfen: "k7/8/8/8/8/8/8/6RK w"', "k7/8/8/8/8/8/8/K7"),
    ],
)
def test_setup(setup, placement):
    assert play(f"{IMP}setup:\n  " + setup.replace("\n", "\n  ")).board_fen() == placement


def test_castling_rights_follow_the_setup():
    assert play("setup:\n  remove: [h1, a8]").fen().split()[2] == "Qk"


def test_the_later_of_two_placements_wins_with_a_warning():
    source = "setup:\n  add:\n    White Rook: [e4]\n    White Knight: [e4]"
    assert [(found.severity, found.line) for found in diagnostics(source)] == [("warning", 4)]
    assert occupant(play(source), "e4") == "White Knight"


@pytest.mark.parametrize(
    "source",
    [
        "board:\n  size: 6",
        "setup:\n  add:\n    White Queen: [e7]",
        "setup:\n  add:\n    White Queen: [i1]",
        "board:\n  size: 27x8\nsetup:\n  White Rook: [a1]",
    ],
)
def test_impossible_setups(source):
    assert [found.severity for found in diagnostics(source)] == ["error"]


def test_a_missing_or_taken_symbol_gets_a_free_letter():
    source = """
        piece Nomad { move: step(any); symbol: "N" }
        piece Owl { move: step(any); symbol: "🦉" }
        piece Ranger { move: step(any) }
        setup:
          add:
            White: { a4: Nomad, b4: Owl, c4: Ranger }
    """
    assert [found.severity for found in diagnostics(source)] == ["warning"]
    game = play(source)
    letters = set(game.board_fen().split("/")[4][:3])
    assert len(letters - set("PNBRQK")) == 3
    reloaded = play(source, fen=game.fen())
    assert [reloaded.piece_at(s).type for s in ("a4", "b4", "c4")] == ["Nomad", "Owl", "Ranger"]


def test_a_piece_replaces_the_inherited_one_whole():
    game = play('piece Knight { move: step(forward, 2); symbol: "N" }')
    assert (reach(game, "g1"), game.piece_at("g1").value) == ("g3", 0)


@pytest.mark.parametrize("name", ["Standard Chess", "standard chess", "chess", "CHESS"])
def test_a_library_game_by_title_or_stem(name):
    assert build(f'extends: "{name}"').Game().perft(2) == 400


BASE = """
state: { log: [], kept: 1, changed: 1 }
board:
  zones:
    goal: [h5]
pattern gait = step(forward)
piece Imp { move: gait; symbol: "I" }
effect wall { blocks: all }
setup:
  add:
    White Imp: [a3]
victory:
  home: Imp in zone.goal
rules:
  castling: false
  forbid:
    rim: target == h3
trigger build { on: game_start; do: mark e4 with wall }
trigger first { do: set game.state.log += ["first"] }
trigger second { do: set game.state.log += ["second"] }
"""
CHILD = """
extends: "../bases/middle.cl"
state: { changed: 2 }
board:
  zones:
    goal: [b4]
pattern gait = step(forward-right)
effect wall { blocks: none }
trigger own { do: set game.state.log += ["own"] }
trigger second { do: set game.state.log += ["replaced"] }
rules:
  forbid:
    remove: [rim]
"""


@pytest.fixture
def family(tmp_path):
    files = {
        "bases/base.cl": BASE,
        "bases/middle.cl": 'extends: "base.cl"',
        "games/child.cl": CHILD,
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def test_a_child_inherits_everything(family):
    game = chesslangc.load(family / "bases/middle.cl").Game()
    assert (game.name, game.fen().split()[2]) == ("middle", "-")
    assert [reach(game, square) for square in ("a3", "e2", "g1")] == ["a4", "e3", "f3"]


def test_a_child_replaces_by_name(family):
    game = chesslangc.load(family / "games/child.cl").Game()
    assert [reach(game, square) for square in ("a3", "e2", "g1")] == ["b4", "e3 e4", "f3 h3"]
    game.push("a3b4")
    assert game.outcome() == ("White", "home")
    assert (game.state["kept"], game.state["changed"]) == (1, 2)
    assert game.state["log"][0] == "first"
    assert sorted(game.state["log"]) == ["first", "own", "replaced"]


def test_compile_source_finds_a_base_beside_the_filename(family):
    assert "class Imp(" in chesslangc.compile_source(CHILD, str(family / "games/unsaved.cl"))


def test_a_game_may_not_extend_itself(family):
    (family / "bases/base.cl").write_text('extends: "middle.cl"')
    with pytest.raises(chesslangc.CompileError):
        chesslangc.load(family / "games/child.cl")
