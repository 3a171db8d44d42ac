"""Every action, in play."""

import pytest

from chesslang import RuleError
from tests.support import occupant, play, snapshot, ucis

# White's knight can take the pawn on d5, which stands among other black pieces.
CROWD = "4k3/8/2b1p3/3p3r/2P5/4N3/8/R3K3 w Q - 7 9"


def after_capture(actions, declarations="", **options):
    source = f"{declarations}\ntrigger rule {{ on: capture; do: {{ {actions} }} }}"
    return play(source, "e3d5", CROWD, **options)


def marked(game):
    names = [f"{file}{rank}" for rank in range(1, 9) for file in "abcdefgh"]
    return [f"{name}:{mark.name}" for name in names for mark in game.effects_at(name)]


@pytest.mark.parametrize(
    ("operator", "value"), [("=", 4), ("+=", 14), ("-=", 6), ("*=", 40), ("/=", 2.5)]
)
def test_set(operator, value):
    actions = f"set game.state.n {operator} 4; set piece.state.n = 10"
    game = after_capture(f"{actions}; set piece.state.n {operator} 4", "state: { n: 10 }")
    assert (game.state["n"], game.piece_at("d5").state["n"]) == (value, value)


def test_set_starts_a_new_field_from_zero():
    assert after_capture("set game.state.n += 2").state == {"n": 2}


def test_set_owner():
    game = after_capture("set piece_at(h5).owner = player; set piece.owner = opponent")
    assert (occupant(game, "h5"), occupant(game, "d5")) == ("White Rook", "Black Knight")
    assert "d5f4" in ucis(game)
    assert "h5h4" not in ucis(game)


@pytest.mark.parametrize(
    ("action", "square", "piece"),
    [
        ("create Queen at origin", "e3", "White Queen"),
        ("add Queen at [a4]", "a4", "White Queen"),
        ("create Queen at A4 for Black", "a4", "Black Queen"),
        ("create Pawn at {file: 0, rank: 3} for captured.owner", "a4", "Black Pawn"),
        ("create captured.type at origin for opponent", "e3", "Black Pawn"),
        ("create Queen at h5", "h5", "Black Rook"),
        ("create Queen at target for Black", "d5", "White Knight"),
    ],
)
def test_create(action, square, piece):
    assert occupant(after_capture(action), square) == piece


def test_a_created_piece_is_fresh():
    game = after_capture(
        """create Imp at a4; create Imp at b4; set piece_at(a4).state.hp = 1
        set game.state.seen = [piece_at(b4).hasMoved, piece_at(b4).startPos]""",
        "piece Imp { move: step(any); state: { hp: 3 } }",
    )
    assert [game.piece_at(square).state["hp"] for square in ("a4", "b4")] == [1, 3]
    assert game.state["seen"] == (False, "b4")


@pytest.mark.parametrize(
    ("what", "gone"),
    [
        ("piece", "d5"),
        ("captured", ""),
        ("piece_at(a4)", ""),
        ("piece_at(h5)", "h5"),
        ("pieces in radius(0) from target", "d5"),
        ("pieces in radius(1) from destination", "c4 d5 c6 e6"),
        ("pieces in radius(1) from to where not Pawn", "d5 c6"),
        ("pieces in radius(1) from piece where enemy", "c6 e6"),
        ("pieces in radius(1) from captured where enemy", "c4 d5"),
        ("pieces in radius(1) from captured.pos where friend", "c4 d5"),
        ("pieces adjacent to target", "c4 c6 e6"),
        ("opponent.pieces adjacent to target", "c6 e6"),
        ("pieces in line(orthogonal) from target", "h5"),
        ("pieces in line(diagonal) from target", "c4 c6 e6"),
        ("pieces in line(N) from origin", "e6"),
        ("pieces in line(forward-diagonal) from target", "c6 e6"),
        ("pieces in zone.west", "a1 c4 c6"),
        ("White.pieces in zone.west where value > 1", "a1"),
        ("pieces where type == Rook", "a1 h5"),
        ("pieces where owner == Black and pos on rank 6", "c6 e6"),
    ],
)
def test_remove(what, gone):
    game = after_capture(f"remove {what}", "board:\n  zones:\n    west: [a1-c8]")
    stood = ["a1", "e1", "c4", "d5", "h5", "c6", "e6", "e8"]
    assert [square for square in stood if not game.piece_at(square)] == gone.split()


def test_removing_a_captured_piece_spares_its_captor():
    assert occupant(after_capture("remove captured; remove captured"), "d5") == "White Knight"


def test_transform_keeps_state_and_gains_missing_fields():
    game = after_capture(
        "set piece.state.hp = 1; transform piece to Imp",
        "piece Imp { move: step(any); state: { hp: 3, horns: 2 }; value: 6 }",
    )
    imp = game.piece_at("d5")
    assert (imp.type, imp.owner, imp.value) == ("Imp", "White", 6)
    assert imp.state == {"hp": 1, "horns": 2}


@pytest.mark.parametrize("kind", ["captured.type", '"Pawn"', "game.state.form", "[Rook, Pawn][1]"])
def test_transform_to_an_expression(kind):
    game = after_capture(f"transform piece to {kind}", "state: { form: Pawn }")
    assert occupant(game, "d5") == "White Pawn"


@pytest.mark.parametrize(
    ("action", "placement"),
    [
        ("move piece to origin", "4k3/8/2b1p3/7r/2P5/4N3/8/R3K3"),
        ("move piece to h5", "4k3/8/2b1p3/3N3r/2P5/8/8/R3K3"),
        ("move captured to a8", "p3k3/8/2b1p3/3N3r/2P5/8/8/R3K3"),
        ("move captured to target", "4k3/8/2b1p3/3N3r/2P5/8/8/R3K3"),
        ("move piece to from; move captured to to", "4k3/8/2b1p3/3p3r/2P5/4N3/8/R3K3"),
        ("move piece_at(a4) to a5", "4k3/8/2b1p3/3N3r/2P5/8/8/R3K3"),
    ],
)
def test_move(action, placement):
    assert after_capture(action).board_fen() == placement


@pytest.mark.parametrize(
    ("actions", "marks"),
    [
        ("mark origin with fog", "e3:fog"),
        ("mark piece with fog", "d5:fog"),
        ("mark a1 with fog; mark a1 with fog", "a1:fog"),
        ("mark pieces where Rook with fog", "a1:fog h5:fog"),
        ("mark a1 with fog; mark a1 with ash; mark b1 with fog; unmark a1", "b1:fog"),
        ("mark a1 with fog; mark a1 with ash; mark b1 with fog; unmark fog", "a1:ash"),
        (
            "mark a1 with fog; mark a1 with ash; mark b1 with ash; unmark a1 with ash",
            "a1:fog b1:ash",
        ),
        ("mark piece_at(a4) with fog; unmark a1", ""),
    ],
)
def test_mark_and_unmark(actions, marks):
    game = after_capture(actions, 'effect fog { visual: "gray" }\neffect ash { blocks: none }')
    assert marked(game) == marks.split()


@pytest.mark.parametrize(
    ("actions", "winner", "reason"),
    [
        ("win player", "White", "rule"),
        ("win Black", "Black", "rule"),
        ("win captured.owner", "Black", "rule"),
        ('win piece.owner with reason "first blood"', "White", "first blood"),
        ("lose player", "Black", "rule"),
        ("lose opponent with reason 'shame'", "White", "shame"),
        ("draw", None, "rule"),
        ('draw "truce"', None, "truce"),
        ('draw with reason "truce"', None, "truce"),
        ("draw; win player", None, "rule"),
        ('win White with reason "a"; win Black with reason "b"', "White", "a"),
    ],
)
def test_results(actions, winner, reason):
    game = after_capture(actions)
    assert (game.outcome().winner, game.outcome().reason) == (winner, reason)
    assert not game.legal_moves


def test_after_a_result_the_block_finishes_and_only_game_end_fires():
    source = """
        trigger a { on: capture; do: { win player; set game.state.block = true } }
        trigger b { on: capture; do: set game.state.later = true }
        trigger c { on: move; do: set game.state.moved = true }
        trigger d { on: turn_end; do: set game.state.ended = true }
        trigger e { on: game_end; do: set game.state.over += 1 }
    """
    assert play(source, "e3d5", CROWD).state == {"block": True, "over": 1}


def test_cancel_restores_the_board_but_keeps_state_and_spends_the_move():
    game = after_capture(
        """set captured.state.hits += 1; set game.state.roll = 1d6; remove piece_at(a1)
        set piece_at(h5).owner = White; mark a4 with fog; create Rook at hand; create Pawn at a2
        transform piece to Queen; cancel; set game.state.finished = true""",
        'effect fog { visual: "gray" }',
        rolls=[5],
    )
    assert game.fen() == "4k3/8/2b1p3/3p3r/2P5/4N3/8/R3K3[] b Q - 8 9"
    assert (marked(game), game.hand("White")) == ([], {})
    assert game.state == {"roll": 5, "finished": True}
    assert game.piece_at("d5").state == {"hits": 1}


def test_cancel_skips_the_rest_of_the_move_but_not_the_turn():
    source = """
        trigger a { on: capture; do: cancel }
        trigger b { on: capture; do: set game.state.capture = true }
        trigger c { on: move; do: set game.state.move = true }
        trigger d { on: move; optional: true; description: "?"; do: set game.state.asked = true }
        trigger e { on: turn_end; do: set game.state.ended = true }
        trigger f { on: turn_end; do: set game.state.tally = [player.captures, player.moves] }
    """
    game = play(source, "e3d5", CROWD)
    assert (game.state, game.turn, game.pending) == (
        {"ended": True, "tally": (0, 1)},
        "Black",
        None,
    )


def test_a_cancelled_castling_keeps_its_right():
    game = play("trigger veto { when: distance == 2; do: cancel }", "e1c1", CROWD)
    assert game.fen() == "4k3/8/2b1p3/3p3r/2P5/4N3/8/R3K3 b Q - 8 9"


def test_a_cancelled_double_step_cannot_be_taken_en_passant():
    fen = "4k3/8/8/8/3p4/8/4P3/4K3 w - - 0 1"
    game = play("trigger veto { when: distance == 2; do: cancel }", "e2e4", fen)
    assert "d4e3" not in ucis(game)


def test_let_holds_a_value_not_a_formula():
    actions = "let n = game.state.n + 1; set game.state.n = 10; set game.state.m = n * n"
    assert after_capture(actions, "state: { n: 2 }").state == {"n": 10, "m": 9}


@pytest.mark.parametrize("n", [1, 2, 3])
@pytest.mark.parametrize(
    "branches",
    [
        "if N == 1: { R = 1 } else if N == 2: { R = 2 } else: { R = 3 }",
        "if N == 1 { R = 1 } else if N == 2 { R = 2 } else { R = 3 }",
        "if N == 1: R = 1\nelse if N == 2: R = 2\nelse: R = 3",
    ],
)
def test_if(branches, n):
    actions = branches.replace("N", "game.state.n").replace("R", "set game.state.r")
    assert after_capture(actions, "state: { n: 0 }", state={"game": {"n": n}}).state["r"] == n


@pytest.mark.parametrize(
    ("iterable", "item", "order"),
    [
        ("opponent.pieces", "x.pos", ("h5", "c6", "e6", "e8")),
        ("pieces where value == 1", "x.owner", ("White", "Black")),
        ("zone.nook", "x", ("h1", "a2", "b2")),
        ("[b2, a3, c1]", "x", ("c1", "b2", "a3")),
        ("[3, 1, 2]", "x", (3, 1, 2)),
    ],
)
def test_for(iterable, item, order):
    game = after_capture(
        f"for x in {iterable}: set game.state.seen += [{item}]",
        "state: { seen: [] }\nboard:\n  zones:\n    nook: [a2-b2, h1]",
    )
    assert game.state["seen"] == order


def test_for_goes_over_a_snapshot():
    game = after_capture("for p in player.pieces where Rook { create Rook at h8; move p to a2 }")
    assert (occupant(game, "a2"), occupant(game, "h8")) == ("White Rook", "White Rook")


def test_indented_blocks():
    source = """
        trigger rule {
          on: capture
          do:
            for p in pieces where Pawn:
              if p.owner == player:
                transform p to Queen
              else:
                remove p
            set game.state.done += 1
        }
    """
    game = play(source, "e3d5", CROWD)
    assert (game.board_fen(), game.state) == ("4k3/8/2b5/3N3r/2Q5/8/8/R3K3", {"done": 1})


def test_actions_raise_no_events():
    source = """
        effect pit { on_enter: set game.state.fell = true }
        trigger a { do: { mark a4 with pit; move piece to a4; remove piece_at(h5) } }
        trigger b { do: set game.state.moves += 1 }
        trigger c { on: capture; do: set game.state.captures += 1 }
    """
    game = play(source, "a1b1", CROWD)
    assert (game.state["moves"], game.state.get("captures")) == (1, None)


@pytest.mark.parametrize(
    "failure",
    [
        "transform piece to game.state.form",
        "set game.state.zero = 1 / game.state.zero",
        "set game.state.zero = 1 % game.state.zero",
        "set game.state.zero = piece_at(a4).value + 1",
        "set game.state.zero = [1, 2][game.state.zero + 2]",
        "set game.state.zero = [1, 2][game.state.zero - 1]",
        "create Pawn at game.state.form",
        "win game.state.form",
    ],
)
def test_a_failing_action_cites_its_line_and_changes_nothing(failure):
    source = f"""state: {{ form: "Ghost", zero: 0 }}
        trigger rule {{ on: capture; do: {{
          remove piece_at(h5)
          {failure}
        }} }}"""
    game = play(source, "", CROWD)
    before = snapshot(game)
    with pytest.raises(RuleError, match=r"variant\.cl:4: "):
        game.push("e3d5")
    assert snapshot(game) == before
