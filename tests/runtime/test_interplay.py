"""Where two features meet."""

import pytest

import chesslang
from tests.support import diagnostics, play, ucis


@pytest.mark.parametrize("event", ["move", "turn_end", "turn_start"])
def test_position_count_in_a_trigger_is_of_the_position_handed_over(event):
    source = f'trigger again {{ on: {event}; when: position_count >= 2; do: draw "twice" }}'
    assert play(source, "Nf3 Nf6 Ng1").outcome() is None
    assert play(source, "Nf3 Nf6 Ng1 Ng8").outcome() == (None, "twice")


def test_repetition_can_be_forbidden():
    moves = ucis(play("rules:\n  forbid: { again: position_count >= 2 }", "Nf3 Nf6 Ng1"))
    assert "f6g8" not in moves and "f6e4" in moves


def test_a_standing_claim_ends_the_game_once_across_decisions():
    source = """
        trigger ask { optional: true; do: set game.state.x = 1 }
        trigger fin { on: game_end; do: set game.state.ends += 1 }
    """
    game = play(source, "a1a2 no h8h7 no a2a3", "7k/8/8/8/8/8/8/R3K3 w - - 99 80")
    assert game.outcome() is None
    game.push("no")
    assert (game.outcome().reason, game.state["ends"]) == ("fifty_moves", 1)


def test_a_result_stops_a_trigger_that_runs_for_each_piece():
    game = play("trigger t { on: turn_end; do: { remove piece; win player } }", "e4")
    assert len(game.pieces(owner="White")) == 15


def test_cancel_stops_a_trigger_that_runs_for_each_match():
    source = "trigger t { on: capture; when: any Rook; do: { cancel; remove Rook } }"
    assert len(play(source, "e4 d5 exd5").pieces(type="Rook")) == 3


def test_a_trial_sees_the_fixed_fields_of_a_piece_with_rolled_state():
    source = """
        piece Queen { move: slide(any); state: { hp: 1d6, tame: 1 } }
        trigger t { on: promotion; when: not piece.state.tame; do: remove player.King }
    """
    moves = ucis(play(source, fen="7k/P7/8/8/8/8/8/4K3 w - - 0 1"))
    assert [move for move in moves if move.startswith("a7")] == ["a7a8q"]


def test_transform_rolls_only_the_missing_fields():
    source = """
        piece Ogre { move: step(any); state: { hp: 1d6, rage: 1d4 } }
        trigger t { do: { set piece.state.hp = 9; transform piece to Ogre } }
    """
    assert play(source, "e4", rolls=[3]).piece_at("e4").state == {"hp": 9, "rage": 3}


def test_an_answer_is_tried_although_its_question_was_rolled():
    source = "trigger t { optional: true; when: 1d6 > 0; do: remove piece_at(e2) }"
    assert ucis(play(source, "a1a2", "1k2r3/8/8/8/8/8/4B3/R3K3 w - - 0 1")) == ["no"]


def test_a_piece_put_in_place_of_a_stepper_cannot_be_taken_en_passant():
    source = "trigger t { when: distance == 2; do: { remove piece; create Pawn at target } }"
    assert "d4e3" not in ucis(play(source, "e2e4", "4k3/8/8/8/3p4/8/4P3/4K3 w - - 0 1"))


def test_the_floor_of_a_number_that_overflowed():
    source = "trigger t { do: { let n = game.state.n; set game.state.n = floor(n / 3 * n * n) } }"
    game = play(source, state={"game": {"n": 1e200}})
    with pytest.raises(chesslang.RuleError, match="grown"):
        game.push("e4")


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("state: { liege: White.King }", "means nothing in a starting state"),
        ("turn:\n  ends_when: opponent.in_check", "'ends_when' does nothing"),
    ],
)
def test_what_cannot_work_is_reported(source, said):
    assert [said in each.message for each in diagnostics(source)] == [True]


def test_moves_come_only_from_a_game():
    with pytest.raises(TypeError, match="legal_moves"):
        chesslang.Move(12, 28)
    with pytest.raises(ValueError, match="negative"):
        play("").perft(-1)
