import itertools
import logging
import random
from collections import Counter
from fractions import Fraction

import icepool
import pytest

from chesslang import ChancesError, IllegalMoveError, RuleError
from tests.support import play, snapshot

DUEL = "4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1"


def odds_of(game, move, reading):
    """By what `reading` makes of each position, which must tell them all apart."""
    before, found = snapshot(game), {}
    for probability, rolls in game.chances(move):
        game.push(move, rolls=rolls)
        assert found.setdefault(reading(game), probability) is probability
        game.pop()
    assert snapshot(game) == before and sum(found.values()) == 1
    return found


def number(game):
    return game.state["n"]


def test_a_move_without_dice_is_certain():
    assert play("").chances("e4") == [(1, ())]


def test_rolls_that_lead_to_one_position_are_one_entry_and_the_likeliest_is_first():
    game = play("trigger t { on: capture; when: 2d6 >= 10; do: remove piece }", fen=DUEL)
    assert [each.probability for each in game.chances("exd5")] == [Fraction(5, 6), Fraction(1, 6)]
    assert odds_of(game, "exd5", lambda game: game.piece_at("d5") is None)[True] == Fraction(1, 6)


def test_against_every_throw_of_dice_that_depend_on_each_other():
    source = """
    trigger t {
      do: {
        if 1d4 > 2: set game.state.n = 2d3kh1 - 1dF
        else: set game.state.n = 1d3 * 1d3 + 1dF
      }
    }"""
    game, throws = play(source), Counter()
    for rolls in itertools.product(range(1, 5), range(1, 4), range(1, 4), range(-1, 2)):
        throws[number(play(source, "e4", rolls=rolls))] += Fraction(1, 108)
    assert odds_of(game, "e4", number) == throws


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("20d10", 20 @ icepool.d10),
        ("6d6r1kh3", icepool.d6.reroll([1], depth="inf").highest(6, 3)),
        ("1d4!", icepool.d4.explode(depth=100)),
    ],
)
@pytest.mark.parametrize(
    "rule",
    ["trigger t { do: set game.state.n = %s }", 'script { game.on("move", () => { game.state.n = roll("%s") }) }'],
)  # fmt: skip
def test_dice_with_more_throws_than_could_be_listed(rule, text, oracle):
    wanted = {total: Fraction(ways, oracle.denominator()) for total, ways in oracle.items()}
    assert odds_of(play(rule % text), "e4", number) == wanted


def test_a_random_pick_is_a_roll_too():
    game = play("trigger t { do: create Knight at random_empty_square adjacent to target }")
    odds = odds_of(game, "e4", lambda game: game.board_fen())
    assert list(odds.values()) == [Fraction(1, 8)] * 8


def test_a_declared_result_sets_a_position_apart():
    game = play("trigger t { when: 1d6 == 6; do: win player }")
    assert odds_of(game, "e4", lambda game: game.result())["1-0"] == Fraction(1, 6)


def test_no_roll_to_come_is_revealed_or_used_up(caplog):
    source = 'script { game.on("move", () => { game.state.n = 1d20; console.log("rolled") }) }'
    games = [play(source, seed=1), play(source, seed=2), play(source, rolls=[7])]
    games.append(games[0].lookahead(random.Random(1)))
    with caplog.at_level(logging.DEBUG):
        first, *others = [game.chances("e4") for game in games]
    assert others == [first] * 3 and not caplog.records
    games[0].push("e4")
    assert number(games[0]) == number(play(source, "e4", seed=1))


@pytest.mark.parametrize(
    ("rule", "says"),
    [
        ("trigger t { do: for p in pieces: set p.state.n = 1d6 }", "more than 100,000 ways"),
        ('script { game.on("move", () => { game.state.n = Math.random() }) }', "100,000 ways"),
        ("trigger t { do: set game.state.n = 1000d1000 }", "'1000d1000' has no exact chances"),
    ],
)
def test_past_the_limit_it_refuses_and_names_the_rule(rule, says):
    game = play(rule, seed=1)
    with pytest.raises(ChancesError, match=f"variant.cl:1: .*{says}"):
        game.chances("e4")
    game.push("e4")
    assert snapshot(game) == snapshot(play(rule, "e4", seed=1))


def test_errors_are_those_of_playing_the_move():
    game = play("trigger t { do: set game.state.n = 6 / (1d2 - 1) }")
    with pytest.raises(RuleError, match="division by zero"):
        game.chances("e4")
    with pytest.raises(IllegalMoveError):
        game.chances("e5")
