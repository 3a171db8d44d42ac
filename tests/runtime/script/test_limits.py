"""A script can fail, but cannot run away or get out."""

import subprocess
import sys

import pytest

import chesslangc
from chesslang import RuleError
from chesslang.script import arrays, strings
from chesslang.script.realm import GLOBALS, MEMBERS
from tests.runtime.script.support import play, snapshot, value

FAILURES = [
    ("board.at('e5').type", "cannot read 'type' of null"),
    ("game.state.none.x = 1", "cannot set 'x' of undefined"),
    ("const n = 1; n()", "expected a function, but found 1"),
    ("[].psuh(1)", "an array has no method 'psuh'"),
    ("[].map(1)", "expected a function"),
    ("[].reduce((a, b) => a)", "empty array"),
    ("for (const x of {}) {}", "expected an array or a string"),
    ("const { a } = null", "expected an object, but found null"),
    ("const f = () => late; f(); const late = 1", "'late' is used before"),
    ("const f = () => late++; f(); let late = 1", "'late' is used before"),
    ("switch (1) { case 0: let z = 1; case 1: z }", "'z' is used before"),
    ("[][-1] = 1", "cannot set '-1' of an array"),
    ("e.piece.pos.file = 0", "read-only"),
    ("game.moveHistory.pop()", "read-only"),
    ("e.piece.hp = 1", "keep your own fields in its state"),
    ("const g = game; g.x = 1", "keep your own fields in game.state"),
    ("game.state.f = () => 1", "state cannot hold a function"),
    ("const a = []; a.push(a); game.state.a = a", "contains itself"),
    ("const a = []; a.push(a); JSON.stringify(a)", "contains itself"),
    ("transform(e.piece, 'Dra' + 'gon')", "no piece type 'Dragon'"),
    ("board.mark('e4', 'fi' + 're')", "no effect 'fire'"),
    ("game.declareWinner(e.winner)", 'expected "White" or "Black", but found undefined'),
    ("game.on(e.player, () => 1)", "expected one of the events"),
    ("board.at(42)", "expected a position"),
    ("getRay('a1', [0, 0])", "expected a direction"),
    ("roll('2' + 'd')", "cannot roll '2d'"),
    ("while (true) {}", "500,000 steps"),
    ("for (;;) continue", "500,000 steps"),
    ("const a = [1]; for (const x of a) a.push(x)", "grown past 100,000"),
    ("while (true) 1000d6", "500,000 steps"),
    ("while (true) game.isCheckmate(Black)", "500,000 steps"),
    ("while (true) board.pieces", "500,000 steps"),
    ("while (true) game.on('move', e.cancel)", "500,000 steps"),
    ("const s = 'x'.repeat(9e4), all = []; while (true) all.push(s + 1)", "500,000 steps"),
    ("const f = n => f(n + 1); f(0)", "nested more than 200"),
    ("const f = () => [1].map(f); f()", "nested"),
    ("let a = []; for (let i = 0; i < 5000; i++) a = [a]; `${a}`", "nested too deeply"),
    ("let s = 'x'; while (true) s += s", "string has grown"),
    ("let s = 'x'; while (true) s = `${s}${s}`", "string has grown"),
    ("let s = 'xx'; while (true) s = s.replaceAll('x', s)", "past"),
    ("'x'.repeat(1e12)", "string has grown"),
    ("''.padEnd(1e12)", "string has grown"),
    ("let a = [1]; while (true) a = [...a, ...a]", "grown past 100,000"),
    ("let a = [1]; while (true) a = a.concat(a)", "past"),
    ("[][1e9] = 1", "grown past 100,000"),
    ("Array(1e12)", "grown past 100,000"),
    ("Array.from({ length: 1e12 })", "grown past 100,000"),
    ("let a = [1]; for (let i = 0; i < 30; i++) a = [a, a]; a.flat(99)", "500,000 steps"),
    ("let a = [1]; for (let i = 0; i < 30; i++) a = [a, a]; game.state.a = a", "500,000 steps"),
    ("let a = [1]; for (let i = 0; i < 30; i++) a = [a, a]; console.log(a)", "string has grown"),
]
CASES = "\n".join(f"e => {{ {code} }}," for code, _ in FAILURES)
FAILING = f"""let n = 0; game.getStatus = () => n; const cases = [
{CASES}];
game.on("move", e => {{
  n++; game.state.touched = true; board.removePiece("a7");
  if (e.to.file === 4) cases[game.state.case](e);
}})"""


@pytest.mark.parametrize("index", range(len(FAILURES)), ids=[code for code, _ in FAILURES])
def test_a_failure_names_its_line_and_changes_nothing(index):
    game = play(FAILING, state={"game": {"case": index}})
    before = snapshot(game)
    with pytest.raises(RuleError) as caught:
        game.push("e4")
    assert FAILURES[index][1] in caught.value.message
    assert (caught.value.path, caught.value.line) == ("variant.cl", index + 2)
    assert snapshot(game) == before
    game.push("d4")
    assert game.status == "1"


def test_a_failure_at_the_start():
    with pytest.raises(RuleError, match=r"variant.cl:2: .*steps"):
        play("\nwhile (true) {}")


def test_a_function_put_into_state_later_is_located():
    script = "const list = game.state.list = [];\ngame.on('move', () => list.push(() => 1))"
    with pytest.raises(RuleError, match=r"variant.cl:2: state cannot hold a function"):
        play(script, "e4")


def test_the_budget_is_for_one_event():
    script = "game.on('move', () => { for (let i = 0; i < 300000; i++) {} })"
    assert len(play(script, "e4 e5").move_stack) == 2


def test_a_long_body_costs_more():
    loop = "let n = 0; for (let i = 0; i < 50000; i++) { %s }"
    play(loop % "n++;")
    with pytest.raises(RuleError, match="steps"):
        play(loop % ("n;" * 400))


def test_built_ins_fail_only_with_rule_errors():
    members = [f"{name}.{key}" for name, keys in MEMBERS.items() for key in keys]
    members += [f"[3, [1], null].{key}" for key in arrays.METHODS]
    members += [f"'a b'.{key}" for key in strings.METHODS] + ["1.5.toFixed", "(-7).toString"]
    values = """undefined, null, true, NaN, Infinity, -Infinity, -0, -1, 0.5, 2, 1e300, 2 ** 40, "",
        "a2", "N", "move", White, Pawn, [], [NaN, {}], {}, { file: Infinity, rank: NaN },
        { length: -1 }, x => x, board, game.state, board.at("a1"), Number"""
    script = f"""const functions = [{", ".join([*members, *GLOBALS])}], values = [{values}];
        game.on("move", () => {{
          const pick = list => list[Math.floor(Math.random() * list.length)];
          pick(functions)(...Array.from({{ length: 1d4 - 1 }}, () => pick(values)));
        }})"""
    failures = 0
    for seed in range(800):
        try:
            play(script, "e4", seed=seed)
        except RuleError as error:
            failures += 1
            assert error.message not in ("a value here is of the wrong type", "division by zero")
            assert "too large" not in error.message
    assert 0 < failures < 800


def test_no_computed_name_reaches_python():
    names = (
        "constructor prototype __proto__ __class__ __globals__ __dict__ __call__ func args items"
    )
    names += " fields heap engine _js get put names format call apply bind called"
    holders = """[1, "s", true, [], {}, () => 1, [].map, "".trim, Math, Math.abs, Number, JSON,
        console, console.log, game, game.on, game.state, game.moveHistory, board, board.at,
        board.at("a1"), board.at("a1").pos, board.at("a1").state, Pawn, Pawn.on, roll]"""
    found = f"{holders}.flatMap(holder => {names.split()}.filter(key => holder[key] !== undefined))"
    assert value(found) == ()


def test_such_names_are_ordinary_keys():
    script = "const o = {}; o.__class__ = 1; o['__proto__'] = { x: 2 }; game.state.o = [o, o.x]"
    assert play(script).state["o"] == ({"__class__": 1, "__proto__": {"x": 2}}, None)


def test_a_game_with_no_script_imports_none_of_this(tmp_path):
    (tmp_path / "plain.py").write_text(chesslangc.compile_source('game: "Plain"'))
    code = "import sys, plain; g = plain.Game(); g.push('e4'); print(g.status, *sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).split()
    assert output[0] == "None"
    assert "chesslang.game" in output
    assert "chesslang.script" not in output
