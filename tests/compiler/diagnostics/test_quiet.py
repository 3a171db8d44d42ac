"""Programs that come close to a warning, and are right as they are."""

import pytest

from chesslangc.diagnostics import is_one_slip
from tests.support import diagnostics

IMP = "piece Imp { move: step(any) }\n"
MUD = "effect mud { blocks: all }\n"
HILL = "board:\n  zones:\n    hill: [d4-e5]\n"
HP = "piece Queen { move: slide(any); state: { hp: 3, score1: 0 } }\n"

QUIET = {
    "inherited pieces are left out": 'setup:\n  fen: "4k3/p7/8/8/8/8/8/R3K3 w"',
    "a piece is created": IMP + "trigger t { do: create Imp at origin }",
    "a piece is promoted to": IMP + "rules:\n  promotion:\n    pieces: [Imp]",
    "a piece starts in hand": IMP + "setup:\n  hand:\n    White: [Imp]",
    "a piece is named in state": IMP
    + 'state: { form: "Imp" }\ntrigger t { do: transform piece to game.state.form }',
    "a script creates a piece": IMP
    + 'script { game.on("move", e => board.createPiece("Imp", e.player, e.from)) }',
    "a piece says that it stands still": "piece Queen { move: none }",
    "a piece only captures": "piece Queen { capture: slide(any) }",
    "a script marks an effect": MUD + 'script { game.on("move", e => board.mark(e.from, "mud")) }',
    "a zone is used by its bare name": HILL + "victory:\n  top: King in hill",
    "a zone is used in a movement": HILL
    + "piece Queen { move: slide(any) where target in own zone.hill }",
    "a pattern is used by a pattern": "pattern a = step(any)\npattern b = a\npiece Queen {move: b}",
    "a script sets a field": 'script { game.on("move", () => { game.state.x = 1 }) }\n'
    "draw:\n  late: game.state.x > 9",
    "short fields differ by a letter": HP + "trigger t { do: set piece.state.mp = 1 }",
    "fields differ by a digit": HP + "trigger t { do: set piece.state.score2 = 1 }",
    "the game and a piece have fields alike": HP + "trigger t { do: set game.state.hps = 1 }",
    "two fields alike are each set and read": "trigger t {\n"
    "  when: game.state.wins + game.state.pins < 9\n"
    "  do: { set game.state.wins += 1; set game.state.pins += 1 } }",
    "a field is set to a negative number": "trigger t { do: set game.state.x = -1 }",
    "a roll is tested twice": "trigger t { when: 1d6 == 1 and 1d6 == 2; do: draw }",
    "a King can be captured": "rules:\n  check:\n    can_ignore: true\n"
    "trigger t { on: capture; when: captured.type == King; do: win player }",
    "a piece watches its own promotion": "piece Pawn { move: step(forward); traits: [promote]\n"
    "  trigger t { on: promotion; do: win player } }",
    "only some rolls end the game at once": "state: { x: 1d2 }\ndraw:\n  luck: game.state.x == 2",
}


@pytest.mark.parametrize("name", QUIET)
def test_there_is_no_warning_when(name):
    assert diagnostics(QUIET[name]) == []


def test_what_a_base_declares_need_not_be_used(tmp_path):
    base = tmp_path / "parts.cl"
    base.write_text(IMP + MUD + HILL + "pattern p = leap(3, 1)\ntrigger t { do: draw }")
    child = f'extends: "{base.as_posix()}"\n'
    assert diagnostics(child) == []
    assert diagnostics(child + "trigger t { when: false; do: draw }") == []


@pytest.mark.parametrize("other", ["cloc", "lock", "clocks", "clack", "colck", "clokc"])
def test_one_slip(other):
    assert is_one_slip("clock", other) and is_one_slip(other, "clock")


@pytest.mark.parametrize("other", ["clock", "clo", "click2", "kcolc", "block1", "ccolk", ""])
def test_not_one_slip(other):
    assert not is_one_slip("clock", other) and not is_one_slip(other, "clock")
