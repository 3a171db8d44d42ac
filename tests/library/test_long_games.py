"""Counting, chasing and Janggi's endings, against Fairy-Stockfish and the first release."""

import json
from collections import Counter
from pathlib import Path

import pyffish
import pytest

from tests.library.cycles import compare_cycles
from tests.support import load

SAVED = (Path(__file__).parent / "saved-by-first-release.jsonl").read_text().splitlines()


def test_seeded_cycles_are_judged_alike():
    reasons = sum((compare_cycles(seed, tries=60) for seed in range(12)), Counter())
    assert reasons["perpetual_chase"] and reasons["repetition"]


def agreed(name, fen, moves):
    """Plays the moves, which are in the oracle's spelling, and compares how the game then stands."""
    game, moves = load(name).Game(fen), moves.split()
    for move in moves:
        game.push(move)
    if pyffish.legal_moves(name, fen, moves):
        is_over, value = pyffish.is_optional_game_end(name, fen, moves)
    else:
        is_over, value = True, pyffish.game_result(name, fen, moves)
    winner = None if value == 0 else game.turn if value > 0 else game.turn.opponent
    outcome = game.outcome()
    assert game.fen() == pyffish.get_fen(name, fen, moves)
    assert bool(outcome) == is_over and (not outcome or outcome.winner == winner)
    return outcome and outcome.reason


@pytest.mark.parametrize(
    ("name", "fen", "moves", "count"),
    [
        ("makruk", "8/8/4k3/4P3/8/8/8/R3K3 b - - 0 1", "e6e5", "32 5"),
        ("makruk", "4k3/4m3/8/P7/8/8/8/4K3 w - - 0 1", "a5a6m", "128 0"),
        ("makruk", "4k3/8/8/8/8/8/m7/SS2K3 w - 128 77 90", "a1a2", "44 8"),
        ("makruk", "4k3/8/8/8/8/8/8/NN2K3 w - - 0 1", "e1e2 e8e7", "64 9"),
        ("cambodian", "4k3/8/pp6/8/8/8/m7/R3K3 w - - 0 1", "a1a2 e8e7", "126 1"),
        ("cambodian", "4k3/8/8/8/8/8/m7/R3K3 w - 126 9 9", "a1a2", "30 6"),
        ("asean", "8/8/4k3/4P3/8/8/8/B3K3 b - - 0 1", "e6e5 e1e2", "88 0"),
        ("karouk", "4k3/8/8/8/8/8/m7/R3K3 w - 126 1+1 9 9", "a1a2", "30 1+1 6"),
    ],
)
def test_a_count_starts(name, fen, moves, count):
    assert agreed(name, fen, moves) is None
    game = load(name).Game(pyffish.get_fen(name, fen, moves.split()))
    assert " ".join(game.fen().split()[3:-1]) == count


CHECKS = "4k4/9/9/9/9/9/9/9/RR7/3K5 w - - 70 60"


def test_only_ten_checks_count_towards_the_move_limit():
    moves = " ".join(json.loads(json.loads(SAVED[2])["json"])["moves"])
    assert agreed("xiangqi", CHECKS, moves) is None
    assert load("xiangqi").Game(pyffish.get_fen("xiangqi", CHECKS, moves.split())).outcome()


SHUTTLE = "4k4/8r/9/9/9/9/9/9/9/R2K5 w - - 0 1"


@pytest.mark.parametrize(
    ("name", "fen", "moves", "reason"),
    [
        ("janggi", "R3k4/9/9/9/9/9/9/9/9/4K4 b - - 0 1", "e10e10", "points"),
        ("janggitraditional", "R3k4/9/9/9/9/9/9/9/9/4K4 b - - 0 1", "e10e10", "bikjang"),
        ("janggimodern", SHUTTLE, "a1a3 i9i8 a3a2 i8i7 a2a3 i7i6 a3a2 i6i5 a2a3", "shuttling"),
        (
            "janggimodern",
            SHUTTLE,
            "a1a3 i9i8 a3a2 i8i7 a2a3 i7i6 a3a2 i6i5 d1d1 i5i4 a2a3",
            "shuttling",
        ),
        ("janggimodern", SHUTTLE, "a1a3 i9i8 a3a2 i8i7 a2a3 i7i6 d1d1 i6i5 a3a2 i5i4 a2a3", None),
        ("janggimodern", SHUTTLE, "d1d2 i9i8 d2d1 i8i7 d1d2 i7i6 d2d1 i6i5 d1d2", None),
        ("janggimodern", SHUTTLE, "a1a3 i9d9 a3d3 d9d8 d3d2 d8d7 d2d3 d7d6 d3d2", None),
    ],
)
def test_an_ending_of_janggi(name, fen, moves, reason):
    assert agreed(name, fen, moves) == reason


@pytest.mark.parametrize("line", SAVED, ids=range(len(SAVED)))
def test_a_game_from_before_these_rules_opens_with_all_its_moves(line):
    saved = json.loads(line)
    rules, moves = load(saved["library"]).Game, json.loads(saved["json"])["moves"]
    for game in (rules.from_json(saved["json"]), rules.from_pgn(saved["pgn"])):
        assert [move.uci() for move in game.move_stack] == moves
        assert rules.from_json(game.to_json()).fen() == game.fen()
