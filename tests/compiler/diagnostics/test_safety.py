"""Text stays text, and threads do not disturb each other."""

import ast
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from chesslang import RuleError
from chesslangc import CompileError, compile_source
from chesslangc.compiler import compile_game
from chesslangc.source import Source

AWKWARD = [
    '"; leak() #',
    "'); leak() #",
    '"""\nleak()\n"""',
    "\\",
    "\rleak()\u2028leak()\x0cleak()\x85leak()",
    "\0{leak()}{0}%s",
    "coding: utf-7 +AAo-leak()",
    "fmt: off",
]
EVERYWHERE = """game: TEXT  # RAW
state: { TEXT: TEXT }
board:
  zones:
    TEXT: [a3]
piece Queen { move: slide(any); symbol: TEXT; traits: [TEXT]; state: { TEXT: [TEXT] } }
effect mud { visual: TEXT }
victory:
  TEXT: turn_number > 99
rules:
  forbid:
    TEXT: target == a3
trigger ask {  /* RAW */
  optional: true
  description: TEXT
  do: { mark origin with mud; win player with reason TEXT }
}
trigger fail { when: target == h3; do: set game.state.x = 1 / game.state.x }
"""


@pytest.mark.parametrize("text", AWKWARD, ids=ascii)
def test_text_never_becomes_code(text):
    quoted = '"' + "".join(f"\\u{ord(char):04x}" for char in text) + '"'
    raw = text.replace("\n", " ").replace("\r", " ")
    code = compile_source(EVERYWHERE.replace("TEXT", quoted).replace("RAW", raw), f"{text}.cl")
    tree = ast.parse(code.encode())  # as bytes, so that a line about its encoding would count
    assert "leak" not in {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    names = {}
    exec(compile(tree, "module", "exec"), names)
    game = names["Game"]()
    with pytest.raises(RuleError) as caught:
        game.push("h3")
    assert (caught.value.path, caught.value.line) == (f"{text}.cl", 18)
    game.push("e4")
    assert game.name == game.state[text] == game.pending.description == text
    game.push("yes")
    assert game.outcome().reason == text


def result_of(text):
    try:
        return compile_game(Source("variant.cl", text)).module().__name__  # a hash of its code
    except CompileError as error:
        return str(error)


def test_threads_get_what_one_thread_gets():
    sources = [
        f"piece Queen {{ move: leap({n}, 1){' ' * n}{'|' * (n % 2 * n)} }}\nscript {{ let x = {n} }}"
        for n in range(1, 7)
    ]
    alone, interval = list(map(result_of, sources)), sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    try:
        with ThreadPoolExecutor(6) as pool:
            assert list(pool.map(result_of, sources * 3)) == alone * 3
    finally:
        sys.setswitchinterval(interval)
    assert len(set(alone)) == len(sources)
