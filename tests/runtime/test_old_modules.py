"""Modules that an earlier compiler wrote play as they did. The samples may never change."""

import json
from pathlib import Path
from types import ModuleType

import pytest

from chesslang import kit

SAMPLES = Path(__file__).parent / "samples"


def test_each_version_of_the_interface_has_samples():
    versions = {path.parent.name for path in SAMPLES.glob("modules-v*/*.py.txt")}
    assert versions == {f"modules-v{number + 1}" for number in range(kit.VERSION)}


@pytest.mark.parametrize(
    "path",
    sorted(SAMPLES.glob("modules-v*/*.py.txt")),
    ids=lambda path: f"{path.parent.name}-{path.name}",
)
def test_a_module_plays_its_recorded_game(path):
    record = json.loads(path.with_suffix("").with_suffix(".json").read_text(encoding="utf-8"))
    module = ModuleType("sample")
    exec(compile(path.read_text(encoding="utf-8"), path.name, "exec"), vars(module))
    game, choices = module.Game(seed=1), []
    for move in record["moves"].split():
        choices.append(str(len(game.legal_moves)))
        game.push(move)
    assert (choices, game.fen()) == (record["choices"].split(), record["fen"])
