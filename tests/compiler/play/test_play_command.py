import io
import os
import random
import subprocess
import sys
from typing import NamedTuple

import pytest

import chesslangc
from chesslangc.cli import main
from chesslangc.learning import course
from tests.compiler.learning.pupils import teach

GAMBLE = """
piece Knight { move: leap(2, 1); state: { luck: 0 }; symbol: "N" }
effect fire { visual: "red" }
trigger gamble {
  when: piece.type == Knight
  optional: true
  description: "Try your luck?"
  do: { set piece.state.luck += 2d6; mark origin with fire }
}
"""


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(lines, *options, source="", typed=False):
        (tmp_path / "variant.cl").write_text(source or 'game: "Plain"')
        keys = io.StringIO(lines)
        keys.isatty = lambda: typed
        monkeypatch.setattr(sys, "stdin", keys)
        return Run(main(["play", "variant.cl", *options]), *capsys.readouterr())

    return run


def test_a_piped_score_is_played_to_its_result(play):
    status, out, _ = play("1. f3 e7e5\n2.g4 Qh4# 0-1\n")
    assert status == 0
    assert out.startswith("1. f3\n1... e5\n2. g4\n2... Qh4#\n\n8 r n b . k b n r\n")
    assert out.endswith("0-1: Black wins by checkmate\n")


def test_an_illegal_move_gets_its_reason_and_a_hint_and_ends_its_line(play):
    status, out, err = play("nf3 e4\nd4\n")
    assert "'nf3' is not legal" in err and "hint: did you mean Nf3?" in err
    assert status == 1 and out.startswith("1. d4\n")


def test_a_typed_game_shows_the_board_after_each_move_and_forgives_a_slip(play):
    status, out, _ = play("e5\ne4\nhelp\nquit\nd5\n", "--seed", "4", typed=True)
    assert status == 0 and out.startswith("Plain (seed 4)")
    assert out.count("a b c d e f g h") == 2 and "Black> " in out and "undo" in out
    assert "d5" not in out


def test_moves_lists_them_all_or_one_pieces(play):
    _, out, err = play("moves\nmoves g1\nmoves e8\nmoves z9\n")
    everything, knight, nothing, *_ = out.splitlines()
    assert (len(everything.split()), knight, nothing) == (20, "Nf3 Nh3", "There are none.")
    assert "not 'z9'" in err


def test_a_decision_is_asked_and_its_dice_are_shown(play):
    stream = random.Random(5)
    a, b = (1 + int(stream.random() * 6) for _ in range(2))
    _, out, _ = play("Nf3\ny\nNf6 n\nstate\n", "--seed", "5", source=GAMBLE)
    assert "1. Nf3\nWhite: Try your luck?\n1. yes\n  trigger gamble\n" in out
    assert f"2d6: [{a}, {b}] = {a + b}" in out
    assert f"f3 White Knight: luck {a + b}" in out and "f6 Black Knight: luck 0" in out
    assert "1 R N B Q K B ~ R" in out and "~ White's fire: g1" in out


def test_state_lists_the_game_the_sides_and_the_pieces(play):
    source = "state: { pot: 1 }\nside_state: { gold: 2 }\nextend piece King { state: { hp: 3 } }"
    holders = ["The game: pot 1", "White: gold 2", "Black: gold 2", "e1 White King: hp 3"]
    assert play("state\n", source=source).out.splitlines()[:4] == holders


def test_a_square_answers_a_choice(play):
    _, out, _ = play("e4 e6\n", source='extends: "duck"')
    assert "1. @e6\n" in out and out.endswith("Black to move\n")


def test_hands_are_shown_and_dropped_from(play):
    _, out, _ = play("e4 d5 exd5 Qxd5 P@e4\n", source='extends: "crazyhouse"')
    assert "3. @e4\n" in out and "Black holds: Pawn 1" in out and "White holds" not in out


def test_undo_takes_back_the_computers_reply_too(play):
    _, out, err = play("e4\nundo\nundo\nfen\n", "--black", "random", "--seed", "1")
    assert "Took back 1. e4, 1... " in out and "PPPPPPPP/RNBQKBNR w KQkq - 0 1" in out
    assert "no move to take back" in err


def test_a_lone_human_with_black_sees_the_board_from_there(play):
    assert "h g f e d c b a\nBlack to move" in play("", "--white", "greedy").out


def test_two_computers_finish_a_game_that_the_seed_repeats(play):
    options = ("--white", "greedy", "--black", "random", "--seed", "2")
    first, second = (play("", *options, source='extends: "gardner"') for _ in range(2))
    assert first == second and first.out.splitlines()[-1].startswith(
        ("1-0: ", "0-1: ", "1/2-1/2: ")
    )


@pytest.mark.parametrize("name", ["game.json", "my game.pgn"])
def test_a_saved_game_resumes_with_its_state_and_its_open_decision(play, name):
    before = play(f"Nf3 y Nf6\nsave {name}\nstate\n", source=GAMBLE).out
    after = play("state\n", "--load", name, source=GAMBLE).out
    assert after == before.partition(f"Saved {name}\n")[2]
    assert after.endswith("Black: Try your luck? [yes no]\n")


def test_a_save_that_fails_loses_neither_the_game_nor_the_rules(play, tmp_path):
    _, out, err = play("e4\nsave variant.cl\nsave variant.cl/x.json\ne5\n")
    assert err.count("error: ") == 2 and "1... e5" in out
    assert (tmp_path / "variant.cl").read_text() == 'game: "Plain"'


def test_a_failing_rule_is_located_and_play_goes_on(play):
    source = "state: { n: 0 }\ntrigger t { when: piece.type == Knight; do: set game.state.n /= game.state.n }"
    _, out, err = play("Nf3\ne4\n", source=source)
    assert "variant.cl:2: division by zero" in err and out.startswith("1. e4\n")


def test_a_script_has_its_log_once_and_its_status_line(play):
    source = (
        'script { game.on("move", () => console.log("hi")); game.getStatus = () => "All calm" }'
    )
    _, out, err = play("e4\n", source=source)
    assert err == "script: hi\n" and "All calm\n" in out


def test_a_games_words_cannot_steer_the_terminal(play):
    source = f'game: "A\x1b[2J"\n{GAMBLE.replace("Try", chr(27) + "[31mTry")}'
    _, out, _ = play("Nf3\n", source=source, typed=True)
    assert "\x1b" not in out and r"A\x1b[2J" in out and r"\x1b[31mTry your luck?" in out


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_a_real_terminal_gets_a_prompt_and_colour():
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "chesslangc", "play", "chess"]
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=env) as game:
        os.close(theirs)
        with open(ours, "r+b", buffering=0) as screen:
            seen = b""
            for prompt, answer in ((b"White> ", b"e4\n"), (b"Black> ", b"quit\n")):
                while prompt not in seen:
                    seen += screen.read(4096)
                screen.write(answer)
            assert game.wait() == 0
    assert b"\x1b[1m1. e4\x1b[0m" in seen


@pytest.mark.parametrize(("word", "advice"), [("state", "a line of its own"), ("resign", "'quit'")])
def test_a_command_among_moves_is_not_taken_for_one(play, word, advice):
    status, out, err = play(f"e4 {word}\n")
    assert status == 1 and out.startswith("1. e4\n") and advice in err


def test_the_learned_player_plays_from_the_cache(play, tmp_path, monkeypatch):
    (tmp_path / "variant.cl").write_text(source := 'game: "Taught"')
    teach(chesslangc.load(tmp_path / "variant.cl").Game, 777)
    monkeypatch.delattr(course, "train")
    fen = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"
    options = "--white", "learned", "--fen", fen, "--learn-nodes", "777"
    assert "Ra8#" in play("", *options, source=source).out
