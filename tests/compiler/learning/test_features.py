"""The quick readings and sums of a search, against the slow and plain ones."""

import random

import numpy as np
import pytest

from chesslang import BLACK, WHITE, glance
from chesslangc.learning.evaluation import Evaluation
from chesslangc.learning.features import features_of
from chesslangc.learning.hunches import hunches_of
from tests.compiler.learning.pupils import by_value
from tests.support import ROOT, build, diagnostics, eventful_move, load, play

EVERYTHING = """
    state: { tide: 0 }
    side_state: { gold: 0 }
    evaluate: count(player.pieces in radius(1) from e4)
    effect flag { }
    extend piece Queen { all: stays }
    extend piece Rook { move: slide(orthogonal) takes opponent.pieces in radius(1) from target }
    trigger t {
      do: {
        set game.state.tide += 1
        set player.state.gold += target.rank
        set piece.state.miles += 1
        mark origin with flag
      }
    }
"""


def positions(variant, plies=60):
    game, rng = variant(seed=1), random.Random(1)
    while len(game.move_stack) < plies and not game.outcome():
        yield game
        game.push(eventful_move(game, rng))


@pytest.fixture(params=["crazyhouse", "3check", "grand", ROOT / "examples/skirmish.cl", None])
def variant(request):
    return (load(request.param) if request.param else build(EVERYTHING)).Game


def test_the_search_weighs_the_features_that_were_fitted(variant):
    features = features_of(variant)
    weights = np.random.default_rng(0).normal(size=len(features.priors))
    evaluation = Evaluation(features, tuple(weights.tolist()))
    leads, readings = zip(
        *((evaluation.lead(game), features.reading(game)) for game in positions(variant)),
        strict=True,
    )
    assert features.matrix(readings) @ weights == pytest.approx(leads)


def test_a_glance_finds_the_same_captures_as_the_game(variant):
    for game in positions(variant, 30):
        found = glance.captures(game, game.legal_moves)
        assert set(found) == set(filter(game.is_capture, game.legal_moves))
        assert all(victim in game.victims(move) for move, victim in found.items())


def test_a_glance_finds_en_passant():
    game = play("", "e4 a6 e5 d5")
    assert glance.captures(game, game.legal_moves)[game.parse_move("exd6")] is game.piece_at("d5")


@pytest.mark.parametrize(
    ("source", "has_a_goal"),
    [
        ("", False),
        ("trigger t { on: capture; do: remove piece }", False),
        ("victory:\n  far: King on own rank 8", True),
        ("trigger t { when: target == e5; do: win player }", True),
    ],
)
def test_a_glance_sees_a_goal_other_than_mate(source, has_a_goal):
    assert glance.has_a_goal(play(source)) == has_a_goal


def test_every_kind_of_state_is_measured():
    game = play(EVERYTHING, "e4 a6 d4")
    initiative, _late_material, _endgame, *others = (
        list(each.read(game)) for each in features_of(type(game)).measures
    )
    hint, marks, miles, gold, tide = others
    assert initiative[:2] == [1, -1]
    assert (hint, marks, sum(miles), gold, tide) == ([2], [1], 1, [3 + 3 - 5], [3, -3])


@pytest.mark.parametrize(("name", "is_mirrored"), [("chess", True), ("racingkings", False)])
def test_ranks_are_mirrored_only_if_the_armies_start_apart(name, is_mirrored):
    squares = features_of(load(name).Game).squares
    white, black = squares.at_home(0, 0), squares.at_home(1, 0)
    assert np.array_equal(white[0], black[0]) != is_mirrored


def test_unlike_armies_are_even_at_first():
    game = play("setup: { remove: [a1, b1, d1] }")
    features = features_of(type(game))
    evaluation = Evaluation(features, tuple(prior.mean for prior in features.priors))
    assert abs(evaluation.lead(game)) < evaluation.worths["Pawn"]


def hunches_at(fen):
    game = play("", fen=fen)
    evaluation = Evaluation(features_of(type(game)), by_value(type(game)).weights)
    found = hunches_of(game, game.legal_moves, evaluation)
    return {game.san(move): hunch for move, hunch in found.items()}


def test_a_hunch_likes_a_fork_and_sees_a_check():
    hunches = hunches_at("r3k3/8/8/3N4/8/8/8/4K3 w")
    assert max(hunches, key=lambda move: hunches[move].activity) == "Nc7+"
    assert {move for move in hunches if hunches[move].attacks_a_royal} == {"Nc7+", "Nf6+"}


def test_a_hunch_saves_an_attacked_piece():
    hunches = hunches_at("4k3/8/1p6/2p5/3N4/8/8/4K3 w")
    assert {move[0] for move in hunches if hunches[move].gain > 0} == {"N"}
    assert hunches_at("4k3/8/8/2p5/8/5N2/8/4K3 w")["Nd4"].gain < 0


def test_a_hint_is_inherited_and_can_be_replaced(tmp_path):
    (tmp_path / "base.cl").write_text("evaluate: count(player.Pawn)")
    (tmp_path / "heir.cl").write_text('extends: "base.cl"')
    (tmp_path / "rebel.cl").write_text('extends: "base.cl"\nevaluate: count(opponent.Rook)')
    games = (load(tmp_path / f"{name}.cl").Game() for name in ("heir", "rebel"))
    assert [glance.hint(game, WHITE) for game in games] == [8, 2]


def test_a_hint_does_not_change_what_is_a_repeat():
    game = play("evaluate: checks", "e4 f6 Qh5 g6 Qd1 Nc6 Nf3 Nb8 Ng1")
    assert (glance.hint(game, WHITE), glance.hint(game, BLACK)) == (1, 0)
    assert game.key() == type(game)(game.fen()).key()


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("evaluate: 1d6", "cannot depend on chance"),
        ('evaluate: "good"', "number"),
        ("evaluate: piece.value", "piece"),
        ("evaluate: 1\nevaluate: 2", "evaluate"),
    ],
)
def test_a_bad_hint_is_an_error(source, words):
    (error,) = diagnostics(source)
    assert error.severity == "error"
    assert words in error.message
