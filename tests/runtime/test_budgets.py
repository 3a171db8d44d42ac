"""One call does a bounded amount of work, and one game keeps a bounded amount of memory."""

import pytest

from chesslang import RuleError
from chesslang.engine.history import calls, play
from chesslang.engine.position import memory, state
from tests import support

HOARDS = {
    "text": """const hoard = [], long = "x".repeat(50000);
        game.on("move", () => { for (let i = 0; i < 10; i++) hoard.push(long + i) })""",
    "arrays": """const hoard = [];
        game.on("move", () => { hoard.push(Array(50000).fill(1)) })""",
    "closures": """let last = () => 0;
        game.on("move", () => { const a = Array(50000), old = last; last = () => [a, old] })""",
    "old values": """let kept;
        game.on("move", () => { kept = Array(50000) })""",
}
SHUFFLE = ["Nf3", "Nf6", "Ng1", "Ng8"]


@pytest.fixture(autouse=True)
def small_budgets(monkeypatch):
    monkeypatch.setattr(play, "MOST_STEPS", 200_000)
    monkeypatch.setattr(calls, "MOST_STEPS", 200_000)
    monkeypatch.setattr(state, "MOST_CHANGES", 50_000)
    monkeypatch.setattr(memory, "MOST_BYTES", 1_000_000)


def refusal(game):
    """The error that ends a few quiet moves, once it is seen to have changed nothing."""
    for move in SHUFFLE * 2:
        before = support.snapshot(game)
        try:
            game.push(move)
        except RuleError as error:
            assert support.snapshot(game) == before
            return error
    pytest.fail("nothing was refused")


def test_an_endless_validate_stops_the_listing():
    rules = "script {\nKnight.validate = () => { for (let i = 0; i < 8; ) {} return true }\n}"
    with pytest.raises(RuleError, match=r"variant.cl:2: .*500,000 steps"):
        list(support.play(rules).legal_moves)


def test_the_calls_of_validate_in_one_listing_share_a_budget():
    rules = "script {\nPawn.validate = () => { for (let i = 0; i < 50000; i++) {} return true }\n}"
    with pytest.raises(RuleError, match=r"variant.cl:2: the rules took more than"):
        list(support.play(rules).legal_moves)


def test_loops_in_a_trigger_share_it_too():
    loops = "for a in pieces: for b in pieces: for c in pieces: for d in pieces:"
    rules = (
        f"trigger t {{\ndo: {loops} if distance(a, b) > distance(c, d) + 9: set b.state.n = 1\n}}"
    )
    error = refusal(support.play(rules))
    assert ("the rules took more than" in error.message, error.line) == (True, 2)


def test_the_changes_of_a_game_add_up():
    rules = "state: {n: 0}\ntrigger t {\ndo: for i in 1..200: for j in 1..99: set game.state.n = j}"
    game = support.play(rules)
    error = refusal(game)
    assert ("changes in this game" in error.message, error.line) == (True, 3)
    assert len(game.move_stack) == 2


def test_lists_in_state_add_up():
    rules = "state: { all: [] }\ntrigger t {\ndo: for i in 1..200: set game.state.all += [i]\n}"
    error = refusal(support.play(rules))
    assert ("the rules keep more than 1 MB" in error.message, error.line) == (True, 3)


@pytest.mark.parametrize("kind", HOARDS)
def test_what_a_script_keeps_adds_up(kind):
    error = refusal(support.play(f"script {{ {HOARDS[kind]}\n}}"))
    assert ("the rules keep more than 1 MB" in error.message, error.line) == (True, 2)


def test_what_a_script_lets_go_of_does_not():
    rules = 'script { game.on("move", () => { game.state.n = Array(50000).length }) }'
    assert support.play(rules, " ".join(SHUFFLE * 2)).state["n"] == 50000


def test_a_search_for_the_end_of_a_turn_is_bounded_and_names_the_turn_rule(monkeypatch):
    rules = "turn:\n  moves: 3\n  check: at_end"
    game = support.play(rules)
    monkeypatch.setattr(calls, "MOST_STEPS", 100)
    with pytest.raises(RuleError, match="took more than") as caught:
        list(game.legal_moves)
    assert rules.splitlines()[caught.value.line - 1] == "  moves: 3"
