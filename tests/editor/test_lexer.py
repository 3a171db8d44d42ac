import tomllib
from importlib.metadata import EntryPoint

from pygments.token import Comment, Error, Keyword, Name, Number, String

from chesslangc.editor.lexer import ChessLangLexer
from tests.editor.samples import GAMES
from tests.support import ROOT


def colours(text):
    return [(word, kind) for kind, word in ChessLangLexer().get_tokens(text) if word.strip()]


def test_the_entry_point_leads_to_it():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    ((name, target),) = project["entry-points"]["pygments.lexers"].items()
    assert name in EntryPoint(name, target, "pygments.lexers").load().aliases


def test_a_word_is_coloured_by_its_place():
    found = colours('trigger draw { do: { set piece.state.draw = 2d6; draw "x" } } # end')
    assert [kind for word, kind in found if word == "draw"] == [Name.Class, Name.Attribute, Keyword]
    assert {("trigger", Keyword.Declaration), ("do", Name.Tag), ("2d6", Number)} <= set(found)
    assert {("piece", Name.Builtin), ('"x"', String), ("# end", Comment)} <= set(found)


def test_a_script_has_its_own_keywords():
    found = dict(colours("script { const mark = 1 }"))
    assert (found["const"], found["mark"]) == (Keyword, Name)


def test_every_game_comes_through_whole_and_without_an_error():
    for path in GAMES:
        text = path.read_text(encoding="utf-8")
        found = list(ChessLangLexer().get_tokens(text))
        assert "".join(word for _, word in found) == text
        assert Error not in {kind for kind, _ in found}
