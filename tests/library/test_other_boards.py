"""A short sample of the games on other boards. `make lockstep` runs the long one."""

import pytest

from tests.library.other_boards import BOARD_REFEREES, play_other_board


@pytest.mark.parametrize("name", BOARD_REFEREES)
def test_every_move_agrees(name):
    assert play_other_board(name, seed=0, plies=60)["positions"] == 60
