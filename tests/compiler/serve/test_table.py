import random
import threading
import time

import pytest

from chesslang import BLACK, WHITE, IllegalMoveError
from chesslangc.play.as_test import as_test
from chesslangc.serve import table as table_module
from chesslangc.serve.view import view_of

DICE = "trigger t { do: set game.state.sum += 1d1000 }"


def make(table, moves):
    for move in moves.split():
        assert table.move(move, table.position), table.notice


def reload(table):
    for _ in range(2):
        table.reload_if_saved()


def moves_of(table):
    return " ".join(map(str, table.game.move_stack))


def wait_for_computer(table):
    while True:
        with table.lock:
            if not table.is_thinking:
                return
        time.sleep(0.01)


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(table_module, "_SHORTEST_THOUGHT", 0)


def test_a_reload_rolls_the_same_dice_and_a_new_game_others(lay_table, save):
    table = lay_table(DICE, seed=None)
    make(table, "e4 e5")
    total, seeds = table.game.state["sum"], set()
    save(DICE.replace("1d1000", "2 * 1d1000"))
    reload(table)
    assert table.game.state["sum"] == 2 * total
    for _ in range(3):
        table.restart()
        seeds.add(table.game.seed)
    assert len(seeds) > 1 and moves_of(table) == ""


def test_moves_that_a_reload_cuts_off_come_back_unless_play_has_gone_on(lay_table, save):
    table, lame = lay_table(""), "piece Knight { move: step(forward) }"
    make(table, "e4 Nf6 d4")
    for source, played, expected in [
        (lame, "", "e2e4"),
        ("", "", "e2e4 g8f6 d2d4"),
        (lame, "a6", "e2e4 a7a6"),
        ("", "", "e2e4 a7a6"),
    ]:
        save(source)
        reload(table)
        make(table, played)
        assert moves_of(table) == expected


def test_a_base_is_watched_too_even_while_it_is_faulty_or_gone(lay_table, save, tmp_path):
    save("state: { n: 1 }", "base.cl")
    table = lay_table('extends: "base.cl"')
    for change in (lambda: save("piece {", "base.cl"), (tmp_path / "base.cl").unlink):
        change()
        reload(table)
        assert view_of(table)["isFaulty"] and table.game.state["n"] == 1
    save("state: { n: 22 }", "base.cl")
    reload(table)
    assert not view_of(table)["isFaulty"] and table.game.state["n"] == 22


def test_a_file_is_not_read_while_it_is_being_written(lay_table, save):
    table = lay_table('game: "Old"')
    for part in ("", 'game: "Ne', 'game: "Newer"'):
        save(part)
        table.reload_if_saved()
        assert table.game.name == "Old" and not table.rules.diagnostics
    table.reload_if_saved()
    assert table.game.name == "Newer"


def test_rules_that_cannot_start_from_the_fen_leave_the_game_alone(lay_table, save):
    table = lay_table("", fen="4k3/8/8/8/8/8/P7/4K3 w - - 0 1")
    make(table, "a4")
    save('extends: "gardner"')
    reload(table)
    assert table.notice.is_bad and moves_of(table) == "a2a4"


def test_a_move_for_an_earlier_position_or_for_the_computer_is_not_played(lay_table):
    table = lay_table("")
    stale = table.position
    make(table, "e4")
    assert not table.move("e5", stale)
    with table.lock:
        table.seat(BLACK, "random")
        assert not table.move("e5", table.position)
    wait_for_computer(table)
    assert table.game.turn == WHITE


def test_an_answer_that_comes_after_an_undo_is_thrown_away(lay_table):
    table, others = lay_table("", black="random"), set(threading.enumerate())
    with table.lock:
        make(table, "e4")
        table.undo()
        make(table, "d4")
        table.seat(BLACK, "human")
        thinkers = set(threading.enumerate()) - others
    assert len(thinkers) == 2
    for thinker in thinkers:
        thinker.join()
    assert moves_of(table) == "d2d4"


def test_the_computer_stops_at_a_failing_rule_and_says_where(lay_table):
    table = lay_table(
        "state: { n: 0 }\ntrigger t { do: set game.state.n /= game.state.n }", white="random"
    )
    wait_for_computer(table)
    assert table.notice == ("variant.cl:2: division by zero", True)


@pytest.mark.parametrize(
    "source",
    [
        "victory:\n  odd: 1 / (2 - turn_number) > 5",
        "piece Queen {\n  move: slide(any) | step(any, 7) where 1 / (2 - turn_number) > 5\n}",
    ],
)
def test_a_failing_condition_is_shown_and_can_be_undone(lay_table, source):
    table = lay_table(source)
    make(table, "e4")
    game = view_of(table)["game"]
    assert game["failure"] == "variant.cl:2: division by zero" and game["mayUndo"]
    assert "play: [e4]" in as_test(table.game)
    table.undo()
    assert len(view_of(table)["game"]["moves"]) == 20


@pytest.mark.parametrize("base", ["duck", "minishogi", "marseillais"])
def test_a_game_plays_on_the_moves_that_the_view_offers(lay_table, base):
    table, rng = lay_table(f'extends: "{base}"'), random.Random(0)
    for _ in range(6):
        make(table, rng.choice(view_of(table)["game"]["moves"])["uci"])
    assert [entry["uci"] for entry in view_of(table)["game"]["log"]] == moves_of(table).split()


def test_a_decision_takes_a_bare_square_or_a_letter(lay_table):
    table = lay_table("trigger t { optional: true; choose: s where empty; do: create Pawn at s }")
    make(table, "e4 g5 e5")
    with pytest.raises(IllegalMoveError, match=r"answer @.*\.\.\., no$"):
        table.game.push("d4")
    make(table, "n")
    assert moves_of(table) == "e2e4 @g5 e7e5 no"
