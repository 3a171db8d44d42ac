"""Pairs of games that differ only in what White cannot see must look the same to White."""

import io
import os
import random
import sys
from dataclasses import dataclass

import pytest
from werkzeug.test import Client

from chesslang import BLACK, WHITE, RuleError, tooling
from chesslangc.cli import main
from chesslangc.play import seats
from chesslangc.serve import table as serving
from chesslangc.serve.rules import WatchedRules
from chesslangc.serve.web import Site
from tests.compiler.learning.pupils import make_player
from tests.runtime.random_rules import random_rules
from tests.support import ROOT, build, diagnostics, play

DARK = 'extends: "dark"\n'
MINES = (ROOT / "examples" / "minefield.cl").read_text(encoding="utf-8").partition("\ntest ")[0]
# Black's knights roll in secret and are asked a question.
PLOTS = """
view:
  squares: square.rank < 4 or player == Black
  hide: [luck, omen]
state: { luck: 0 }
effect omen { visual: "red" }
trigger plot {
  when: piece.type == Knight and player == Black
  optional: true
  description: "Plot?"
  do: { set game.state.luck += 1d20; set piece.state.luck = 1d20; mark d3 with omen; create Pawn at a5 }
}
script {
  game.getStatus = () => `luck ${game.state.luck}`
  game.on("turnStart", () => console.warn(game.state.luck))
}
"""


@dataclass
class Pair:
    source: str
    white: str
    blacks: tuple[str, str]  # Its turns are separated by commas.


PAIRS = [
    Pair(DARK, "a3 h3 b3", ("Nf6, e6, Bd6", "Nc6, d6, Qd7")),
    Pair(DARK, "a3 h3 b3 g3", ("Nf6, e6, Be7, O-O", "g6, Bg7, Nh6, Kf8")),
    Pair(MINES, "a3 f3 b3", ("lay:c3 a4, lay:d4 f4, e4", "a4, f4, e4")),
    Pair(PLOTS, "a3 h3 b3", ("Nf6 yes, Nc6 no, e6", "e6, d6, g6")),
]


def turns(pair, black):
    return zip(pair.white.split(), (turn.split() for turn in black.split(", ")), strict=True)


def played(pair, black):
    return play(pair.source, " ".join(" ".join([w, *b]) for w, b in turns(pair, black)), seed=1)


def everything_in(view):
    pieces = [[getattr(p, name) for name in type(p).__mro__[-2].__slots__] for p in view.pieces()]
    states = [dict(view.state), *(dict(view.side_state(side)) for side in (WHITE, BLACK))]
    return pieces, states, view.visible, str(view), view.svg()


@pytest.mark.parametrize("pair", PAIRS)
def test_the_views_are_the_same_and_so_is_the_computers_choice(pair):
    first, second = (played(pair, black) for black in pair.blacks)
    assert everything_in(first.view(BLACK)) != everything_in(second.view(BLACK))
    assert everything_in(first.view(WHITE)) == everything_in(second.view(WHITE))
    for name in ("random", "greedy", "search", "learned"):
        assert len({make_player(name, 3, 150).choose(game) for game in (first, second)}) == 1


def test_the_computer_does_not_find_an_unseen_mate():
    source = "view: { squares: friend }"
    games = [play(source, fen=f"{back}/8/8/8/8/R3K3 w") for back in ("6k1/5ppp/8", "8/5ppp/6k1")]
    assert len({make_player("search", 0, 100).choose(game) for game in games}) == 1


def in_the_terminal(pair, black, tmp_path, monkeypatch, capsys):
    replies = iter(black.replace(",", "").split())
    monkeypatch.setattr(
        seats.Computer, "choose", lambda self, _: self._copy.parse_move(next(replies))
    )
    asked = "board\nstate\nmoves\nactions\nfen\ntest\nKe3\nf6e4\nQxd5+\n"
    keys = io.StringIO("".join(f"{move}\n{asked}" for move in pair.white.split()) + "undo\n")
    keys.isatty = lambda: True
    monkeypatch.setattr(sys, "stdin", keys)
    (tmp_path / "variant.cl").write_text(pair.source, encoding="utf-8")
    main(["play", str(tmp_path / "variant.cl"), "--black", "random", "--seed", "1"])
    assert next(replies, None) is None
    return capsys.readouterr()


@pytest.mark.parametrize("pair", PAIRS)
def test_the_terminal_says_the_same(pair, tmp_path, monkeypatch, capsys):
    first, second = (in_the_terminal(pair, e, tmp_path, monkeypatch, capsys) for e in pair.blacks)
    assert first == second
    assert "seed" not in first.out and "Took back" in first.out


def serve(source, tmp_path, monkeypatch, black="human"):
    monkeypatch.setattr(serving.time, "time_ns", lambda: 10**12)  # Its counters start at the clock.
    (tmp_path / "variant.cl").write_text(source, encoding="utf-8")
    rules = WatchedRules(str(tmp_path / "variant.cl"), report=lambda diagnostics: None)
    return Client(Site(serving.Table(rules, {WHITE: "human", BLACK: black}, None, 1)))


def move(client, side, text):
    position = client.get(f"/api/view?side={side}").json["position"]
    return client.post(f"/api/move?side={side}", json={"move": text, "position": position})


def sent_to_white(pair, black, client):
    sent = []

    def look():
        view = client.get("/api/view?side=White")
        paths = ("test", "saved", f"chances?move=a2a3&position={view.json['position']}&")
        replies = [view, client.get("/api/view")]
        replies += [client.get(f"/api/{path}{'?' * ('?' not in path)}side=White") for path in paths]
        return [(reply.status, reply.data) for reply in replies]

    for white, reply in turns(pair, black):
        sent += [move(client, "White", text).data for text in ("Ke3", "f6e4", white)]
        sent += [client.post("/api/undo?side=White", json={}).data, waiting := look()]
        for text in reply:
            assert not move(client, "Black", "Kxh1").json["done"]
            assert look() == waiting or text != reply[0]
            assert move(client, "Black", text).json["done"]
        sent.append(look())
    return sent


@pytest.mark.parametrize("pair", PAIRS)
def test_the_server_sends_the_same_bytes(pair, tmp_path, monkeypatch):
    first, second = (
        sent_to_white(pair, black, serve(pair.source, tmp_path, monkeypatch))
        for black in pair.blacks
    )
    assert first == second


def test_a_page_cannot_look_through_the_computers_eyes(tmp_path, monkeypatch):
    client = serve(DARK, tmp_path, monkeypatch, black="random")
    assert client.get("/api/view?side=Black").json["viewer"] == "White"
    move(client, "White", "e4")
    for side, player in (("Black", "human"), ("White", "random")):
        assert not client.post("/api/seat", json={"side": side, "player": player}).json["done"]


def test_the_server_shows_all_once_the_game_is_over(tmp_path, monkeypatch):
    client, moves = serve(DARK, tmp_path, monkeypatch), ["f3", "e5", "g4", "Qh4", "a3", "Qxe1#"]
    for side, text in zip(("White", "Black") * 3, moves, strict=True):
        before = client.get("/api/view?side=White").json
        move(client, side, text)
    view = client.get(f"/api/view?side=White&logged={before['game']['log']['latest']}").json
    assert view["version"] > before["version"]
    assert [row["san"] for row in view["game"]["log"]["added"]] == ["Start", *moves]
    assert sum(bool(square["piece"]) for square in view["game"]["squares"]) == 31
    assert client.get("/api/test").status_code == 200


def test_two_people_get_a_clear_screen_between_turns(monkeypatch, capsys):
    keys = io.StringIO("Nf3\n\n\nNc6\n\n\n")
    keys.isatty = lambda: True
    monkeypatch.setattr(sys, "stdin", keys)
    main(["play", "dark", "--black", "human"])
    white, black, again = capsys.readouterr().out.split("\x1b[2J")
    assert "Nf3" in white and "Nf3" not in black and "1. ?" in black
    assert "Nc6" in black and "Nc6" not in again


def test_a_failing_rule_does_not_quote_a_secret(tmp_path, monkeypatch):
    source = """state: { code: "swordfish" }
view: { hide: [code] }
trigger t { when: 1d2 > 0; do: transform piece to game.state.code }"""
    reply = move(serve(source, tmp_path, monkeypatch), "White", "e4")
    assert "variant.cl:3: a rule has failed" in reply.text and "swordfish" not in reply.text


def test_a_field_that_holds_an_unseen_piece_reads_as_null():
    source = DARK + "trigger t { do: set game.state.last = piece }"
    game = play(source, "e4 Nf6")
    assert game.view(WHITE).state["last"] is None
    assert game.view(BLACK).state["last"] is not game.piece_at("f6")
    assert game.view(BLACK).state["last"].pos == game.piece_at("f6").pos


def test_a_game_without_a_view_section_shows_everything():
    game = play("", "e4")
    assert not game.spec.has_secrets
    assert (str(game.view(True)), len(game.view("Black").visible)) == (str(game), 64)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("effect mine { blocks: all }\nview: { hide: [mines] }", "unknown effect or field 'mines'"),
        ("view: { square: friend }", "unknown view setting 'square'"),
        ("view: { squares: 1d6 > 3 }", "'view'"),
        ('test "t" { seen: [e4] }', "a side and a list"),
        ('test "t" { unseen: { White: [e4 has mine] } }', "unknown effect 'mine'"),
    ],
)
def test_one_clear_error(source, message):
    (error,) = (each for each in diagnostics(source) if each.severity == "error")
    assert message in error.message


@pytest.mark.parametrize("before", ["", "friend or "])
@pytest.mark.parametrize(
    "selector",
    [
        "squares attacked by player.pieces",
        "squares on own rank 3 where square.file > 0",
        "player.pieces",
        "player.pieces where Pawn",
        "[a1-h4]",
        "[e4, d4]",
    ],
)
def test_a_bare_selector_does_not_lift_the_fog(before, selector):
    (error,) = diagnostics(f"view:\n  squares: {before}{selector}")
    assert (error.severity, error.hint) == ("error", f"write 'square in {selector}'")
    view = play(f"view:\n  squares: {before}square in {selector}").view("White")
    assert view.visible and view.piece_at("e8") is None


@pytest.mark.parametrize(("value", "seen"), [("2", 32), ("e4", 1)])
def test_a_number_or_a_square_does_not_lift_the_fog(value, seen):
    (error,) = diagnostics(f"view:\n  squares: {value}")
    meant = error.hint.split("'")[1]
    assert len(play(f"view:\n  squares: {meant}").view("White").visible) == seen


@pytest.mark.parametrize(
    "condition", ["player.pieces adjacent to square", "any player.Queen and square.rank < 3"]
)
def test_a_selector_may_be_part_of_the_condition(condition):
    assert play(f"view:\n  squares: {condition}").view("White").visible == set(range(24))


def test_hiding_a_type_points_to_the_squares():
    (error,) = diagnostics("view: { hide: [Queen] }")
    assert "'squares:'" in error.hint


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("seen: { White: [e5] }", "White does not see e5"),
        ("unseen: { Black: [e5] }", "Black sees e5"),
        ("unseen: { White: [e7.state.hp] }", "there is no e7.state.hp to see"),
    ],
)
def test_a_test_block_can_fail(line, complaint, tmp_path, capsys):
    (tmp_path / "v.cl").write_text(f'{DARK}test "t" {{ {line} }}', encoding="utf-8")
    assert main(["test", str(tmp_path / "v.cl")]) == 1
    assert complaint in capsys.readouterr().out


@pytest.mark.parametrize("seed", range(int(os.environ.get("RULE_SETS", "3"))))
def test_the_computer_can_play_any_rules_in_fog(seed):
    view = random.Random(seed).choice(
        ["friend", "false", "friend or square in reach of player.pieces"]
    )
    source = f"{random_rules(seed)}view: {{ squares: {view}, hide: [wall] }}"
    if any("is in check" in each.message for each in diagnostics(source)):
        pytest.skip("these rules have no legal start")
    game, player = build(source).Game(seed=seed), make_player("search", seed, 8)
    for _ in range(16):
        if not game.outcome():
            game.push(player.choose(game))
    assert game.move_stack or game.outcome()


def test_a_guess_leaves_room_for_castling():
    source = """view: { squares: friend }
action salute { timing: with; choose: p in player.pieces where Rook; do: set p.state.n = 1 }"""
    game = play(source, fen="4k3/8/8/8/8/8/8/4K2R w K")
    guessed = tooling.guess(game, random.Random(0))
    assert guessed.piece_at("f1") is None
    guessed.push("e1g1/f1")
    assert guessed.piece_at("f1").state == {"n": 1}


def test_a_guess_has_each_unseen_piece_that_can_be_chosen():
    source = """view: { squares: friend }
action curse { choose: p in opponent.pieces; do: set game.state.at = p.pos }"""
    guessed = tooling.guess(play(source, fen="4k3/8/8/n7/8/8/8/R3K3 w"), random.Random(0))
    guessed.push("curse:a5")
    assert guessed.state["at"] == "a5"


@pytest.mark.parametrize("name", ["greedy", "search", "learned"])
def test_a_search_bears_a_chosen_piece_that_is_gone_in_its_guess(name):
    """The guess has the wind as it began, and so blows away the rook that the move would choose."""
    source = """view: { hide: [wind] }
state: { wind: true }
trigger gust { when: game.state.wind and piece.type == Rook; do: remove piece }
trigger calm { when: piece.type == King; do: set game.state.wind = false }
action salute { timing: with; by: Rook; choose: p in player.Rook; do: set game.state.at = p.pos }"""
    game = play(source, "Ke2 Ke7", fen="4k3/8/8/8/8/8/8/4K2R w")
    with pytest.raises(RuleError, match="no piece on h2"):
        tooling.guess(game, random.Random(0)).push("h1h2/h2")
    assert make_player(name, 0, 50).choose(game) in game.legal_moves
