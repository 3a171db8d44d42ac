"""The fast path against the general one, on rules that nobody chose. `RULE_SETS=n` tries more."""

import os

import pytest

from chesslangc import CompileError
from chesslangc.compiler import compile_game
from chesslangc.source import Source
from tests.runtime.random_rules import random_rules
from tests.support import assert_paths_agree

RULE_SETS = int(os.environ.get("RULE_SETS", "120"))
BATCH = 20


@pytest.mark.parametrize("first", range(0, RULE_SETS, BATCH))
def test_both_paths_agree(first):
    played = 0
    for seed in range(first, first + BATCH):
        source = random_rules(seed)
        try:
            module = compile_game(Source("random.cl", source)).module()
        except CompileError as error:
            assert "is in check" in str(error), source
            continue
        try:
            assert_paths_agree(module, seed, plies=50)
        except Exception as error:
            error.add_note(f"rule set {seed}:\n{source}")
            raise
        played += 1
    assert played > BATCH // 2
