"""Rules that are each right alone, and must be right together."""

import pytest

from tests.support import assert_paths_agree, build, occupant, play, ucis

CANNOT_GIVE = "rules:\n  check: { cannot_give: true }\n"


def test_an_immune_royal_beside_the_king_excuses_no_check():
    source = """
        piece Shrine { move: step(orthogonal); traits: [royal, immune] }
        setup:
          fen: "s3k3/8/8/8/8/8/8/S3K2R w"
    """
    assert ucis(play(source, fen="s3k3/8/8/8/7b/8/3PP3/S2RK3 w")) == ["e1f1"]
    assert play(source, fen="s3k3/8/8/8/8/3n4/8/S3K3 w").is_check()
    assert_paths_agree(build(source), seed=1, plies=40)


@pytest.mark.parametrize(("square", "answers"), [("d6", ["no"]), ("d5", ["no", "yes"])])
def test_an_answer_may_not_give_a_forbidden_check(square, answers):
    source = CANNOT_GIVE + f"trigger call {{ optional: true; do: create Knight at {square} }}"
    assert ucis(play(source, "a3")) == answers


def test_a_piece_that_an_answer_puts_on_the_pawns_square_is_not_taken_en_passant():
    source = """
        trigger swap {
          when: target == d5
          optional: true
          do: { remove piece; create Pawn at d5 }
        }
    """
    assert "e5d6" in ucis(play(source, "e4 a6 e5 d5 no"))
    assert "e5d6" not in ucis(play(source, "e4 a6 e5 d5 yes"))


def test_a_pawn_that_a_trigger_moves_off_the_last_rank_stays_a_pawn():
    source = "trigger bounce { when: target == c8; do: move piece to c2 }"
    assert occupant(play(source, "c7c8q", "8/2P5/7k/8/8/8/8/K7 w"), "c2") == "White Pawn"


@pytest.mark.parametrize(("rule", "clock"), [("piece.type == Rook", 0), ("capture", 8)])
def test_a_progress_rule_sees_a_cancelled_move_as_a_quiet_one(rule, clock):
    source = f"trigger miss {{ on: capture; do: cancel }}\nrules:\n  progress: {rule}\n"
    assert play(source, "Rxa5", "4k3/8/8/p7/8/8/8/R3K3 w - - 7 20").halfmove_clock == clock


def test_a_shuffle_that_would_start_in_check_is_drawn_again():
    module = build("""
        piece Knight { move: leap(1, 7) }
        setup:
          shuffle: chess960
        """)
    assert not any(module.Game(seed=seed).royals_in_check() for seed in range(60))
