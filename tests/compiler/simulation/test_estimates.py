import statistics
from collections import Counter
from math import comb

import pytest

from chesslangc.simulation.estimates import proportion, score, spread


@pytest.mark.parametrize(("count", "games"), [(81, 263), (15, 148), (0, 20), (1, 29), (29, 29)])
def test_the_ends_of_an_interval_are_where_the_score_test_is_just_significant(count, games):
    found = proportion(count, games)
    assert found.low <= found.share <= found.high
    for end in (found.low, found.high):
        assert abs(count / games - end) == pytest.approx(
            1.959964 * (end * (1 - end) / games) ** 0.5, abs=1e-5
        )


@pytest.mark.parametrize(("win", "draw"), [(0.5, 0), (0.3, 0.3), (0.1, 0.85), (0.9, 0.05)])
def test_the_score_interval_holds_the_truth_about_95_times_in_100(win, draw):
    games, covered = 100, 0
    for wins in range(games + 1):
        for draws in range(games - wins + 1):
            losses = games - wins - draws
            found = score(wins, draws, losses)
            ways = comb(games, wins) * comb(games - wins, draws)
            chance = ways * win**wins * draw**draws * (1 - win - draw) ** losses
            covered += chance * (found.low <= win + draw / 2 <= found.high)
    assert 0.94 < covered < 0.98


def test_a_spread_summarises_its_values():
    values = [9, 1, 4, 4, 7, 30]
    found = spread(Counter(values))
    assert found.mean == pytest.approx(statistics.mean(values))
    assert (found.least, found.median, found.most) == (1, statistics.median_low(values), 30)
    assert list(found.counts.items()) == [(1, 1), (4, 2), (7, 1), (9, 1), (30, 1)]


def test_no_games_give_no_knowledge():
    assert (proportion(0, 0).low, proportion(0, 0).high) == (0, 1)
    assert score(0, 0, 0) is None
    assert spread(Counter()) is None
