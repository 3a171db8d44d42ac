"""How far a figure moved between two runs, with a 95% interval."""

from dataclasses import dataclass
from math import hypot, sqrt

from chesslangc.simulation.estimates import DIGITS, Share, Spread, Z


@dataclass(frozen=True)
class Change:
    before: float
    after: float
    change: float
    low: float
    high: float
    more_than_noise: bool  # The interval leaves out zero.


def change_in_share(before: Share | None, after: Share | None) -> Change | None:
    """Newcombe's interval, which joins the intervals of the two shares."""
    if before is None or after is None:
        return None
    down = hypot(after.share - after.low, before.high - before.share)
    up = hypot(after.high - after.share, before.share - before.low)
    return _change(before.share, after.share, down, up)


def change_in_mean(before: Spread | None, after: Spread | None) -> Change | None:
    """Welch's interval. It needs two games on each side."""
    if before is None or after is None:
        return None
    fewest = min(sum(before.counts.values()), sum(after.counts.values()))
    if fewest < 2:
        return None
    margin = _student(fewest - 1) * hypot(_standard_error(before), _standard_error(after))
    return _change(before.mean, after.mean, margin, margin)


def _standard_error(spread: Spread) -> float:
    games = sum(spread.counts.values())
    squares = sum(times * (value - spread.mean) ** 2 for value, times in spread.counts.items())
    return sqrt(squares / (games - 1) / games)


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t. From 3 on, Fisher's series is within 3% of it."""
    if freedom <= 2:
        return (12.706, 4.303)[freedom - 1]
    return Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)


def _change(before: float, after: float, down: float, up: float) -> Change:
    change = after - before
    change, low, high = (round(figure, DIGITS) for figure in (change, change - down, change + up))
    return Change(before, after, change, low, high, more_than_noise=low > 0 or high < 0)
