"""Each mistake in a form of this folder gets one diagnostic, in its place."""

import pytest

from tests.support import diagnostics

ERRORS = [
    ("rules:\n  check:\n    obeys: [x]", "3:13", "unknown 'forbid' rule 'x'"),
    (
        "action a { completes: true; do: draw }",
        "1:23",
        "only an action with 'timing: with' has a move to complete",
    ),
    ("def f(n) = f(n)\nstate: { x: f(1) }", "1:12", "a def cannot call itself: f -> f"),
    ("def f(n) = g(n)\ndef g(n) = f(n)", "2:12", "a def cannot call itself: f -> g -> f"),
    ("def f(n) = n\nstate: { x: f(1, 2) }", "2:13", "'f' takes 1 argument, not 2"),
    ("def f(n) = m + n\nstate: { x: f(1), y: f(2) }", "1:12", "unknown name 'm'"),
    (
        "def f() = piece.value\ntrigger t { when: f() > 1; do: cancel }",
        "1:11",
        "'piece' means nothing in 'def f'",
    ),
    (
        "def f(p) = p.value\ntrigger t { when: f(3) > 1; do: cancel }",
        "2:19",
        "in 'f', on line 1: expected a piece, but 'p' is a number",
    ),
    (
        "def f() = 1d6\nvictory:\n  lucky: f() == 6",
        "3:10",
        "in 'f', on line 1: '1d6' is random, and a victory cannot depend on chance",
    ),
    ("def f() = 1\ntrigger t { do: f() }", "2:17", "'f' gives a value, and does nothing"),
    (
        "def f() { cancel }\ntrigger t { when: f(); do: cancel }",
        "2:19",
        "'f' runs commands, and gives no value",
    ),
    (
        "def f() { cancel }\ntrigger t { on: turn_end; do: f() }",
        "2:31",
        "in 'f', on line 1: 'cancel' cannot be used in a turn_end trigger",
    ),
    (
        "def f() = true\ntrigger t { when: f; do: cancel }",
        "2:19",
        "'f' is a def, and must be called",
    ),
    ("def f(a, a) = a", "1:10", "'a' is given twice"),
    ("def f(player) = 1", "1:7", "'player' cannot be given a new meaning"),
    ("def count(a) = a", "1:5", "a def cannot be called 'count', which is built in"),
    ("def f = 1", "1:5", "expected '(' after 'def f'"),
    ("def f(a)\n  return a", "1:5", "expected '=' or '{' after 'def f(…)'"),
    ("def f(left, right) = left-right", "1:22", "'left-right' is the name of a direction"),
    ("def heal(p) { remove p }\ntrigger t { do: heel(piece) }", "2:17", "unknown command 'heel'"),
    ("extend piece Knigt { value: 2 }", "1:14", "unknown piece 'Knigt'"),
    ("extend Knight { value: 2 }", "1:1", "expected 'piece' after 'extend'"),
    ('extend: "chess"', "1:1", "unknown section 'extend'"),
    ('extend piece any { symbol: "Z" }', "1:20", "the types cannot all have the same 'symbol'"),
    (
        "extend piece Knight { all: true }",
        "1:28",
        "expected 'stays', 'through …' or 'where …', but found 'true'",
    ),
    (
        "extend piece Knight { all: takes piece_at(origin) }",
        "1:34",
        "'all:' cannot give every line victims",
    ),
    ("state: { x: true ? 1 : 2 }", "1:18", "there is no '? :' outside scripts"),
    ("trigger t { do: set game.state.x = 1 if true else 2 }", "1:38", "the condition comes first"),
    (
        "trigger t { when: true if first_move else false; do: cancel }",
        "1:24",
        "the condition comes first",
    ),
    ("trigger t { do: set game.state.x = if true then 1 }", "1:51", "this 'if' has no 'else'"),
    ("trigger t { do: if true then cancel }", "1:25", "'then' is not needed"),
    ("trigger t { do: if true then remove piece else cancel }", "1:25", "'then' is not needed"),
    (
        "trigger t { do: set game.state.x = if true then e4 else 3 }",
        "1:36",
        "this 'if' gives a square or a number",
    ),
    (
        "trigger t { do: mark target + diagonal with e }\neffect e { }",
        "1:31",
        "expected a direction, but 'diagonal' is a list",
    ),
    (
        "trigger t { do: move piece to target + 1 }",
        "1:31",
        "expected a number, but 'target' is a square",
    ),
    ("trigger t { do: move piece to NE }", "1:31", "expected a square, but 'NE' is a direction"),
    (
        "state: { x: forward }",
        "1:13",
        "'forward' depends on the side, so it means nothing in a starting state",
    ),
    (
        "trigger t { do: set game.state.x = last_move }",
        "1:36",
        "expected a value, but 'last_move' is a move",
    ),
    (
        "trigger t { when: last_move.from == e2; do: cancel }",
        "1:29",
        "unknown part of a move 'from'",
    ),
    (
        "trigger t { on: turn_end; when: promotion == Queen; do: win player }",
        "1:33",
        "'promotion' means nothing in a turn_end trigger",
    ),
    (
        "trigger t { when: count(Pawn in hand) > 0; do: cancel }",
        "1:33",
        "nothing ever comes into a hand in this game",
    ),
    (
        "trigger t { do: remove Pawn from hand }",
        "1:34",
        "nothing ever comes into a hand in this game",
    ),
    ("trigger t { do: set game.state.x = (2)d1 }", "1:40", "a die has 2 to 1,000 sides, not 1"),
    ("victory:\n  v: (2)d6 > 3", "2:6", "'(2)d6' is random, and a victory cannot depend on chance"),
    (
        "trigger t { do: for s in [a1..h1] { remove piece_at(s) } }",
        "1:27",
        "a list cannot hold a range written with '..'",
    ),
    (
        "board:\n  zones:\n    z: [a1..h1]",
        "3:9",
        "expected a square such as e4, but found 'a1..h1'",
    ),
    (
        "side_state: { mana: 1 }\ntrigger t { when: mana > 1; do: cancel }",
        "2:19",
        "unknown name 'mana'",
    ),
    ("piece A { move: offset(0, 0) }", "1:17", "this offset goes nowhere"),
    ("piece A { move: offset(1) }", "1:17", "'offset' takes two numbers"),
    ("piece A { move: step(any) takes 3 }", "1:33", "'takes' needs pieces, but this is a number"),
    (
        "piece A { move: (step(any) takes piece_at(origin)) + step(any) }",
        "1:17",
        "'takes' and 'stays' belong to a whole move, not to one of its legs",
    ),
    (
        "piece A { move: (step(any) takes piece_at(origin)) stays }",
        "1:17",
        "a line cannot have both 'takes' and 'stays'",
    ),
    ("piece A { move: slide(any) stays where first_move }", "1:34", "'where' is out of order"),
    (
        "piece A { move: slide(any) where first_move through friend }",
        "1:45",
        "'through' is out of order",
    ),
    (
        "piece A { move: slide(any) through target == e4 }",
        "1:36",
        "'target' means nothing in 'through'",
    ),
    (
        "piece A { move: step(any); capture: =move | slide(any) stays }",
        "1:28",
        "two lines of A capture on the same square, and only one of them 'stays'",
    ),
    (
        "rules:\n  restrict:\n    a: 1d6 > 2",
        "3:8",
        "'1d6' is random, and 'restrict' cannot depend on chance",
    ),
    ("rules:\n  restrict:\n    remove: [a]", "3:14", "unknown condition 'a'"),
    ("turn:\n  check: later\n  moves: 2", "2:10", "unknown choice 'later'"),
    ("turn:\n  moves: 2\n  ends_when: capture", "3:14", "'capture' means nothing in 'ends_when'"),
    (
        "action pass { do: win player }",
        "1:8",
        "an action cannot be called 'pass', which reads as another move",
    ),
    (
        "action e2e4 { do: win player }",
        "1:8",
        "an action cannot be called 'e2e4', which reads as another move",
    ),
    (
        "action Nf3 { do: win player }",
        "1:8",
        "an action cannot be called 'Nf3', which reads as another move",
    ),
    (
        "action castle { do: win player }",
        "1:8",
        "an action cannot be called 'castle', which reads as another move",
    ),
    (
        "action a { do: win player }\naction A { do: win player }",
        "2:8",
        "'A' and 'a' would be the same move, since only case differs",
    ),
    ("action a { }", "1:8", "action 'a' does nothing"),
    ("action a { timing: before; do: remove piece }", "1:20", "unknown timing 'before'"),
    (
        "action a { do: remove piece }",
        "1:23",
        "'piece' means nothing in an action with no 'by:' or 'timing: with'",
    ),
    (
        "action a { by: Knight; do: move piece to target }",
        "1:42",
        "'target' means nothing in an action with no 'timing: with'",
    ),
    ("action a { by: Nite; do: remove piece }", "1:16", "unknown piece 'Nite'"),
    (
        "action a { optional: true; do: win player }",
        "1:22",
        "only an action with 'timing: with' can be 'optional'",
    ),
    (
        "action a { when: 1d6 > 3; do: win player }",
        "1:18",
        "'1d6' is random, and an action's 'when' cannot depend on chance",
    ),
    ("action a { do: cancel }", "1:16", "'cancel' cannot be used in an action"),
    ("action a { choose: x in 3; do: win player }", "1:20", "'x' cannot be chosen from this"),
    (
        "action a { choose: x in diagonal; do: win player }",
        "1:20",
        "'x' cannot be chosen from this",
    ),
    (
        "action a { choose: 3; do: win player }",
        "1:20",
        "expected a name for what is chosen, but found '3'",
    ),
    (
        "action a { choose: x in 1..2; choose: x in 1..2; do: win player }",
        "1:39",
        "'x' is given twice",
    ),
    (
        "action a { choose: w in 1..2; choose: x in 1..2; choose: y in 1..2; choose: z in 1..2; do: win player }",
        "1:69",
        "'choose' can stand at most 3 times",
    ),
    (
        'action blink { do: win player }\nrules:\n  forbid:\n    a: action == "blnk"',
        "4:18",
        "unknown action 'blnk'",
    ),
    ("action blink\n  by: Knight\n  do: win player", "1:8", "expected '{' after 'action blink'"),
    ("trigger t { do: capture Pawn }", "1:25", "which Pawn is meant?"),
    ('test "a" { state: { e9: { hp: 1 } } }', "1:21", "'e9' is off the 8x8 board"),
    (
        'test "a" { state: { Red: { hp: 1 } } }',
        "1:21",
        "expected 'game', a side or a square, but found 'Red'",
    ),
    (
        'test "a" { state: { x: 1d6 } }',
        "1:24",
        "'1d6' is random, and a test's 'state' cannot depend on chance",
    ),
    ('test "a" { marks: { fire: [e4] } }', "1:21", "unknown effect 'fire'"),
]
WARNINGS = [
    ("def f(a) = a", "1:5", "def 'f' is never used"),
    ("extend piece Knight { capture: none }", "1:23", "this adds nothing to the piece's lines"),
    ("extend piece Knight { }", "1:14", "this 'extend' adds nothing"),
    (
        "side_state: { mana: 1 }\ntrigger t { when: game.state.mana > 1; do: cancel }",
        "2:19",
        "nothing declares or sets 'mana', so it is always 0",
    ),
    ("scratch: [nose]\nstate: { note: 1 }", "1:11", "nothing declares or sets 'nose'"),
    ("extend piece Rook { move: step(any) through friend }", "1:27", "this 'through' does nothing"),
    ("extend piece Pawn { move: step(any) stays }", "1:27", "this 'stays' does nothing"),
    ("turn:\n  check: at_end", "2:3", "'check' does nothing, since every turn ends after one move"),
]


@pytest.mark.parametrize(
    ("severity", "source", "place", "message"),
    [("error", *row) for row in ERRORS] + [("warning", *row) for row in WARNINGS],
)
def test_a_mistake(severity, source, place, message):
    (found,) = diagnostics(source)
    assert (found.severity, f"{found.line}:{found.column}") == (severity, place)
    assert found.message == message


@pytest.mark.parametrize("value", ["first_move ? 1 : 2", "1 if first_move else 2"])
def test_other_languages_conditionals_get_a_hint(value):
    (found,) = diagnostics(f"trigger t {{ do: set game.state.x = {value} }}")
    assert " then " in found.hint


@pytest.mark.parametrize(
    ("first", "later", "use"),
    [
        ("def f0(n) = n", "def f{0}(n) = f{1}(n) + f{1}(n) + f{1}(n)", "set game.state.x = f14(1)"),
        ("def f0() { cancel }", "def f{0}() {{ f{1}(); f{1}(); f{1}() }}", "f14()"),
    ],
)
def test_defs_cannot_stand_for_a_program_without_end(first, later, use):
    lines = [first, *(later.format(n, n - 1) for n in range(1, 15)), f"trigger t {{ do: {use} }}"]
    (found,) = diagnostics("\n".join(lines))
    assert "over 100,000 terms" in found.message


def test_restricting_an_action_points_to_forbid():
    source = "action rest { by: Pawn; do: remove piece }\nrules:\n  restrict: { a: action == rest }"
    (found,) = diagnostics(source)
    assert (found.severity, found.line) == ("warning", 3)
    assert "'forbid:'" in found.hint
    assert not diagnostics(source.replace("restrict", "forbid"))


def test_adding_a_shot_to_an_inherited_piece_points_to_all():
    (found,) = diagnostics("extend piece Bishop { capture: slide(diagonal) stays }")
    assert "'all: stays'" in found.hint
    assert not diagnostics("extend piece Bishop { all: stays }")
