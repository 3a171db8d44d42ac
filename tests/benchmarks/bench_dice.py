"""Dice closures against the d20 package, which keeps its parsed expressions in a cache."""

import random
import statistics

import d20

from chesslang import dice
from tests.benchmarks.pairs import Row, speedup

EXPRESSIONS = ["1d20+5", "2d6", "4d6kh3", "8d6", "2d20kh1"]


def ratio(text):
    closure = dice.compile(text)
    d20.roll(text)  # so that its parsing is not timed either

    def ours(seed, rolls=40_000):
        rng = random.Random(seed)
        for _ in range(rolls):
            closure(rng)
        return rolls

    def peer(seed, rolls=2_000):
        random.seed(seed)
        for _ in range(rolls):
            _ = d20.roll(text).total
        return rolls

    return speedup(ours, peer)


def rows():
    mean = statistics.geometric_mean(ratio(text) for text in EXPRESSIONS)
    yield Row("dice closures (geometric mean of 5)", "d20", mean, 15)
