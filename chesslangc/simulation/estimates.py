"""Shares with their 95% confidence intervals, and summaries of counts."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from math import sqrt
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)
DIGITS = 6


@dataclass(frozen=True)
class Share:
    """`share` is `count` over the games it is out of, and `low` to `high` its 95% interval."""

    count: float
    share: float
    low: float
    high: float


@dataclass(frozen=True)
class Spread:
    """`counts` says how often each value occurred."""

    mean: float
    median: int
    least: int
    most: int
    counts: dict[int, int]


def proportion(count: int, games: int) -> Share:
    """Wilson's interval, which stays sound near 0 and 1."""
    if not games:
        return Share(0, 0.0, 0.0, 1.0)
    padded = games + Z**2
    margin = Z * sqrt(count * (games - count) / games + Z**2 / 4) / padded
    return _share(count, games, (count + Z**2 / 2) / padded, margin)


def score(wins: int, draws: int, losses: int) -> Share | None:
    """Points per game. Agresti and Coull's interval, but with the smaller variance that draws give."""
    games = wins + draws + losses
    if not games:
        return None
    padded, padded_wins = games + Z**2, wins + Z**2 / 2
    mean = (padded_wins + draws / 2) / padded
    variance = (padded_wins + draws / 4) / padded - mean**2
    return _share(wins + draws / 2, games, mean, Z * sqrt(variance / padded))


def _share(count: float, games: int, centre: float, margin: float) -> Share:
    figures = count / games, max(0.0, centre - margin), min(1.0, centre + margin)
    return Share(count, *(round(figure, DIGITS) for figure in figures))


def spread(counts: Counter[int]) -> Spread | None:
    if not counts:
        return None
    ordered = dict(sorted(counts.items()))
    values, total = list(ordered), counts.total()
    mean = sum(value * count for value, count in ordered.items()) / total
    median = values[bisect_left(list(accumulate(ordered.values())), total / 2)]
    return Spread(round(mean, DIGITS), median, values[0], values[-1], ordered)
