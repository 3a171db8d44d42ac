import pickle
import warnings

import chess
import pytest

from chesslang import BLACK, WHITE
from tests.support import load, play


@pytest.mark.parametrize(("side", "colour"), [(WHITE, chess.WHITE), (BLACK, chess.BLACK)])
def test_a_side_equals_its_name_and_its_colour_only(side, colour):
    for same in (side, str(side), colour, pickle.loads(pickle.dumps(side))):
        assert (side == same, same == side, side != same) == (True, True, False)
    for other in (side.opponent, str(side.opponent), not colour, 0, 1, None):
        assert (side == other, other == side, side != other) == (False, False, True)
    assert {str(side): 1}[side] == 1


def test_a_colour_serves_as_a_side():
    game = load("crazyhouse").Game("4k3/8/8/8/8/8/8/4K3[Qn] w - - 0 1")
    assert (game.hand(chess.WHITE), game.hand(chess.BLACK)) == ({"Queen": 1}, {"Knight": 1})
    assert game.pieces(owner=chess.BLACK) == [game.piece_at("e8")]


def test_asking_for_the_truth_of_a_side_warns_on_the_line_that_asks():
    with pytest.warns(UserWarning, match="both sides are true") as caught:
        assert (1 if BLACK else -1) == 1
    assert caught[0].filename == __file__


def test_the_rules_know_nothing_of_colours():
    source = """
trigger t {
  do: {
    set game.state.who = player
    set game.state.flag = true
    if game.state.who: set game.state.known = 1
    set game.state.same = game.state.who == game.state.flag or game.state.who in [true]
  }
}
"""
    with warnings.catch_warnings(action="error"):
        game = play(source, "e4")
        game.to_pgn(), str(game.trace())
    assert (game.state["known"], game.state["same"]) == (1, False)
