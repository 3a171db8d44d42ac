"""Dice and random picks in play, and what a seed promises."""

import math
import random

import pytest

from chesslang import RuleError
from tests.support import diagnostics, occupant, play, snapshot

ROLLER = "state: { faces: [] }\ntrigger t { do: set game.state.faces += [1d20, 1d6] }"


def faces(seed, *sides):
    rng = random.Random(seed)
    return tuple(1 + math.floor(rng.random() * each) for each in sides)


@pytest.mark.parametrize(
    ("text", "rolls", "total"),
    [
        ("2d6+1", [3, 4], 8),
        ("2D6 - 1d4", [3, 4, 2], 5),
        ("d20 + piece.value", [17], 18),
        ("d6 * 2", [4], 8),
        ("4d6dl1", [1, 6, 2, 5], 13),
        ("2d20kh1", [7, 19], 19),
        ("d%", [100], 100),
        ("2d6!", [6, 2, 3], 11),
        ("2d6r1", [1, 1, 2, 3], 5),
        ("2d6>7", [6, 2], True),
        ("1d6!=6", [6], False),
        ("roll(3d10>7)", [7, 6, 10], 2),
        ('roll("2 d 6 + 1")', [1, 2], 4),
        ("roll(d20 adv)", [3, 12], 12),
        ("roll(dis)", [3, 12], 3),
        ("roll(1d6/2)", [5], 2),
        ("max(1d4, 1d8) - 1d6", [4, 8, 6], 2),
        ("false and 1d6 > 1", [], False),
    ],
)
def test_dice_are_numbers(text, rolls, total):
    game = play(f"trigger t {{ do: set game.state.n = {text} }}", "e4", rolls=rolls)
    assert game.state["n"] == total


def test_bare_d6_is_a_die_or_a_square_as_needed():
    source = """
        state: { n: 0 }
        trigger t { when: target != d6 and d6 > 3; do: { set game.state.n = d6; create Rook at d6 } }
    """
    game = play(source, "e4", rolls=[4, 2])
    assert (game.state["n"], occupant(game, "d6")) == (2, "White Rook")


def test_bare_d6_that_could_be_either_is_an_error():
    (error,) = diagnostics("trigger t { do: set game.state.n = d6 }")
    assert "1d6" in str(error)
    assert "[d6]" in str(error)


@pytest.mark.parametrize(
    "source",
    [
        "piece Imp { move: step(any) where 1d6 > 3 }",
        "victory:\n  luck: 1d6 == 6",
        "draw:\n  luck: roll(d6) == 6",
        "rules:\n  forbid:\n    luck: 1d6 == 6",
        "rules:\n  must:\n    luck: 1d6 == 6",
    ],
)
def test_rules_that_only_look_may_not_roll(source):
    assert [found.severity for found in diagnostics(source)] == ["error"]


def test_starting_state_is_rolled_for_each_piece():
    source = 'piece Knight { move: leap(2, 1); state: { hp: 2d6 }; symbol: "N" }'
    game = play(source, rolls=[1, 1, 1, 2, 2, 2, 2, 3])
    assert [knight.state["hp"] for knight in game.pieces(type="Knight")] == [2, 3, 4, 5]


@pytest.mark.parametrize("seed", [0, 7, 2**70, "text"])
def test_each_die_takes_the_next_number_of_the_seed(seed):
    assert play(ROLLER, "e4 e5", seed=seed).state["faces"] == faces(seed, 20, 6, 20, 6)


@pytest.mark.parametrize("seed", range(4))
def test_a_random_pick_indexes_board_order(seed):
    source = "trigger t { do: set game.state.spot = random_empty_square adjacent to target }"
    (face,) = faces(seed, 5)
    assert play(source, "Nf3", seed=seed).state["spot"] == ["e3", "g3", "e4", "f4", "g4"][face - 1]


def test_a_pick_with_no_empty_square_is_null():
    source = """trigger t { do: {
        let spot = random_empty_square adjacent to a1
        create Rook at spot; move piece to spot; set game.state.spot = spot
    } }"""
    game = play(source, "e4")
    assert (game.state["spot"], len(game.pieces()), occupant(game, "e4")) == (
        None,
        32,
        "White Pawn",
    )


def test_looking_rolls_nothing_and_pop_rewinds():
    game = play(ROLLER, "d4", seed=5)
    game.pop()
    game.perft(2)
    assert game.san("e2e4") == "e4"
    game.push("e4")
    assert game.state["faces"] == faces(5, 20, 6)


def test_a_game_without_a_seed_tells_the_one_it_took():
    game = play(ROLLER, "e4")
    assert game.state["faces"] == faces(game.seed, 20, 6)


def test_a_copy_rolls_alike_unless_it_is_given_a_seed():
    game = play(ROLLER, "e4", seed=1)
    same, other = game.copy(), game.copy(seed=2)
    for each in (game, same, other):
        for move in ("e5", "d4", "d5"):
            each.push(move)
    assert same.state == game.state
    assert other.state["faces"][:2] == game.state["faces"][:2]
    assert other.state["faces"][2:] != game.state["faces"][2:]
    assert other.copy().state == other.state


@pytest.mark.parametrize("rolls", [[20], [20, 7], [0, 1]])
def test_scripted_rolls_that_do_not_fit(rolls):
    game = play(ROLLER, rolls=rolls)
    before = snapshot(game)
    with pytest.raises(RuleError, match=r"variant\.cl:2: "):
        game.push("e4")
    assert snapshot(game) == before


def test_pop_rewinds_scripted_rolls():
    game = play(ROLLER, "e4", rolls=[20, 6])
    game.pop()
    game.push("d4")
    assert game.state["faces"] == (20, 6)


def test_san_does_not_reveal_a_roll():
    source = "trigger t { when: 1d2 == 1; do: win player }"
    assert play(source, rolls=[1]).san("e2e4") == "e4"
