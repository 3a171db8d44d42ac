"""Files as people save them, and files that cannot be used."""

import ast
import os
import subprocess
import sys
import textwrap
import unicodedata

import pytest

import chesslangc
from chesslangc.cli import main
from chesslangc.compiler import compile_game
from chesslangc.loading import read_source

GAME = """game: "Blåbær"  # a title
piece Båt {
    move: slide(diagonal)  /* like a bishop */
}
setup:
    replace:
        Bishop: Båt
"""
SAVED_AS = {
    "BOM": GAME.encode("utf-8-sig"),
    "UTF-16 LE": ("\ufeff" + GAME.replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16 BE": ("\ufeff" + GAME).encode("utf-16-be"),
    "CRLF": GAME.replace("\n", "\r\n").encode(),
    "CR": GAME.replace("\n", "\r").encode(),
    "tabs": GAME.replace("    ", "\t").encode(),
    "no-break spaces": GAME.replace(" ", "\u00a0").encode(),
    "decomposed": unicodedata.normalize("NFD", GAME).encode(),
    "indented": textwrap.indent(GAME, "   ").encode(),
    "trailing spaces": GAME.replace("\n", " \t\n").encode(),
    "no last newline": GAME.rstrip().encode(),
}
UNUSABLE = {
    "this is not UTF-8 text": GAME.encode("cp1252"),
    "this is not UTF-16 text": GAME.encode("utf-16")[:-1],
    "UTF-16 with no byte order mark": GAME.encode("utf-16-le"),
    "this is UTF-32": GAME.encode("utf-32"),
    "this is a binary file": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "save the game as plain text": rb"{\rtf1\ansi game: \'93Summit\'94}",
    "larger than 2 MB": b"#" * (2 * 2**20 + 1),
}


def code_of(path):
    """Without the comments, which quote the source as it is spaced."""
    return ast.dump(ast.parse(compile_game(read_source(path)).text()))


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    path = tmp_path_factory.mktemp("clean") / "båt.cl"
    path.write_bytes(GAME.encode())
    return code_of(path)


@pytest.mark.parametrize("form", SAVED_AS)
def test_every_form_gives_the_same_module(form, clean, tmp_path):
    path = tmp_path / "mine spill 将棋" / "båt.cl"
    path.parent.mkdir()
    path.write_bytes(SAVED_AS[form])
    assert code_of(path) == clean


def one_line(capsys, *words):
    assert main(list(map(str, words))) == 1
    (line,) = capsys.readouterr().err.splitlines()
    return line


@pytest.mark.parametrize("cause", UNUSABLE)
def test_an_unusable_file_gets_one_line(cause, tmp_path, capsys):
    (tmp_path / "a.cl").write_bytes(UNUSABLE[cause])
    assert cause in one_line(capsys, tmp_path / "a.cl")
    assert os.listdir(tmp_path) == ["a.cl"]


def test_so_do_a_folder_a_missing_file_and_an_unwritable_output(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert "this is a folder" in one_line(capsys, tmp_path)
    assert "there is no such file" in one_line(capsys, tmp_path / "a.cl")
    assert "no file can have this name" in one_line(capsys, "a\0.cl")
    assert "cannot be written" in one_line(capsys, "chess", "-o", tmp_path / "file" / "a.py")


@pytest.mark.parametrize(("stray", "cause"), [("\0", r"U\+0000"), ("\x1b[0m", "colour code")])
def test_a_stray_control_is_located(stray, cause, tmp_path):
    (tmp_path / "a.cl").write_text(GAME.replace("setup", f"{stray}setup"), encoding="utf-8")
    with pytest.raises(chesslangc.CompileError, match=f"a.cl:5:1: error: .*{cause}") as caught:
        chesslangc.load(tmp_path / "a.cl")
    assert len(caught.value.diagnostics) == 1


def test_a_base_in_a_legacy_encoding_is_located(tmp_path):
    (tmp_path / "base.cl").write_bytes(("\n" + GAME).encode("cp1252"))
    with pytest.raises(chesslangc.CompileError, match=r"(?s)not UTF-8.*line 2 of .*base\.cl"):
        chesslangc.compile_source('extends: "base.cl"', str(tmp_path / "a.cl"))


def run(folder, *words, **options):
    return subprocess.run([sys.executable, "-m", "chesslangc", *words], cwd=folder, **options)


def test_an_ascii_locale(tmp_path):
    (tmp_path / "båt.cl").write_bytes(GAME.encode() + "pattern å = step(any)".encode())
    plain = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = run(tmp_path, "båt.cl", env=plain, capture_output=True)
    assert done.returncode == 0 and rb"pattern '\xe5' is never used" in done.stderr
    assert "class Båt" in (tmp_path / "båt.py").read_text(encoding="utf-8")


@pytest.mark.parametrize(("words", "status"), [("chess -o -", 0), ("check nowhere.cl", 1)])
def test_a_closed_pipe_keeps_the_exit_status(tmp_path, words, status):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        assert run(tmp_path, *words.split(), stdout=pipe, stderr=pipe).returncode == status
