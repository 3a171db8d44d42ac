"""What is learned in small games whose truth is plain, and how it is kept."""

import importlib
import logging
import sys
from dataclasses import replace

import pytest

from chesslangc.importer import Importer
from chesslangc.learning import cache, course
from chesslangc.learning.cost import cost_of_a_node
from chesslangc.learning.course import model_of
from chesslangc.learning.features import features_of
from chesslangc.learning.model import Course
from chesslangc.players import make_player
from tests.compiler.learning.pupils import by_value
from tests.compiler.simulation.variants import DIVIDES_ON_CAPTURE, DUEL
from tests.support import build, play

GIVEAWAY = DUEL.replace("count(opponent.pieces)", "count(player.pieces)") + (
    "    rules:\n      must:\n        take: capture\n"
)
RACE = """
    board:
      size: 3x8
    piece Runner { move: step(orthogonal); symbol: "U" }
    setup:
      fen: "3/3/3/3/3/3/3/U1u w"
    trigger home { when: target.rank == 8; do: win player }
"""
BRIEF = Course(nodes=300)


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CHESSLANGC_CACHE", str(tmp_path))


def test_it_learns_which_piece_is_stronger_with_no_value_given():
    worths = model_of(build(DUEL).Game, Course(nodes=3000)).worths
    assert worths["Giant"] > 1.5 * worths["Dwarf"] > 0


def test_it_learns_that_pieces_can_be_a_burden():
    assert model_of(build(GIVEAWAY).Game, Course(nodes=3000)).worths["Dwarf"] < 0


def test_it_learns_to_race_for_a_goal_that_is_out_of_sight():
    game = play(RACE)
    model = model_of(type(game), Course(nodes=2000))
    moves = {make_player("learned", seed, 5, model=model).choose(game).uci() for seed in range(5)}
    assert moves == {"a1a2"}


def test_a_hint_guides_it_where_no_game_has_ended():
    source = DUEL.replace("last: count(opponent.pieces) == 0", "never: false")
    game = play(f"{source}    evaluate: 20 * count(player.pieces where Giant and pos == a2)")
    model = model_of(type(game), Course(nodes=50))
    assert make_player("learned", 0, 5, model=model).choose(game).uci() == "a1a2"


@pytest.mark.parametrize(
    "source",
    [
        "trigger t { on: game_start; do: draw }",
        "trigger t { do: win player }",
        DIVIDES_ON_CAPTURE,
        "state: { n: 1 }\ntrigger t { do: set game.state.n *= 1000 }",
    ],
)
def test_a_game_with_little_to_teach_still_gives_a_model(source):
    model = model_of(build(source).Game, BRIEF)
    assert model.games and all(abs(weight) < 100 for weight in model.weights)


def test_slow_rules_get_less_play_from_the_same_budget():
    busywork = "    trigger t { do: for i in 1..400: set game.state.n = i }"
    quick, slow = build(DUEL).Game, build(DUEL + busywork).Game
    assert cost_of_a_node(quick) == 1
    assert cost_of_a_node(slow) == cost_of_a_node(slow) > 4
    assert model_of(slow, Course(nodes=800)).games < model_of(quick, Course(nodes=800)).games


def test_few_chances_are_weighed_exactly():
    """Four tries would see a win of 1 in 20 either never, or five times too often."""
    source = (
        "trigger t {{ on: capture; do: if 1d20 <= {} {{ win player }} else {{ lose player }} }}"
    )
    for wins, takes in (11, True), (9, False):
        game = play(source.format(wins), fen="k7/8/8/3p4/4P3/8/8/K7 w - - 0 1")
        model = by_value(type(game))
        for seed in range(4):
            move = make_player("learned", seed, 800, model=model).choose(game)
            assert (move.uci() == "e4d5") == takes


def test_a_model_is_learned_once(monkeypatch):
    first = model_of(build(DUEL).Game, BRIEF)
    monkeypatch.delattr(course, "train")
    assert model_of(build(DUEL).Game, BRIEF) == first


def test_the_cache_goes_by_rules_seed_budget_and_release(monkeypatch):
    variant = build(DUEL).Game
    courses = [BRIEF, Course(1, 300), Course(0, 301), Course(0, 300, run=1)]
    entries = [cache.entry_for(variant, each) for each in courses]
    entries.append(cache.entry_for(build(DUEL.replace("12", "13")).Game, BRIEF))
    monkeypatch.setattr("chesslangc.release.DIGEST", "another")
    assert len({*entries, cache.entry_for(variant, BRIEF)}) == 6


def test_the_cache_sees_a_change_in_the_base_of_an_imported_game(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", [*sys.meta_path, Importer])
    (tmp_path / "heir.cl").write_text('extends: "parent.cl"')
    entries = []
    for value in (1, 2, 1):
        (tmp_path / "parent.cl").write_text(f"extend piece Pawn {{ value: {value} }}")
        entries.append(cache.entry_for(importlib.import_module("heir").Game, BRIEF))
        del sys.modules["heir"]
    assert entries[0] == entries[2] != entries[1]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-9],
        lambda data: b"\xff\xfe[",
        lambda data: b"[1]",
        lambda data: data.replace(b"0.", b"1.", 1),
    ],
)
def test_a_damaged_cache_is_rebuilt(damage):
    variant = build(DUEL).Game
    first, entry = model_of(variant, BRIEF), cache.entry_for(variant, BRIEF)
    whole = entry.read_bytes()
    entry.write_bytes(damage(whole))
    assert model_of(variant, BRIEF) == first
    assert entry.read_bytes() == whole


def test_a_cache_that_cannot_be_written_is_only_a_warning(tmp_path, caplog):
    (tmp_path / "learned").write_text("a file is in the way")
    with caplog.at_level(logging.WARNING):
        assert model_of(build(DUEL).Game, BRIEF) == model_of(build(DUEL).Game, BRIEF)
    (message,) = caplog.messages
    assert "cannot keep what was learned" in message


def test_under_fog_the_opening_whims_end_too():
    rows = "k7/7p/8/8/8/8/7P/K7"
    variant = build(f'extends: "dark"\nsetup: {{ fen: "{rows} w" }}').Game
    # A pawn is better on the third rank, but by less than an opening whim.
    model = by_value(variant)
    weights = list(model.weights)
    features = features_of(variant)
    weights[features.count_column("Pawn") + 3] = 0.03
    model = replace(model, weights=tuple(weights))

    def moves_at(number):
        game = variant(f"{rows} w - - 0 {number}")
        return {make_player("learned", s, 1, model=model).choose(game).uci() for s in range(12)}

    assert moves_at(30) == {"h2h3"} < moves_at(1)
