"""Optional triggers, `choose`, turns of several moves, and `pass`."""

import pytest

from chesslang import IllegalMoveError
from tests.support import assert_paths_agree, build, occupant, play, ucis

TRAIL = """
    trigger trail {
      when: piece.type == Knight
      optional: true
      description: "Leave a pawn?"
      do: create Pawn at origin
    }
"""
DOUBLE = "turn:\n  moves: 2\n"


def ask(name, fields):
    return f'trigger {name} {{ optional: true; description: "?"; {fields} }}\n'


def test_the_turn_waits_for_an_answer():
    game = play(TRAIL, "Nf3")
    assert (game.pending.trigger, game.pending.description) == ("trail", "Leave a pawn?")
    assert (game.turn, ucis(game)) == ("White", ["no", "yes"])
    with pytest.raises(IllegalMoveError):
        game.push("e5")


@pytest.mark.parametrize(("answer", "left"), [("yes", "White Pawn"), ("no", None)])
def test_an_answer_ends_the_turn_and_pop_asks_again(answer, left):
    game = play(TRAIL, f"Nf3 {answer}")
    assert (occupant(game, "g1"), game.turn, game.pending) == (left, "Black", None)
    assert game.pop().uci() == answer
    assert (occupant(game, "g1"), game.pending.trigger) == (None, "trail")


def test_no_answer_without_a_question():
    with pytest.raises(IllegalMoveError):
        play(TRAIL, "e4 yes")


def test_answers_count_in_perft():
    assert play(TRAIL).perft(2) == 16 * 20 + 4 * 2


def test_a_question_sees_what_later_triggers_did():
    source = (
        ask("t", "when: game.state.n == 1; do: draw") + "trigger u { do: set game.state.n += 1 }"
    )
    assert play(source, "e4").pending.trigger == "t"


def test_questions_come_in_order_and_see_earlier_answers():
    source = ask("a", "do: set game.state.a = 1") + ask("b", "when: game.state.a; do: draw")
    assert play(source, "e4").pending.trigger == "a"
    assert play(source, "e4 yes").pending.trigger == "b"
    assert play(source, "e4 no").pending is None


@pytest.mark.parametrize(("event", "asked"), [("turn_end", "White"), ("turn_start", "Black")])
def test_questions_at_the_change_of_turn(event, asked):
    source = ask(
        "t", f"on: {event}; when: turn_number <= 2 and piece_at(e4) != null; do: create Queen at a4"
    )
    game = play(source, "e4")
    assert (game.turn, game.pending.trigger) == (asked, "t")
    game.push("yes")
    assert (game.turn, occupant(game, "a4")) == ("Black", f"{asked} Queen")


def test_a_question_is_asked_for_each_piece():
    source = ask("t", "on: turn_end; when: piece.type == Rook; do: transform piece to Queen")
    game = play(source, "e4 no yes")
    assert [occupant(game, square) for square in ("a1", "h1")] == ["White Rook", "White Queen"]


def test_an_answer_may_not_expose_ones_own_royal():
    game = play(ask("vanish", "do: remove piece"), "e2e3", "4r2k/8/8/8/8/8/4R3/4K3 w")
    assert ucis(game) == ["no"]


def test_an_optional_trigger_does_not_make_a_move_legal():
    assert "e3c4" not in ucis(play(TRAIL, fen="4r2k/8/8/8/8/4N3/8/4K3 w"))


def test_endings_wait_until_the_question_is_answered():
    source = TRAIL + "    victory:\n      ride: Knight on rank 3"
    assert play(source, "Nf3").outcome() is None
    assert play(source, "Nf3 no").outcome() == ("White", "ride")


@pytest.mark.parametrize(
    ("choice", "answers"),
    [
        ("spot adjacent to target where empty", "@e3 @e4 @f4 @g3 @g4"),
        ("spot where empty and spot on file a", "@a3 @a4 @a5 @a6"),
        ("spot in zone.edge where enemy", "@h7 @h8"),
        ("spot in zone.edge where friend; optional: true", "@h1 @h2 no"),
    ],
)
def test_choose(choice, answers):
    source = f"""
        board:
          zones:
            edge: [h1-h8]
        trigger t {{ choose: {choice}; do: set game.state.spot = spot }}
    """
    game = play(source, "Nf3")
    assert ucis(game) == answers.split()
    game.push(answers[:3])
    assert (game.state["spot"], game.turn) == (answers[1:3], "Black")


@pytest.mark.parametrize("condition", ["spot == a4 and enemy", "spot == e3"])
def test_a_choose_with_no_legal_answer_is_skipped(condition):
    source = f"trigger t {{ choose: spot where {condition}; do: remove piece_at(spot) }}"
    game = play(source, "e2e3", "4r2k/8/8/8/8/8/4R3/4K3 w")
    assert (game.pending, game.turn, occupant(game, "e3")) == (None, "Black", "White Rook")


def test_turns_may_grow():
    game, movers = play("turn:\n  moves: min(turn_number, 3)"), ""
    for move in ["a3", "a6", "b6", "b3", "c3", "d3", "c6", "d6", "e6", "e3"]:
        movers += game.turn[0]
        game.push(move)
    assert movers == "WBBWWWBBBW"


def test_move_triggers_run_for_each_move_and_turn_triggers_once():
    source = f"""{DOUBLE}
trigger m {{ do: set game.state.moves += 1 }}
trigger t {{ on: turn_end; do: set game.state.turns += 1 }}"""
    assert play(source, "e4 d4 e6").state == {"moves": 3, "turns": 1}


def test_a_check_may_end_the_turn():
    source = DOUBLE + "  ends_when: opponent.in_check"
    assert play(source, "a1a8", "4k3/8/8/8/8/8/8/R3K3 w").turn == "Black"
    assert play(source, "a1a7", "4k3/8/8/8/8/8/8/R3K3 w").turn == "White"


@pytest.mark.parametrize(("moves", "takes"), [("e1d1 e2e4", True), ("e2e4 e1d1", False)])
def test_only_the_last_move_can_be_taken_en_passant(moves, takes):
    assert ("d4e3" in ucis(play(DOUBLE, moves, "4k3/8/8/8/3p4/8/4P3/4K3 w"))) == takes


def test_no_en_passant_on_ones_own_pawn():
    assert "d2e3" not in ucis(play(DOUBLE, "e2e4"))


def test_a_side_left_with_no_move_ends_its_turn():
    game = play(DOUBLE, "a3a4", "7k/8/8/p7/8/P7/5q2/7K w")
    assert (game.turn, game.outcome()) == ("Black", None)


def test_pass_when_stalemated():
    game = play("turn:\n  pass: player.stalemated", fen="7k/8/8/8/8/8/5q2/7K w")
    assert (ucis(game), game.outcome()) == (["pass"], None)
    game.push("pass")
    assert game.turn == "Black"
    assert "pass" not in ucis(game)


def test_pass_fires_turn_triggers_alone():
    source = """
        turn:
          pass: true
        trigger m { do: set game.state.moves += 1 }
        trigger t { on: turn_end; do: set game.state.turns += 1 }
    """
    assert play(source, "pass").state == {"turns": 1}
    assert "pass" not in ucis(play(source, "e4 f6 Qh5"))


def test_must_and_forbid_spare_pass_and_answers():
    source = f"""{TRAIL}
    turn:
      pass: true
    rules:
      must:
        ride: piece.type == Knight
      forbid:
        rim: target on file a or target on file h
    """
    assert ucis(play(source)) == ["b1c3", "g1f3", "pass"]
    assert ucis(play(source, "Nf3")) == ["no", "yes"]


@pytest.mark.parametrize("turn", ["", "  ends_when: opponent.in_check\n", "  pass: true\n"])
def test_both_paths_agree_on_long_turns_with_questions(turn):
    source = DOUBLE + turn + ask("swap", "on: capture; do: transform piece to captured.type")
    assert_paths_agree(build(source), seed=2, plies=60)
