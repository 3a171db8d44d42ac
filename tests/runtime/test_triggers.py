"""Events, the names they bind, and their order."""

import pytest

from tests.support import occupant, play, ucis

PROMOTING = "1r5k/P7/8/8/8/8/8/K7 w - - 0 1"
EVENTS = [
    "game_end",
    "turn_start",
    "turn_end",
    "check",
    "promotion",
    "move",
    "capture",
    "game_start",
]
LOG = "state: { log: [] }\n" + "\n".join(
    f'trigger log_{event} {{ on: {event}; do: set game.state.log += ["{event}"] }}'
    for event in EVENTS
)


def log(source, moves="", fen=None):
    return list(play(f"state: {{ log: [] }}\n{source}", moves, fen).state["log"])


def test_the_order_of_one_move():
    source = f"""{LOG}
effect pad {{ on_enter: set game.state.log += ["enter"] }}
trigger lay {{ on: game_start; do: mark b8 with pad }}
trigger ask {{ optional: true; description: "?"; do: set game.state.log += ["decision"] }}"""
    assert " ".join(play(source, "a7b8q yes", PROMOTING).state["log"]) == (
        "game_start turn_start capture move enter promotion check decision turn_end turn_start"
    )


def test_game_end_fires_once_at_checkmate():
    game = play(LOG, "f3 e5 g4 Qh4")
    assert game.outcome().reason == "checkmate"
    assert game.state["log"].count("game_end") == 1
    game.pop()
    assert "game_end" not in game.state["log"]


def test_removing_the_last_royal_skips_the_steps_after_promotion():
    source = LOG + "\ntrigger doom { on: capture; do: remove opponent.King }"
    game = play(source, "a7b8q", PROMOTING)
    assert game.state["log"][2:] == ("capture", "move", "promotion", "game_end")
    assert game.outcome().reason == "royal_captured"


def test_an_explosion_comes_between_capture_and_move_triggers():
    source = """
piece Keg { move: step(any); traits: [explosive]; symbol: "G" }
trigger second { on: move; do: set game.state.log += [count(pieces)] }
trigger first { on: capture; do: set game.state.log += [count(pieces)] }"""
    assert log(source, "a1a5", "7k/p7/p7/gp6/8/8/8/R6K w") == [6, 4]


def test_each_when_is_tested_just_before_its_actions():
    source = """
trigger a { when: game.state.log == []; do: set game.state.log += [1] }
trigger b { when: game.state.log == []; do: set game.state.log += [2] }
trigger c { when: game.state.log == [1]; do: set game.state.log += [3] }"""
    assert log(source, "e4") == [1, 3]


@pytest.mark.parametrize("event", ["move", "capture", "promotion", "check"])
def test_names_of_a_move(event):
    source = f"""trigger t {{ on: {event}; do: set game.state.log = [
        player, opponent, piece.pos, origin, target, distance, captured.type, piece.type] }}"""
    kind = "Pawn" if event in ("move", "capture") else "Queen"
    assert log(source, "a7b8q", PROMOTING) == ["White", "Black", "b8", "a7", "b8", 1, "Rook", kind]


def test_captured_is_null_in_a_quiet_move():
    assert log("trigger t { do: set game.state.log = [captured == null] }", "e4") == [True]


def test_en_passant_is_a_capture_and_the_victim_keeps_its_square():
    source = "trigger t { on: capture; do: set game.state.log = [target, captured.pos] }"
    assert log(source, "e4 a6 e5 d5 exd6") == ["d6", "d5"]


def test_castling_is_one_move_of_the_royal():
    source = "trigger t { do: set game.state.log += [piece.type, origin, target] }"
    assert log(source, "O-O", "4k3/8/8/8/8/8/8/4K2R w K - 0 1") == ["King", "e1", "g1"]


def test_a_discovered_check_binds_the_mover_and_the_king():
    source = "trigger t { on: check; do: set game.state.log += [piece.type, king.pos, player] }"
    assert log(source, "e2c3", "4k3/8/8/8/8/8/4N3/K3R3 w") == ["Knight", "e8", "White"]


def test_a_game_from_a_fen_starts_with_the_side_to_move():
    source = """
trigger b { on: turn_start; do: set game.state.log += ["turn", player] }
trigger a { on: game_start; do: set game.state.log += ["game", player] }
trigger c { on: turn_end; do: set game.state.log += ["end", player] }"""
    expected = "game Black turn Black end Black turn White"
    assert log(source, "h8g8", PROMOTING.replace(" w ", " b ")) == expected.split()


def test_no_promotion_for_a_piece_that_a_trigger_has_changed():
    source = f"{LOG}\ntrigger t {{ when: piece.type == Pawn; do: transform piece to Knight }}"
    game = play(source, "a7b8q", PROMOTING)
    assert occupant(game, "b8") == "White Knight"
    assert "promotion" not in game.state["log"]


def test_a_turn_trigger_that_uses_piece_runs_for_each_of_the_players():
    source = "trigger t { on: turn_end; do: set game.state.log += [piece.pos] }"
    assert log(source, "a1a2 h8g8", PROMOTING) == ["a2", "a7", "b8", "g8"]


def test_has_piece_is_no_use_of_piece():
    source = "trigger t { on: turn_end; when: e4 has piece; do: set game.state.log += [1] }"
    assert log(source, "e4") == [1]


@pytest.mark.parametrize(
    ("event", "entry", "expected"),
    [
        ("move", "Rook.pos", ["a1", "h1", "a8", "h8"]),
        ("move", "piece.pos", ["e4"]),
        ("move", "1", [1]),
        ("turn_end", "piece.pos", ["a1", "h1", "a8", "h8"]),
        ("turn_end", "1", [1]),
    ],
)
def test_any_runs_once_for_each_match_only_if_the_actions_use_it(event, entry, expected):
    source = f"trigger t {{ on: {event}; when: any Rook; do: set game.state.log += [{entry}] }}"
    assert log(source, "e4") == expected


def test_a_type_used_as_a_type_does_not_repeat_the_actions():
    source = "trigger t { when: any Rook; do: { create Rook at a4; set game.state.log += [1] } }"
    assert log(source, "e4") == [1]


def test_any_binds_only_the_pieces_that_match():
    source = "trigger t { when: any Pawn adjacent to target where enemy; do: remove Pawn }"
    game = play(source, "a4d4", "7k/8/8/2p1p3/R7/2P5/p7/7K w")
    assert game.board_fen() == "7k/8/8/8/3R4/2P5/p7/7K"


def test_a_trigger_inside_a_piece_is_for_that_type():
    source = """piece Knight {
  move: leap(2, 1)
  symbol: "N"
  trigger hoof { do: set game.state.log += [target] }
  trigger rest { on: turn_end; when: turn_number == 1; do: set game.state.log += [piece.pos] }
}"""
    assert log(source, "e4 Nf6") == ["b1", "g1", "f6"]


BLAST = "trigger blast { on: capture; do: remove pieces in radius(1) from target where not Pawn }"


def test_a_move_may_not_remove_ones_own_last_royal():
    assert "d1d7" not in ucis(play(BLAST, fen="8/2Knk3/8/8/8/8/8/3R4 w"))


def test_removing_the_opponents_last_royal_answers_a_check():
    game = play(BLAST, "d1d7", "4k3/3n4/8/8/8/8/r6K/3R4 w")
    assert game.outcome() == ("White", "royal_captured")


def test_removing_the_checker_answers_a_check():
    assert "b8b3" in ucis(play(BLAST, fen="1R6/4k3/8/8/8/1p6/r6K/8 w"))


def test_a_trigger_may_not_uncover_ones_own_royal():
    assert "d1d4" not in ucis(play(BLAST, fen="4r2k/8/8/8/3p4/4N3/8/3RK3 w"))


def test_no_check_from_a_capture_that_would_cost_the_attackers_royal():
    game = play(BLAST, fen="8/8/8/3kK3/8/8/8/4r3 w")
    assert not game.is_check()
    assert ("e5e4" in ucis(game), "e5f5" in ucis(game)) == (True, True)


def test_no_check_from_a_capture_that_would_be_cancelled():
    source = "trigger guard { on: capture; when: any Bishop adjacent to captured; do: cancel }"
    assert not play(source, fen="4r2k/8/8/8/8/8/8/3BK3 w").is_check()
    assert play(source, fen="4r2k/8/8/8/8/8/8/2B1K3 w").is_check()


def test_a_created_piece_can_shield_the_king():
    source = "trigger trail { when: piece.type == Knight; do: create Pawn at origin }"
    assert "e3c4" in ucis(play(source, fen="4r2k/8/8/8/8/4N3/8/4K3 w"))


def test_a_cancelled_capture_does_not_answer_a_check():
    source = "trigger t { on: capture; when: captured.type == Rook; do: cancel }"
    assert "a8e8" not in ucis(play(source, fen="R3r2k/8/8/8/8/8/8/4K3 w"))


def test_a_failing_trigger_is_left_out_of_listing():
    source = "state: { zero: 0 }\ntrigger t { do: { remove player.King; set game.state.zero /= game.state.zero } }"
    assert len(play(source).legal_moves) == 20


def test_a_royal_left_attacked_by_a_dice_rule_can_be_captured():
    source = "trigger fumble { when: piece.type == Rook and 1d6 == 1; do: remove piece }"
    game = play(source, "e2e3 e8e1", "4q2k/8/8/8/8/8/4R3/4K3 w", rolls=[1])
    assert game.outcome() == ("Black", "royal_captured")


def test_inside_a_check_test_queries_about_check_are_false():
    source = "trigger t { on: capture; when: player.in_check or attacked(a1); do: cancel }"
    assert play(source, fen="4r2k/8/8/8/8/8/8/4K3 w").is_check()


def test_a_trigger_inside_a_piece_at_the_start_and_on_promotion():
    source = """piece Rook {
  move: slide(orthogonal); traits: []; symbol: "R"
  trigger muster { on: game_start; do: set game.state.log += [piece.pos] }
  trigger crown { on: promotion; do: set game.state.log += [target] }
}"""
    fen = "1r6/P7/7k/8/8/8/8/K5R1 w"
    assert log(source, "a7a8r", fen) == ["g1", "b8", "a8"]
    assert log(source, "a7a8q", fen) == ["g1", "b8"]


def test_game_end_fires_for_a_draw_that_leaves_the_moves():
    assert play(LOG, fen="k7/8/8/8/8/8/8/KR6 w - - 100 80").state["log"][-1] == "game_end"
