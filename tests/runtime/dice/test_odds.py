import itertools
import math
import operator
import random
from collections import Counter
from fractions import Fraction

import icepool
import pytest

from chesslang import DiceError, dice
from tests.runtime.dice.expressions import Dice, random_dice, random_expression

OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


@pytest.mark.parametrize(
    ("text", "low", "high", "mean"),
    [
        ("1d20+5", 6, 25, "15.5"),
        ("2d6", 2, 12, "7"),
        ("3d6", 3, 18, "10.5"),
        ("4d6dl1", 3, 18, "12.24"),
        ("2d20kh1", 1, 20, "13.83"),
        ("8d6", 8, 48, "28"),
        ("1d8+1d6+3", 5, 17, "11"),
        ("d%", 1, 100, "50.5"),
    ],
)
def test_published_ranges_and_means(text, low, high, mean):
    odds = dice.distribution(text)
    assert (odds.minimum, odds.maximum, list(odds)) == (low, high, list(range(low, high + 1)))
    assert math.floor(odds.mean * 100 + Fraction(1, 2)) == Fraction(mean) * 100


def test_a_distribution_is_a_mapping():
    odds = dice.distribution("1d2*3")
    assert odds == {3: Fraction(1, 2), 6: Fraction(1, 2)}
    assert (4 in odds, odds.get(4, 0), len(odds), odds.depth, odds.cut_off) == (
        False,
        0,
        2,
        None,
        0,
    )
    assert [odds.at_least(total) for total in (-1, 3, 4, 6, 7)] == [1, 1, 0.5, 0.5, 0]
    assert odds.approximate() == {3: 0.5, 6: 0.5}


def brute_force(node):
    """The total of every equally likely throw."""
    if isinstance(node, int):
        return Counter([node])
    if isinstance(node, Dice):
        faces = list(node.faces)
        if node.once:
            faces = [b if a in node.once else a for a in faces for b in faces]
        throws = itertools.product(map(node.value, faces), repeat=node.size)
        kept = (sorted(throw, reverse=node.highest)[: node.keep] for throw in throws)
        if node.successes is None:
            return Counter(map(sum, kept))
        return Counter(sum(face in node.successes for face in throw) for throw in kept)
    symbol, left, right = node
    totals = Counter()
    for (a, m), (b, n) in itertools.product(brute_force(left).items(), brute_force(right).items()):
        totals[OPERATORS[symbol](a, b)] += m * n
    return totals


def test_against_brute_force():
    rng = random.Random(3)
    for _ in range(300):
        text, node = random_expression(rng, most_dice=3, most_sides=4, endless=False)
        counts = brute_force(node)
        throws = counts.total()
        assert dice.distribution(text) == {n: Fraction(counts[n], throws) for n in counts}, text


def by_icepool(node, depth):
    if isinstance(node, int):
        return icepool.Die([node])
    if not isinstance(node, Dice):
        return OPERATORS[node[0]](by_icepool(node[1], depth), by_icepool(node[2], depth))
    die = icepool.Die(node.faces)
    die = die.reroll(node.rerolls, depth="inf")
    die = die.map(dict.fromkeys(node.once, die))
    counts_rolls = node.successes is not None and node.explodes and not node.compounds

    def score(face):
        return int(node.value(face) in node.successes) if counts_rolls else node.value(face)

    if node.explodes:
        again = die.map(
            lambda face: score(face) + icepool.Again if face in node.explodes else score(face),
            again_depth=depth - 1,
            again_end=die.map(score),
        )
        pool = again.pool(node.size)
    else:
        pool = die.map(score).pool(node.size)
    if node.keep == 0:
        return icepool.Die([0])
    if node.keep is not None:
        pool = pool.highest(node.keep) if node.highest else pool.lowest(node.keep)
    if node.successes is None or counts_rolls:
        return pool.sum()
    return pool.keep_outcomes(node.successes).size()


def as_fractions(die):
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


def test_pools_against_icepool():
    rng = random.Random(4)
    for _ in range(250):
        node, depth = random_dice(rng, most_dice=6, most_sides=8), rng.randint(1, 3)
        expected = as_fractions(by_icepool(node, depth))
        assert dice.distribution(node.text, depth=depth) == expected, (node.text, depth)


def test_arithmetic_against_icepool():
    rng = random.Random(5)
    for _ in range(80):
        text, node = random_expression(rng, most_dice=3)
        assert dice.distribution(text, depth=1) == as_fractions(by_icepool(node, 1)), text


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("30d20", lambda: 30 @ icepool.d20),
        ("40d20kh10", lambda: icepool.d20.highest(40, 10)),
        ("20d10>7", lambda: 20 @ (icepool.d10 >= 7)),
        ("12d20-9d12*2", lambda: 12 @ icepool.d20 - (9 @ icepool.d12) * 2),
        ("d%!>60", lambda: icepool.d100.explode(range(60, 101), depth=3)),
    ],
)
def test_large_pools_against_icepool(text, oracle):
    assert dice.distribution(text, depth=3) == as_fractions(oracle())


def test_pools_far_too_large_to_list():
    odds = dice.distribution("100d20")
    assert (odds.mean, odds[100], odds[1999]) == (
        1050,
        Fraction(1, 20**100),
        Fraction(100, 20**100),
    )
    assert dice.distribution("60d20+40d20") == odds
    assert dice.distribution("1000d1000kh1")[1000] == 1 - Fraction(999, 1000) ** 1000
    assert dice.distribution("1000d10kh500>7")[0] == Fraction(6, 10) ** 1000


def test_the_cut_is_reported():
    odds = dice.distribution("2d6!+1d4!>3", depth=2)
    assert (odds.depth, odds.maximum, sum(odds.values())) == (2, 48, 1)
    assert odds.cut_off == 1 - Fraction(215, 216) ** 2 * Fraction(7, 8)


def test_the_default_depth_is_the_least_that_leaves_one_in_a_billion():
    odds = dice.distribution("1d6!")
    assert (odds.depth, odds.cut_off, odds[7]) == (11, Fraction(1, 6**12), Fraction(1, 36))
    assert 6 not in odds
    assert odds.mean == pytest.approx(4.2)


def test_nothing_is_cut_at_the_depth_where_real_rolls_stop():
    odds = dice.distribution("1d2!>1")
    assert (odds.depth, odds.cut_off, odds.minimum, odds.maximum) == (100, 0, 101, 202)


@pytest.mark.parametrize("depth", [-1, 101])
def test_a_depth_out_of_range(depth):
    with pytest.raises(DiceError, match="0 to 100"):
        dice.distribution("1d6!", depth=depth)


@pytest.mark.parametrize(
    ("text", "column", "says"),
    [
        ("1+1000d1000", 3, "250,000 different totals"),
        ("d1000*1000+d1000", 11, "250,000 different totals"),
        ("1000d1000kh500", 1, "20,000,000 steps"),
        ("100d100*100d100", 8, "20,000,000 steps"),
        ("1000d6!", 1, r"4,000 digits in a fraction \(a depth below 15"),
        ("6/(1d2-1)", 2, "can divide by zero"),
    ],
)
def test_a_refusal_says_why(text, column, says):
    with pytest.raises(DiceError, match=f"column {column}: .*{says}"):
        dice.distribution(text)
