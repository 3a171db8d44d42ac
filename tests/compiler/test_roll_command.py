import json
import random
import sys
from fractions import Fraction

import pytest

from chesslang import dice
from chesslangc.cli import main


@pytest.fixture
def roll(capsys):
    def output(*words):
        assert main(["roll", *words]) == 0
        return capsys.readouterr().out

    return output


def test_dropped_dice_are_marked_in_plain_text(roll):
    assert roll("4d6dl1", "--seed", "3") == "4d6dl1: [~2~, 4, 3, 4] = 11\n"


def test_dropped_dice_are_struck_through_on_a_terminal(roll, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert roll("4d6dl1", "--seed", "3") == "4d6dl1: [\x1b[9;2m2\x1b[0m, 4, 3, 4] = 11\n"


def test_repeats_share_one_generator_and_words_are_joined(roll):
    rng = random.Random(0)
    expected = [str(dice.roll("d20 adv", rng)) for _ in range(5)]
    assert roll("d20", "adv", "-n", "5", "--seed", "0").splitlines() == expected


def test_rolls_differ_without_a_seed(roll):
    assert roll("40d20") != roll("40d20")


def test_rolls_as_json(roll):
    report = json.loads(roll("4d6dl1", "--seed", "3", "-n", "2", "--json"))
    assert (report["notation"], report["seed"], len(report["rolls"])) == ("4d6dl1", 3, 2)
    first = report["rolls"][0]
    assert first["total"] == 11
    assert [(die["value"], die["kept"]) for die in first["dice"]] == [
        (2, False),
        (4, True),
        (3, True),
        (4, True),
    ]


def test_a_histogram(roll):
    assert roll("2d2", "--odds").splitlines() == [
        "2d2: range 2 to 4, mean 3",
        "total   chance  at least",
        "    2   25.00%   100.00%  " + "#" * 20,
        "    3   50.00%    75.00%  " + "#" * 40,
        "    4   25.00%    25.00%  " + "#" * 20,
    ]


@pytest.mark.parametrize(
    ("text", "mean"), [("adv", "13.83 (553/40)"), ("0-d2", "-1.50 (-3/2)"), ("d6!", "4.20")]
)
def test_the_mean_is_rounded_and_exact_when_short(roll, text, mean):
    assert roll(text, "--odds").splitlines()[0].endswith(f"mean {mean}")


@pytest.mark.parametrize("text", ["100d20", "3d6!", "d1000", "d%", "d%*d%", "1000d1000kh1", "5"])
def test_a_long_histogram_is_grouped_and_loses_no_total(roll, text):
    odds = dice.distribution(text)
    rows = [line.split() for line in roll(text, "--odds").split("at least\n")[1].splitlines()]
    assert len(rows) <= 102
    covered = []
    for label, chance, *_ in rows:
        ends = [int(end) for end in label.split("..")]
        totals = [total for total in odds if ends[0] <= total <= ends[-1]]
        share = odds.at_least(ends[0]) - odds.at_least(ends[-1] + 1)
        assert float(chance.strip("<%")) == pytest.approx(100 * share, abs=0.0101)
        covered += totals
    assert covered == list(odds)


def test_the_cut_is_stated(roll):
    stated = roll("d2!", "--odds", "--depth", "1").splitlines()[1]
    assert stated == "explosions are cut at depth 1; the chance of going deeper is 0.25"


def test_a_cut_too_small_for_a_float_is_still_stated(roll):
    stated = roll("d200ro200!", "--odds", "--depth", "72").splitlines()[1]
    assert stated.endswith("1.1e-336")


def test_odds_as_json(roll):
    report = json.loads(roll("d2!", "--odds", "--depth", "1", "--json"))
    assert Fraction(report.pop("mean")) == Fraction(9, 4)
    assert report == {
        "notation": "d2!",
        "minimum": 1,
        "maximum": 4,
        "depth": 1,
        "cut_off": "1/4",
        "odds": {"1": "1/2", "3": "1/4", "4": "1/4"},
    }


def test_a_fault_is_pointed_at(capsys):
    assert main(["roll", "2d6kh3"]) == 1
    output = capsys.readouterr()
    assert output.out == ""
    assert output.err.splitlines() == [
        "chesslangc: error: column 4: cannot keep 3 dice out of 2",
        "  2d6kh3",
        "     ^",
    ]


def test_a_long_fault_is_quoted_in_part(capsys):
    assert main(["roll", "1+" * 90 + "x" + "+1" * 500]) == 1
    _, quoted, pointer = capsys.readouterr().err.splitlines()
    assert (quoted[pointer.index("^")], len(quoted)) == ("x", 122)


@pytest.mark.parametrize(
    "options",
    ["-n 0", "--odds -n 2", "--odds --seed 0", "--depth 2", "--odds --depth 101", "--seed x"],
)
def test_wrong_usage(options):
    with pytest.raises(SystemExit) as caught:
        main(["roll", "d6", *options.split()])
    assert caught.value.code == 2
