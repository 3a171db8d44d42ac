"""Going to a definition, the outline, renaming and semantic tokens."""

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from chesslangc.editor.lsp.protocol import LEGEND
from chesslangc.folders import walk

GAME = """\
# A Scout has hp.
state: { hp: 0 }
board:
  zones:
    fire: [d4-e5]
pattern horse = leap(2, 1)
piece Scout {
  move: horse
  state: { hp: 3 }
  trigger tire { do: set piece.state.hp -= 1 }
}
effect fire { blocks: all }
setup:
  replace: { Knight: Scout }
  add:
    White Scout: [a3]
victory:
  rout: count(opponent.Scout) == 0
trigger burn {
  when: target in fire and piece.type == "Scout"
  do: {
    let heat = game.state.hp
    set piece.state.scars += heat
    if piece.state.scars > 2: mark origin with fire
  }
}
script {
  Scout.on("move", (piece) => board.mark(piece.pos, "fire") ?? `${piece.state.hp}`)
}
test "Scout" { outcome: White by rout }
"""


def at(place, text=GAME):
    assert text.count(place.replace("‸", "")) == 1
    return text.replace(place.replace("‸", ""), place)


@pytest.mark.parametrize(
    ("place", "file", "line"),
    [
        ("move: ho‸rse", "game.cl", "horse = leap(2, 1)"),
        ("opponent.Scout‸", "game.cl", "Scout {"),
        ("in ‸fire", "game.cl", "fire: [d4-e5]"),
        ("with ‸fire", "game.cl", "fire { blocks: all }"),
        ("game.state.‸hp", "game.cl", "hp: 0 }"),
        ("state.‸hp -=", "game.cl", "hp: 3 }"),
        ("state.‸scars >", "game.cl", "scars += heat"),
        ("+= ‸heat", "game.cl", "heat = game.state.hp"),
        ("by ‸rout", "game.cl", "rout: count(opponent.Scout) == 0"),
        ("‸Knight", "chess.cl", "Knight {"),
    ],
)
async def test_definition(desk, place, file, line):
    assert await desk.definition(at(place)) == (file, line)


async def test_definition_in_a_base_from_a_half_typed_file(desk):
    (desk.folder / "base.cl").write_text(GAME)
    text = 'extends: "base.cl"\npiece A {\n  move: (horse |\ntrigger t { when: piece.type == Scout'
    assert await desk.definition(at("‸horse", text)) == ("base.cl", "horse = leap(2, 1)")
    assert await desk.definition(at("‸Scout", text)) == ("base.cl", "Scout {")
    assert await desk.definition(at("‸base", text)) == ("base.cl", "# A Scout has hp.")
    assert await desk.definition(at("‸when", text)) is None


def titles(symbols):
    return [(s.name, titles(s.children)) if s.children else s.name for s in symbols]


@pytest.mark.parametrize("text", [GAME, GAME.replace("-= 1 }\n}", "-= (")])
async def test_outline(desk, text):
    desk.type(text)
    found = await desk.client.text_document_document_symbol_async(
        types.DocumentSymbolParams(desk.here)
    )
    assert titles(found) == [
        *[("state", ["hp"]), ("board", ["fire"]), "horse", ("Scout", ["hp", "tire"]), "fire"],
        *["setup", ("victory", ["rout"]), "burn", "script", "Scout"],
    ]
    assert desk.covered(found[4].range) == "effect fire { blocks: all }"


@pytest.mark.parametrize(
    ("place", "old", "spared"),
    [
        ("piece ‸Scout", "Scout", ["A Scout has", 'test "Scout"']),
        ("state.‸hp -=", "hp", ["has hp", "{ hp: 0", "game.state.hp"]),
        ("with ‸fire", "fire", ["fire: [", "in fire"]),
        ("let ‸heat", "heat", []),
        ("‸rout:", "rout", []),
        ("‸scars +=", "scars", []),
    ],
)
async def test_rename_changes_that_name_and_no_other(desk, place, old, spared):
    expected = GAME.replace(old, "Neü")
    for phrase in spared:
        expected = expected.replace(phrase.replace(old, "Neü"), phrase)
    assert await desk.rename(at(place), "Neü") == {"game.cl": expected}


async def test_rename_reaches_the_base_and_its_other_heirs(desk):
    heir = 'extends: "base.cl"\r\n/* e\u0301 */ piece A { move: horse }'
    for name, text in {"base": GAME, "heir": heir, "stranger": GAME}.items():
        (desk.folder / f"{name}.cl").write_bytes(text.encode())
    found = await desk.rename('extends: "base.cl"\npiece B { move: ‸horse |', "pony")
    assert found == {
        "game.cl": 'extends: "base.cl"\npiece B { move: pony |',
        "base.cl": GAME.replace("horse", "pony"),
        "heir.cl": heir.replace("horse", "pony"),
    }


def test_rename_does_not_search_installed_packages(tmp_path):
    for name in ("games/mine.cl", "env/pyvenv.cfg", "env/other.cl", "node_modules/other.cl"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert list(walk(tmp_path)) == [tmp_path / "games/mine.cl"]


@pytest.mark.parametrize(
    ("place", "new", "reason"),
    [
        ("‸Knight", "Horse", "from the library's chess.cl"),
        ("‸target", "goal", "only a name that a game declares"),
        ("piece ‸Scout", "two words", "is not a name"),
        ("piece ‸Scout", "Queen", "already has the piece 'Queen'"),
        ("‸scars +=", "hp", "already has the piece field 'hp'"),
        ("let ‸heat", "origin", "a word of the language"),
    ],
)
async def test_a_rename_that_would_do_harm_is_refused(desk, place, new, reason):
    with pytest.raises(JsonRpcException, match=reason):
        await desk.rename(at(place), new)


async def test_semantic_tokens(desk):
    desk.type("/* 😀\n b */ piece Elk { value: 2d6 }\ntrigger t { do: create Elk at e4")
    params = types.SemanticTokensParams(desk.here)
    data = (await desk.client.text_document_semantic_tokens_full_async(params)).data
    found, line, column = [], 0, 0
    for down, right, length, kind, declares in zip(*[iter(data)] * 5, strict=True):
        line, column = line + down, right + column * (not down)
        place = types.Range(types.Position(line, column), types.Position(line, column + length))
        found.append(f"{desk.covered(place)}={LEGEND.token_types[kind]}{'!' * declares}")
    assert found == [
        *["/* 😀=comment", " b */=comment", "piece=keyword", "Elk=class!", "value=property"],
        *["2d6=number", "trigger=keyword", "t=event!", "do=property", "create=keyword"],
        *["Elk=class", "at=keyword", "e4=enumMember"],
    ]
