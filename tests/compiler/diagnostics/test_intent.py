"""Programs that are not the game their author meant, and the near ones that are."""

import pytest

from chesslang.script.game import EVENTS
from chesslangc.analysis.script.shapes import MEMBERS
from chesslangc.cli import main
from tests.support import diagnostics, play

LION = "piece Lion { move: step(any) }\nsetup:\n  replace:\n    %s: Lion"
CULL = "trigger t { when: piece.type == Pawn; do: remove piece }\nvictory:\n  w: "
FIRE = "effect fire { blocks: all }\n"
HAND = "setup:\n  hand:\n    White: [Queen]\n"


def doing(action, on="move"):
    return f"trigger t {{ on: {on}; do: {action} }}"


def when(test):
    return f"trigger t {{ when: {test}; do: win player }}"


def handling(code):
    return f'script {{ game.on("move", e => {{ {code} }}) }}'


def asking(test):
    return handling(f"if ({test}) game.declareDraw()")


WARNED = [
    (LION % "King", "no check or checkmate"),
    (LION % "Rook", "no part in castling"),
    (LION % "Pawn", "never promotes"),
    ("setup:\n  White:\n    Knight: [c3, f3]", "White is left without its King"),
    ("setup:\n  remove: [e8]", "Black is left without its King"),
    ("setup:\n  add:\n    White King: [e3]", "takes away the rest of White's army"),
    (CULL + "count(Black.Pawn) < 8", "player == White and"),
    ("victory:\n  race: Pawn on own rank 8", "promotes as it gets there"),
    ("victory:\n  checkmate: false", "must still escape check"),
    (when("target.rank == 8"), "counts from 0 to 7"),
    (when("7 < target.file"), "never true"),
    (when("target.rank != 8"), "always true"),
    (when("1d6 == 7"), "gives 1 to 6"),
    (when("turn_number == 0"), "turns count from 1"),
    (when("not piece.hasMoved"), "'first_move'"),
    ("rules:\n  forbid:\n    x: piece.type == Rook and not piece.hasMoved", "'first_move'"),
    (doing("create Pawn at target", "capture"), "stands on 'target'"),
    (doing("remove captured", "capture"), "left the board already"),
    (doing("transform captured to Pawn", "capture"), "left the board already"),
    (
        "effect f { blocks: all; on_enter: remove piece }\n" + doing("mark origin with f"),
        "never run",
    ),
    ('effect f { visual: "gren" }\n' + doing("mark origin with f"), "did you mean 'green'"),
    ("piece Queen { move: step(any) where enemy; capture: none }", "cannot move"),
    ("piece Queen { move: slide(any); traits: [jump] }", "'phase'"),
    (HAND + "piece Queen { move: slide(any); drop: false }", "can never leave it"),
    ('trigger t { optional: true; description: "{game.state.g}?"; do: draw }', "as it is written"),
    ("piece Queen { move: slide(any, 3) }\n" + when("captured.value > 5"), "'value: 9'"),
    (asking('e.to == "e4"'), "toSquare(e.to)"),
    (asking('["e4", "d4"].includes(e.piece.pos)'), "toSquare(e.piece.pos)"),
    (handling("console.log(`${e.to}`)"), "[object Object]"),
    (asking('e.piece.type == "knight"'), "did you mean 'Knight'"),
    (asking('"white" !== e.captured?.owner'), "did you mean 'White'"),
    (asking('board.pieces.some(p => p.type === "Qeen")'), "did you mean 'Queen'"),
    (handling('const { piece } = e; switch (piece.type) { case "rook": }'), "'Rook'"),
    (asking("e.piece.colour == White"), "did you mean 'owner'"),
    (asking("e.target.rank"), "did you mean 'to'"),
    (asking("e.piece.hp"), "'state.hp'"),
    ('script { Knight.on("move", e => e.to.rank) }', "(piece, event)"),
    ("script { function onMove(e) {} }", 'game.on("move", onMove)'),
    (handling("game.state.k += 1"), "state: { k: 0 }"),
]

QUIET = [
    (LION % "King").replace("}", "; traits: [] }"),
    (LION % "King").replace("}", "; traits: [royal] }"),
    LION % "Queen",
    "setup:\n  White:\n    Pawn: [a2-h3]\nvictory:\n  wipe: opponent.pieces == 0",
    "setup:\n  add:\n    White King: [e1]\n    White Rook: [a1]",
    "setup:\n  replace:\n    White King: [e3]",
    CULL + "player == White and count(Black.Pawn) < 8",
    "victory:\n  w: count(Black.Knight) == 0",
    "victory:\n  race: Pawn on own rank 7",
    "rules:\n  promotion: false\nvictory:\n  race: Pawn on own rank 8",
    when("target.rank == 7 and 2d6 >= 12 and 1d6 + 1 == 7 and turn_number < 2"),
    when("not captured.hasMoved"),
    HAND + when("not piece.hasMoved"),
    doing("{ remove piece; create Pawn at target }", "capture"),
    doing("{ transform captured to Pawn; move captured to origin }", "capture"),
    "effect f { blocks: all; on_enter: remove piece }\n" + doing("mark target with f", "capture"),
    'effect f { visual: "grey" }\n' + doing("mark origin with f"),
    "piece Queen { move: slide(any) | leap(2, 1); traits: [jump] }",
    asking('toSquare(e.to) == "e4" && e.piece.type == "Knight" && e.to === e.piece.pos'),
    handling('let to = e.to; to = toSquare(to); if (to == "e4") game.declareDraw()'),
    asking('[{ type: "bonus" }].some(e => e.type == "bonus")'),
    'script { function onMove(e) {}\n game.on("move", onMove) }',
    "state: { k: 0 }\n" + handling("game.state.k += 1"),
    handling("game.state.k ??= 0; game.state.k++"),
    handling("Object.assign(game.state, { k: 0 }); game.state.k++"),
]

REFUSED = [
    (doing("set player.score += 1"), "side_state"),
    ("state: { gold: { White: 0, Black: 0 } }", "side_state"),
    (when("game.state.gold[player] > 1"), "side_state"),
    (doing("set game.state.s[0] += 1"), "the whole list"),
    (FIRE + doing("mark radius(1) from target with fire"), "as in 'squares "),
    (FIRE + doing("mark adjacent to target with fire"), "as in 'squares "),
    ("piece Queen { move: Bishop }", "is a piece, not a pattern"),
    ("piece A extends Knight { value: 3 }", "cannot extend"),
    ("turn:\n  moves: 2\n  ends_when: capture", "again: capture"),
    (
        "setup:\n  hand: { White: [Pawn] }\n" + when("player.hand.Pawn > 1"),
        "count(Pawn in player.hand)",
    ),
    (when("count(Pawn in [d4-e5]) > 1"), "count a selector"),
    (doing("remove any Pawn adjacent to target"), "remove a selector"),
    (doing("remove Pawn adjacent to target"), "write a selector"),
    (doing("for p in Pawn adjacent to target { remove p }"), "write a selector"),
    ("action a { choose: p in opponent.Pawn adjacent to King; do: remove p }", "write a selector"),
    (doing("remove enemy pieces adjacent to target"), "opponent.pieces"),
    (when("e4 has Pawn"), "piece_at(e4).type == Pawn"),
    (doing("draw", "[move, capture]"), "a trigger for each"),
    ("piece Queen { move: step(forward | backward) }", "step(forward) | step(backward)"),
    ("piece Queen { move: slide(any, piece.state.range) }", "where distance <="),
    ("piece Queen { move: slide(horizontal) }", "'sideways'"),
    ("piece Queen { move: slide(up) }", "'forward'"),
    (doing("{ if true { draw } elif false { draw } }"), "'else if'"),
    (when("castled"), "castling"),
    (doing("set piece.hp = 1"), "piece.state.hp"),
    (when("game.state.l.length > 3"), "count(game.state.l)"),
    ('test "a" { outcome: 1-0 }', "White, Black, draw or none"),
    ('test "a" { play: e4 e5 }', "[e4, e5]"),
    ('test "a" { play: [1. e4, e5] }', "[e4, e5]"),
    ('test "a" { expect: turn == Black }', "'player'"),
    ("board:\n  holes: [a1]", "variant.cl:2:3"),
]


@pytest.mark.parametrize(("source", "advice"), WARNED)
def test_what_cannot_be_meant_gets_one_warning(source, advice):
    (found,) = diagnostics(source)
    assert found.severity == "warning" and advice in str(found)


@pytest.mark.parametrize("source", QUIET)
def test_what_may_be_meant_gets_none(source):
    assert diagnostics(source) == []


@pytest.mark.parametrize(("source", "advice"), REFUSED)
def test_what_the_language_lacks_gets_a_way_round(source, advice):
    (found,) = diagnostics(source)
    assert found.severity == "error" and advice in str(found)


@pytest.mark.parametrize(
    "source",
    [
        "piece Queen { move: slide(any) where distance <= piece.state.range; state: { range: 2 } }",
        when("count(player.pieces in [d4-e5] where Pawn) > 1 or player.can_move(drop)"),
        doing("remove pieces adjacent to target where Pawn"),
    ],
)
def test_the_ways_round_compile(source):
    assert diagnostics(source) == []


def test_forbid_sees_a_first_move():
    game = play("rules:\n  forbid:\n    x: piece.type == Rook and first_move and distance == 1")
    for move in ["a4", "a5"]:
        game.push(move)
    assert "a1a2" not in game.legal_moves
    for move in ["Ra3", "h6"]:
        game.push(move)
    assert "a3a2" in game.legal_moves


@pytest.mark.parametrize("script", ["", '\nscript { game.on("move", () => {}) }'])
def test_a_trigger_sees_a_first_move(script):
    source = "trigger t { when: first_move; do: set game.state.woken += 1 }" + script
    assert play(source, "Nf3 Nf6 Ng1 Ng8 Nf3 e5").state["woken"] == 3


def test_can_move_sees_a_first_move():
    source = "trigger t { do: set game.state.fresh = White.can_move(first_move and origin == e1) }"
    assert play(source, "e4 e5").state["fresh"] is True
    assert play(source, "e4 e5 Ke2 a6 Ke1 a5").state["fresh"] is False


@pytest.mark.parametrize(
    ("words", "status", "advice"),
    [
        ("compile arcana.cl", 2, "chesslangc GAME"),
        ("arcana", 1, "did you mean 'arcana.cl'?"),
        ("moves arcana.cl -o all.png", 2, "written as .svg"),
        ("3check", 0, "-o game_3check.py"),
    ],
)
def test_a_slip_on_the_command_line(words, status, advice, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "arcana.cl").write_text('game: "Arcana"')
    try:
        found = main(words.split())
    except SystemExit as stop:
        found = stop.code
    assert found == status and advice in capsys.readouterr().err
    assert not (tmp_path / "all.png").exists()


def test_the_members_that_are_checked_are_those_that_scripts_see():
    listeners = "".join(
        f'game.on("{name}", e => {{ game.state["{name} event"] = [...Object.keys(e), ...has(e)] }});'
        for name in EVENTS
    )
    listeners += (
        'function has(e) { return ["type", "action", "cancel"].filter(k => e[k] !== undefined) }'
    )
    listeners += "game.state.piece = Object.keys(board.pieces[0]);"
    listeners += 'game.state.position = Object.keys(parseSquare("a1"))'
    game = play(f"script {{ {listeners} }}", "bxa8=Q", "r3k3/1P6/8/8/8/8/8/4K3 w - - 0 1")
    assert {shape: set(names) for shape, names in game.state.items()} == {
        shape: set(names) for shape, names in MEMBERS.items()
    }
