import re
import subprocess
import sys
from xml.etree.ElementTree import fromstring

import chess.svg
import pytest

from tests.support import load, play

SVG = "{http://www.w3.org/2000/svg}"

KEEP = """
    board:
      size: 10x6
      holes: [e3, f4]
      zones:
        yard: [a3-b4]
    piece Warden { move: step(any); state: { hp: 7 }; symbol: "W" }
    effect fire { visual: "red" }
    trigger scorch { optional: true; do: mark origin with fire }
    setup:
      fen: "k9/10/10/10/10/K8W w"
"""


def layers(svg, kind):
    return [each for each in fromstring(svg).iter() if each.get("class") == kind]


def squares(svg, kind):
    return {each.get("data-square"): each for each in layers(svg, kind)}


def corner(layer):
    return tuple(map(int, re.findall(r"\d+", layer.get("transform"))))


def texts(layer):
    return [each.text for each in layer.iter(f"{SVG}text")]


@pytest.mark.parametrize("flipped", [False, True])
def test_standard_pieces_have_the_art_and_the_places_that_python_chess_gives_them(flipped):
    drawn = squares(load("chess").Game().svg(flipped=flipped), "piece")
    theirs = chess.svg.board(chess.Board(), orientation=not flipped, coordinates=False)
    places = {(corner(use), use.get("href")[1:]) for use in fromstring(theirs).iter(f"{SVG}use")}
    assert {(corner(g), g[1].get("class").replace(" ", "-")) for g in drawn.values()} == places
    knight = [path.get("d") for path in fromstring(chess.svg.PIECES["n"]).iter("path")]
    assert [path.get("d") for path in drawn["g8"].iter(f"{SVG}path")] == knight


def test_an_invented_piece_is_a_lettered_token_with_its_first_number():
    warden = squares(play(KEEP).svg(), "piece")["j1"]
    assert (texts(warden), corner(warden)) == (["W", "7"], (9 * 45, 5 * 45))


def test_zones_and_holes_lie_on_their_squares():
    svg = play(KEEP).svg()
    title, fill, border = layers(svg, "zone")[0]
    assert title.text == "yard"
    assert re.findall(r"M(\d+ \d+)", fill.get("d")) == ["0 135", "45 135", "0 90", "45 90"]
    assert border.get("d").count("M") == 8
    assert re.findall(r"M(\d+ \d+)", layers(svg, "holes")[0].get("d")) == ["180 135", "225 90"]


def test_a_zone_read_with_own_is_drawn_for_both_sides():
    assert len(layers(play(KEEP.replace("a3-b4", "a2-b2")).svg(), "zone")) == 1
    source = KEEP.replace("a3-b4", "c2").replace(
        "step(any)", "step(any) where origin not in own zone.yard"
    )
    assert [zone[1].get("d")[:7] for zone in layers(play(source).svg(), "zone")] == [
        "M90 180",
        "M90 45L",
    ]


def test_a_mark_has_its_colour_and_an_answer_leaves_the_last_move_lit():
    svg = play(KEEP, "j1j2 yes").svg()
    assert "red" in [each.get("fill") for each in squares(svg, "mark")["j1"].iter()]
    assert list(squares(svg, "last-move")) == ["j1", "j2"]


def test_only_a_royal_in_check_glows():
    assert not layers(play("", "e4 f5").svg(), "check")
    assert list(squares(play("", "e4 f5 Qh5").svg(), "check")) == ["e8"]


@pytest.mark.parametrize("flipped", [False, True])
def test_each_hand_is_on_its_own_side(flipped):
    game = load("crazyhouse").Game("4k3/8/8/8/8/8/8/4K3[PPn] w - - 0 1")
    hands = sorted(layers(game.svg(flipped=flipped), "hand"), key=corner, reverse=flipped)
    titles = [next(hand.iter(f"{SVG}title")).text for hand in hands]
    assert titles == ["Black Knight in hand: 1", "White Pawn in hand: 2"]


def test_size_keeps_the_shape_and_jupyter_gets_the_same_picture():
    game = play(KEEP)
    root = fromstring(game.svg(size=200))
    assert (root.get("width"), root.get("height")) == ("200", "120")
    assert game._repr_svg_() == game.svg()


@pytest.mark.parametrize("visual", ["url(#elsewhere)", "red' onload='x", "<b>"])
def test_a_games_words_stay_text(visual):
    source = KEEP.replace('"red"', f'"{visual}"').replace('"W"', '"<b>"').replace("K8W", "K9")
    svg = play(
        f'{source}      add:\n        White Warden: [j1]\n    game: "</title><b>\x07"', "j1j2 yes"
    ).svg()
    assert fromstring(svg).find(f"{SVG}title").text == "</title><b>\ufffd"
    assert texts(squares(svg, "piece")["j2"])[0] == "<b>"
    assert squares(svg, "mark") and "elsewhere" not in svg and "onload" not in svg
    assert not list(fromstring(svg).iter(f"{SVG}b"))


def test_a_program_that_never_draws_does_not_import_the_pictures():
    check = "import sys, chesslang.kit; sys.exit('chesslang.formats.svg' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
