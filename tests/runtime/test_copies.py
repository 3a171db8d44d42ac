"""Copies with and without the past, and moves whose rolls are given."""

import random
from copy import deepcopy

import pytest

from chesslang import RuleError
from tests.support import EXAMPLES, eventful_move, load, play, snapshot

DICE = "state: { total: 0 }\ntrigger roll { do: set game.state.total += 1d6 }"


def played(path, plies):
    rng, game = random.Random(3), load(path).Game(seed=5)
    while game.legal_moves and len(game.move_stack) < plies:
        game.push(eventful_move(game, rng))
    return game


@pytest.mark.parametrize("stack", [True, False])
@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_a_copy_has_the_same_future_and_shares_nothing(path, stack):
    game, rng = played(path, 21), random.Random(1)
    copy, before = game.copy(stack=stack), snapshot(game)
    assert copy.move_stack == (game.move_stack if stack else [])
    assert snapshot(copy) == before and copy.key() == game.key()
    while copy.legal_moves and len(copy.move_stack) < 21 * stack + 8:
        copy.push(eventful_move(copy, rng))
    assert snapshot(game) == before
    for move in copy.move_stack[21 * stack :]:
        game.push(move)
    assert snapshot(game) == snapshot(copy)


def test_a_copy_without_its_past_counts_no_earlier_repeat():
    game = play("", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1")
    copy = game.copy(stack=False)
    for each in (game, copy):
        each.push("Ng8")
    assert (game.result(), copy.result()) == ("1/2-1/2", "*")


def test_given_rolls_leave_the_games_own_dice_alone():
    game, twin = play(DICE, seed=1), play(DICE, "e4", seed=1)
    game.push("d4", rolls=[6])
    game.push("d5")
    assert game.state["total"] == 6 + twin.state["total"]


@pytest.mark.parametrize("rolls", [[], [7], [1, 2]])
def test_rolls_that_do_not_fit_the_move_change_nothing(rolls):
    game = play(DICE, "e4", seed=1)
    before = snapshot(game)
    with pytest.raises(RuleError):
        game.push("e5", rolls=rolls)
    assert snapshot(game) == before


@pytest.mark.parametrize(
    "restore",
    [
        lambda game: type(game).from_json(game.to_json()),
        lambda game: type(game).from_pgn(game.to_pgn()),
        deepcopy,
        lambda game: game.copy(),
    ],
    ids=["json", "pgn", "deepcopy", "copy"],
)
def test_given_rolls_and_a_fresh_start_are_kept(restore):
    game = play(DICE, "e4", seed=1)
    game.push("e5", rolls=[6])
    game = game.copy(stack=False)
    game.push("d4", rolls=[5])
    restored = restore(game)
    assert snapshot(restored) == snapshot(game)
    assert restored.move_stack == game.move_stack and len(game.move_stack) == 1


def test_a_lookahead_rolls_afresh_after_each_pop():
    game, totals = play(DICE, seed=1).lookahead(random.Random(1)), set()
    for _ in range(40):
        game.push("e4")
        totals.add(game.state["total"])
        assert game.copy().state == game.state
        game.pop()
    assert totals == {1, 2, 3, 4, 5, 6}
