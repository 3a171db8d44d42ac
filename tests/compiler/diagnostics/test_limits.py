"""Past a limit comes a located refusal, in a process whose memory and time are capped."""

import json
import subprocess
import sys

import chess
import pytest

from chesslangc import compile_source

pytest.importorskip("resource")

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2**29, 2**29))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
from chesslangc.cli import main
sys.exit(main(sys.argv[1:]))
"""


def doing(actions, event="move"):
    return f"trigger t {{ on: {event}; do: {{\n{actions}\n}} }}"


def value(expression):
    return doing(f"set game.state.x = {expression}")


def moving(pattern):
    return f"piece Queen {{\n  move: {pattern}\n}}\n"


def lines(template, count):
    return "".join(template.format(n=n, next=n + 1) + "\n" for n in range(count))


CHAINED = "nested or chained more than 80 deep"
MATCHES = " and ".join(f"any P{n}" for n in range(25))
LEAPS = "pattern q = " + " | ".join(f"leap({n}, 1)" for n in range(22))

# The source, the line of the last diagnostic, and words from it.
PAST = {
    "declaration": ("\nstate:\n  x: [" + "1," * 400_000 + "]", 2, "100,000 characters"),
    "name": ("\npiece " + "a" * 50_000 + " { move: none }", 2, "longer than 100 characters"),
    "text": ('\ngame: "' + "a" * 10_001 + '"', 2, "longer than 10,000 characters"),
    "number": (value("9" * 50_000), 2, "more than 18 digits"),
    "brackets": (value("(" * 10_000), 2, "nested more than 24 deep"),
    "members": (value("player" + ".opponent" * 1000), 2, CHAINED),
    "indexes": (value("[1]" + "[0]" * 100), 2, CHAINED),
    "sum": (value(" + ".join(["distance"] * 200)), 2, CHAINED),
    "prefixes": (value("-" * 3000 + "1"), 1, CHAINED),
    "wheres": (value("any Pawn where " * 100 + "true"), 2, CHAINED),
    "repeats": (moving("step(any)" + " * 1" * 1000), 2, CHAINED),
    "keys": ("".join(" " * n + "state:\n" for n in range(300)) + " " * 300 + "1", 1, CHAINED),
    "blocks": (doing("if captured: " * 13 + "draw"), 2, "nested more than 12 deep"),
    "branches": (doing(" else ".join(["if captured { draw }"] * 101)), 2, "100 branches"),
    "legs": (moving("step(any) * 50"), 2, "from 1 to 32"),
    "paths": (moving("step(any) * 30"), 2, "50,000 different paths"),
    "all paths": (
        "piece Queen {\n" + lines("  move: step(any) * 4 + leap({next}, 1)", 7) * 9 + "}",
        5,
        "100,000 paths",
    ),
    "alternatives": (moving("(step(N) | step(S)) * 30"), 2, "500 alternatives"),
    "products": (moving("q + q + (q + q)") + LEAPS, 2, "500 alternatives"),
    "pattern wheres": (
        "pattern p0 = step(any)\n" + lines("pattern p{next} = p{n} where check", 40),
        34,
        "32 'where's",
    ),
    "pattern chain": (lines("pattern p{n} = p{next}", 34) + "pattern p34 = step(N)", 33, "32 deep"),
    "pieces": (lines("piece P{n} {{ move: none }}", 400), 195, "200 piece types"),
    "errors": ("x y\n" * 200_000, 201, "more than 200 errors"),
    "warnings": (lines("pattern p{n} = step(N)", 300), 201, "more than 200 warnings"),
    "python": (
        lines("piece P{n} {{ move: none }}", 25)
        + f"trigger t {{ when: {MATCHES}; do: {{ {lines('remove P{n}', 25)} }} }}",
        26,
        "too intricate",
    ),
    "loops": (doing("for p in pieces: " * 12 + "let x = 1", "game_start"), 1, "2,000,000 steps"),
    "squaring": (doing("let a = 99\n" + "let a = a * a\n" * 60, "game_start"), 10, "grown past"),
    "accents": ("# a" + "\u0301\u0316" * 200_000 + "\noops", 2, "unknown declaration"),
    "blank lines": ("piece Imp {" + "\n" * 90_000 + "oops }", 90_001, "expected ':'"),
    "circle": ('\nextends: "circle.cl"', 2, "circle.cl -> circle.cl"),
}


def test_past_each_limit(tmp_path):
    for name, (source, _, _) in PAST.items():
        (tmp_path / f"{name}.cl").write_text(source, encoding="utf-8")
    for n in range(40):
        (tmp_path / f"child{n}.cl").write_text(f'extends: "child{n + 1}.cl"')
    names = [f"{name}.cl" for name in (*PAST, "child0")]
    command = [sys.executable, "-c", CAPPED, "check", "--json", *names]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "")
    said = {each["path"]: each for each in json.loads(done.stdout)["diagnostics"]}
    for name, (_, line, words) in PAST.items():
        found = said[f"{name}.cl"]
        assert words in found["message"] and found["line"] == line, found
    assert "more than 32 games deep" in said["child32.cl"]["message"]


@pytest.mark.parametrize(
    "source",
    [
        value(" + ".join(["game.state.x"] * 70)),
        value("captured.owner" + ".opponent" * 70),
        value("abs(" * 21 + "distance" + ")" * 21),
        doing("for p in pieces: " * 12 + "remove p"),
        lines("piece P{n} {{ move: leap(1, 2) }}", 194),
    ],
    ids=["sum", "members", "brackets", "blocks", "pieces"],
)
def test_just_within_a_limit_is_still_python(source):
    names = {}
    exec(compile_source(source), names)
    assert names["Game"]().board_fen() == chess.STARTING_BOARD_FEN
