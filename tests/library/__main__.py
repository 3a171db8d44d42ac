"""The long comparison with the oracles: `python -m tests.library [--ini FILE] [GAME ...]`."""

import argparse
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import count
from pathlib import Path

from chesslang import ChessLangError
from tests.library.cycles import compare_cycles
from tests.library.importing import Imports
from tests.library.lockstep import GAMES, seeded_game
from tests.library.oracles import PYTHON_CHESS, corrections
from tests.library.other_boards import BOARD_REFEREES, play_other_board
from tests.library.refereed import play_refereed
from tests.library.referees import REFEREES

# Positions for each game. A position costs far more with pyffish.
WITH_PYTHON_CHESS, WITH_PYFFISH = 65_000, 4_000
PLIES = 100
REFEREED = [*REFEREES, *BOARD_REFEREES, "dark"]


def compare(game, wanted):
    positions, endings = 0, Counter()
    for seed in count():
        pair = seeded_game(game, seed, PLIES)
        positions += pair.positions
        if outcome := pair.game.outcome():
            endings[outcome.reason] += 1
        if game == "xiangqi":  # Play at random hardly ever comes to a chase.
            endings += compare_cycles(seed, tries=60)
        if positions >= wanted:
            return positions, endings


def compare_refereed(name, wanted):
    """Dark Chess is played against OpenSpiel, and draughts against that too."""
    seen = Counter()
    for seed in count():
        if name in BOARD_REFEREES:
            seen += play_other_board(name, seed, 4 * PLIES)
        elif name == "dark":
            from tests.library.open_spiel import play_dark_chess

            seen += play_dark_chess(seed)
        else:
            seen += play_refereed(name, seed, PLIES // 2)
        if name == "draughts":
            from tests.library.open_spiel import play_open_spiel

            seen += play_open_spiel(seed)
        if seen["positions"] >= wanted:
            return seen.pop("positions"), seen


@cache
def imports(ini, folder):
    return Imports(Path(ini).read_text(encoding="utf-8"), tempfile.mkdtemp(dir=folder))


def run_one(args, folder, name):
    """The positions that agree, what to print, and the faults of the oracle."""
    corrections.clear()
    wanted = args.positions or (WITH_PYTHON_CHESS if name in PYTHON_CHESS else WITH_PYFFISH)
    try:
        game = imports(args.ini, folder).written(name) if args.ini else name
        is_refereed = name in REFEREED and not args.ini
        positions, seen = (compare_refereed if is_refereed else compare)(game, wanted)
    except (AssertionError, ChessLangError) as disagreement:
        return 0, f"{name} DISAGREES: {disagreement}", Counter()
    return positions, f"{name}: {positions:,} positions; {dict(seen)}", +corrections


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME")
    parser.add_argument("--ini", help="import the games of this file, in place of the library's")
    parser.add_argument("--positions", type=int, help="how many for each game")
    parser.add_argument("--jobs", type=int, help="how many processes; by default, one a core")
    args = parser.parse_args()
    counts, faults = [], Counter()
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(args.jobs) as pool:
        every = imports(args.ini, folder).sections if args.ini else [*GAMES, *REFEREED]
        names = args.games or list(every)
        for positions, line, corrected in pool.map(partial(run_one, args, folder), names):
            print(line, flush=True)
            counts.append(positions)
            faults += corrected
    print(f"{sum(map(bool, counts))} of {len(counts)} games agree, in {sum(counts):,} positions")
    print(f"faults of the oracles corrected: {dict(faults)}")
    return int(not all(counts))


if __name__ == "__main__":
    sys.exit(main())
