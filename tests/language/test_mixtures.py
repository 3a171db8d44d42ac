"""The forms together, mixed at random: the fast path must agree with the reference path."""

import os
import random

import pytest

from tests.support import assert_paths_agree, build

PARTS = [
    "extend piece Rook { all: stays }",
    "extend piece Pawn { all: stays }",
    "extend piece King { all: through friend }",
    "extend piece Bishop { all: through Pawn }",
    "extend piece any { all: where distance < 5 }",
    "extend piece Knight { capture: step(any, 2) takes pieces in between(origin, target) }",
    "extend piece Pawn { move: step(forward) takes piece_at(target + left) }",
    "extend piece Queen { traits: [explosive] }",
    "extend piece Knight { traits: [gaze] }",
    "rules:\n  restrict:\n    guarded: capture and count(player.pieces attacking origin) == 0",
    "rules:\n  restrict:\n    echo: piece.type == last_move.piece.type",
    "rules:\n  restrict:\n    modest: promotion == Queen or drop and target on rank 4",
    "rules:\n  must:\n    take: capture",
    "rules:\n  forbid:\n    quiet: capture and opponent.in_check",
    "rules:\n  forbid:\n    mate: drop and opponent.checkmated",
    "rules:\n  check:\n    cannot_give: true",
    "turn:\n  again: capture and moves_made < 2",
    "turn:\n  pass: true",
    "trigger pocket { on: capture; do: create captured.base_type at hand }",
    "trigger trample { when: piece.type == Knight; do: capture piece_at(target + forward) }",
    "trigger fresh { on: settled; when: piece.type == Rook; do: set piece.hasMoved = false }",
    "trigger turncoat { on: settled; when: promotion != null; do: set piece.owner = opponent }",
    "trigger tick { do: set player.state.n = 1 - player.state.n }",
    "trigger pick { on: capture; choose: T in [Knight, Rook]; do: transform captured to T }",
    "action swap { by: Rook; choose: s in squares adjacent to King; do: move piece to s }",
    "action smite { by: Bishop; choose: p in opponent.pieces adjacent to piece; do: capture p }",
    "action shed { timing: free; by: Pawn; when: piece on file b; do: remove piece }",
    "action trail { timing: with; by: Queen; optional: true; do: create Pawn at origin }",
    "effect wall { blocks: enemy; duration: 2 }\n"
    "action build { timing: with; by: Rook; choose: s in [origin, e4]; do: mark s with wall }",
]
SETUP = 'setup:\n  fen: "r3k2r/1pq2p2/2n2b2/8/8/2B2N2/1P3PQ1/R3K2R w"\n'


@pytest.mark.parametrize("seed", range(int(os.environ.get("RULE_SETS", "12"))))
def test_the_paths_agree(seed):
    source = SETUP + "\n".join(random.Random(seed).sample(PARTS, 4))
    assert_paths_agree(build(source), seed, 30)
