"""Patterns, their conditions, and traits."""

import pytest

from tests.support import assert_paths_agree, build, occupant, play, reach, ucis

EMPTY = "8/8/8/8/3X4/8/8/7n w"
# Around d4: friends on d6 and c3, enemies on f4, h4, d8 and e5.
BUSY = "3p4/8/3P4/4p3/3X1p1p/2P5/8/8 w"


def variant(body, more=""):
    return f"""{more}
piece Probe {{ {body}; symbol: "X" }}
setup:
  fen: "7p/8/8/8/8/8/8/X7 w"
"""


def squares(text):
    return " ".join(sorted(text.split()))


@pytest.mark.parametrize(
    ("pattern", "reached"),
    [
        ("step(any)", "c3 c4 c5 d3 d5 e3 e4 e5"),
        ("step(diagonal, 2)", "b2 b6 f2 f6"),
        ("step(orthogonal, 4)", "d8 h4"),
        ("slide(sideways)", "a4 b4 c4 e4 f4 g4 h4"),
        ("slide(orthogonal, 2)", "b4 c4 e4 f4 d2 d3 d5 d6"),
        ("leap(3, 1)", "a3 a5 c1 c7 e1 e7 g3 g5"),
        ("leap(2, 0)", "b4 f4 d2 d6"),
        ("leap(1, 2, forward)", "c6 e6"),
        ("slide(leap(2, 1))", "b3 b5 c2 c6 e2 e6 f3 f5 h2 h6 b8 f8"),
        ("hop(any)", ""),
        ("step(forward) * 3", "d7"),
        ("step(sideways) * 2", "b4 f4"),
        ("step(forward) + step(sideways)", "c5 e5"),
        ("step(forward) + step(right) * 2", "f5"),
        ("(step(forward) + step(right)) * 2", "f6"),
        ("step(forward) + step(left) | step(right)", "c5 e4"),
        ("step(forward) + (step(left) | step(right))", "c5 e5"),
        ("step(forward) | step(backward) where false", "d5"),
        ("(step(forward) | step(backward)) where target on rank 3", "d3"),
        ("step(forward-right) + slide(outward-orthogonal)", "e6 e7 e8 f5 g5 h5"),
        ("step(forward) | slide(forward, 2) | leap(1, 0, forward)", "d5 d6"),
    ],
)
def test_patterns_on_an_open_board(pattern, reached):
    game = play(variant(f"move: {pattern}"), fen=EMPTY)
    assert ucis(game) == sorted(f"d4{square}" for square in reached.split())


@pytest.mark.parametrize(
    ("body", "reached"),
    [
        ("move: slide(forward) | slide(right)", "d5 e4 f4"),
        ("move: step(forward, 3)", "d7"),
        ("move: step(forward, 3) where clear", ""),
        ("move: step(right, 2) where clear", "f4"),
        ("move: hop(orthogonal)", "d7 d8 g4 h4"),
        ("move: hop(any, 1)", "d7 g4 f6 b2"),
        ("move: step(diagonal) + step(forward)", "c6 e4"),
        ("move: step(diagonal) where empty", "c5 e3"),
        ("move: step(diagonal) where enemy", "e5"),
        ("move: step(diagonal) where friend or enemy", "e5"),
        ("move: step(diagonal); capture: =move", "c5 e3 e5"),
        ("move: step(diagonal); capture: none", "c5 e3"),
        ("move: step(diagonal); capture: slide(right)", "c5 e3 f4"),
        ("move: step(diagonal); capture: =move | slide(right)", "c5 e3 e5 f4"),
        ("move: step(left); capture: step(diagonal) where friend", "c4 c3"),
        ("move: step(left); move: step(backward)", "c4 d3"),
        ("move: slide(left) where distance(origin, target) > piece.value; value: 1", "a4 b4"),
        ("move: slide(left) where target.file < piece.state.n; state: { n: 2 }", "a4 b4"),
        ("move: slide(right); traits: [jump]", "e4 f4"),
        ("move: slide(right) | slide(forward); traits: [phase]", "e4 g4 d5 d7"),
        ("move: slide(right); capture: slide(right); traits: [phase]", "e4 f4 g4 h4"),
        ("move: step(any); state: { cooldown: 1 }", ""),
    ],
)
def test_patterns_among_pieces(body, reached):
    assert reach(play(variant(body), fen=BUSY), "d4") == squares(reached)


@pytest.mark.parametrize(
    ("direction", "white", "black"),
    [
        ("N", "d5", "d5"),
        ("S", "d3", "d3"),
        ("E", "e4", "e4"),
        ("W", "c4", "c4"),
        ("NE", "e5", "e5"),
        ("NW", "c5", "c5"),
        ("SE", "e3", "e3"),
        ("SW", "c3", "c3"),
        ("forward", "d5", "d3"),
        ("backward", "d3", "d5"),
        ("left", "c4", "e4"),
        ("right", "e4", "c4"),
        ("forward-left", "c5", "e3"),
        ("backward-right", "e3", "c5"),
        ("forward-diagonal", "c5 e5", "c3 e3"),
        ("backward-diagonal", "c3 e3", "c5 e5"),
    ],
)
def test_directions(direction, white, black):
    source = variant(f"move: step({direction})")
    assert reach(play(source, fen=EMPTY), "d4") == white
    assert reach(play(source, fen="8/8/8/8/3x4/8/7P/8 b"), "d4") == black


def test_named_patterns_may_refer_forward():
    source = variant("move: twice", "pattern twice = once * 2\npattern once = step(forward)")
    assert reach(play(source, fen=EMPTY), "d4") == "d6"


def test_the_lame_horse_is_blocked_on_its_first_leg():
    source = variant("move: step(orthogonal) + step(outward-diagonal)")
    assert reach(play(source, fen="8/8/8/3p4/2PX4/8/8/8 w"), "d4") == "c2 e2 f3 f5"


def test_a_condition_on_an_inner_leg_tests_where_that_leg_ends():
    source = variant("move: (step(sideways) where target on file c) + step(forward)")
    assert reach(play(source, fen=EMPTY), "d4") == "c5"


def test_a_condition_may_read_the_game():
    source = variant("move: step(forward) | step(right) where game.state.on", "state: { on: 0 }")
    assert reach(play(source), "a1") == "a2"
    assert reach(play(source, state={"game": {"on": 1}}), "a1") == "a2 b1"


def test_first_move():
    source = variant("move: step(sideways) | step(forward, 2) where first_move")
    assert reach(play(source), "a1") == "a3 b1"
    assert reach(play(source, "a1b1 h7 b1a1 h6"), "a1") == "b1"
    assert reach(play(source, fen="8/7p/8/8/8/8/8/X1X5 w"), "a1") == "a3 b1"
    assert reach(play(source, fen="8/7p/8/8/8/8/8/X1X5 w"), "c1") == "b1 d1"


def test_a_king_that_leaps_only_out_of_check():
    source = 'piece King { move: step(any) | leap(2, 1) where check; traits: [royal]; symbol: "K" }'
    assert reach(play(source, fen="1r5k/8/8/8/8/8/8/K7 w"), "a1") == "a2"
    assert reach(play(source, fen="r6k/8/8/8/8/8/8/K7 w"), "a1") == "b1 b2 b3 c2"


def with_kings(body):
    return f'piece Probe {{ {body}; symbol: "X" }}'


@pytest.mark.parametrize(
    ("body", "fen", "checks"),
    [
        ("move: hop(orthogonal)", "4x2k/8/8/4p3/8/8/8/4K3 w", True),
        ("move: hop(orthogonal)", "4x2k/8/8/8/8/8/8/4K3 w", False),
        ("move: slide(orthogonal); capture: none", "4x2k/8/8/8/8/8/8/4K3 w", False),
        ("move: slide(leap(2, 1))", "7k/8/8/2x5/8/8/8/4K3 w", True),
        ("move: slide(leap(2, 1))", "7k/8/8/2x5/8/3P4/8/4K3 w", False),
        ("move: slide(forward); state: { cooldown: 2 }", "4x2k/8/8/8/8/8/8/4K3 w", True),
        ("move: slide(any); traits: [phase]", "4x2k/8/8/8/8/8/8/4K3 w", False),
        ("move: step(any); capture: slide(any); traits: [phase]", "4x2k/8/8/8/8/8/4P3/4K3 w", True),
    ],
)
def test_any_capture_gives_check(body, fen, checks):
    assert play(with_kings(body), fen=fen).is_check() == checks


def test_no_piece_may_become_a_cannons_screen():
    game = play(with_kings("move: hop(orthogonal)"), fen="4x2k/8/8/8/8/8/3R4/4K3 w")
    assert "d2e2" not in ucis(game)
    assert "d2f2" in ucis(game)


def test_immune_pieces_cannot_be_captured_but_can_be_removed():
    source = with_kings("move: step(any); traits: [immune]")
    fen = "7k/8/8/x7/8/8/8/R3K3 w"
    assert reach(play(source, fen=fen), "a1") == "a2 a3 a4 b1 c1 d1"
    game = play(source + "\ntrigger t { do: remove pieces adjacent to target }", "a1a4", fen)
    assert game.piece_at("a5") is None


def test_an_explosive_piece_takes_its_neighbours_and_not_its_captor():
    source = with_kings("move: step(any); traits: [explosive]")
    game = play(source, "d1d5", "7k/8/2pp4/3xN3/8/8/8/3RK3 w")
    assert game.board_fen() == "7k/8/8/3R4/8/8/8/4K3"


def test_an_explosion_may_not_take_ones_own_king():
    source = with_kings("move: step(any); capture: none; traits: [explosive]")
    assert "d1d5" not in ucis(play(source, fen="7k/8/8/3xK3/8/8/8/3R4 w"))


def test_gaze_holds_what_it_reaches_except_royals():
    source = with_kings("move: slide(orthogonal); traits: [gaze]")
    game = play(source, fen="7k/8/8/8/x2N2N1/8/8/7K w")
    assert (reach(game, "d4"), reach(game, "g4")) == ("", "e3 e5 f2 f6 h2 h6")
    assert reach(play(source, fen="7k/8/8/8/x6K/8/8/8 w"), "h4") == "g3 g5 h3 h5"


def test_a_held_piece_still_gazes_and_gives_check():
    source = with_kings("move: slide(orthogonal); traits: [gaze]")
    game = play(source, fen="7k/8/8/8/x2X4/8/8/N6K w")
    assert (reach(game, "d4"), reach(game, "a1")) == ("", "")
    assert play(source, fen="3k4/8/8/8/x2X4/8/8/7K b").is_check()


def test_nothing_lowers_a_cooldown():
    source = "trigger tire { when: piece.type == Knight; do: set piece.state.cooldown = 1 }"
    assert reach(play(source, "Nf3 e6 e3 d6 d3 a6"), "f3") == ""


def test_each_piece_has_its_own_state():
    source = """
        piece Knight { move: leap(2, 1); state: { trail: [] }; symbol: "N" }
        trigger t { when: piece.type == Knight; do: set piece.state.trail += [origin] }
    """
    game = play(source, "Nf3 e6 Ne5")
    assert [game.piece_at(s).state["trail"] for s in ("e5", "b1")] == [("g1", "f3"), ()]


def test_ones_own_traits_can_be_tested():
    source = with_kings("move: step(any); traits: [holy]") + (
        "\ntrigger t { when: piece has holy; do: transform piece to Queen }"
    )
    assert occupant(play(source, "a1a2", "7k/8/8/8/8/8/8/X3K3 w"), "a2") == "White Queen"


@pytest.mark.parametrize(
    "body",
    [
        "move: slide(orthogonal); capture: hop(orthogonal)",
        "move: hop(any, 1) | step(any)",
        "move: slide(leap(2, 1))",
        "move: step(diagonal) + slide(outward-orthogonal)",
        "move: step(any) * 2",
        "move: slide(diagonal); capture: slide(diagonal); traits: [phase]",
        "move: slide(any, 2); traits: [gaze]",
        "move: slide(any, 2); traits: [explosive]",
        "move: slide(any); capture: slide(any) | step(any) where friend",
        "move: slide(any) where first_move or check | step(any); traits: [immune]",
        "move: step(any); traits: [royal]",
    ],
)
def test_both_paths_agree(body):
    fen = "r1x1k1xr/pppp1ppp/8/8/8/8/PPPP1PPP/R1X1K1XR w KQkq - 0 1"
    assert_paths_agree(build(with_kings(body)), seed=3, plies=40, fen=fen)
