import math
import random
import subprocess
import sys
from collections import Counter

import pytest

from chesslang import DiceError, RuleError, dice
from chesslang.dice.faces import faces_by_total
from chesslang.dice.notation import parse
from tests.runtime.dice.expressions import random_expression


class Scripted:
    before_roll = None

    def __init__(self, faces, log=None):
        self.faces, self.log = list(faces), log

    def face(self, sides, lowest=1):
        assert lowest <= self.faces[0] < lowest + sides
        return self.faces.pop(0)


class Seeded:
    before_roll = None

    def __init__(self, seed, log=None):
        self.rng, self.log = random.Random(seed), log

    def face(self, sides, lowest=1):
        return lowest + math.floor(self.rng.random() * sides)


@pytest.mark.parametrize(
    ("text", "faces", "working", "total"),
    [
        ("1d8 + 1d6+3", [8, 2], "[8] + [2]+3", 13),
        ("4d6dl1", [6, 1, 4, 3], "[6, ~1~, 4, 3]", 13),
        ("3d6kh1", [5, 5, 2], "[5, ~5~, ~2~]", 5),
        ("3d6kl1", [2, 5, 2], "[2, ~5~, ~2~]", 2),
        ("d20 dis - 1", [4, 19], "[4, ~19~] - 1", 3),
        ("2d6r<2", [1, 2, 5, 3], "[~1r~, ~2r~, 5, 3]", 8),
        ("2d6ro1", [1, 1, 4], "[~1r~, 1, 4]", 5),
        ("2d6!", [6, 6, 1, 2], "[6!, 6!, 1, 2]", 15),
        ("2d6!>5", [5, 1, 4], "[5!, 1, 4]", 10),
        ("1d6ro1!", [1, 6, 1, 1], "[~1r~, 6!, ~1r~, 1]", 7),
        ("1d6r6!", [6, 2], "[~6r~, 2]", 2),
        ("2d6!kh1", [6, 1, 6, 2], "[~6!~, ~1~, 6!, 2]", 8),
        ("3d10>7", [7, 2, 10], "[7*, 2, 10*]", 2),
        ("3d10<3", [3, 4, 1], "[3*, 4, 1*]", 2),
        ("2d10>8!", [10, 9, 3], "[10!*, 9*, 3]", 2),
        ("3d10kl2>7", [9, 2, 7], "[~9~, 2, 7*]", 1),
        ("4dF", [-1, 0, 1, -1], "[-1, 0, 1, -1]", -1),
        ("(d4-d6)/d2*3", [1, 4, 2], "([1]-[4])/[2]*3", -6),
        ("2d6kh0", [3, 4], "[~3~, ~4~]", 0),
        ("0d6 + 2[luck]", [], "[] + 2[luck]", 2),
        ("1d6r1ro2", [1, 2, 1, 2], "[~1r~, ~2r~, ~1r~, 2]", 2),
        ("3d6>8!!", [6, 6, 1, 6, 1, 5], "[6!, 6!, 1*, 6!, 1, 5]", 1),
        ("2d6>8!!kl1", [6, 3, 6, 2], "[~6!~, ~3~, 6!, 2*]", 1),
        ("d2!", [2] * 101, f"[{'2!, ' * 100}2]", 202),
    ],
)
def test_the_order_of_draws_and_how_they_read(text, faces, working, total):
    quiet, traced = Scripted(faces), Scripted(faces, log=[])
    assert dice.in_play(text)(quiet) == dice.in_play(text)(traced) == total
    assert quiet.faces == traced.faces == []
    [roll] = traced.log
    assert [die.value for die in roll.dice] == faces
    assert str(roll) == f"{text}: {working} = {total}"


def test_a_limited_die_shows_its_face_and_its_value():
    chance = Scripted([1, 4, 6, 2], log=[])
    assert dice.in_play("3d6mi3ma5!")(chance) == 15
    assert str(chance.log[0]) == "3d6mi3ma5!: [1->3, 4, 6->5!, 2->3] = 15"
    assert [die.natural for die in chance.log[0].dice] == [1, None, 6, 2]


def test_each_die_takes_the_next_uniform_value():
    rng = random.Random(7)
    sides = [6, 6, 20, 100, 1000]
    expected = [(1 + math.floor(rng.random() * each), each) for each in sides]
    roll = dice.roll("2d6+d20-d%*d1000", random.Random(7))
    assert [(die.value, die.sides) for die in roll.dice] == expected


def test_a_die_says_what_became_of_it():
    chance = Scripted([1, 6, 2], log=[])
    dice.in_play("1d6r1>5!")(chance)
    flags = [(die.kept, die.rerolled, die.exploded, die.success) for die in chance.log[0].dice]
    assert flags == [(0, 1, 0, 0), (1, 0, 1, 1), (1, 0, 0, 0)]


def test_without_a_generator_the_random_module_is_used(monkeypatch):
    monkeypatch.setattr(random, "random", random.Random(5).random)
    assert dice.roll("20d20") == dice.roll("20d20", random.Random(5))


def test_every_way_of_rolling_agrees_and_draws_as_much():
    rng = random.Random(1)
    for seed in range(1500):
        text, _ = random_expression(rng)
        fast, detailed, quiet, traced = Seeded(seed), Seeded(seed), Seeded(seed), Seeded(seed, [])
        roll = dice.roll(text, detailed.rng)
        totals = dice.compile(text)(fast.rng), dice.in_play(text)(quiet), dice.in_play(text)(traced)
        assert set(totals) == {roll.total}, text
        assert traced.log == [roll]
        assert len({each.rng.random() for each in (fast, detailed, quiet, traced)}) == 1, text


def test_faces_are_found_for_every_total():
    rng = random.Random(3)
    plain = [random_expression(rng, most_dice=3, endless=False)[0] for _ in range(100)]
    for text in [*plain, "d3r1!", "d4ro4mi2!", "2d2!kl1", "2d3>2!", "3d3>5!!kh2", "d2!>1", "0d6"]:
        found = faces_by_total(parse(text))
        assert found.keys() == dice.distribution(text, depth=100).keys(), text
        for total, faces in found.items():
            chance = Scripted(faces)
            assert (dice.in_play(text)(chance), chance.faces) == (total, []), text


def test_closures_follow_their_distributions():
    rng, rolls = random.Random(2), 2000
    # By the Dvoretzky-Kiefer-Wolfowitz bound, a true closure strays further once in a million.
    tolerance = math.sqrt(math.log(2 / 1e-6) / (2 * rolls))
    for _ in range(60):
        text, _ = random_expression(rng, most_dice=3, levels=1)
        closure, odds = dice.compile(text), dice.distribution(text).approximate()
        seen = Counter(closure(rng) for _ in range(rolls))
        assert seen.keys() <= odds.keys(), text
        gap = 0
        for total, chance in odds.items():
            gap += seen[total] / rolls - chance
            assert abs(gap) < tolerance, text


def test_dividing_by_a_rolled_zero():
    text = "6 / 1d6kh0"
    for attempt in (dice.compile(text), lambda rng: dice.roll(text, rng)):
        with pytest.raises(DiceError, match="column 3: division by zero"):
            attempt(random.Random(1))
    for log in (None, []):
        with pytest.raises(RuleError, match="division by zero"):
            dice.in_play(text)(Scripted([4], log))


def test_rolling_loads_no_odds_code():
    program = "import sys; from chesslang import dice; dice.roll('d6'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "chesslang.dice.rolls" in loaded
    assert not {"fractions", "decimal", "chesslang.dice.odds"} & set(loaded)
