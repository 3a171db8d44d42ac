"""What a save of the rules does to the game so far."""

import pytest

from chesslangc.cli import main
from chesslangc.learning import course
from chesslangc.play.as_test import as_test
from tests.compiler.learning.pupils import by_value
from tests.compiler.serve.tables import make, moves_of, reload, wait_for_computer
from tests.support import ROOT

SAPPERS, SKIRMISH = (
    (ROOT / "examples" / f"{name}.cl").read_text(encoding="utf-8").partition("\ntest ")[0]
    for name in ("sappers", "skirmish")
)
BRAWL = "e4 d5 exd5 e5 Nf3 Nc6 Nxe5 Bb4 c3 Bxc3"
WEATHER = "trigger weather { on: turn_start; do: set game.state.wind = 1d20 + 1d6 }\n"
PRAYER = "trigger pray { optional: true; do: set game.state.prayers += 1 }\n"


@pytest.fixture
def resave(save):
    def write(table, source):
        save(source)
        reload(table)
        assert not table.rules.diagnostics or table.rules.diagnostics[0].severity != "error"

    return write


def rolls_of(table, rule):
    steps = table.record.steps
    return [[each.throw.face for each in step.thrown if each.rule == rule] for step in steps]


def test_the_computer_waits_after_a_partial_replay_and_the_whole_game_comes_back(lay_table, save):
    table = lay_table(SAPPERS, black="search")
    for move in ("a3", "h3", "b3"):
        with table.lock:
            make(table, move)
        wait_for_computer(table)
    whole, banned = moves_of(table), table.record.steps[2].ply.move.uci()
    ban = f"rules:\n  forbid:\n    early: origin == {banned[:2]} and target == {banned[2:]}"
    for source in (SAPPERS + ban, "piece {"):
        save(source)
        reload(table)
        table.flip()
        table.move("e5", table.position)
        assert moves_of(table) == "a2a3" and table.is_paused and not table.is_thinking
        assert "stopped at 1... " in table.warning and "'early'" in table.warning
    save(SAPPERS)
    reload(table)
    assert (moves_of(table), table.warning, table.is_paused) == (whole, "", False)


def test_playing_on_after_a_partial_replay_puts_the_whole_game_aside(lay_table, resave):
    table = lay_table("")
    make(table, "e4 Nf6 d4")
    resave(table, "piece Knight { move: step(forward) }")
    make(table, "a6")
    assert not table.warning
    resave(table, "")
    table.go_to_earlier_game()
    assert moves_of(table) == "e2e4 g8f6 d2d4"


def test_a_new_rule_that_rolls_leaves_each_past_roll_with_its_move(lay_table, resave, save):
    table = lay_table(SKIRMISH, seed=1)
    make(table, BRAWL)
    attacks, fen = rolls_of(table, "attack"), table.record.game.fen()
    assert sum(map(len, attacks)) > 3
    omen = "trigger omen { on: capture; do: set game.state.omen = 1d20 }\ntrigger attack"
    for source in (WEATHER + SKIRMISH.replace("trigger attack", omen), SKIRMISH + WEATHER):
        resave(table, source)
        game = table.record.game
        assert table.notice.text == "Reloaded, and replayed the whole game."
        assert (rolls_of(table, "attack"), game.fen()) == (attacks, fen)
        assert all(rolls_of(table, "weather"))
    make(table, "a3")
    assert type(game).from_json(game.to_json()).state == game.state
    assert main(["test", save(source + as_test(game, set()), "pasted.cl")]) == 0


def test_the_dice_to_come_are_not_the_past_ones_again(lay_table, resave):
    source = "trigger t { do: set game.state.n = 1d1000 }\n"
    table = lay_table(source)
    make(table, "e4 e5")
    resave(table, source + "trigger u { when: turn_number == 1; do: set game.state.m = 1d6 }")
    make(table, "d4 d5")
    assert len({faces[0] for faces in rolls_of(table, "t")[1:]}) == 4


def test_rolls_made_at_the_start_are_kept_too(lay_table, resave):
    source = "piece Knight { move: leap(2, 1); state: { hp: 1d1000 } }\n"
    table = lay_table(source)
    before = [dict(piece.state) for piece in table.record.game.pieces(type="Knight")]
    resave(table, source + "state: { wind: 1d1000 }")
    assert [dict(piece.state) for piece in table.record.game.pieces(type="Knight")] == before
    make(table, "e4")


def test_a_new_question_is_declined_and_a_removed_one_forgotten(lay_table, resave):
    table = lay_table(SAPPERS)
    make(table, "Sf3 yes e5 Sc3")
    resave(table, PRAYER + SAPPERS)
    assert moves_of(table) == "g1f3 no yes e7e5 no b1c3 no" and not table.warning
    assert "answered “no” (3 in all)" in table.notice.text
    make(table, "yes")
    resave(table, SAPPERS)
    assert moves_of(table) == "g1f3 yes e7e5 b1c3 yes" and not table.warning


def test_a_new_choice_that_cannot_be_declined_stops_the_replay(lay_table, resave):
    table = lay_table("")
    make(table, "e4 e5")
    resave(table, 'extends: "duck"')
    assert moves_of(table) == "e2e4" and "now asks for a choice" in table.warning


def test_a_game_that_comes_out_differently_says_from_which_move(lay_table, resave):
    source = """
        piece Pawn { move: step(forward, 2); capture: step(forward-diagonal); state: { hp: 9 }; traits: [] }
        trigger t { on: capture; do: { set captured.state.hp -= 3; if captured.state.hp > 0: cancel } }
    """
    table = lay_table(source)
    make(table, "e4 d5 exd5 h5 exd5")
    resave(table, source.replace("-= 3", "-= 5"))
    assert table.warning == (
        "The game comes out differently from 2. exd5: hp of the Pawn on d5 is 4, where it was 6. "
        "After 3. exd5, d5 holds a White Pawn, where it held a Black Pawn."
    )
    assert not table.notice.text


def test_the_page_says_when_the_computer_is_learning(lay_table, monkeypatch):
    def train(variant, asked, _):
        budgets.append(asked.nodes)
        return [by_value(variant)]

    budgets = []
    monkeypatch.setattr(course, "train", train)
    table = lay_table('game: "Unlearned"', black="learned", learn_nodes=777)
    for move, is_learning in ("a3", True), ("h3", False):
        with table.lock:
            make(table, move)
            assert ("learning these rules" in table.notice.text) == is_learning
        wait_for_computer(table)
    assert len(moves_of(table).split()) == 4
    assert budgets == [777]
