import pytest

GAME = """\
state: { clock: 0 }
board:
  zones:
    hill: [d4-e5]
pattern horse = leap(2, 1)
piece Scout { move: horse; state: { hp: 3 } }
effect fire { blocks: all }
"""

# The text, some words that must be offered, and some that must not.
# fmt: off
PLACES = [
    ("‸", "piece trigger victory", "move when"),
    ("piece A {\n  tr‸", "move traits trigger", "when victory"),
    ("piece A {\n  ‸\n\ntrigger t { do: cancel }", "move", "when"),
    ("piece A {\n  trigger t {\n    ‸", "on when do", "traits"),
    ('test "t" { play: [e4]; ‸ }', "expect outcome", "move"),
    ("rules:\n  ‸", "castling forbid", "size piece"),
    ("rules:\n  check:\n    ‸", "can_ignore royals", "castling"),
    ("setup:\n  White:\n    ‸", "Scout Pawn", "fen"),
    ("setup:\n  replace:\n    Knight: ‸", "Scout", "hill"),
    ("victory:\n  ‸", "remove replace", "piece"),
    ("victory:\n  remove:\n    - ‸", "checkmate", "Scout"),
    ("trigger t {\n  on: ‸", "capture turn_end", "piece"),
    ("trigger t {\n  on: check\n  when: ‸", "king piece Scout hill count", "when"),
    ("trigger t {\n  when: k‸\n  on: capture\n}", "captured origin", "king"),
    ("trigger t {\n  on: game_start\n  when: (1 < min(2, ‸", "player game", "origin piece"),
    ("trigger t { when: piece.‸", "type state hasMoved", "checks"),
    ("trigger t { when: player.‸ }", "checks pieces Scout", "hasMoved"),
    ("trigger t { when: piece.state.‸", "hp", "clock"),
    ("trigger t { do: set game.state.c‸ = 1 }", "clock", "hp"),
    ("trigger t { when: target in zone.‸", "hill", "Scout"),
    ("trigger t { when: target has ‸", "fire", "royal"),
    ("trigger t { when: piece ‸", "has and adjacent", "Scout"),
    ("trigger t { do: ‸", "set create if", "when Scout"),
    ("trigger t {\n  do: {\n    let n = 1\n    set ‸", "n piece", "set"),
    ("trigger t {\n  do:\n    for p in pieces:\n      remove ‸\n}", "p", "remove"),
    ("trigger t {\n  do: {\n    if o‸: {\n      cancel\n    }\n  }\n}", "origin", "cancel"),
    ("trigger t { do: create ‸", "Scout", "fire"),
    ("trigger t { do: mark target with ‸ }", "fire", "Scout"),
    ("piece A { move: ‸", "horse slide", "Scout"),
    ("piece A { move: slide(forward-‸) | horse }", "diagonal", "horse"),
    ("piece A { move: horse where ‸", "first_move enemy", "captured"),
    ("piece A { traits: [royal, ‸] }", "immune", "move"),
    ("effect e { blocks: ‸", "enemy all", "Scout"),
    ("action a {\n  ‸", "by choose timing", "on"),
    ("action a { timing: ‸", "instead free with", "Scout"),
    ("action a { by: ‸", "Scout", "hill"),
    ("action a {\n  by: Scout\n  choose: spot in squares\n  do: move piece to ‸", "spot", "origin"),
    ("action a { choose: spot in squares where ‸", "square empty", "origin"),
    ("action a { choose: spot in ‸", "squares pieces hand", "origin"),
    ("trigger t { do: remove pieces in ‸", "radius between hill", "squares"),
    ("pieces:\n  Knight:\n    ‸", "move promote_to", "when"),
    ("pieces:\n  Imp:\n    state: { ire: 0 }\ntrigger t { when: piece.state.‸", "ire", "clock"),
    ("piece A {\n  move: horse\n    | ‸\n}", "horse slide", "traits"),
    ("trigger t {\n  when: true and\n    ‸\n}", "origin", "do"),
    ("look:\n  ‸", "glyphs squares", "size"),
    ("look:\n  names:\n    ‸", "Scout", "hill"),
    ("look:\n  zones: { hill: ‸ }", "hidden river", "Scout"),
    ("def f(p) = ‸", "p player", "origin"),
    ("def f(p) {\n  remove ‸\n}", "p", "origin"),
    ("def f(p) { remove p }\ntrigger t { do: ‸", "f capture", "p"),
    ("extend piece ‸", "Scout Knight any", "hill"),
    ("extend piece any {\n  ‸", "all move", "when"),
    ("side_state: { mana: 0 }\ntrigger t { when: player.state.‸", "mana", "hp clock"),
    ("trigger t { when: last_move.‸", "origin captured", "hasMoved"),
    ("rules:\n  restrict:\n    r: ‸", "origin capture moves_made", "king"),
    ("turn:\n  ‸", "again check", "size"),
    ("turn:\n  check: ‸", "at_end", "Scout"),
    ("piece A { move: horse ‸", "takes stays through where", "Scout"),
    ("piece A { move: horse takes ‸", "origin pieces", "captured"),
    ('extends: "‸"', "Xiangqi", "piece"),
    ("script {\n  const total = 1\n  ‸\n}", "total board", "when"),
    ("script {\n  board.‸\n}", "getPieces", "when"),
]
# fmt: on


@pytest.mark.parametrize(("text", "offered", "withheld"), PLACES)
async def test_it_knows_the_place(desk, text, offered, withheld):
    found = await desk.completions(GAME + text)
    assert set(offered.split()) <= set(found)
    assert not set(withheld.split()) & set(found)


@pytest.mark.parametrize("text", ["# a ‸", 'game: "a ‸"', "piece ‸", "state:\n  ‸"])
async def test_nothing_is_offered_in_prose_or_for_a_new_name(desk, text):
    assert await desk.completions(text) == {}


async def test_a_key_replaces_what_was_typed_and_brings_its_colon_and_meaning(desk):
    item = (await desk.completions("effect e {\n  dur‸\n}"))["duration"]
    assert (desk.covered(item.text_edit.range), item.text_edit.new_text) == ("dur", "duration: ")
    assert "turns" in item.documentation.value
    item = (await desk.completions("effect e {\n  dur‸: 2\n}"))["duration"]
    assert item.text_edit.new_text == "duration"
