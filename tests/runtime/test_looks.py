"""The `look` section, from the file to the picture."""

import pytest

import chesslangc
from chesslang.formats.svg.compounds import compounds
from tests.runtime.test_svg import SVG, layers, squares, texts
from tests.support import load, play


def test_xiangqi_has_its_characters_its_palaces_and_its_river():
    svg = load("xiangqi").Game().svg()
    pieces = squares(svg, "piece")
    assert (texts(pieces["e1"]), texts(pieces["e10"])) == (["帥"], ["將"])
    palaces = [zone[1].get("d") for zone in layers(svg, "zone") if zone[0].text == "palace"]
    assert [diagonals.count("M") for diagonals in palaces] == [4, 4]
    crossings = [
        file for file in range(9) if f"M{45 * file + 22.5} 202.5L{45 * file + 22.5} 247.5" in svg
    ]
    assert crossings == [0, 8]


@pytest.mark.parametrize("flipped", [False, True])
def test_a_wedge_points_at_the_other_side(flipped):
    pieces = squares(load("minishogi").Game().svg(flipped=flipped), "piece")
    turns = [pieces[square].find(f"{SVG}g").get("transform").split()[0] for square in ("a1", "e5")]
    assert turns == ["rotate(0", "rotate(180"][:: -1 if flipped else 1]


def test_a_look_is_inherited_and_changed_one_name_at_a_time():
    source = 'extends: "shogi"\nlook:\n  glyphs: { Rook: "R" }\n  zones: { last_rank: outline }'
    svg = play(source).svg()
    pieces = squares(svg, "piece")
    assert (texts(pieces["h2"]), texts(pieces["b2"])) == (["R"], ["角"])
    assert pieces["a3"][0].text == "White Pawn"
    assert {zone[0].text for zone in layers(svg, "zone")} == {"camp", "last_rank"}


@pytest.mark.parametrize(("look", "worn"), [("", ["1"]), ("hp", ["7"]), ("none", [])])
def test_a_badge_shows_the_field_that_is_chosen(look, worn):
    source = "extend piece any { state: { level: 1, hp: 7 } }\n"
    svg = play(source + f"look:\n  badge: {look}" * bool(look)).svg()
    assert texts(squares(svg, "piece")["a1"]) == worn


def test_compounds_are_known_by_how_they_move():
    game = play("""
        piece Ox { move: leap(1, 2); move: slide(diagonal) }
        piece Yak { move: slide(diagonal) | slide(orthogonal) | leap(2, 1) }
        piece Archbishop { move: slide(diagonal, 3) | leap(2, 1) }
        piece Hunter { move: slide(orthogonal) | leap(2, 1); capture: leap(2, 1) }
        piece Lady { move: slide(diagonal) | slide(orthogonal) }
        piece Twin { move: step(any) | leap(2, 1) }
        piece Other { move: step(any) | leap(2, 1) }
    """)
    assert compounds(game.spec) == {"Ox": ("Bishop", "Knight"), "Yak": ("Queen", "Knight")}
    chancellor = squares(load("capablanca").Game().svg(), "piece")["h1"]
    drawn = [each.get("class") for each in chancellor.iter()][1:]
    assert list(filter(None, drawn)) == ["white rook", "white knight"]


@pytest.mark.parametrize(
    ("line", "column", "words"),
    [
        ("squares: line", 12, "did you mean 'lines'"),
        ("badge: hp", 10, "unknown piece field 'hp'"),
        ("colour: red", 3, "unknown look setting 'colour'"),
        ("zones: { moat: hidden }", 12, "unknown zone 'moat'"),
        ('names: { Knigt: "Horse" }', 12, "did you mean 'Knight'"),
        ('names: { Knight: " " }', 20, "expected a name"),
        ('glyphs: { Knight: "" }', 21, "1 to 3 characters"),
        ('glyphs: { Knight: ["a", "b", "c"] }', 21, "White's and Black's"),
        ("glyphs: { Knight: 3 }", 21, "text in quotes"),
    ],
)
def test_a_mistake_in_a_look_is_located(line, column, words):
    with pytest.raises(chesslangc.CompileError) as caught:
        chesslangc.compile_source(f"look:\n  {line}")
    (found,) = caught.value.diagnostics
    assert (found.line, found.column) == (2, column) and words in f"{found.message} {found.hint}"
