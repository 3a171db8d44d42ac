"""The long comparison with the oracles: `python -m tests.library [GAME ...]`."""

import argparse
import sys
from collections import Counter
from itertools import count

from tests.library.lockstep import GAMES, seeded_game
from tests.library.oracles import PYTHON_CHESS, corrections

# Positions for each game. A position costs far more with pyffish.
WITH_PYTHON_CHESS, WITH_PYFFISH = 18_000, 1_000
PLIES = 100


def compare(name, wanted):
    positions, endings = 0, Counter()
    for seed in count():
        pair = seeded_game(name, seed, PLIES)
        positions += pair.positions
        if outcome := pair.game.outcome():
            endings[outcome.reason] += 1
        if positions >= wanted:
            return positions, endings


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", default=GAMES)
    total, failures = 0, 0
    for name in parser.parse_args().games:
        try:
            wanted = WITH_PYTHON_CHESS if name in PYTHON_CHESS else WITH_PYFFISH
            positions, endings = compare(name, wanted)
        except AssertionError as disagreement:
            print(disagreement, flush=True)
            failures += 1
            continue
        total += positions
        print(f"{name}: {positions:,} positions; endings {dict(endings)}", flush=True)
    print(f"{total:,} positions agree; {failures} games disagree")
    print(f"faults of the oracles corrected: {dict(corrections)}")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
