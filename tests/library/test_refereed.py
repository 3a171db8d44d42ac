"""A short sample of the comparison with the plain referees. `make lockstep` runs the long one."""

import pytest

from tests.library.refereed import play_refereed
from tests.library.referees import REFEREES
from tests.support import build


@pytest.mark.parametrize("name", REFEREES)
def test_seeded_games(name):
    assert sum(play_refereed(name, seed, 10)["positions"] for seed in range(3)) > 15


def test_a_wrong_rule_is_noticed(monkeypatch):
    monkeypatch.setattr("tests.library.refereed.load", lambda name: build('extends: "chess"'))
    with pytest.raises(AssertionError, match=r"circe: .'board'"):
        play_refereed("circe", 0, 40)
