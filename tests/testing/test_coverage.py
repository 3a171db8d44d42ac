import textwrap

import pytest

from chesslangc.testing.coverage import Coverage
from chesslangc.testing.suite import Suite
from tests.support import compiled

RULES = """\
effect mud { on_enter: remove piece }
trigger loot {
  on: capture
  do: {
    set piece_at(a1).state.n += 1
    if captured.type == Pawn: mark a3 with mud
    else if captured.type == Knight: set game.state.n = 1 / piece.state.n
    else: draw
  }
}
trigger ask { when: piece.type == Knight; optional: true; do: remove piece }
victory:
  bold: Queen on rank 5 and player == White
"""
SCRIPT = """\
script {
  function unused() { return 1 }
  Rook.validate = (piece, move) => ({ valid: true })
  game.on("move", ({ piece }) => {
    if (piece.type == "Pawn") game.state.n = 1
    else game.state.n = 2
    switch (piece.owner) {
      case "White": game.state.w = 1; break
      default: game.state.b = 1
    }
  })
}
"""


def missed(rules, lines):
    game = compiled(f'{textwrap.dedent(rules)}test "t" {{ {lines} }}')
    coverage = Coverage(game.model)
    suite = Suite(game, coverage)
    assert suite.run(suite.tests[0]) is None
    return [(each.span.line, each.kind, each.name) for each in coverage.missed]


def test_every_part_of_the_file_itself_is_listed():
    assert missed(RULES, "outcome: none") == [
        (1, "trigger", "on_enter of mud"),
        (2, "trigger", "loot"),
        (6, "branch", "if captured.type == Pawn"),
        (7, "branch", "else if captured.type == Knight"),
        (8, "branch", "else of if captured.type == Pawn"),
        (11, "trigger", "ask"),
        (13, "victory", "bold"),
    ]


@pytest.mark.parametrize(
    ("lines", "reached"),
    [
        ("play: [e4, d5, exd5]", {2, 6}),
        ("play: [e4, d5, exd5, a6, a3]", {1, 2, 6}),
        ("play: [e4, d5]; legal: [exd5]; perft: [31]", set()),
        ("perft: [20, 328]", set()),
        ("play: [Nf3, no]", set()),
        ("play: [Nf3, yes]", {11}),
        ("play: [e4, a6, Qh5]", {13}),
    ],
)
def test_only_moves_that_are_played_reach_a_rule(lines, reached):
    assert {1, 2, 6, 7, 8, 11, 13} - {line for line, *_ in missed(RULES, lines)} == reached


def test_scripts():
    assert missed(SCRIPT, "play: [a4, a5, Ra2]") == [(2, "function", "unused()")]
    assert missed(SCRIPT, "play: [e4]")[1:] == [
        (3, "function", "Rook.validate = (piece, move) =>"),
        (6, "branch", 'else of if piece.type == "Pawn"'),
        (9, "branch", "default"),
    ]


@pytest.mark.parametrize(
    ("code", "branch"),
    [
        ("for (const n of [1]) { if (n == N) break }", "if n == N"),
        ("for (const n of [1]) { if (n == N) continue }", "if n == N"),
        ("for (let n = 1; n < 2; n++) { if (n == N) { continue } }", "if n == N"),
        ("let n = 0; while (n++ < 1) { if (n == N) continue }", "if n == N"),
        ("do { if (N == 1) continue } while (false)", "if N == 1"),
        ("switch (N) { case 1: break }", "case 1"),
        ("switch (N) { case 1: { break } }", "case 1"),
        ("switch (N) { case 2: game.state.n = 1; break; default: break }", "default"),
        ("for (const n of [N]) switch (n) { case 1: continue }", "case 1"),
        ("for (const n of [N]) switch (n) { case 1: continue; case 3: }", "case 1"),
    ],
)
def test_a_branch_that_holds_only_a_jump_is_counted(code, branch):
    def is_missed(number):
        rules = f'script {{ const N = {number}; game.on("move", () => {{ {code} }}) }}\n'
        return (1, "branch", branch) in missed(rules, "play: [e4]")

    assert (is_missed(1), is_missed(2)) == (False, True)


def test_errors_keep_their_lines():
    game = compiled(RULES + 'test "t" { given: "4k3/8/8/3n4/4P3/8/8/4K3 w"; play: [exd5] }')
    suite = Suite(game, Coverage(game.model))
    assert suite.run(suite.tests[0]).message.endswith("variant.cl:7: division by zero")
