"""Nothing may grow faster than the job. Memory is measured in fresh processes."""

import multiprocessing
import random
import resource
import statistics
import time
from concurrent.futures import ProcessPoolExecutor

import chesslangc
from tests.benchmarks.pairs import Row
from tests.benchmarks.play import random_games
from tests.benchmarks.programs import program

GAMES = 10_000


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def in_a_fresh_process(job, *arguments):
    # A spawned process would report this one's peak memory as its own.
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
        return pool.submit(job, *arguments).result()


def compiling(lines):
    chesslangc.compile_source("")  # so that imports are not counted
    start = time.process_time()
    chesslangc.compile_source(program(lines))
    return time.process_time() - start, peak_megabytes()


def many_games(name):
    game, peaks = chesslangc.load(name).Game, []
    for seed in range(GAMES):
        random_games(game, seed, plies=1)
        if seed + 1 in (GAMES // 2, GAMES):
            peaks.append(peak_megabytes())
    return peaks


def ply_cost(game):
    """Plays on and takes back, so that a game of any length is measured in the same way."""
    start = time.process_time()
    for move in ["g1f3", "g8f6", "f3g1", "f6g8"] * 5:
        game.outcome()
        game.push(next(each for each in game.legal_moves if each.uci() == move))
    seconds = time.process_time() - start
    for _ in range(20):
        game.pop()
    return seconds


def after_moves(count):
    """Knights wander and come home, so that the position is the same but the history is long."""
    game, rng = chesslangc.load("chess").Game(), random.Random(count)
    for _ in range(count // 2):
        white, black = rng.choice(["g1f3", "g1h3", "b1c3"]), rng.choice(["g8f6", "b8a6", "b8c6"])
        for move in (white, black, white[2:] + white[:2], black[2:] + black[:2]):
            game.outcome()
            game.push(move)
    return game


def rows():
    small, least = in_a_fresh_process(compiling, 200)
    yield f"200 lines ({small:.2f} s, {least:.0f} MB)"
    for lines in (2_000, 20_000):
        seconds, peak = in_a_fresh_process(compiling, lines)
        work = f"{lines:,} lines ({seconds:.1f} s, {peak:.0f} MB)"
        yield Row(work, "200 lines, per line", seconds / lines / (small / 200), 1.5, at_most=True)
    early, late = after_moves(20), after_moves(2_000)
    growth = statistics.median(ply_cost(late) / ply_cost(early) for _ in range(101))
    yield Row("a ply at move 2,000", "a ply at move 20", growth, 1.2, at_most=True)
    for name in ("chess", "grand"):
        halfway, peak = in_a_fresh_process(many_games, name)
        work = f"{name}, {GAMES:,} games ({halfway:.0f}, then {peak:.0f} MB)"
        yield Row(work, "200 MB", peak / 200, 1, at_most=True)
