"""Rules that sit at the edge of what the compiler's short cuts assume."""

import random

import chess
import pytest

from chesslang import WHITE, RuleError, kit
from chesslang.tooling import rules_that_force_trials
from tests.support import assert_paths_agree, build, load, play, reach, snapshot, ucis


def test_renewing_a_mark_can_leave_a_royal_to_be_taken():
    source = "effect fog { blocks: enemy }\ntrigger claim { on: turn_start; do: mark e5 with fog }"
    game = play(source, "d1e1 a7a6 e1e8", "4k3/p7/8/8/8/8/8/K2R4 w - - 0 1")
    assert game.outcome() == ("White", "royal_captured")


def test_a_failure_while_counting_checks_undoes_the_move():
    source = """
        state: { n: 0 }
        piece Rook {
          move: slide(orthogonal)
          capture: slide(orthogonal) where origin.rank < 1 or 1 / game.state.n > 0
          traits: []
        }
        victory:
          three: checks >= 3
    """
    game = play(source, fen="8/7k/8/8/8/8/8/KR6 w - - 0 1")
    before = snapshot(game)
    with pytest.raises(RuleError, match=r"variant\.cl:5"):
        game.push("b1b7")
    assert snapshot(game) == before


def test_the_mark_that_a_royal_leaves_can_lame_a_horse():
    source = """
        piece Knight { move: step(orthogonal) + step(outward-diagonal) }
        effect wall { blocks: all }
        trigger trail { do: mark origin with wall }
    """
    assert (
        reach(play(source, fen="k7/8/8/4n3/4K3/8/8/8 w - - 0 1"), "e4") == "d3 d4 d5 e3 e5 f3 f4 f5"
    )


@pytest.mark.parametrize(
    "rule",
    [
        "forbid: { stare: facing(King, opponent.King) }",
        "forbid: { stare: facing(Rook, opponent.Rook) }",
        "forbid: { rude: opponent.in_check }",
        "must: { nag: opponent.in_check }",
        "forbid: { mate: drop and opponent.checkmated }",
    ],
)
def test_move_rules_that_skip_most_moves(rule):
    module = build(
        f"trigger keep {{ on: capture; do: create captured.type at hand }}\nrules:\n  {rule}"
    )
    for seed in range(3):
        assert_paths_agree(
            module, seed, 40, "r3k2r/1p1b1p2/8/2P3P1/2p3p1/8/1P1N1P2/R3K2R w KQkq - 0 1"
        )


def test_a_test_that_may_fail_stays_behind_its_guard():
    source = 'state: { n: "a" }\nrules:\n  forbid: { odd: count(Queen) > 5 and game.state.n > 3 }'
    assert len(play(source).legal_moves) == 20


def test_a_side_that_is_asked_about_may_take_a_royal_with_a_pinned_piece():
    source = """
        trigger ask {
          when: can_move(capture and captured.type == King)
          do: set game.state.threats += 1
        }
    """
    game = play(source, "a1a2", "4r3/8/8/8/7k/8/4N3/R3K3 w - - 0 1")
    assert "threats" not in game.state
    game = play(source, "f1e2", "4r3/8/8/7k/8/8/8/4KB2 w - - 0 1")
    assert game.state["threats"] == 1


def test_a_piece_that_appears_behind_a_captor_may_attack_its_royal():
    source = "trigger haunt { on: capture; do: create Knight at origin for opponent }"
    game = play(source, fen="k7/8/8/8/4p3/3P1R2/8/4K3 w - - 0 1")
    assert reach(game, "d3") == "d4"


@pytest.mark.parametrize(
    ("progress", "clocks"),
    [
        ("capture", [0, 1, 2, 3, 4]),
        ("drop", [8, 9, 0, 1, 2]),
        ("drop and piece.type == Pawn or piece.type == King", [8, 0, 0, 0, 1]),
        ("not capture and piece_at(target).type != King", [8, 9, 0, 1, 0]),
        ("target.rank > 4", [8, 0, 1, 0, 1]),
    ],
)
def test_the_clock_follows_any_progress_rule(progress, clocks):
    source = f"setup:\n  hand: {{ White: [Pawn] }}\nrules:\n  progress: {progress}"
    game, seen = play(source, fen="k7/8/8/8/8/8/7p/K6R[P] w - - 7 9"), []
    for move in ["h1h2", "a8b8", "P@e4", "b8c8", "h2h1"]:
        game.push(move)
        seen.append(int(game.fen().split()[4]))
    assert seen == clocks


@pytest.mark.parametrize("seed", range(5))
def test_repetitions_are_counted_however_a_search_wanders(seed):
    fen, rng = "k7/p7/P7/8/8/8/8/K7 w - - 0 1", random.Random(seed)
    game, board, repeats = play("", fen=fen), chess.Board(fen), 0
    for _ in range(1500):
        if len(board.move_stack) > 30 or (board.move_stack and rng.random() < 0.2):
            for _ in range(rng.randint(1, len(board.move_stack))):
                assert game.pop().uci() == board.pop().uci()
        move = rng.choice(
            [m for m in board.legal_moves if chess.square_rank(m.to_square) in (0, 7)]
        )
        board.push(move)
        game.push(move.uci())
        if rng.random() < 0.9:
            repeats += board.is_repetition(3)
            assert (game.outcome() == (None, "repetition")) == board.is_repetition(3)
    assert repeats


def test_a_position_that_pass_asked_about_is_counted_without_its_idle_double_step():
    source = """
        rules:
          en_passant: target on file a
          progress: capture
        turn:
          pass: position_count > 5
    """
    game = play(source, "e2e4" + " e8d8 e1d1 d8e8 d1e1" * 2, "4k3/8/8/8/3p4/8/4P3/4K3 w - - 0 1")
    assert game.outcome() == (None, "repetition")


def test_a_royal_that_a_fen_leaves_in_check_is_seen_by_a_rule_about_drops():
    source = """
        setup:
          fen: "4k3/8/8/8/8/8/8/R7 w"
          hand: { White: [Knight] }
        rules:
          forbid: { rude: drop and opponent.in_check }
    """
    game = play(source, fen="4k3/8/8/8/8/8/8/4R3[N] w - - 0 1")
    assert [move for move in ucis(game) if "@" in move] == [f"N@e{rank}" for rank in range(2, 8)]


@pytest.mark.parametrize("move", ["R@e4", "h1e1"])
def test_a_check_is_judged_in_the_turn_that_gives_it(move):
    source = """
        setup:
          hand: { White: [Rook] }
        trigger truce { on: capture; when: captured.type == King and turn_number < 2; do: cancel }
        victory:
          three: checks >= 3
    """
    assert "3+3" in play(source, move, "4k3/8/8/8/8/8/8/K6R[R] w - - 0 1").fen()


def test_a_position_that_game_end_changed_is_counted_as_it_was_left():
    source = """
        trigger sweep { on: game_end; do: { remove piece_at(a2); set game.state.ends = 1 } }
        draw:
          replace:
            repetition: position_count >= 2
    """
    game = play(source, "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1")
    assert game.outcome() is None
    game.push("f6g8")
    assert game.outcome() == (None, "repetition")


@pytest.mark.parametrize(
    "comparison",
    ["target.file{} != 0", "target.rank{} < 4.5", "origin.rank{} >= 1", "not origin.file{} == 6"],
)
def test_a_coordinate_means_the_same_in_a_table_as_when_it_is_worked_out(comparison):
    source = """
        piece Knight {{
          move: leap(2, 1) where {0}
          move: step(any)
          promote: [Rook] where {0}
        }}
    """
    tabled, worked_out = (
        play(source.format(comparison.format(more))) for more in ("", " + 0 * turn_number")
    )
    assert (
        tabled._variant.found.attacks_are_fixed and not worked_out._variant.found.attacks_are_fixed
    )
    rng = random.Random(0)
    while tabled.legal_moves and len(tabled.move_stack) < 80:
        assert ucis(tabled) == ucis(worked_out)
        move = rng.choice([m for m in ucis(tabled) if len(m) == 4])
        tabled.push(move)
        worked_out.push(move)


@pytest.mark.parametrize(
    ("condition", "holds", "questions"),
    [
        ("any Pawn where (any Pawn where White.can_move(capture))", False, 1),
        ("count(pieces where value == 1 and White.can_move(target == e4)) == 16", True, 1),
        ("any Pawn where value > 1 and White.can_move(capture)", False, 0),
        ("any Pawn where White.can_move(target in line(forward) from Pawn and capture)", False, 16),
        ("any Pawn where owner.can_move(capture)", False, 16),
        ("any Knight where (any Pawn where can_move(target == Knight.startPos))", False, 4),
        ("count(pieces where White.can_move(piece.value == value)) == 24", True, 32),
    ],
)
def test_a_selector_asks_can_move_once_unless_the_candidate_matters(
    condition, holds, questions, monkeypatch
):
    module, asked = build(f"draw:\n  spotted: {condition}"), []
    engine, ask = module.Game()._state, kit.RuleApi.can_move
    monkeypatch.setattr(kit.RuleApi, "can_move", lambda *args: asked.append(1) or ask(*args))
    assert module.spotted(engine, WHITE) is holds
    assert len(asked) == questions


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("chess", []),
        ("duck", []),
        ("atomic", [("trigger explode", "captures near a royal or a line to one")]),
    ],
)
def test_a_game_names_the_rules_that_force_trials(name, expected):
    causes = rules_that_force_trials(load(name).Game)
    assert [(each.rule, each.tried) for each in causes] == expected
    assert all(each.place[0] == f"{name}.cl" for each in causes)


def test_a_die_is_rolled_even_if_a_later_test_fails():
    source = "trigger t { when: 1d6 > 0 and piece.value == 3; do: set game.state.n = 1d1000 }"
    asks_first = source.replace(" and piece.value == 3; do:", "; do: if piece.value == 3:")
    one, other = (play(each, "e2e4 e7e5 g1f3", seed=1) for each in (source, asks_first))
    assert one.state["n"] == other.state["n"]


def test_a_later_test_of_the_type_spares_the_roll_as_saved_games_expect():
    source = "trigger t { when: 1d6 > 3 and piece.type == Knight; do: set game.state.n += 1 }"
    game, counts = play(source, seed=3), []
    for move in ["e4", "e5", "Nf3", "Nc6", "Bc4", "Nf6", "O-O", "Nxe4", "d3", "Nf6", "Nc3", "d6"]:
        game.push(move)
        game.trace()  # It plays the move again, and must do so in the same way.
        counts.append(game.state.get("n", 0))
    assert counts == [0, 0, 0, 1, 1, 1, 1, 2, 2, 3, 3, 3]  # The first release gives these.


@pytest.mark.parametrize(
    ("trigger", "fen", "legal", "illegal"),
    [
        (  # The rook would check its own king from d1.
            "when: piece.type == Rook; do: set piece.owner = opponent",
            "k7/8/8/8/8/8/3R4/7K w - - 0 1",
            "d2d3",
            "d2d1",
        ),
        (  # Winning over the rook answers its check.
            "do: for p in opponent.pieces adjacent to target where Rook { set p.owner = player }",
            "k6r/8/8/5N2/8/8/8/7K w - - 0 1",
            "f5g7",
            "f5e7",
        ),
        (  # A cancelled capture leaves the check as it was.
            "on: capture; when: captured.type == Rook; do: cancel",
            "k6r/8/6N1/8/8/8/8/7K w - - 0 1",
            "g6h4",
            "g6h8",
        ),
        (  # The pawn is pushed out of the rook's way.
            "do: for p in opponent.pieces adjacent to target where Pawn { move p to a5 }",
            "k6r/8/7p/8/5N2/8/8/7K w - - 0 1",
            "f4e6",
            "f4g6",
        ),
    ],
)
def test_a_trigger_that_spares_royals_can_still_decide_a_check(trigger, fen, legal, illegal):
    moves = ucis(play(f"trigger t {{ {trigger} }}", fen=fen))
    assert (legal in moves, illegal in moves) == (True, False)
