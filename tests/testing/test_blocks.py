from functools import cache

import pytest

from chesslangc.compiler import compile_game
from chesslangc.loading import LIBRARY, read_source
from chesslangc.testing.suite import Suite
from tests.support import EXAMPLES, compiled, diagnostics


def outcome(lines, rules=""):
    """The failure of a test whose lines are separated by semicolons, or None."""
    suite = Suite(compiled('test "t" {\n' + lines.replace("; ", "\n") + "\n}\n" + rules))
    return suite.run(suite.tests[0])


@cache
def outcomes(*tests):
    """Many in one file, since compiling is what takes the time."""
    suite = Suite(compiled("\n".join(f"test {lines!r} {{ {lines} }}" for lines in tests)))
    return {test.name: suite.run(test) for test in suite.tests}


@pytest.mark.parametrize(
    "path", [*sorted(LIBRARY.glob("*.cl")), *EXAMPLES], ids=lambda path: path.stem
)
def test_every_game_that_we_ship_passes_its_own_tests(path):
    suite = Suite(compile_game(read_source(path)))
    assert suite.tests, "it has no test blocks"
    failures = [str(failure) for test in suite.tests if (failure := suite.run(test))]
    assert not failures, "\n\n".join(failures)


def test_lines_that_hold():
    lines = (
        "outcome: none; perft: [20, 400]; legal: [e4, g1f3]; "
        "illegal: [e5, e2e5, O-O, Qxf7#, yes, pass, N@e4, @e4, e8=Q]; "
        "play: [f3, e7e5]; expect: player == White and King in [e1] and piece_at(e2) on own rank 2; "
        "play: [g4, Qh4#]; outcome: Black; outcome: Black by checkmate; expect: player.checkmated; "
        "perft: [0]"
    )
    assert outcome(lines) is None


FAILING = [
    ("play: [e4, e4]", "'e4' is not legal"),
    ("legal: [e4, e5]", "'e5' is not legal"),
    ("illegal: [e5, Nf3]", "Nf3 is legal (g1f3)"),
    ("play: [d4, a6, Nf3, a5]; illegal: [Nd2]", "Nd2 is legal (b1d2, f3d2)"),
    ("illegal: [e2e9]", "'e2e9' is not a move of this game"),
    ("illegal: [Zf3]", "'Zf3' is not a move of this game"),
    ("illegal: [castle]", "'castle' is not a move of this game"),
    ("perft: [20, 401]", "perft(2) is 400, not 401"),
    ("outcome: draw", "the outcome is none, not draw"),
    ("play: [f3, e5, g4, Qh4]; outcome: none", "the outcome is Black by checkmate, not none"),
    ("play: [f3, e5, g4, Qh4]; outcome: White", "the outcome is Black by checkmate, not White"),
    (
        "play: [f3, e5, g4, Qh4]; outcome: Black by hill",
        "the outcome is Black by checkmate, not Black by hill",
    ),
    ("expect: turn_number == 1 and e4 has piece", "e4 has piece does not hold"),
    ("expect: 1 / (turn_number - 1) > 0", "division by zero"),
    ("expect: (1 > 2) or ('a' == ')')", "(1 > 2) or ('a' == ')') does not hold"),
    ('given: "8/8"', "the game does not start"),
]


@pytest.mark.parametrize(("lines", "message"), FAILING)
def test_lines_that_fail(lines, message):
    failure = outcomes(*(each for each, _ in FAILING))[lines]
    assert failure.message.startswith(message)
    assert failure.span.text == lines.rpartition("; ")[2]


CLAIMS = [
    (
        "piece_at(e2).type == Rook",
        {"piece_at(e2).type": "Pawn", "piece_at(e2)": "White Pawn on e2"},
    ),
    (
        "White.pieces < count(Pawn) + 1",
        {"White.pieces": "16", "count(Pawn) + 1": "9", "count(Pawn)": "8"},
    ),
    (
        "opponent.King.pos == a1",
        {"opponent.King.pos": "e8", "opponent.King": "[Black King on e8]", "opponent": "Black"},
    ),
    (
        "count(pieces where value > 5) == 0",
        {
            "count(pieces where value > 5)": "2",
            "pieces where value > 5": "[White Queen on d1, Black Queen on d8]",
        },
    ),
    ("pieces == 3", {"the left side": "16"}),
    ("piece_at(e4)", {"piece_at(e4)": "null"}),
]


@pytest.mark.parametrize(("claim", "values"), CLAIMS)
def test_the_values_compared_are_shown(claim, values):
    failures = outcomes(*(f"expect: {each}" for each, _ in CLAIMS))
    assert failures[f"expect: {claim}"].values == values


def test_a_failure_shows_the_line_the_values_the_board_and_the_trace():
    lines = 'given: "k2/3/K2 w - - 0 1"; rolls: [3]; play: [Kb1]; expect: game.state.gold == 4'
    rules = 'board:\n  size: 3\nsetup:\n  fen: "k2/3/K1R w"\ntrigger pay { do: set game.state.gold += 1d6 }'
    assert str(outcome(lines, rules)).splitlines() == [
        "variant.cl:5: game.state.gold == 4 does not hold",
        "  expect: game.state.gold == 4",
        "    game.state.gold is 3",
        "",
        "  3 k . .",
        "  2 . . .",
        "  1 . K .",
        "    a b c",
        "  fen: k2/3/1K1 b - - 1 1",
        "  moves: a1b1",
        "",
        "  trace:",
        "                   White plays Kb1",
        "    variant.cl:11  trigger pay",
        "    variant.cl:11    roll 1d6: [3] = 3",
        "    variant.cl:11    set game.state.gold to 3 (was 0)",
    ]


def test_a_failing_rule_is_traced_as_far_as_it_got():
    failure = outcome("rolls: [2]; play: [e4]", "trigger t { do: set game.state.n = 1d6 + 1d4 }")
    assert failure.message.startswith("e4 makes a rule fail: variant.cl:5: a d4 is rolled")
    assert [entry.kind for entry in failure.trace] == ["move", "trigger", "roll"]


def test_counts_that_no_rule_reads_are_kept_for_the_test():
    lines = (
        "play: [e4, f5, exf5, a6, Qh5+, g6]; "
        "expect: White.checks == 1 and White.captures == 1 and Black.moves == 3; "
        "play: [Qd1, Nf6, Nf3, Ng8, Ng1]; expect: position_count == 2"
    )
    assert outcome(lines, "draw:\n  remove: [repetition]") is None


def test_reading_checks_in_a_test_does_not_set_positions_apart():
    lines = (
        'given: "7k/8/8/8/8/8/8/K5R1 w - - 0 1"; '
        "play: [Rh1+, Kg8, Rg1+, Kh8, Rh1+, Kg8, Rg1+, Kh8]; "
        "expect: White.checks == 4; outcome: draw by repetition"
    )
    assert outcome(lines) is None


def test_tests_add_nothing_to_the_module():
    block = 'test "t" { expect: White.checks == 0 and King in [a1-h2] }'
    assert compiled(block).text() == compiled("").text()


@pytest.mark.parametrize(("line", "face"), [("", 845), ("seed: 1; ", 135)])
def test_the_seed_is_0_unless_given(line, face):
    """`random.Random(0).random()` is 0.844..., and with 1 it is 0.134..."""
    rules = "trigger t { do: set game.state.n = 1d1000 }"
    assert outcome(f"{line}play: [e4]; expect: game.state.n == {face}", rules) is None


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("rolls: [1.5]; play: [e4]", "expected a whole number"),
        ("seed: -1; play: [e4]", "expected a whole number"),
        ("seed: 1; seed: 2; play: [e4]", "'seed' is given twice"),
        ("legal: []", "this 'legal' is empty"),
        ("expect: piece_at(e4).type == Zombie", "'Zombie'"),
        ("expect: 1d6 > 0", "'expect'"),
        ("expects: true", "unknown test line 'expects'"),
    ],
)
def test_tests_are_checked_like_any_code(lines, message):
    (found,) = diagnostics(f'test "t" {{ {lines} }}')
    assert message in found.message


RISKY = "trigger t { on: capture; when: 2d6 >= 10; do: remove piece }"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("1/6 after exd5 that White.pieces == 15 and White.captures == 1", None),
        ("100% after e4d5 that Black.pieces == 15", None),
        ("0 after e5 that Black.pieces == 15", None),
        ("0.25 after exd5 that White.pieces == 15", "the chance is 1/6 (16.67%), not 1/4"),
        ("1 after exf5 that true", "'exf5' is not legal"),
    ],
)
def test_the_chance_of_a_condition_after_a_move(line, message):
    failure = outcome(f"play: [e4, d5]; chance: {line}; legal: [exd5]", RISKY)
    assert failure.message.startswith(message) if message else failure is None


@pytest.mark.parametrize("chance", ["7/6", "1/0", "101%", "often"])
def test_a_chance_is_from_0_to_1(chance):
    (error,) = diagnostics(f'test "t" {{ chance: {chance} after e4 that true }}')
    assert error.column == 20 and "a chance from 0 to 1" in error.message
