"""Self-play on two workers against one, by the wall clock. It needs two idle cores."""

import time

from chesslangc.simulation import simulate
from tests.benchmarks.pairs import Row, speedup


def on(jobs):
    return lambda seed: simulate("chess", games=1500, seed=seed, jobs=jobs).games


def rows():
    ratio = speedup(on(2), on(1), pairs=5, clock=time.perf_counter)
    yield Row("self-play, two workers", "one worker", ratio, 1.7)
