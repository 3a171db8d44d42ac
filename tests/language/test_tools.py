"""Actions, captures from afar and each side's state, as refusals, charts, coverage and scripts show them."""

import json
import re

import pytest

from chesslang import IllegalMoveError
from chesslangc.cli import main
from chesslangc.testing.coverage import Coverage
from chesslangc.testing.suite import Suite
from tests.support import assert_paths_agree, build, compiled, play

MAGIC = """\
side_state: { mana: 2 }
effect wall { blocks: all }
def pay(n) { if n > 1 { set player.state.mana -= n } else { set player.state.mana -= 1 } }
action blink {
  by: Knight
  when: player.state.mana >= 2
  choose: spot in squares adjacent to piece + forward where empty
  do: { move piece to spot; pay(2) }
}
action call { choose: t in [Rook, Pawn]; choose: s in [a3, h3]; do: { create t at s; pay(2) } }
action arrow { timing: with; by: King; choose: s in [c3, d4] where empty; do: mark s with wall }
extend piece Bishop { capture: step(orthogonal, 2) takes pieces in between(origin, target) }
rules:
  forbid:
    centre: d4 has wall
test "blink" { play: [blink:b1:a3] }
"""


@pytest.mark.parametrize(
    ("moves", "text", "reason"),
    [
        ("", "blink:b1:b5", "'blink' (variant.cl:4) needs one of a3, b3, c3 for its first choice, not b5"),
        ("", "blink:a1:a3", "needs a Knight to take it, and White has none on a1"),
        ("", "blink", "needs one of b1, g1 for its piece"),
        ("", "blink:b1:a3:a4", "is written blink:b1:a3"),
        ("", "call:Rook", "needs one of a3, h3 for its second choice"),
        ("", "blnk:b1:a3", "there is no action 'blnk'; this game has blink, call, arrow"),
        ("blink:b1:a3 e5", "blink:g1:g3", "the 'when' of the action 'blink' (variant.cl:4) does not hold"),
        ("", "d4/c3", "no action can ride on d2d4"),
        ("e4 e5", "Ke2", "with the action 'arrow' (variant.cl:11), e1e2 is played as e1e2/c3"),
        ("e4 e5", "Ke2/d4", "the rule 'centre' forbids it"),
        ("e4 e5 c3 a6", "Ke2", "the action 'arrow' (variant.cl:11) must ride on it"),
        ("", "c1c3", "the Bishop on c1 goes to c3 only to capture, and would take nothing"),
    ],
)  # fmt: skip
def test_a_refusal_names_what_objects(moves, text, reason):
    with pytest.raises(IllegalMoveError, match=re.escape(reason)):
        play(MAGIC, moves).push(text)


@pytest.mark.parametrize("text", ["e1e2/arrow:c3", "Ke2/arrow:c3"])
def test_a_lone_rider_may_be_named(text):
    assert play(MAGIC, "e4 e5").parse_move(text).uci() == "e1e2/c3"


def test_coverage_counts_actions_and_the_branches_of_a_def_once():
    game = compiled(MAGIC)
    coverage = Coverage(game.model)
    assert Suite(game, coverage).run(game.model.tests[0]) is None
    missed = [f"{each.kind} {each.name}" for each in coverage.missed]
    assert missed == ["branch else of if n > 1", "action call", "action arrow"]


def test_a_failure_is_shown_when_a_rule_runs_out_of_steps():
    loop = "for i in 1..99999999 { set game.state.n = i }"
    game = compiled(f'trigger t {{ do: {loop} }}\ntest "t" {{ play: [e4] }}')
    assert "e4 makes a rule fail" in str(Suite(game).run(game.model.tests[0]))


def test_a_script_shares_each_sides_state():
    source = """
        side_state: { gold: 0, seen: [] }
        trigger t { on: turn_start; do: set player.state.gold *= 2 }
        action bow { timing: with; optional: true; do: set game.state.bows += 1 }
        script {
          game.on("move", e => {
            e.player.state.gold += e.piece.value + Black.state.gold;
            e.piece.owner.state.seen.push(e.action);
          });
        }
    """
    game = play(source, "Nf3 e7e5/bow e4")
    assert dict(game.side_state("White")) == {"gold": 8, "seen": (None, None)}
    assert dict(game.side_state("Black")) == {"gold": 2, "seen": ("bow",)}
    assert_paths_agree(build(source), 1, 8)


NEVER_SET = "state: { range: 2 }; move: slide(right) where distance <= piece.state.range"
VICTIM = "captures without landing here"
MAYBE = "only where its condition holds"


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("move: slide(right) where distance == 1 or distance == 3", {"e4": "", "g4": ""}),
        ("move: slide(right) where distance(piece, target) < 2 and check", {"e4": MAYBE}),
        ("move: slide(right) where not (distance > 1 or not check)", {"e4": MAYBE}),
        ("move: slide(right, 2) where distance < 2 or check", {"e4": "", "f4": MAYBE}),
        (NEVER_SET, {"e4": "", "f4": ""}),
        (
            NEVER_SET + "; trigger t { do: set piece.state.range += 1 }",
            {"e4": "", "f4": "", "g4": MAYBE, "h4": MAYBE},
        ),
        (
            "move: step(right) takes piece_at(origin + left)",
            {"c4": VICTIM, "e4": "may capture on other squares"},
        ),
        (
            "capture: step(right, 2) takes pieces in between(origin, target)",
            {"e4": VICTIM, "f4": "only to capture on other squares"},
        ),
        ("capture: step(right) stays", {"e4": "stays where it is when it captures"}),
    ],
)
def test_a_chart(fields, expected, tmp_path, capsys):
    (path := tmp_path / "queen.cl").write_text(f"piece Queen {{ {fields} }}")
    assert main(["moves", str(path), "--piece", "Queen", "--square", "d4", "--json"]) == 0
    (chart,) = json.loads(capsys.readouterr().out)
    assert {square: each["note"] for square, each in chart["to"].items()} == expected
