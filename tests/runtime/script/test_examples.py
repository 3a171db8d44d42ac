"""The scripted games under examples/."""

from pathlib import Path

import pytest

import chesslangc
from chesslang import IllegalMoveError

EXAMPLES = Path(__file__).parents[3] / "examples"


def play(name, moves, **opening):
    game, sides = chesslangc.load(EXAMPLES / f"{name}.cl").Game(**opening), ""
    for move in moves.split():
        sides += game.turn[0]
        game.push(move)
    return game, sides


def test_fair_turns_follow_thue_morse():
    game, sides = play("fair_turns", "a3 a6 b6 b3 c6 c3 d3 d6 e6 e3 f3 f6 g3")
    assert sides == "WBBWBWWBBWWBW"
    assert game.status == "Black has 2 to play"


def test_a_check_ends_a_fair_turn():
    game, _ = play("fair_turns", "Kf1 Rf8+", fen="k6r/8/8/8/8/8/8/4K3 w - - 0 1")
    assert game.turn == "White"


def test_a_streak_multiplies():
    game, _ = play("streak", "e4 d5 exd5 c6 dxc6 a6 cxb7 a5")
    assert game.status == "White 6, Black 0"
    game.push("bxa8=Q")
    assert game.outcome() == ("White", "26 points")


def test_a_queen_needs_an_escort():
    game, _ = play("escort", "e4 a6")
    with pytest.raises(IllegalMoveError, match="no escort stands next to h5"):
        game.push("Qh5")
    game, _ = play("escort", "e4 a6 h4 a5 Qh5")
    assert game.piece_at("h5").type == "Queen"
