"""Random play in every shipped game, against python-chess playing standard chess.

`GAMES="duck my_game.cl"` surveys those games instead.
"""

import gc
import os
import random
import statistics
import time
from functools import partial
from pathlib import Path

import chess

import chesslangc
from chesslangc.loading import LIBRARY
from tests.benchmarks.pairs import Row, speedup
from tests.support import EXAMPLES

PEER = "python-chess"


def play_for(seconds, new_game, seed):
    """Plays games of at most 100 plies until the time is up, and says how many plies that was."""
    rng, plies, start = random.Random(seed), 0, time.process_time()
    while time.process_time() - start < seconds:
        game = new_game(rng.randrange(10**6))
        for _ in range(100):
            if game.outcome():
                break
            game.push(rng.choice(list(game.legal_moves)))
            plies += 1
    return plies


def ratio_of(name):
    module = chesslangc.load(name)

    def new_game(seed):
        return module.Game(seed=seed)

    play_for(0.8, new_game, "fill the tables")
    gc.collect()
    gc.freeze()  # Or the collector would charge each game for the tables of those before it.
    peer = partial(play_for, 0.05, lambda _: chess.Board())
    return speedup(partial(play_for, 0.1, new_game), peer, pairs=5)


def rows():
    groups = {"examples": EXAMPLES, "library": sorted(LIBRARY.glob("*.cl"))}
    if chosen := os.environ.get("GAMES", "").split():
        groups = {"chosen": chosen}
    for group, names in groups.items():
        ratios = []
        for name in names:
            ratios.append(ratio_of(name))
            yield Row(Path(name).stem, PEER, ratios[-1])
        yield Row(f"{group}, median", PEER, statistics.median(ratios))
        yield Row(f"{group}, geometric mean", PEER, statistics.geometric_mean(ratios))
        yield Row(f"{group}, slowest", PEER, min(ratios))
