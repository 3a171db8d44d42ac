import logging
from collections import Counter

import chess
import pytest

from chesslangc.players import PLAYER_NAMES
from tests.compiler.learning.pupils import make_player
from tests.support import EXAMPLES, build, load, play, snapshot

LOOKERS = ("greedy", "search", "learned")

MATES_IN_TWO = [
    "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1",  # a quiet sacrifice
    "r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq - 1 1",
    "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 1 1",
    "6k1/pp4p1/2p5/2bp4/8/P5Pb/1P3rrP/2BRRN1K b - - 0 1",
    "8/k1P5/2K5/8/8/8/8/8 w - - 0 1",  # only a rook will do
]

COIN_TOSS = """
    trigger toss {
      on: capture
      do: if 1d2 == 1 { win player } else { lose player }
    }
"""


def mates_within(board, moves):
    """By python-chess: whether the side that has just moved mates with so many more moves."""
    if board.is_game_over() or not moves:
        return board.is_checkmate()
    return all(
        any(mates_within(after(reply, move), moves - 1) for move in reply.legal_moves)
        for reply in (after(board, move) for move in board.legal_moves)
    )


def after(board, move):
    board = board.copy(stack=False)
    board.push(move)
    return board


def chosen(name, game, seed=0, nodes=300):
    return make_player(name, seed, nodes).choose(game).uci()


@pytest.mark.parametrize("fen", MATES_IN_TWO)
def test_search_finds_a_mate_in_two(fen):
    move = make_player("search", 0).choose(load("chess").Game(fen))
    assert mates_within(after(chess.Board(fen), chess.Move.from_uci(move.uci())), 1)


@pytest.mark.parametrize("side", ["White", "Black"])
def test_search_beats_random(side):
    game, search, other = load("chess").Game(), make_player("search", 1), make_player("random", 1)
    while not game.outcome():
        game.push((search if game.turn == side else other).choose(game))
    assert game.outcome() == (side, "checkmate")


def test_greedy_takes_the_most_and_search_sees_the_reply():
    game = load("chess").Game("6k1/5ppp/2p5/3r4/8/8/6PP/n2Q2K1 w - - 0 1")
    assert chosen("greedy", game) == "d1d5"
    assert chosen("search", game) == "d1a1"


@pytest.mark.parametrize("name", LOOKERS)
def test_a_win_comes_before_material(name):
    assert chosen(name, load("chess").Game("6k1/5ppp/8/8/8/7r/6P1/R5K1 w - - 0 1")) == "a1a8"


@pytest.mark.parametrize("name", ["search", "learned"])
def test_both_moves_of_a_long_turn_are_planned(name):
    game = play("turn:\n  moves: 2", fen="k7/p7/8/8/2q5/8/7P/1N5K w - - 0 1")
    for _ in range(2):
        game.push(chosen(name, game, nodes=1000))
    assert game.piece_at("c4").type == "Knight"


@pytest.mark.parametrize("name", LOOKERS)
@pytest.mark.parametrize(("victim", "answer"), [("opponent", "yes"), ("player", "no")])
def test_a_decision_is_weighed(name, victim, answer):
    source = f"trigger t {{ optional: true; do: remove {victim}.Queen }}"
    assert {chosen(name, play(source, "e4"), seed, nodes=50) for seed in range(3)} == {answer}


@pytest.mark.parametrize("name", LOOKERS)
def test_rolls_to_come_make_no_difference(name):
    for seed in range(4):
        futures = [{"rolls": [1]}, {"rolls": [2]}, {"rolls": []}, {"seed": 1}, {"seed": 2}]
        games = [play(COIN_TOSS, "e4 d5", **future) for future in futures]
        assert len({chosen(name, game, seed, nodes=80) for game in games}) == 1


@pytest.mark.parametrize("name", LOOKERS)
@pytest.mark.parametrize(("wins_from", "takes"), [(2, True), (20, False)])
def test_dice_are_weighed_by_their_odds(name, wins_from, takes):
    source = COIN_TOSS.replace("1d2 == 1", f"1d20 >= {wins_from}")
    for seed in range(4):
        assert (chosen(name, play(source, "e4 d5"), seed, nodes=80) == "e4d5") == takes


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_choosing_leaves_any_game_as_it_was(path):
    game = load(path).Game(seed=3)
    players = [make_player(name, 0, nodes=8) for name in PLAYER_NAMES]
    for ply in range(8):
        if game.outcome():
            break
        before = snapshot(game), game.move_stack
        move = players[ply % 4].choose(game)
        assert (snapshot(game), game.move_stack) == before
        game.push(move)


@pytest.mark.parametrize("name", LOOKERS)
def test_a_player_follows_moves_taken_back_and_other_games(name):
    game, player = play("", "e4 e5"), make_player(name, 0, nodes=100)
    player.choose(game)
    game.pop()
    for move in ("e6", "d4", "Qg5"):
        game.push(move)
    assert player.choose(game).uci() == "c1g5"
    assert player.choose(play("", "e4 e6 Nf3 Qh4")).uci() == "f3h4"


@pytest.mark.parametrize("name", LOOKERS)
def test_a_player_follows_the_rolls_that_were_made(name):
    source = "trigger t { when: turn_number == 2 and 1d100 == 100; do: move Black.Queen to h3 }"
    game, player = play(source, rolls=[100]), make_player(name, 0, nodes=100)
    player.choose(game)
    game.push("a3")
    game.push("a6")
    assert player.choose(game).uci().endswith("h3")


@pytest.mark.parametrize("name", PLAYER_NAMES)
def test_the_seed_decides_and_the_order_of_legal_moves_does_not(name):
    class Reversed(build("").Game):
        legal_moves = property(lambda game: super().legal_moves[::-1])

    moves = [chosen(name, play(""), seed, nodes=30) for seed in range(6)]
    assert [chosen(name, Reversed(), seed, nodes=30) for seed in range(6)] == moves
    assert len(set(moves)) > 2


def test_random_plays_every_move_about_as_often():
    game, player = play(""), make_player("random", 0)
    counts = Counter(player.choose(game) for _ in range(2000))
    assert len(counts) == 20
    assert 60 < min(counts.values()) <= max(counts.values()) < 140


def test_search_keeps_to_its_nodes():
    visited = []

    class Counted(build("").Game):
        def pop(self):
            visited.append(super().pop())

    chosen("search", Counted(), nodes=20)
    assert len(visited) == 20 + 10 * 20


def test_search_does_not_repeat_a_capture_that_achieves_nothing():
    game = play("trigger t { on: capture; do: cancel }", "e4 d5")
    assert len({chosen("search", game, seed, nodes=60) for seed in range(5)}) > 1


@pytest.mark.parametrize("name", LOOKERS)
@pytest.mark.parametrize("timing", ["instead", "free", "with"])
def test_an_action_is_aimed_at_the_best_victim(name, timing):
    source = f"""
        action zap {{
          timing: {timing}
          when: turn_number == 1
          choose: victim in opponent.pieces where type != King
          do: remove victim
        }}
    """
    game = play(source, fen="3qk3/7p/8/8/8/8/P7/4K3 w - - 0 1")
    move = make_player(name, 0, 100).choose(game)
    assert (move.action, move.choices) == ("zap", (game.spec.square("d8"),))


@pytest.mark.parametrize("name", LOOKERS)
@pytest.mark.parametrize(
    ("capture", "best"),
    [("slide(any) stays", "d1d5"), ("step(forward, 5) takes piece_at(target - forward)", "d1d6")],
)
def test_a_capture_away_from_the_landing_square_is_taken(name, capture, best):
    source = f'piece Queen {{ move: step(any); capture: {capture}; value: 9; symbol: "Q" }}'
    assert chosen(name, play(source, fen="k7/8/2p5/3r4/8/8/6PP/3Q2K1 w - - 0 1")) == best


@pytest.mark.parametrize("name", LOOKERS)
def test_a_rule_that_fails_in_the_look_ahead_raises_nothing(name):
    source = "state: { n: 0 }\ntrigger t { on: capture; do: set game.state.n = 1 / game.state.n }"
    game = play(source, "e4 d5")
    assert chosen(name, game) in game.legal_moves


def test_scripts_log_nothing_in_the_look_ahead(caplog):
    caplog.set_level(logging.DEBUG, "chesslang.script")
    game = play('script { game.on("move", () => console.log("moved")) }', "e4")
    chosen("greedy", game)
    assert caplog.messages == ["moved"]


@pytest.mark.parametrize("name", PLAYER_NAMES)
def test_a_finished_game_has_no_move(name):
    with pytest.raises(ValueError, match="the game is over"):
        chosen(name, play("", "f3 e5 g4 Qh4"))


def test_an_unknown_player_is_named():
    with pytest.raises(ValueError, match=r"no player 'serch'.*search"):
        make_player("serch", 0)
