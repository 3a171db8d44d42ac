"""Victories and draws."""

import pytest

import chesslangc
from tests.support import diagnostics, play

KINGS = "4k3/8/8/8/8/8/8/4K3 w - - 0 1"
STALEMATE = "7k/5Q2/8/8/8/8/8/K7 b - - 0 1"
FOOLS_MATE = "f3 e5 g4 Qh4"
SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "
HILL = "board:\n  zones:\n    hill: [d4-e5]\n"
NO_CHECK = "rules:\n  check:\n    can_ignore: true\n"


@pytest.mark.parametrize(
    ("condition", "winner"),
    [
        ("King in zone.hill", "White"),
        ("King in hill", "White"),
        ("King on rank 4", "White"),
        ("King on file d", "White"),
        ("opponent.King in zone.hill", "Black"),
        ("King on own rank 4 and player == White", "White"),
        ("White.King in zone.hill and player == Black", "Black"),
        ("moves >= 1", "White"),
    ],
)
def test_a_victory_is_immediate(condition, winner):
    source = f"{HILL}victory:\n  goal: {condition}"
    fen = "4k3/8/8/8/8/4K3/8/8 w - - 0 1"
    assert play(source, "", fen).outcome() is None
    game = play(source, "e3d4", fen)
    assert (game.outcome(), len(game.legal_moves)) == ((winner, "goal"), 0)


@pytest.mark.parametrize(
    ("condition", "moves", "winner"),
    [
        ("checks >= 2", "e4 f6 Qh5 g6 Qxg6", "White"),
        ("captures == 1", "e4 d5 a3 dxe4", "Black"),
        ("pieces < 16", "e4 d5 a3 dxe4", "White"),
        ("opponent.pieces < 16", "e4 d5 exd5", "White"),
        ("halfmove_clock == 2", "Nf3 e5 Ng1 Ke7", "Black"),
        ("position_count == 2", SHUFFLE, "Black"),
        ("Queen captured", "e4 d5 Qh5 Qd6 Qxh7 Rxh7", "Black"),
    ],
)
def test_counts(condition, moves, winner):
    game = play(f"victory:\n  goal: {condition}", moves)
    assert game.outcome() == (winner, "goal")
    game.pop()
    assert game.outcome() is None


@pytest.mark.parametrize(("turn", "winner"), [("w", "Black"), ("b", "White")])
def test_the_side_that_moved_last_is_tried_first(turn, winner):
    game = play("victory:\n  goal: King on file e", fen=KINGS.replace("w", turn))
    assert game.outcome().winner == winner


def test_victories_come_before_draws():
    source = "draw:\n  truce: true\nvictory:\n  goal: player == White"
    assert play(source).outcome() == ("White", "goal")


@pytest.mark.parametrize(
    "section",
    [
        "draw:\n  remove: [stalemate]",
        "draw:\n  remove:\n    - stalemate",
        "draw:\n  remove:\n    stalemate",
        "victory:\n  remove: [stalemate]",
    ],
)
def test_with_no_move_and_no_condition_a_side_loses(section):
    assert play(section, fen=STALEMATE).outcome() == ("White", "no_moves")


def test_stalemate_as_a_victory():
    source = "victory:\n  add:\n    stuck: stalemate\n  remove: [stalemate]"
    assert play(source, fen=STALEMATE).outcome() == ("Black", "stuck")


def test_remove_applies_before_add_wherever_it_is_written():
    source = "victory:\n  add:\n    checkmate: player.checkmated\n  remove: [checkmate]"
    assert play(source, FOOLS_MATE).outcome() == ("White", "checkmate")


def test_replace_changes_a_condition_or_adds_one():
    source = "draw:\n  replace:\n    fifty_moves: halfmove_clock >= 2\n    dull: turn_number == 4"
    assert play(source, "Nf3 Nf6").outcome() == (None, "fifty_moves")
    assert play(source, "e4 e5 d4").outcome() == (None, "dull")


def test_bare_checkmate():
    source = "victory:\n  remove: [checkmate]\n  add:\n    mate: checkmate"
    assert play(source, FOOLS_MATE).outcome() == ("Black", "mate")


def test_king_captured():
    source = NO_CHECK + "victory:\n  remove: [checkmate, royal_captured]\n  regicide: King captured"
    assert play(source, FOOLS_MATE + " a3 Qxe1").outcome() == ("Black", "regicide")


@pytest.mark.parametrize("line", ["regicide: King captured", "remove: [checkmate]"])
def test_capturing_a_king_that_must_escape_gets_a_warning(line):
    (warning,) = diagnostics(f"victory:\n  {line}")
    assert "can_ignore: true" in str(warning)


def test_a_side_with_nothing_left_is_not_stalemated():
    source = "setup:\n  White Rook: [a1]\n  Black Rook: [a8]"
    assert play(source, "Rxa8").outcome() == ("White", "no_moves")


@pytest.mark.parametrize(
    ("moves", "fen", "reason"),
    [
        ("", KINGS, "insufficient"),
        ("", "4k3/8/8/8/8/8/8/R3K3 w - - 100 80", "fifty_moves"),
        (SHUFFLE * 2, None, "repetition"),
    ],
)
def test_three_draws_leave_the_moves_alone(moves, fen, reason):
    game = play("", moves, fen)
    assert game.outcome() == (None, reason)
    assert game.legal_moves


def test_any_other_draw_empties_the_moves():
    assert not play("draw:\n  dull: halfmove_clock >= 1", "Nf3").legal_moves


def test_inherited_draws_have_an_order():
    assert play("", fen="7k/5K2/8/8/8/8/8/1B6 b - - 100 80").outcome().reason == "insufficient"
    assert play("", fen=STALEMATE.replace("0 1", "100 80")).outcome().reason == "stalemate"


@pytest.mark.parametrize(
    ("change", "inherited"),
    [
        ("rules:\n  castling: false", True),
        ("setup:\n  remove: [Queen]", True),
        ("draw:\n  long: turn_number > 99", True),
        ("piece Imp { move: step(any) }", False),
        ("trigger t { on: capture; do: draw }", False),
        ("victory:\n  goal: King on rank 4", False),
        ("draw:\n  remove: [stalemate]", False),
        (NO_CHECK, False),
        ("rules:\n  check: { must_escape: false }", False),
        ("rules:\n  check_detection: false", False),
        ("rules:\n  check: { cannot_give: true }", True),
        ("turn:\n  moves: 2", False),
        ("turn:\n  moves: 2\n  ends_when: turn_number == 1", False),
        ("turn:\n  moves: 2\n  ends_when: opponent.in_check", True),
        ("turn:\n  moves: 2\n  ends_when: turn_number == 1 or opponent.in_check", True),
        ("turn:\n  moves: 2\nrules:\n  check: { cannot_give: true }", True),
        (NO_CHECK + "draw:\n  insufficient: count(pieces) == 2", True),
    ],
)
def test_who_inherits_insufficient(change, inherited):
    assert (play(change, fen=KINGS).outcome() is not None) == inherited


@pytest.mark.parametrize(
    ("change", "fen", "moves"),
    [
        (NO_CHECK, "8/8/8/4k3/4K3/8/8/8 w - - 0 1", "e4e5"),
        ("turn:\n  moves: 2", "4k3/8/8/8/8/8/8/4KB2 w - - 0 1", "f1b5 b5e8"),
    ],
)
def test_a_king_that_can_be_taken_is_no_dead_draw(change, fen, moves):
    assert play(change, fen=fen).outcome() is None
    assert play(change, moves, fen=fen).outcome().reason == "royal_captured"


def test_insufficient_is_inherited_from_a_game_that_wrote_it_for_its_own_rules(tmp_path):
    (tmp_path / "base.cl").write_text(NO_CHECK + "draw:\n  insufficient: count(pieces) == 2\n")
    (tmp_path / "child.cl").write_text('extends: "base.cl"\n')
    assert chesslangc.load(tmp_path / "child.cl").Game(KINGS).outcome().reason == "insufficient"


@pytest.mark.parametrize(
    "difference",
    [
        "trigger t { do: set game.state.n += 1 }",
        "trigger t { do: set piece.state.n += 1 }",
        "effect e { blocks: none }\ntrigger t { when: turn_number == 5; do: mark a4 with e }",
        "trigger t { when: turn_number == 5; do: create Pawn at hand }",
    ],
)
def test_state_marks_and_hands_set_positions_apart(difference):
    assert play(difference, SHUFFLE * 2).outcome() is None


def test_state_that_returns_repeats():
    source = "trigger t { do: set game.state.n = 1 - game.state.n }"
    assert play(f"state: {{ n: 0 }}\n{source}", SHUFFLE * 2).outcome() == (None, "repetition")


def test_castling_rights_set_positions_apart():
    game = play("", "Rg1 Kd8 Rh1 Ke8 " * 2, "4k3/8/8/8/8/8/8/4K2R w K - 0 1")
    assert game.outcome() is None


@pytest.mark.parametrize(("source", "repeats"), [("", True), ("victory:\n  n: checks > 9", False)])
def test_checks_set_positions_apart_only_if_a_rule_reads_them(source, repeats):
    game = play(source, "Ra8 Kh7 Ra1 Kh8 " * 2, "7k/8/8/8/8/8/8/R3K3 w - - 0 1")
    assert (game.outcome() is not None) == repeats


def test_the_clock_is_reset_by_any_piece_with_the_promote_trait():
    source = 'piece Imp { move: step(any); traits: [promote]; symbol: "I" }'
    assert play(source, "Ia2", "7k/8/8/8/8/8/8/I3K3 w - - 30 40").fen().endswith(" 0 40")


def test_in_an_ending_the_waiting_side_cannot_move():
    source = "victory:\n  goal: player.can_move(capture)"
    assert play(source, "e4 d5").outcome() == ("White", "goal")


def test_perpetual_check():
    source = "victory:\n  pest: position_count >= 3 and opponent.perpetual_check"
    fen = "7k/8/8/8/8/8/8/4K2R b - - 0 1"
    assert play(source, "Kg8 Rg1 Kh8 Rh1 " * 2, fen).outcome() == ("Black", "pest")
    assert play(source, "Kg8 Rh2 Kf8 Rh1 Kg8 Rh2 Kf8 Rh1 Kg8", fen).outcome().reason == "repetition"
