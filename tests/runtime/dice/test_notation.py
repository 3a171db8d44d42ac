import random

import pytest

from chesslang import DiceError, dice
from chesslang.dice.notation import parse


@pytest.mark.parametrize(
    "spellings",
    [
        ["2d6", "2D6", " 2 d 6 ", "2\td\u00a06", "+2d6", "(2d6)", "02d06", "2d6kh2", "2d6dl0"],
        ["1d100", "d100", "d%", "1D %"],
        ["4d6dl1", "4d6dl", "4d6d1", "4d6d", "4d6kh3", "4d6k3", "4 d 6 K H 3"],
        ["3d6dh1", "3d6dh", "3d6kl2"],
        ["2d20kh1", "2d20kh", "2d20k", "adv", "ADV", "d20 adv", "1d20adv"],
        ["2d20kl1", "2d20kl", "dis", "d20 dis", "d20dis", "d i s"],
        ["2d8kh1+2", "d8 adv + 2"],
        ["2d20ro1kh1", "adv ro1", "d20ro1 adv"],
        ["3d6!", "3d6!6", "3d6!>6", "3d6 ! >= 6"],
        ["2d6r1", "2d6r<1", "2d6R<=1"],
        ["5d10>7", "5d10>=7", "5d10 > = 7"],
        ["5d10<3", "5d10<=3"],
        ["5d10>8!", "5d10!10>8"],
        ["4d6r1!kh3", "4d6kh3!r1"],
        ["3d4", "(1+2)d4", "3d(8/2)", "(7/2)d(2*2)", "3d4+0d6", "0d6!+3d4"],
        ["1d8+2", "1d8[cold]+2", "1d8 [cold, 1d6] + 2[STR][é]", "(1d8+2)[]"],
        ["4d6kh3+1", "4d6-L+1", "4d6 - l1 + 1", "4d6kh3[x]+1"],
        ["4d6kl2", "4d6-H2"],
        ["2d8mi3ma6", "2d8min3max6", "2d8MAX6mi3"],
        ["2d6r<2", "2d6r1r2", "2d6r2rr1", "2d6r<2r1", "2d6r<2ro1"],
        ["2d6ro<2", "2d6ro1ro2"],
        ["3d6!kh2", "3d6!!kh2", "3d6!!6kh2"],
        ["4dF", "4df", "4d3-8"],
        ["-1d4", "0-1d4", "1d4*-1"],
    ],
    ids=lambda spellings: spellings[0],
)
def test_spellings_of_one_roll(spellings):
    def totals(text):
        closure, rng = dice.compile(text), random.Random(1)
        return [closure(rng) for _ in range(200)]

    for text in spellings[1:]:
        assert totals(text) == totals(spellings[0]), text


@pytest.mark.parametrize(
    ("text", "total"),
    [("2+3*4", 14), ("(2+3)*4", 20), ("9-3-2", 4), ("7/2", 3), ("-7/2", -4), ("24/4/2", 3)],
)
def test_arithmetic(text, total):
    assert dice.roll(text).total == total


FAULTS = [
    ("", 1, "expected a number or dice"),
    ("2d", 3, "number of sides"),
    ("2d6+", 5, "found the end"),
    ("2d6 5", 5, "found '5'"),
    ("1 0d6", 3, "found '0'"),
    ("2d6x", 4, "found 'x'"),
    ("1.5", 2, "found '.'"),
    ("2d٦", 3, "number of sides"),
    ("İ+2d6", 1, "found 'İ'"),
    ("2d6--", 6, "expected a number"),
    ("--1", 2, "found '-'"),
    ("1d1", 3, "2 to 1,000 sides"),
    ("1 d 1001", 5, "2 to 1,000 sides"),
    ("(1-2)d6", 1, "0 to 1,000 dice"),
    ("(1d4)d6", 1, "cannot itself be rolled"),
    ("2d(d6)", 3, "cannot itself be rolled"),
    ("0d6kh1", 4, "cannot keep 1 dice out of 0"),
    ("1d8[cold", 4, "a label is plain text"),
    ("1d8[a\x1bb]", 4, "a label is plain text"),
    ("1d8+[[1d6]]", 5, "found '['"),
    ("1d8mi", 6, "a number after 'mi'"),
    ("1d8mi5ma3", 7, "above the maximum"),
    ("1d8min2mi3", 8, "only one minimum"),
    ("1d8mi1001", 4, "at most 1,000"),
    ("4d6-L-H", 6, "only one keep or drop"),
    ("1d4r<2r>3", 7, "every face"),
    ("1+99999999d6", 3, "0 to 1,000 dice"),
    ("9" * 5000 + "d6", 1, "18 digits"),
    ("d6*999999999*999999999", 13, "18 digits"),
    ("2d6kh3", 4, "cannot keep 3 dice out of 2"),
    ("2d6 dl3", 5, "cannot drop 3 dice out of 2"),
    ("4d6kh3dl1", 7, "only one keep or drop"),
    ("adv kh1", 5, "only one keep or drop"),
    ("3d6!!!", 6, "only one explosion"),
    ("3d6!=5", 5, "found '='"),
    ("5d10>3<7", 7, "only one success count"),
    ("5d10kh3>7!", 10, "not both"),
    ("2d20 adv", 6, "single die"),
    ("2 adv", 1, "single die"),
    ("1d6r<6", 4, "every face"),
    ("1d6r>0", 4, "every face"),
    ("4dFr<1", 4, "every face"),
    ("1d6r7", 4, "no face"),
    ("1d6!>7", 4, "no face"),
    ("1d6r", 5, "number on a face"),
    ("5d10>", 6, "number on a face"),
    ("(1d6)>3", 6, "found '>'"),
    ("1d6/0", 4, "division by zero"),
    ("1d6/(2-2)", 4, "division by zero"),
    ("2*(1d6", 3, "never closed"),
    ("(1d6 2)", 6, "')'"),
    ("1d6)", 4, "closes nothing"),
    ("(" * 100_000 + "1" + ")" * 100_000, 51, "50 deep"),
    ("d6+" * 100_000 + "1", 303, "100 operators"),
    ("1+1000d1000r<999!", 3, "1,000,000 rolls"),
    ("1000d1000r<999+d6", 16, "1,000,000 rolls"),
]


@pytest.mark.parametrize(("text", "column", "says"), FAULTS, ids=[f[0][:24] for f in FAULTS])
def test_a_fault_is_located(text, column, says):
    for entry in (parse, dice.compile, dice.roll, dice.distribution, dice.in_play):
        with pytest.raises(DiceError) as caught:
            entry(text)
        assert (caught.value.text, caught.value.column) == (text, column)
        assert says in caught.value.message


def test_the_deepest_and_longest_expression_works():
    text = "(" * 50 + "+".join(["d2"] * 101) + ")" * 50
    assert dice.compile(text)(random.Random(1)) == dice.roll(text, random.Random(1)).total
    assert dice.distribution(text).mean == 151.5


def test_any_text_is_rolled_or_refused():
    rng, rolled = random.Random(1), 0
    words = [*"dddfk%!r<>=+-*/() 012", "d6", "3d4", "2d6", "kh", "dl", "ro", "adv", "dis", "é"]
    words += ["mi", "max", "-l", "[x]", "["]
    for _ in range(5000):
        text = "".join(rng.choices(words, k=rng.randint(1, 6)))
        try:
            total = dice.roll(text, random.Random(2)).total
        except DiceError as error:
            assert 1 <= error.column <= len(text) + 1, text
        else:
            assert dice.compile(text)(random.Random(2)) == total, text
            rolled += 1
    assert rolled > 200
