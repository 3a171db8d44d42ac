"""Small scripts mean here what they mean in Node. `make script-samples` asks Node again."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import chesslangc
from tests.runtime.script.support import play

FOLDER = Path(__file__).parent / "samples"
_, *PARTS = re.split(r"(?m)^--- (.*)\n", (FOLDER / "samples.txt").read_text(encoding="utf-8"))
SAMPLES = dict(zip(PARTS[::2], PARTS[1::2], strict=True))
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))

# One game holds them all, and runs the one that its starting state names.
SCRIPT = (
    (FOLDER / "show.js").read_text(encoding="utf-8")
    + "const samples = {\n"
    + "".join(f"{json.dumps(name)}: function () {{\n{body}}},\n" for name, body in SAMPLES.items())
    + "}\ngame.state.shown = show(samples[game.state.sample]())"
)


def test_every_sample_has_a_value_from_node():
    assert list(SAMPLES) == list(EXPECTED) == PARTS[::2]
    assert len(SAMPLES) >= 100


@pytest.mark.parametrize("name", SAMPLES)
def test_sample_agrees_with_node(name):
    game = play(SCRIPT, state={"game": {"sample": name}})
    assert game.state["shown"] == EXPECTED[name]


def test_generated_code_is_strictly_typed(tmp_path):
    module = tmp_path / "samples.py"
    module.write_text(chesslangc.compile_source(f"script {{ {SCRIPT} }}"), encoding="utf-8")
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", str(module)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout
