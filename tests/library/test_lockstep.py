"""A short sample of the comparison with the oracles. `make lockstep` runs the long one."""

import re
import tomllib
from pathlib import Path

import pyffish
import pytest

from chesslangc.fairy.options import built_in_games
from chesslangc.loading import find_source
from tests.library.importing import Imports
from tests.library.lockstep import GAMES, Lockstep, seeded_game
from tests.library.oracles import PYTHON_CHESS, corrections
from tests.support import load

ENDINGS = tomllib.loads((Path(__file__).parent / "endings.toml").read_text())
OPTIONS = (Path(__file__).parent / "options.ini").read_text()


@pytest.mark.parametrize("name", GAMES)
def test_seeded_games(name):
    games, plies = (9, 50) if name in PYTHON_CHESS else (2, 7)
    assert sum(seeded_game(name, seed, plies).positions for seed in range(games)) > plies


@pytest.fixture(scope="module")
def imports(tmp_path_factory):
    return Imports(OPTIONS, tmp_path_factory.mktemp("imported"))


@pytest.mark.parametrize("name", re.findall(r"^\[([\w-]+)", OPTIONS, re.MULTILINE))
def test_imported_games(name, imports):
    assert sum(seeded_game(imports.written(name), seed, 12).positions for seed in (0, 2)) > 6


@pytest.mark.parametrize(
    ("name", "fen", "moves", "seen"),
    [
        ("t-screens", "4k2/1p5/7/1*3*1/6G/1C5/2K4 w - - 0 1", "b2b6 e7d7 g3e5", "1C5/4G2"),
        ("t-screens", "4k2/7/7/1*3*1/7/7/R2K3 w Q - 0 1", "d1a1", "2KR3"),
        (
            "t-screens",
            "4k1r/7/7/1*3*1/7/7/R1K4 w - - 0 1",
            "a1a3 g7g6 a3a2 g6g5 a2a3 g5g4 a3a2 g4g3 a2a3",
            "shuttling",
        ),
        ("t-royals", "r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1", "h1h2", "7R"),
        ("t-movers", "8/8/8/3pP3/3Pp3/8/8/8[Pp] w - - 7 9", "d4d5", "0 9"),
        ("t-duck", "n2k/1r2/4/4/KR2 w - - 0 1", "b1b4,b4b1", "3k/4/4/4/K*2"),
        ("t-duck", "r2k/4/4/4/K2R w - - 0 1", "d1c1,c1a3", "*3"),
        ("t-loop", "k4/2+p2/2R2/5/4K[] w - - 0 1", "c3c4", "[G]"),
        ("t-chain", "7k/8/8/3N4/8/8/7K/2l5[] w - - 0 1", "d5b6+ c1d2 b6a5+ d2b4 a5a4 b4c5", "+B"),
        ("t-chain", "7k/8/8/3N4/8/8/7K/g7[] w - - 0 1", "d5b6+ h8h7 b6a5+ a1a5", "[b]"),
        ("t-chain", "7k/8/8/8/8/8/7K/Rq~6[] w - - 0 1", "a1b1", "[H]"),
        ("t-chain", "7k/8/8/8/8/8/r6K/8[K] w - - 0 1", "h2h3", "7K/r7"),
        ("t-pawns", "7k/3p4/8/4P3/8/8/8/8/4K3 b - - 0 1", "d8d6 e6d7", "3P4"),
        ("t-sidestep", "4k3/8/8/P7/4K3 w - - 0 1", "a2b3m", "1M6"),
        ("t-last", "7q/8/8/8/8/8/8/N7[] w - - 0 1", "a1b3", "1N6"),
    ],
)
def test_a_rare_rule_of_an_imported_game(name, fen, moves, seen, imports):
    game = _played(imports.written(name), fen, moves, watches_all=True)
    assert seen in f"{game.fen()} {game.outcome()}"


def test_a_wall_does_not_reset_the_clock(imports):
    fault, start = "a wall or a pass counts as a pawn's move", "rnbqk/ppppp/5/PPPPP/RNBQK b - - 5 9"
    before = corrections[fault]
    assert _played(imports.written("t-walls"), start, "a4a4,a4a3").fen().split()[-2] == "6"
    assert corrections[fault] == before + 1


def test_the_importer_knows_each_built_in_game_and_its_start():
    games = {name: each for name, each in built_in_games().items() if not name.startswith("_")}
    assert len(games) == 121 and not any(each.section.report.diagnostics for each in games.values())
    for name, options in games.items():
        boards = options.word("startFen"), pyffish.start_fen(name)
        assert len({re.match(r"[^\[ ]+", fen)[0] for fen in boards}) == 1, name


@pytest.mark.parametrize("name", GAMES)
def test_every_ending(name):
    lines = ENDINGS.get(name, {})
    reached = {_played(name, *line).outcome().reason for line in lines.values()}
    assert reached == set(lines) >= _own_endings(name)


def _played(name, fen, moves, *, watches_all=False):
    pair = Lockstep(name, fen)
    for some in [[move] for move in moves.split()] if watches_all else [moves.split()]:
        pair.push(*some)
    return pair.game


def _own_endings(name):
    """Those that the game's own file states, and that can come about."""
    stated = set(re.findall(r"^ +(\w+):", find_source(name).text, re.MULTILINE))
    return stated & _possible_endings(load(name).Game._variant)


def _possible_endings(variant):
    rules = variant.rules.declared
    names = {ending.name for ending in rules.victories + rules.draws}
    if variant.found.royals_are_certain:
        names.discard("royal_captured")
    if not rules.may_give_check:
        names.discard("checkmate")
    return names


@pytest.mark.parametrize(
    ("name", "fen", "moves"),
    [
        ("berolina", "4k3/8/8/8/2Pp4/8/2P5/4K3 w - - 0 1", "c2e4 d4d3"),
        ("pawnsideways", "4k3/8/8/8/3p4/8/4P3/4K3 w - - 0 1", "e2e4 d4e3"),
        ("torpedo", "4k3/8/3p4/8/4P3/8/8/4K3 w - - 0 1", "e4e6 e8d8"),
        ("torpedo", "r3k3/8/1P6/8/8/8/8/4K3 w - - 0 1", "b6b8q a8b8"),
        ("grand", "k9/10/3p6/10/4P5/10/10/10/10/9K b - - 0 1", "d8d6 e6d7"),
        ("3check", "8/7p/8/6P1/k5K1/8/8/8 b - - 3+1 0 1", "h7h5"),
        ("horde", "4k3/8/8/8/8/7p/8/6P1 w - - 0 1", "g1g3"),
        ("giveaway", "3rk3/8/8/8/8/8/8/R3K3 w Q - 0 1", "e1c1"),
        ("extinction", "rnbqk3/p7/8/8/8/8/P2NB3/R3K2Q w Q - 0 1", "e1c1"),
        ("knightmate", "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1", "e1g1"),
        ("newzealand", "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1", "e1c1"),
        ("shako", "10/1r3k2r1/10/10/10/10/10/10/1R3K2R1/10 w KQkq - 0 1", "f2d2 f9h9"),
        ("modern", "r3k3r/9/9/9/9/9/9/9/R3K3R w KQkq - 0 1", "e1c1 e9g9"),
        ("racingkings", "8/6K1/k7/8/8/8/8/8 w - - 0 1", "g7g8"),
        ("racingkings", "8/k5K1/8/8/8/8/8/8 w - - 0 1", "g7g8 a7a6"),
        ("minishogi", "1r2k/5/5/5/K4[] b - - 0 1", "b5a5 a1b1 a5b5 b1a1 " * 3),
    ],
)
def test_a_rare_rule(name, fen, moves):
    assert len(_played(name, fen, moves, watches_all=True).move_stack) == len(moves.split())


@pytest.mark.parametrize(
    ("fault", "name", "fen", "moves"),
    [
        ("a pawn drop that mates", "shogi", "8k/9/7+R1/9/9/9/9/9/K8[P] w - - 0 1", ""),
        ("both extinct", "extinction", "rnbqk3/pP6/8/8/8/8/8/RNBQK3 w - - 0 1", "b7c8q"),
        ("two bare kings", "shatranj", "8/8/1k6/R7/8/8/8/4K3 b - - 0 1", "b6a5"),
        ("a move limit in breakthrough", "breakthrough", "8/p7/8/8/8/8/P7/8 w - - 99 60", "a2a3"),
        (
            "an illegal en passant hides a repetition",
            "berolina",
            "4k3/8/8/8/8/8/2P5/4K3 w - - 0 1",
            "c2e4 " + "e8d8 e1d1 d8e8 d1e1 " * 2,
        ),
    ],
)
def test_a_fault_of_the_oracle_is_corrected(fault, name, fen, moves):
    before = corrections[fault]
    _played(name, fen, moves, watches_all=True)
    assert corrections[fault] == before + 1
