"""Modules that an earlier compiler wrote play as they did. The samples may never change.

A sample is a module (`.py.txt`) and games that were recorded on the runtime of its release. A
`.json` record has one game's moves. A `.jsonl` record has a line for each ply of several games:
the move, or the seed of a new game, and what was then seen to have changed.
"""

import json
from pathlib import Path

import pytest

from chesslang import kit
from chesslang.abi import names_v1, names_v2
from tests.runtime.interface_names import listed, names_in_templates, names_used
from tests.runtime.recorded_games import observed, sample_module
from tests.support import ROOT

SAMPLES = Path(__file__).parent / "samples"


def each_record(suffix):
    paths = sorted(SAMPLES.glob(f"modules-v*/*{suffix}"))
    return pytest.mark.parametrize(
        "path", paths, ids=lambda path: f"{path.parent.name}-{path.stem}"
    )


def games_in(path):
    """Each game is its seed, its moves, and all that was seen before the first and after each."""
    games = []
    for ply in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        if "seed" in ply:
            games.append((ply.pop("seed"), [], [ply]))
        else:
            _, moves, seen = games[-1]
            moves.append(ply.pop("move"))
            seen.append(seen[-1] | ply)
    return games


def test_each_version_of_the_interface_has_samples():
    versions = {path.parent.name for path in SAMPLES.glob("modules-v*/*.py.txt")}
    assert versions == {f"modules-v{number + 1}" for number in range(kit.VERSION)}


def used_by(records):
    texts = (path.with_suffix(".py.txt").read_text(encoding="utf-8") for path in records)
    return set().union(*map(names_used, texts))


def test_the_emitter_spells_out_no_name_that_is_not_listed():
    written = names_in_templates(ROOT / "chesslangc/emit")
    assert ("game", "has_mark") in written
    assert written - listed(names_v2.NAMES) == set()


def test_the_samples_use_every_name_of_version_2_and_no_other():
    assert used_by(SAMPLES.glob("modules-v2/*.json")) == listed(names_v2.NAMES)


def test_the_samples_use_every_name_of_version_1_and_no_other():
    assert used_by(SAMPLES.glob("modules-v1/*.jsonl")) == listed(names_v1.NAMES)
    assert used_by(SAMPLES.glob("modules-v1/*.json")) <= listed(names_v1.NAMES)


@each_record(".json")
def test_a_module_plays_its_recorded_game(path):
    record = json.loads(path.read_text(encoding="utf-8"))
    game, choices = sample_module(path.with_suffix(".py.txt")).Game(seed=1), []
    for move in record["moves"].split():
        choices.append(str(len(game.legal_moves)))
        game.push(move)
    assert (choices, game.fen()) == (record["choices"].split(), record["fen"])


@each_record(".jsonl")
def test_a_module_shows_what_was_recorded_after_each_move_and_each_pop(path):
    module = sample_module(path.with_suffix(".py.txt"))
    for seed, moves, seen in games_in(path):
        game = module.Game(seed=seed)
        assert observed(game) == seen[0]
        for move, expected in zip(moves, seen[1:], strict=True):
            game.push_uci(move)
            assert observed(game) == expected, f"seed {seed}, after {game.move_stack}"
        for move, expected in zip(reversed(moves), reversed(seen[:-1]), strict=True):
            assert game.pop().uci() == move
            assert observed(game) == expected, f"seed {seed}, back to {game.move_stack}"
