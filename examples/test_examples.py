"""Testing games from Python. Short cases are in the `test` blocks of each `.cl` file."""

import random
from pathlib import Path

import pytest

import chesslang
import chesslangc

HERE = Path(__file__).parent

# `load` compiles in memory. After `chesslangc skirmish.cl`, `import skirmish` does as well.
skirmish = chesslangc.load(HERE / "skirmish.cl")
sappers = chesslangc.load(HERE / "sappers.cl")
gold_rush = chesslangc.load(HERE / "gold_rush.cl")


def play(game, moves):
    for move in moves.split():
        game.push(move)
    return game


@pytest.mark.parametrize(
    ("rolls", "hit_points"),
    [([6], 4), ([7, 1, 1], 2), ([19, 1, 2], 1)],
    ids=["miss", "graze", "hit"],
)
def test_a_pawn_that_survives_keeps_its_square(rolls, hit_points):
    game = play(skirmish.Game(rolls=rolls), "e4 d5 exd5")
    pawn = game.piece_at("d5")
    assert (pawn.owner, pawn.state["hp"]) == (chesslang.BLACK, hit_points)


def test_a_wounded_pawn_falls_to_a_graze():
    game = skirmish.Game(rolls=[7, 1, 1], state={"d7": {"hp": 2}})
    assert play(game, "e4 d5 exd5").piece_at("d5").owner == chesslang.WHITE


def test_taking_back_an_attack_heals_the_wound():
    game = play(skirmish.Game(rolls=[7, 1, 1]), "e4 d5 exd5")
    game.pop()
    assert game.piece_at("d5").state["hp"] == 4


def test_a_sapper_is_asked_until_its_mines_run_out():
    game = play(sappers.Game(), "Sf3")
    assert game.pending.trigger == "bury_mine"
    play(game, "yes a6 Sd4 yes a5 Sb3")
    assert game.pending is None
    assert isinstance(game.effects_at("f3")[0], sappers.Mine)


def test_a_king_may_not_walk_into_its_own_mine():
    game = play(sappers.Game("4k3/8/8/8/8/8/4S3/4K3 w - - 0 1"), "Sc3 yes Kd8")
    with pytest.raises(chesslang.IllegalMoveError):
        game.push("Ke2")


def test_gold_rush_is_drawn_on_equal_shares():
    game = play(gold_rush.Game(state={"game": {"turns_left": 2}}), "a3 a6")
    assert (game.result(), game.outcome().reason) == ("1/2-1/2", "equal_shares")


@pytest.mark.parametrize("seed", range(5))
def test_gold_rush_ends_within_eighty_turns(seed):
    game, rng = gold_rush.Game(seed=seed), random.Random(seed)
    while not game.outcome():
        game.push(rng.choice(game.legal_moves))
    assert len(game.move_stack) <= 80
