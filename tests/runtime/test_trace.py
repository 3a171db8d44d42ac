import random

import pytest

from tests.support import EXAMPLES, eventful_move, load, play, snapshot


def entries(game):
    return [(entry.kind, entry.line, entry.text) for entry in game.trace()]


def texts(game):
    return [entry.text for entry in game.trace()][1:]


def test_triggers_actions_and_dice_come_with_their_lines():
    source = """\
    trigger idle { when: piece.type == Queen; do: draw }
    trigger loot {
      on: capture
      do: {
        set game.state.gold += 3d6dl1
        create Knight at origin
        create Rook at origin
      }
    }
    """
    game = play(source, "e4 d5 exd5", rolls=[4, 1, 6])
    assert entries(game) == [
        ("move", None, "White plays exd5, taking Black Pawn on d5"),
        ("trigger", 2, "trigger loot"),
        ("roll", 5, "roll 3d6dl1: [4, ~1~, 6] = 10"),
        ("action", 5, "set game.state.gold to 10 (was 0)"),
        ("action", 6, "create White Knight at e4"),
        ("action", 7, "create White Rook at e4: no effect"),
    ]
    assert str(game.trace()).splitlines()[1:3] == [
        "variant.cl:2  trigger loot",
        "variant.cl:5    roll 3d6dl1: [4, ~1~, 6] = 10",
    ]
    game.push("a6")
    assert entries(game) == [("move", None, "Black plays a6")]


def test_a_trigger_that_a_command_sets_off_stands_under_that_command():
    source = """\
    trigger loot { on: capture; do: set game.state.gold = 1 }
    action snipe { do: { capture piece_at(a7); set game.state.shots = 1 } }
    """
    assert [line[14:] for line in str(play(source, "snipe").trace()).splitlines()[1:]] == [
        "action snipe",
        "  capture Black Pawn on a7",
        "  trigger loot",
        "    set game.state.gold to 1 (was 0)",
        "  set game.state.shots to 1 (was 0)",
    ]


ACTIONS = [
    ("set piece.state.n = [1, e4]", 'set n of White Knight on f3 to [1, "e4"] (was 0)'),
    ("set piece_at(a2).owner = Black", "give White Pawn on a2 to Black"),
    ("remove pieces where type == Queen and owner == Black", "remove Black Queen on d8"),
    ("remove pieces in radius(0) from e5", "remove no pieces"),
    ("remove captured", "remove null: no effect"),
    ("transform piece to Rook", "transform White Knight on f3 to Rook"),
    ("move piece to a5", "move White Knight on f3 to a5"),
    ("create Pawn at hand", "create White Pawn at hand"),
    ("mark origin with ice", "mark g1 with ice"),
    ("unmark origin", "unmark g1: no effect"),
    ("unmark ice", "unmark ice: no effect"),
    ("lose player", 'lose White with reason "t"'),
    ('draw "dull"', 'draw with reason "dull"'),
    ("cancel", "cancel the move"),
]


@pytest.mark.parametrize(("action", "told"), ACTIONS)
def test_each_action_is_told_once(action, told):
    cases = "; ".join(f"if game.state.case == {each!r} {{ {each} }}" for each, _ in ACTIONS)
    source = f"effect ice {{ visual: 'blue' }}\ntrigger t {{ do: {{ {cases} }} }}"
    game = play(source, "Nf3", state={"game": {"case": action}})
    assert [entry.text for entry in game.trace() if entry.kind == "action"] == [told]


def test_a_roll_that_keeps_a_trigger_from_firing_is_shown():
    game = play("trigger luck { when: 1d6 == 6; do: win player }", "e4", rolls=[2])
    assert entries(game)[1:] == [("roll", 1, "roll 1d6: [2] = 2 (trigger luck does nothing)")]


def test_looking_ahead_leaves_no_entries():
    source = """\
    trigger blast { on: capture; do: remove piece }
    trigger look { when: not opponent.checkmated and opponent.can_move(capture); do: set game.state.n = 1 }
    """
    game = play(source, "O-O", "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1")
    assert texts(game) == ["trigger look", "set game.state.n to 1 (was 0)"]


def test_a_wounded_defender_is_not_called_taken():
    source = "trigger t { on: capture; do: { set captured.state.hp = 1; cancel } }"
    assert texts(play(source, "e4 d5 exd5"))[1] == "set hp of Black Pawn on d5 to 1 (was 0)"


def test_decisions():
    source = 'trigger grow { optional: true; description: "Grow?"; do: transform piece to Queen }'
    game = play(source, "e4")
    assert entries(game)[1:] == [("decision", 1, "White is asked about grow: Grow?")]
    game.push("yes")
    assert [entry.text for entry in game.trace()] == [
        "White answers yes to grow",
        "trigger grow",
        "transform White Pawn on e4 to Queen",
    ]


def test_an_ending_cites_the_file_that_declares_it():
    last = play("", "f3 e5 g4 Qh4#").trace()[-1]
    assert (last.kind, last.text, last.path) == ("outcome", "Black wins by checkmate", "chess.cl")


def test_what_the_engine_does_for_traits_and_effects():
    source = """\
    piece Keg { move: step(any); traits: [explosive]; symbol: "G" }
    effect mud { duration: 1; on_enter: set piece.state.wet = true }
    trigger rain { on: game_start; do: mark a4 with mud }
    """
    game = play(source, "", "4k3/p7/gp6/8/8/8/8/R3K3 w - - 0 1")
    assert [entry.text for entry in game.trace()] == ["trigger rain", "mark a4 with mud"]
    game.push("Ra4")
    assert texts(game) == ["on_enter of mud", "set wet of White Rook on a4 to true (was 0)"]
    game.push("Kd8")
    assert texts(game) == ["marks expire", "unmark a4 with mud"]
    game.push("Rxa6")
    assert texts(game) == ["explosion", "remove Black Pawn on b6", "remove Black Pawn on a7"]


def test_scripts():
    source = """\
    script {
      Pawn.on("move", piece => {
        piece.state.log = []
        board.removePiece({ file: roll("1d8") - 1, rank: 6 })
        piece.state.log.push(1)
      })
    }
    """
    assert entries(play(source, "e4", rolls=[2]))[1:] == [
        ("trigger", 2, 'Pawn.on("move")'),
        ("action", 3, "set log of White Pawn on e4 to [] (was null)"),
        ("roll", 4, "roll 1d8: [2] = 2"),
        ("action", 4, "remove Black Pawn on b7"),
        ("action", 2, "set log of White Pawn on e4 to [1] (was [])"),
    ]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_taking_notes_changes_no_game(path):
    rng, variant = random.Random(2), load(path).Game
    plain, noting = variant(seed=4), variant(seed=4)
    while plain.legal_moves and len(plain.move_stack) < 40:
        move = eventful_move(plain, rng)
        plain.push(move)
        noting.push(move)
        pieces = noting.pieces()
        assert noting.trace()[0].kind == "move"
        assert noting.pieces() == pieces
    assert snapshot(noting) == snapshot(plain)


def test_a_trace_plays_only_the_last_move_again():
    source = "state: { n: 0 }\ntrigger count { do: set game.state.n += 1d6 }"
    game = play(source, "Nf3 Nf6 Ng1 Ng8 " * 5, seed=1)
    game._state.chance.throws = throws = []
    assert [entry.kind for entry in game.trace()[:2]] == ["move", "trigger"]
    assert len(throws) == 1
