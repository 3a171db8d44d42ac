"""What a move did, and what it might do, in a player's words."""

from fractions import Fraction

import pytest

from chesslangc.play.odds import odds_of
from chesslangc.play.record import Record
from tests.support import ROOT, load, play

SKIRMISH = ROOT / "examples" / "skirmish.cl"


def attack(game, rolls=None):
    return Record.of(game).play(game.parse_move("exd5"), rolls)


def facing(source):
    return play(source, "e4 d5", seed=0)


@pytest.fixture
def skirmish():
    game = load(SKIRMISH).Game(seed=0)
    for move in ("e4", "d5"):
        game.push(move)
    return game


@pytest.mark.parametrize(
    ("rolls", "story"),
    [
        ([6], "Misses the Pawn on d5. Rolled 6 on 1d20"),
        ([7, 1, 2], "Hits the Pawn on d5: hp 4 → 1. Rolled 7 on 1d20"),
        ([20, 1, 1, 1, 1], "Takes the Pawn on d5. Rolled 20 on 1d20"),
    ],
)
def test_an_attack_is_told_with_what_its_roll_needed(skirmish, rolls, story):
    step = attack(skirmish, rolls)
    assert step.story == f"{story}, and needed 7 or more."
    is_taken = story.startswith("Takes")
    assert (step.slides, step.lunge) == (([("e4", "d5")], None) if is_taken else ([], ("e4", "d5")))


@pytest.mark.parametrize(
    ("test", "rolls", "need"),
    [
        ("3d6 > 9", [6, 5, 1], "Rolled 12 on 3d6, and needed 9 or less."),
        ("1d6 < 6", [2], "Rolled 2 on 1d6, and needed 6."),
        ("1d8 <= 1d6", [3, 4], "Rolled 3 on 1d8, and needed 5 or more."),
        ("1d6r1 < 4", [2], "Rolled 2 on 1d6r1, and needed 4 or more."),
        ("1d6 % 2 == 1", [3], ""),
    ],
)
def test_what_other_kinds_of_roll_needed(test, rolls, need):
    step = attack(facing(f"trigger t {{ on: capture; do: if {test}: cancel }}"), rolls)
    assert step.story == f"Misses the Pawn on d5. {need}".strip()


def test_a_later_rule_that_touches_the_defender_makes_no_hit():
    source = """
        trigger t { on: capture; do: if 1d6 < 4: cancel }
        trigger rest { on: turn_start; do: set piece_at(d5).state.rested += 1 }
    """
    assert attack(facing(source), [1]).story.startswith("Misses")


def test_only_what_cannot_be_seen_is_told():
    assert attack(facing("")).story == ""
    stopped = attack(facing("trigger t { on: capture; do: cancel }"))
    assert stopped.story == "Fails to take the Pawn on d5."


def test_telling_a_story_disturbs_no_roll(skirmish):
    record = Record.of(skirmish)
    for move in ("exd5", "e5", "Qh5", "a6", "Qxf7"):
        skirmish.push(move)
        record.play(skirmish.peek())
    assert record.game.to_json() == skirmish.to_json()


def test_the_chances_of_an_attack_are_exact(skirmish):
    plain, critical, low = Fraction(13, 20), Fraction(1, 20), Fraction(3, 36)
    assert odds_of(skirmish, skirmish.parse_move("exd5")) == (
        [
            ("Takes the Pawn on d5", plain * (1 - low) + critical),
            ("Misses the Pawn on d5", Fraction(6, 20)),
            ("Hits the Pawn on d5", plain * low),
        ],
        plain + critical,
    )
    assert odds_of(skirmish, skirmish.parse_move("a3")) == ([], None)


def test_other_chances_name_only_what_depends_on_the_dice():
    game = play("trigger t { do: { set game.state.n = 1; if 1d3 == 3: remove piece_at(a7) } }")
    assert odds_of(game, game.parse_move("e4")).results == [
        ("Nothing more happens", Fraction(2, 3)),
        ("The Pawn on a7 is gone", Fraction(1, 3)),
    ]


@pytest.mark.parametrize(("rolls", "san"), [([1], "Rxa8"), ([20, 6, 6, 6, 6], "Rxa8+")])
def test_the_sign_of_check_follows_the_dice(rolls, san):
    game = load(SKIRMISH).Game("r3k3/8/8/8/8/8/8/R3K3 w")
    assert Record(game).play(game.parse_move("Rxa8"), rolls).ply.san == san
