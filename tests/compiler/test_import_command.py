"""`chesslangc import`. Whether the games play right is tested against pyffish, in `tests/library`."""

from pathlib import Path

import pytest

import chesslangc
from chesslangc.cli import main

GREEDY = "[greedy:chess]\nmustCapture = true\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Gives the exit status and what was reported."""
    monkeypatch.chdir(tmp_path)

    def run(content, *words):
        Path("v.ini").write_bytes(content.encode() if isinstance(content, str) else content)
        return main(["import", "v.ini", "-o", "out", *words]), capsys.readouterr().err

    return run


def written():
    return {path.stem: path.read_text(encoding="utf-8") for path in Path("out").glob("*")}


def test_a_child_extends_its_parents_file_and_states_the_difference(run):
    assert run(GREEDY + "[tame:greedy]\ncastling = false\n") == (0, "")
    assert written()["tame"] == 'game: "tame"\nextends: "greedy.cl"\n\nrules:\n  castling: false\n'


def test_a_child_named_alone_does_not_need_its_parents_file(run):
    assert run(GREEDY + "[tame:greedy]\ncastling = false\n", "tame") == (0, "")
    game = chesslangc.load("out/tame.cl").Game("4k3/8/8/3p4/4P3/8/8/4K2R w K - 0 1")
    assert (list(written()), [*map(str, game.legal_moves)]) == (["tame"], ["e4d5"])


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("[a:chess]\nmustCaptur = true", "2:1", "did you mean 'mustCapture'"),
        ("[a:chess]\ncastling = False", "2:12", "cannot be 'False'"),
        ("[a:chess]\nmaxRank = 11", "2:11", "from 1 to 10"),
        ("[a:chess]\nflagRegion = e4,e5", "2:14", "not a square"),
        ("[a:chess]\npromotionPieceTypes = qx", "2:23", "the letter of no piece"),
        ("[a:chess]\ncustomPiece1 = a:NzB", "2:19", "'z' means nothing"),
        ("[a:chess]\nstartFen = 8/8 w", "2:1", "2 ranks"),
        ("[a:chess]\nstartFen = 4k3/8/8/8/8/8/8/4RK2 w", "1:2", "in check"),
        ("[a:chess]\ntwoBoards = true", "2:1", "cannot be imported"),
        ("[a:duck]\nstartFen = k7/8/8/8/8/8/8/K7[N] w\npieceDrops = true", "1:2", "or drops"),
        ("[a:chess]\nstartFen = k7/8/8/8/8/8/8/K6K w", "1:2", "'king' twice"),
        ("[a:ches]", "1:4", "did you mean 'chess'"),
        ("[a:greedy]", "1:4", "before its children"),
        ("[shogi:chess]", "1:2", "built into"),
        ("[../a:chess]", "1:2", "name of a file"),
        ("[a:chess", "1:1", "[name]"),
    ],
)
def test_a_mistake_is_located_and_spoils_no_other_game(run, text, place, words):
    status, report = run(f"{text}\n{GREEDY}")
    assert (status, list(written())) == (1, ["greedy"])
    assert report.startswith(f"v.ini:{place}: error") and words in report


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        (GREEDY.replace("\n", "\r\n"), ""),
        (GREEDY.encode("utf-8-sig"), "byte order mark"),
        (GREEDY.encode("utf-16"), "UTF-16"),
        (GREEDY.replace("must", "  must"), "is indented"),
        (GREEDY.replace("true", "true "), "a space follows"),
        (GREEDY.replace("true", "true # always"), "this comment"),
        (GREEDY.replace(":", " : "), "its spaces"),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_game(run, content, warning):
    run(GREEDY)
    clean = written()
    status, report = run(content, "--force")
    assert (status, written()) == (0, clean)
    assert warning in report and bool(report) == bool(warning)


def test_a_known_difference_from_the_engine_is_a_located_warning(run):
    status, report = run("[a:atomic]\nwallingRule = duck\n")
    assert (status, list(written())) == (0, ["a"])
    assert report.startswith("v.ini:2:1: warning: Fairy-Stockfish overlooks a wall")


def test_it_replaces_a_file_only_when_asked(run):
    assert run(GREEDY) == run(GREEDY) == (0, "")
    Path("out/greedy.cl").write_text("# mine\n")
    status, report = run(GREEDY)
    assert (status, written()) == (1, {"greedy": "# mine\n"}) and "--force" in report
    assert run(GREEDY, "--force") == (0, "") and "capture" in written()["greedy"]


def test_names_and_comments_stay_text(run):
    name = 'it\'s {a} "game" #1'
    assert run(f"# \f\u2028victory: x\n[{name}:chess]\n[child:{name}]\n") == (0, "")
    assert chesslangc.load(f"out/{name}.cl").Game.name == name
    assert chesslangc.load("out/child.cl").Game().perft(1) == 20


def test_checking_an_ini_file_points_to_import(tmp_path, capsys):
    path = tmp_path / "variants.ini"
    path.write_bytes(b"[greedy:chess]\r\nmustCapture = true\r\n")
    assert main(["check", str(path)]) == 1
    complaint = capsys.readouterr().err
    assert complaint.count("error:") == 1 and "'chesslangc import'" in complaint
