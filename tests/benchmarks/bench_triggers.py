"""Chess with rules added, against python-chess playing it without."""

from pathlib import Path

import chess

from tests.benchmarks.pairs import Row
from tests.benchmarks.play import games_speedup
from tests.support import load

TARGETS = {"state_only": 1.5, "blocking_mark": 1.5, "dice_on_captures": 1.5, "capture_creates": 1}


def rows():
    for name, target in TARGETS.items():
        ours = load(Path(__file__).parent / "games" / f"{name}.cl").Game
        yield Row(f"{name}.cl, games", "python-chess", games_speedup(ours, chess.Board), target)
