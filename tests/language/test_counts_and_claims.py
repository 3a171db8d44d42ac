"""The game's count, endings that leave play open, and passing in check."""

import pytest

from chesslang import InvalidPositionError, RuleError
from tests.language.blocks import holds
from tests.support import diagnostics, play, ucis

COUNTING = """
    trigger start { on: capture; do: { set game.count_limit += 6; set game.counted = 2 } }
    draw:
      counted_out: game.count_limit > 0 and game.counted > game.count_limit
    test "it does not set positions apart" {
      play: [e4, d5, exd5, Nf6, Nf3, Ng8, Ng1]
      expect: game.counted == 6 and position_count == 2
      play: [a6]
      outcome: draw by counted_out
    }
"""


def test_a_count_runs_and_a_fen_holds_it():
    holds(COUNTING)
    game = play(COUNTING, "e4 d5 exd5 Nf6")
    assert game.fen().endswith(" w KQkq 6 3 3")
    for other in (play(COUNTING, fen=game.fen()), game.copy(stack=False)):
        other.push("Nf3")
        assert other.fen().endswith(" b KQkq 6 4 3")


def test_a_pass_is_counted():
    game = play(f"{COUNTING}\n    turn: {{ pass: true }}", "e4 d5 exd5 pass pass")
    assert game.fen().endswith(" b KQkq 6 4 3")


def test_a_count_is_refused_where_it_cannot_be_right():
    with pytest.raises(InvalidPositionError, match="this game keeps no count"):
        play("", fen="4k3/8/8/8/8/8/8/R3K3 w - 32 6 50")
    with pytest.raises(InvalidPositionError, match="'50' after its last field"):
        play(COUNTING, fen="4k3/8/8/8/8/8/8/R3K3 w - 0 6 50")
    with pytest.raises(RuleError, match="a count from 0"):
        play(COUNTING.replace("+= 6", "-= 6"), "e4 d5 exd5")


CLAIMS = """
    rules:
      claims: [ahead, dull]
    victory:
      ahead: pieces > opponent.pieces
    draw:
      dull: turn_number > 3
"""


def test_a_claim_shows_in_the_outcome_and_leaves_the_moves():
    game = play(CLAIMS, "e4 d5 exd5")
    assert game.outcome() == game.outcome(claim_draw=False) == ("White", "ahead")
    game.push("Qxd5")
    assert (game.outcome(), game.outcome(claim_draw=False)) == ((None, "dull"), None)
    assert "b1c3" in ucis(game)


def test_a_side_that_passes_in_check_can_lose_its_king():
    holds("""
        turn:
          pass: true
          pass_in_check: player == Black
        test "only where it is allowed" {
          given: "R3k3/8/8/8/8/8/7r/4K3 b - - 0 1"
          play: [pass]
          legal: [Rxe8]
          play: [Ra7, Rh1]
          illegal: [pass]
        }
    """)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("rules:\n  claims: [repetiton]", "unknown ending 'repetiton'"),
        ("turn:\n  pass_in_check: true", "'pass_in_check' does nothing"),
        ("rules:\n  forbid: { no: player.perpetual_chase }", "means nothing in 'forbid'"),
        ("rules:\n  chasing: { soldiers: [Pwan] }", "unknown piece 'Pwan'"),
        ("rules:\n  chasing: { home: 3 }", "expected a zone"),
        ("rules:\n  chasing: { soldiers: [Pawn] }", "no rule asks for 'perpetual_chase'"),
    ],
)
def test_mistakes(source, message):
    (found,) = diagnostics(source)
    assert message in found.message
