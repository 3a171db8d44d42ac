"""What the compiler says about a faulty script."""

import random
import re

import pytest

import chesslangc
from tests.compiler.script.test_samples import SAMPLES
from tests.runtime.script.support import play
from tests.support import diagnostics

# The error is reported where the ^ stands.
FAULTS = [
    ("^class A { constructor() { this.x = 1 } }; new A()", "classes are not supported", ""),
    ("^import x from 'y'", "imports are not supported", ""),
    ("^export const a = 1", "exports are not supported", ""),
    ("^async function f() { await f() }", "async functions", ""),
    ("const f = ^async () => 1", "async functions", ""),
    ("function^* f() { yield 1 }", "generators are not supported", ""),
    ("const s = ^new Set()", "'new' is not supported", "array"),
    ("function f() { return ^this.x }", "'this' is not supported", ""),
    ("^try { } catch (e) { }", "exceptions", ""),
    ("^throw new Error('x')", "exceptions", ""),
    ("'a'.split(^/,/)", "regular expressions are not supported", ""),
    ("const o = { ^get x() { return 1 } }", "getters and setters", ""),
    ("^outer: for (;;) { break outer }", "labels are not supported", ""),
    ("String^`a`", "tagged template", ""),
    ("const n = ^10n", "BigInt", ""),
    ("[] ^instanceof Array", "'instanceof' is not supported", ""),
    ("^eval('1')", "'eval' is not supported", ""),
    ("^require('fs')", "'require' is not supported", ""),
    ("^Date.now()", "'Date' is not supported", "replay"),
    ("^__import__('os')", "unknown name '__import__'", ""),
    ("let score = 0; ^scroe++", "unknown name 'scroe'", "'score'"),
    ("^total = 1", "unknown name 'total'", ""),
    ("^Kinght.validate = () => true", "unknown name 'Kinght'", "'Knight'"),
    ("{ let inner } ^inner", "unknown name 'inner'", ""),
    ("const a = 1; ^a = 2", "'a' is a const", "let"),
    ("const a = 1; const f = () => ^a++", "'a' is a const", "let"),
    ("const a = 1; [^a] = [2]", "'a' is a const", "let"),
    ("for (const i = 0; i < 2; ^i += 1) {}", "'i' is a const", "let"),
    ("^game = 1", "'game' is built in", ""),
    ("let a; let ^a", "'a' is declared twice", "line 2"),
    ("let a; var ^a", "'a' is declared twice", "line 2"),
    ("{ let a; { var ^a } }", "'a' is declared twice", "line 2"),
    ("function f(a, ^a) {}", "'a' is declared twice", ""),
    ("^a; let a", "'a' is used before it is declared", ""),
    ("let a = ^a + 1", "'a' is used before it is declared", ""),
    ("const ^a", "'a' needs a value", ""),
    ("let o; let [^o.x] = [1]", "a declaration needs a name", ""),
    ("game.on(^'mvoe', () => 1)", "unknown event 'mvoe'", "'move'"),
    ("game.on(^'turn_start', () => 1)", "unknown event 'turn_start'", "'turnStart'"),
    ("Pawn.on(^'check', () => 1)", "unknown event 'check'", "move, capture"),
    ("game.^endturn()", "game has no member 'endturn'", "'endTurn'"),
    ("game.^zzz = 1", "game has no member 'zzz'", "game.state.zzz"),
    ("board[^'getPiece']()", "board has no member 'getPiece'", "'getPieces'"),
    ("const { ^stat } = game", "game has no member 'stat'", "'state'"),
    ("Math.^flor(1)", "Math has no member 'flor'", "'floor'"),
    ("Pawn.^valdate = () => true", "Pawn has no member 'valdate'", "'validate'"),
    ("^game.state = {}", "'game.state' cannot be assigned", "one by one"),
    ("^game.turnNumber++", "'game.turnNumber' cannot be assigned", ""),
    ("^game.declareWinner()", "takes 1 to 2 arguments", ""),
    ("game.declareWinner(^'white')", "unknown side 'white'", "'White'"),
    ("board.createPiece(^'Qeen', White, 'e4')", "unknown piece 'Qeen'", "'Queen'"),
    ("board.mark('e4', ^'fire')", "unknown effect 'fire'", ""),
    ("board.at(^'j9')", "no square 'j9'", ""),
    ("getRay('a1', ^'forwards')", "unknown direction 'forwards'", "'forward'"),
    ("roll(^'2d')", "cannot roll '2d'", ""),
    ("^2d6kh3", "cannot roll '2d6kh3'", ""),
    ("^break", "'break' belongs in a loop", ""),
    ("while (1) { (() => { ^continue })() }", "'continue' belongs in a loop", ""),
    ("^return", "'return' belongs in a function", ""),
    ("switch (1) { default: ^default: }", "'default' already", ""),
    ("let a = ^;", "something is missing between '=' and ';'", ""),
    ("let a = 1 ^2", "unexpected '2' after '1'", "missing"),
    ("let a = [1, 2^)", "expected ']', found ')'", "still open"),
    ("let a = ^'open", "not closed", ""),
    ("let a = ^'\\u12'", "not a valid escape", ""),
    ("let a = ^017", "cannot start with 0", ""),
    ("let a = ^3px", "neither a number nor dice", ""),
    ("let a = ^@", "unexpected character '@'", ""),
    ("^1 = 2", "only a variable or a property", ""),
    ("let a = {}; ^a?.b = 1", "only a variable or a property", ""),
    ("let a = { ^b = 1 }", "after ':'", ""),
    ("let a = ^...[1]", "'...' belongs", ""),
    ("let [^...a, b] = []", "must come last", ""),
    ("let a; ^delete a", "'delete' takes a property", ""),
    ("^-2 ** 2", "needs brackets", ""),
    ("if (1) ^let a = 1", "needs braces", ""),
    ("^for (let i = 0) {}", "a loop is written", ""),
]


@pytest.mark.parametrize(("marked", "message", "hint"), FAULTS, ids=[each[0] for each in FAULTS])
def test_a_fault_is_reported_once_at_its_place(marked, message, hint):
    (found,) = diagnostics(f"script {{\n{marked.replace('^', '')}\n}}")
    assert (found.line, found.column) == (2, marked.index("^") + 1)
    assert message in found.message
    assert hint in found.hint


def test_errors_in_scripts_and_declarations_are_reported_together():
    text = (
        "script { nobody; game.nothing }\n"
        "trigger t { on: mvoe; do: draw }\n"
        "script { class A {} }\n"
    )
    assert [each.line for each in diagnostics(text)] == [1, 1, 2, 3]


def test_an_unclosed_script_does_not_hide_the_next_declaration():
    found = diagnostics("script {\n  if (true) {\n}\ntrigger t { on: mvoe; do: draw }\n")
    assert [(each.line, "never closed" in each.message) for each in found] == [
        (1, True),
        (4, False),
    ]


def test_names_from_an_unreadable_script_are_no_further_errors():
    text = (
        "script { let a = ; game.state.n = 1 }\nscript { a++ }\nvictory:\n  won: game.state.n > 1"
    )
    assert [each.line for each in diagnostics(text)] == [1]


def test_a_field_that_only_a_script_sets_gets_no_warning():
    text = "script { game.state.n = 1 }\nvictory:\n  won: game.state.n < game.state.other"
    (warning,) = diagnostics(text)
    assert "'other'" in warning.message


NESTINGS = {
    "brackets": lambda n: "(" * n + "1" + ")" * n,
    "arrays": lambda n: "[" * n + "]" * n,
    "callbacks": lambda n: "[1].map(x => { " * n + "})" * n,
    "arrows": lambda n: "x => " * n + "1",
    "minuses": lambda n: "1" + " - 1" * n,
    "nots": lambda n: "!" * n + "1",
    "members": lambda n: "'a'" + "?.[0]" * n,
    "conditionals": lambda n: "0 ? 1 : " * n + "2",
    "defaults": lambda n: "null" + " ?? null" * n,
    "assignments": lambda n: "game.state.a ||= " * n + "1",
    "ifs": lambda n: "if (1) " * n + ";",
    "loops": lambda n: "for (const x of [1]) " * n + ";",
}


@pytest.mark.parametrize("shape", NESTINGS)
@pytest.mark.parametrize("depth", [9, 19, 28, 56, 300])
def test_nesting_compiles_or_is_refused(shape, depth):
    try:
        assert len(play(NESTINGS[shape](depth)).legal_moves) == 20
    except chesslangc.CompileError as error:
        assert depth > 9
        assert "nested" in error.diagnostics[0].message


def test_long_flat_runs_are_no_nesting():
    branches = " else ".join(f"if (n === {n}) game.state.hit = {n};" for n in range(120))
    cases = " ".join(f"case {n}: game.state.case = {n}; break;" for n in range(120))
    game = play(f"const n = 0{' + 1' * 100}; {branches} switch (n) {{ {cases} }}")
    assert dict(game.state) == {"hit": 100, "case": 100}


def test_damaged_scripts_never_crash_the_compiler():
    rng = random.Random(5)
    refused = 0
    bodies = rng.sample(list(SAMPLES.values()), 40)
    for body in bodies:
        words = re.findall(r"\w+|\s+|.", body)
        words[rng.randrange(len(words))] = rng.choice([*words, ""])
        try:
            play(f"function f() {{\n{''.join(words)}}}")
        except chesslangc.CompileError as error:
            refused += 1
            assert "Js" not in str(error)
    assert 0 < refused < len(bodies)
