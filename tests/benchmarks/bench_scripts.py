"""Scripted games against python-chess playing standard chess."""

import chess

from tests.benchmarks.pairs import Row
from tests.benchmarks.play import games_speedup
from tests.support import ROOT, build, load

SCRIPTS = {
    "a move counter": 'let moves = 0; game.on("move", () => { moves++ })',
    "a score": """game.state.White = game.state.Black = 0;
        game.on("capture", e => { game.state[e.player] += e.captured.value })""",
    "a validate": "Knight.validate = (piece, move) => ({ valid: move.to.file % 7 !== 0 })",
}


def rows():
    games = {f"chess with {name}": build(f"script {{ {code} }}") for name, code in SCRIPTS.items()}
    for name in ("streak", "fair_turns", "escort"):
        games[f"{name}.cl"] = load(ROOT / "examples" / f"{name}.cl")
    for name, module in games.items():
        yield Row(f"{name}, games", "python-chess", games_speedup(module.Game, chess.Board), 1)
