"""The first work in a process, which pays for filling the tables, against python-chess."""

import statistics
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import chess.variant

from tests.benchmarks.pairs import Row, speedup
from tests.benchmarks.play import perft, random_games

WORK = {
    "games": lambda new_game, seed: random_games(new_game, seed, plies=20_000, longest=200),
    "perft": lambda new_game, seed: perft(new_game(), 4),
}
CASES = (("chess", "games", 3), ("horde", "perft", 2), ("crazyhouse", "games", 2))


def rows():
    # The processes that are timed do without the compiler.
    from chesslangc.compiler import compile_game
    from chesslangc.loading import find_source

    with tempfile.TemporaryDirectory() as folder:
        for name, work, target in CASES:
            text = compile_game(find_source(name)).text()
            Path(folder, f"cold_{name}.py").write_text(text, encoding="utf-8")
            command = [sys.executable, "-m", __name__, folder, name, work]
            ratios = [float(subprocess.check_output([*command, str(seed)])) for seed in range(3)]
            yield Row(f"{name}, {work}, cold", "chess.variant", statistics.median(ratios), target)


if __name__ == "__main__":
    folder, name, work, seed = sys.argv[1:]
    sys.path.append(folder)
    games = __import__(f"cold_{name}").Game, chess.variant.find_variant(name)
    ours, peer = (partial(lambda game, _: WORK[work](game, int(seed)), each) for each in games)
    print(speedup(ours, peer, pairs=1))
