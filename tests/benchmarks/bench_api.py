"""What programs do besides playing moves: searching, copying, and reading and writing notation."""

import io
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import chess
import chess.pgn
import chess.polyglot

import chesslang
from tests.benchmarks.pairs import Row, speedup
from tests.support import load

DEPTH = 4
_PEAK_MEMORY = """
import pathlib, re, sys, chesslang
for game in chesslang.read_pgn(open(sys.argv[1])):
    pass
print(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
"""


def search(game, key, depth, table):
    """Counts the move sequences, and looks up each position, the leaves too, in a table."""
    entry = key(game), depth
    if entry not in table:
        count = int(depth == 0)
        for move in game.legal_moves if depth else ():
            game.push(move)
            count += search(game, key, depth - 1, table)
            game.pop()
        table[entry] = count
    return table[entry]


def random_board(seed, plies):
    """A game that has not ended, by our rules or by python-chess's."""
    rng, board = random.Random(seed), chess.Board()
    while board.ply() < plies:
        board.push(rng.choice(list(board.legal_moves)))
        if board.is_game_over() or board.is_repetition() or board.is_fifty_moves():
            board.reset()
    return board


def both_at(ply):
    game, board = load("chess").Game(), random_board(1, ply)
    for move in board.move_stack:
        game.push(move)
    assert game.fen() == board.fen()
    return game, board


def call_speedup(game, board, call, times=500):
    def repeated(subject):
        return lambda _: sum(call(subject) is not None for _ in range(times))

    return speedup(repeated(game), repeated(board))


def pgn_speedup(text):
    rules = load("chess").Game

    def ours(_):
        games = chesslang.read_pgn(io.StringIO(text))
        return sum(len(each.replay(rules).move_stack) for each in games)

    def peer(_):
        """Its reader plays each move as it reads it, so it is not asked to replay them."""
        file = io.StringIO(text)
        return sum(each.end().ply() for each in iter(lambda: chess.pgn.read_game(file), None))

    assert ours(0) == peer(0)
    return speedup(ours, peer)


def peak_memory(text, megabytes):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.pgn")
        path.write_text(text * (megabytes * 10**6 // len(text)))
        return int(subprocess.check_output([sys.executable, "-c", _PEAK_MEMORY, path]))


def rows():
    rules = load("chess").Game
    ratio = speedup(
        lambda _: search(rules(), rules.key, DEPTH, {}),
        lambda _: search(chess.Board(), chess.polyglot.zobrist_hash, DEPTH, {}),
        pairs=3,
    )
    yield Row(f"search with a table, depth {DEPTH}", "python-chess, Zobrist", ratio, 2)
    for ply in (0, 200):
        game, board = both_at(ply)
        cost = 1 / call_speedup(game, board, lambda each: each.copy(stack=False))
        yield Row(f"copy(stack=False), ply {ply}", "python-chess's time", cost, 10, at_most=True)
        ratio = call_speedup(game, board, lambda each: each.copy(), times=100)
        yield Row(f"copy(), ply {ply}", "python-chess", ratio, 1)
        ratio = call_speedup(game, board, lambda each: each.fen())
        yield Row(f"fen(), ply {ply}", "python-chess", ratio, 1)
    text = "".join(f"{chess.pgn.Game.from_board(random_board(n, 80))}\n\n" for n in range(50))
    yield Row("read_pgn with replay", "chess.pgn", pgn_speedup(text), 1)
    growth = peak_memory(text, 50) / peak_memory(text, 1)
    yield Row("read_pgn, peak memory on 50 MB", "that on 1 MB", growth, 1.1, at_most=True)
