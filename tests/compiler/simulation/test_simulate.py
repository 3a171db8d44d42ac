import _thread
import gc
import json
import multiprocessing
import random
import sys
import threading
import time
from collections import Counter
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import reduce
from operator import add

import chess
import pytest

import chesslangc
from chesslang import InvalidPositionError, RuleError
from chesslangc.compiler import compile_game
from chesslangc.loading import find_source
from chesslangc.simulation import Interrupted, SimulationError, simulate
from chesslangc.simulation.counting import counting_code, counting_game, firings
from chesslangc.simulation.games import game_seed
from chesslangc.simulation.tally import MOST_REASONS, Tally
from tests.compiler.simulation.variants import DIVIDES_ON_CAPTURE, ENDLESS_MOVE, LOTTERY, written
from tests.support import EXAMPLES, compiled, eventful_move, snapshot


class AtOnce(Executor):
    def submit(self, function, *arguments):
        future = Future()
        future.set_result(function(*arguments))
        return future


@pytest.fixture
def run(tmp_path):
    def run(source, **options):
        return simulate(written(tmp_path, source), **{"executor": AtOnce(), **options})

    return run


def test_chess_agrees_with_the_same_games_in_python_chess():
    fen, limit = "6k1/8/6K1/8/8/8/8/Q6R w - - 0 1", 30
    results, lengths, branching = Counter(), Counter(), Counter()
    for number in range(40):
        board = chess.Board(fen)
        rngs = [random.Random(f"{game_seed(5, number)}:{side}") for side in ("Black", "White")]
        while not (over := board.is_game_over() or board.is_repetition()) and board.ply() < limit:
            moves = sorted(board.legal_moves, key=str)
            branching[len(moves)] += 1
            board.push(rngs[board.turn].choice(moves))
        results["win" if board.is_checkmate() else "draw" if over else "unfinished"] += 1
        lengths[board.ply()] += over
    report = simulate("chess", games=40, seed=5, fen=fen, max_plies=limit, executor=AtOnce())
    found = {"win": report.white_wins, "draw": report.draws, "unfinished": report.unfinished}
    assert {name: share.count for name, share in found.items()} == results
    assert report.lengths.counts == +lengths
    assert report.branching.counts == branching


def test_known_odds_fall_in_the_intervals(run):
    report = run(LOTTERY, games=400, max_plies=1)
    for share in (report.white_wins, report.black_wins, report.draws, report.unfinished):
        assert 0.15 < share.low < 0.25 < share.high < 0.35
    assert report.white_score.low < 0.5 < report.white_score.high
    assert {(each.reason, each.result): each.games for each in report.reasons} == {
        ("luck", "white"): report.white_wins.count,
        ("luck", "black"): report.black_wins.count,
        ("peace", "draw"): report.draws.count,
    }
    assert [(t.name, t.path, t.line, t.fired, t.games) for t in report.triggers] == [
        ("lot", "variant.cl", 2, 400, 400),
        ("unused", "variant.cl", 11, 0, 0),
    ]
    assert report.never_fired == ["unused"]


def test_the_report_is_the_same_on_any_workers(tmp_path):
    path = written(tmp_path, LOTTERY + DIVIDES_ON_CAPTURE)
    options = {"games": 24, "max_plies": 8, "white": "greedy", "black": "search", "nodes": 3}
    with ThreadPoolExecutor(3) as threads:
        places = [{"jobs": 1}, {"jobs": 3}, {"executor": threads}]
        reports = {simulate(path, **options, **place).to_json() for place in places}
    assert len(reports) == 1
    other = json.loads(simulate(path, **options, seed=1, executor=AtOnce()).to_json())
    assert other["branching"] != json.loads(reports.pop())["branching"]


@pytest.mark.parametrize("name", ["white", "black"])
def test_each_side_gets_its_player(run, name):
    source = "trigger t { on: capture; do: win player }"
    report = run(source, games=10, **{name: "greedy"})
    assert getattr(report, f"{name}_wins").count >= 8


SELF_COUNTING = """
    state: { a: 0, b: 0, c: 0, d: 0, e: 0, f: 0 }
    effect mud { on_enter: set game.state.f += 1 }
    trigger on_one_line { when: piece.type == Pawn; do: set game.state.a += 1 }
    trigger tried { on: capture; do: { set game.state.b += 1; remove piece } }
    trigger each { on: turn_end; when: piece.type == Knight; do: set game.state.c += 1 }
    trigger asked { optional: true; do: { set game.state.d += 1; mark origin with mud } }
    trigger cancelled { when: 1d6 == 6; do: { cancel; set game.state.e += 1 } }
"""


def test_firings_match_what_the_rules_count_themselves():
    game = counting_game(counting_code(compiled(SELF_COUNTING).model))(seed=1)
    rng = random.Random(1)
    while len(game.move_stack) < 120:
        game.push(eventful_move(game, rng))
    assert [firings(game)[number] for number in range(6)] == [game.state[key] for key in "abcdef"]
    assert all(game.state.values())


def test_a_look_ahead_fires_nothing(run):
    source = "effect e { on_enter: draw }\ntrigger t { do: unmark e }"
    report = run(source, games=2, max_plies=4, white="greedy", black="search", nodes=5)
    assert [(each.name, each.fired) for each in report.triggers] == [("t", 8), ("e.on_enter", 0)]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_counting_changes_no_game(path):
    variant, rng = compile_game(find_source(path)), random.Random(0)
    plain, counted = variant.module().Game(seed=0), counting_game(counting_code(variant.model))
    counted = counted(seed=0)
    while len(plain.move_stack) < 40 and not plain.outcome():
        move = eventful_move(plain, rng)
        plain.push(move)
        counted.push(move)
    assert snapshot(counted) == snapshot(plain)


@pytest.mark.parametrize(
    "source",
    [
        DIVIDES_ON_CAPTURE,
        "state: { n: 0 }\nvictory:\n  odd: turn_number > 5 and 1 / game.state.n > 1",
        "state: { n: 0 }\ntrigger t { when: 1d10 == 10; do: set game.state.n /= 0 * game.state.n }",
        'script {\n game.on("capture", event => event.nothing.here) }',
    ],
    ids=["trigger", "ending", "dice", "script"],
)
def test_a_rule_error_comes_with_a_game_that_meets_it_again(run, tmp_path, source):
    report = run(source, games=6)
    (failure,) = report.errors
    assert failure.games == report.failed.count == 6
    game = chesslangc.load(tmp_path / "variant.cl").Game.from_json(failure.saved_game)
    assert game.outcome() is None
    with pytest.raises(RuleError) as raised:
        game.push(failure.move)
        game.outcome()
    assert str(raised.value) == f"{failure.path}:{failure.line}: {failure.message}"


def test_a_rule_error_at_the_start_comes_with_its_seed(run, tmp_path):
    source = "state: { n: 0 }\ntrigger t { on: game_start; do: set game.state.n = 1 / (1d2 - 1) }"
    report = run(source, games=20, max_plies=1)
    (failure,) = report.errors
    assert 0 < failure.games == 20 - report.unfinished.count < 20
    with pytest.raises(RuleError, match="division by zero"):
        chesslangc.load(tmp_path / "variant.cl").Game(seed=failure.seed)


def test_each_fault_is_reported_once_whatever_values_it_quotes(run):
    source = """
        state: { n: 0, list: [1] }
        trigger a { when: 1d2 == 1; do: set game.state.n = game.state.list[1d100] }
        trigger b { do: set game.state.n = 1 / game.state.n }
    """
    report = run(source, games=20)
    assert [failure.line for failure in report.errors] == [2, 3]
    assert sum(failure.games for failure in report.errors) == 20


ENDLESS_REASONS = """
    script {
      game.on("move", () => game.declareDraw(roll("1d4") == 1 ? "plain" : `${Math.random()}`))
    }
"""


def test_made_up_reasons_are_bounded_and_still_add_up(run):
    reasons = run(ENDLESS_REASONS, games=250).reasons
    assert len(reasons) == MOST_REASONS + 1
    assert (reasons[0].reason, reasons[-1].reason) == ("plain", "(other reasons)")
    assert sum(each.games for each in reasons) == 250


def test_tallies_add_up_alike_in_any_order():
    rng = random.Random(0)
    tallies = [Tally(endings=Counter([("draw", str(rng.randrange(150)))])) for _ in range(400)]
    halves = reduce(add, tallies[:150]) + reduce(add, tallies[150:])
    assert reduce(add, tallies) == reduce(add, reversed(tallies)) == halves


def test_memory_does_not_grow_with_the_games(run):
    blocks = []

    def note(games):
        if games >= 1500 or (games >= 200 and not blocks):
            gc.collect()
            blocks.append((games, sys.getallocatedblocks()))

    run(LOTTERY, games=1500, max_plies=1, jobs=1, progress=note)
    (early, at_first), (late, at_last) = blocks
    assert at_last - at_first < (late - early) / 4


def test_only_a_few_batches_are_out_at_a_time(run):
    batches = []

    class Recording(AtOnce):
        def submit(self, function, plan, numbers):
            batches.append(numbers)
            return super().submit(function, plan, numbers)

    def stop(games):
        raise KeyboardInterrupt

    with pytest.raises(Interrupted) as raised:
        run(LOTTERY, games=10**12, max_plies=1, jobs=2, executor=Recording(), progress=stop)
    assert len(batches) == raised.value.report.games == 4


def test_a_dead_local_worker_is_an_error_not_a_hang(run):
    others = set(multiprocessing.active_children())

    def kill_a_worker(games):
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()

    with pytest.raises(SimulationError, match="a worker process died"):
        run(LOTTERY, games=10**9, max_plies=1, executor=None, jobs=1, progress=kill_a_worker)


def test_a_bad_position_is_refused():
    with pytest.raises(InvalidPositionError):
        simulate("chess", fen="8/8", jobs=1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"games": 0}, "games must be"),
        ({"jobs": 0}, "jobs must be"),
        ({"max_plies": 1.5}, "max_plies must be"),
        ({"nodes": -1}, "nodes must be"),
        ({"seed": None}, "seed must be"),
        ({"black": "best"}, "no player 'best'"),
        ({"scheduler": "", "executor": AtOnce()}, "not both"),
    ],
)
def test_bad_arguments_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        simulate("chess", **options)


def test_ctrl_c_stops_a_worker_that_is_inside_one_long_move():
    before = set(multiprocessing.active_children())

    def ctrl_c():
        while set(multiprocessing.active_children()) <= before:
            time.sleep(0.05)
        time.sleep(0.5)
        _thread.interrupt_main()

    threading.Thread(target=ctrl_c, daemon=True).start()
    with pytest.raises(Interrupted) as raised:
        simulate("chess", **ENDLESS_MOVE, jobs=1)
    assert raised.value.report.games == 0
    assert set(multiprocessing.active_children()) <= before
