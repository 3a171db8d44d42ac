import random
import threading

import pytest

from chesslang import BLACK, WHITE, IllegalMoveError
from chesslangc.play.as_test import as_test
from chesslangc.play.seats import Computer
from chesslangc.serve.view import view_of
from tests.compiler.serve.tables import make, moves_of, reload, wait_for_computer

DICE = "trigger t { do: set game.state.sum += 1d1000 }"


def test_a_reload_rolls_the_same_dice_and_a_new_game_others(lay_table, save):
    table = lay_table(DICE, seed=None)
    make(table, "e4 e5")
    total, seeds = table.record.game.state["sum"], set()
    save(DICE.replace("1d1000", "2 * 1d1000"))
    reload(table)
    assert table.record.game.state["sum"] == 2 * total
    for _ in range(3):
        table.restart()
        seeds.add(table.record.game.seed)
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


def test_a_base_that_is_written_later_is_noticed(lay_table, save):
    table = lay_table('extends: "later.cl"')
    assert table.record is None
    save('piece Knight { move: step(forward, 2); symbol: "N" }', "later.cl")
    for _ in range(2):
        table.reload_if_saved()
    assert table.record.game.san("b1b3") == "Nb3"


def test_a_base_is_watched_too_even_while_it_is_faulty_or_gone(lay_table, save, tmp_path):
    save("state: { n: 1 }", "base.cl")
    table = lay_table('extends: "base.cl"')
    for change in (lambda: save("piece {", "base.cl"), (tmp_path / "base.cl").unlink):
        change()
        reload(table)
        assert view_of(table)["isFaulty"] and table.record.game.state["n"] == 1
    save("state: { n: 22 }", "base.cl")
    reload(table)
    assert not view_of(table)["isFaulty"] and table.record.game.state["n"] == 22


def test_a_file_is_not_read_while_it_is_being_written(lay_table, save):
    table = lay_table('game: "Old"')
    for part in ("", 'game: "Ne', 'game: "Newer"'):
        save(part)
        table.reload_if_saved()
        assert table.record.game.name == "Old" and not table.rules.diagnostics
    table.reload_if_saved()
    assert table.record.game.name == "Newer"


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
    table.move("e5", stale)
    assert "position had changed" in table.notice.text
    with table.lock:
        table.seat(BLACK, "random")
        table.move("e5", table.position)
        assert "The computer plays Black" in table.notice.text and moves_of(table) == "e2e4"
    wait_for_computer(table)
    assert table.record.game.turn == WHITE


def test_an_answer_that_comes_after_an_undo_is_thrown_away(lay_table, monkeypatch):
    may_answer, replies = threading.Event(), iter(["e5", "d5"])

    def choose(computer, _):
        may_answer.wait()
        return computer._copy.parse_move(next(replies))

    monkeypatch.setattr(Computer, "choose", choose)
    table = lay_table("", black="random")
    with table.lock:
        make(table, "e4")
        table.undo()
        make(table, "d4")
    may_answer.set()
    wait_for_computer(table)
    assert moves_of(table) == "d2d4 d7d5"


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
    assert "play: [e4]" in as_test(table.record.game, set())
    table.undo()
    assert len(view_of(table)["game"]["moves"]) == 20


@pytest.mark.parametrize("base", ["duck", "minishogi", "marseillais"])
def test_a_game_plays_on_the_moves_that_the_view_offers(lay_table, base):
    table, rng = lay_table(f'extends: "{base}"'), random.Random(0)
    for _ in range(6):
        make(table, rng.choice(view_of(table)["game"]["moves"])["uci"])
    game = view_of(table)["game"]
    assert len(game["log"]["added"]) == 7
    assert len({tuple(move["picks"]) for move in game["moves"]}) == len(game["moves"])


def test_a_decision_takes_a_bare_square_or_a_letter(lay_table):
    table = lay_table("trigger t { optional: true; choose: s where empty; do: create Pawn at s }")
    make(table, "e4 g5 e5")
    with pytest.raises(IllegalMoveError, match=r"answer @.*\.\.\., no$"):
        table.record.game.push("d4")
    make(table, "n")
    assert moves_of(table) == "e2e4 @g5 e7e5 no"


def test_a_new_game_is_undone_and_no_game_is_lost(lay_table):
    table = lay_table(DICE, seed=None)
    make(table, "e4 e5")
    total = table.record.game.state["sum"]
    for _ in range(2):
        table.restart()
    table.undo()
    assert (moves_of(table), table.record.game.state["sum"]) == ("e2e4 e7e5", total)
    table.restart()
    make(table, "d4")
    for expected in ("e2e4 e7e5", "d2d4", "e2e4 e7e5"):
        table.go_to_earlier_game()
        assert moves_of(table) == expected


def test_two_computers_are_paused_stepped_back_and_resumed(lay_table):
    table = lay_table('extends: "gardner"', white="random", black="random")
    wait_for_computer(table)
    whole = moves_of(table).split()
    with table.lock:
        for _ in range(3):
            table.undo()
        assert table.is_paused and moves_of(table).split() == whole[:-3]
        table.resume()
        table.pause()
        assert not table.is_thinking and view_of(table)["mayPause"]
        table.resume()
    wait_for_computer(table)
    assert moves_of(table).split() == whole


def test_a_file_that_does_not_load_leaves_the_game_alone(lay_table):
    table = lay_table("")
    make(table, "e4")
    for name, data in (("a.json", b"{"), ("a.json", b"\xff\x00"), ("a.pgn", b"1. e5 *")):
        table.load(name, data)
        assert table.notice.is_bad and moves_of(table) == "e2e4"
    table.load("a.PGN", b"1. d4 d5 *")
    assert moves_of(table) == "d2d4 d7d5"
    table.go_to_earlier_game()
    assert moves_of(table) == "e2e4"


def test_names_are_shown_as_words(lay_table):
    source = """
        piece SiegeTower { move: slide(any); state: { hit_points: 1 } }
        setup:
          replace:
            Queen: SiegeTower
        trigger blow_up { optional: true; do: { remove piece; win player } }
    """
    table = lay_table(source)
    make(table, "e4 no e5 no d1h5")
    game = view_of(table)["game"]
    piece = game["squares"][39]["piece"]
    assert (piece["title"], piece["state"]) == ("White Siege Tower", [("hit points", "1")])
    assert game["question"] == "Blow up"
    make(table, "yes")
    game = view_of(table)["game"]
    assert game["outcome"] == "White wins: blow up"
    assert game["log"]["added"][-1]["happenings"][1]["text"] == "remove White Siege Tower on h5"
