"""Marks: whom they block, how long they last, and `on_enter`."""

import pytest

from tests.support import build, occupant, play, reach, ucis

ROOKS = "3r3k/8/8/8/8/8/8/3R3K"


def marked(fields, square="d4"):
    return f"""
        effect spot {{ {fields} }}
        trigger lay {{ on: game_start; do: mark {square} with spot }}
    """


@pytest.mark.parametrize(
    ("blocks", "owner_passes", "enemy_passes"),
    [("none", True, True), ("enemy", True, False), ("friend", False, True), ("all", False, False)],
)
def test_blocks_is_seen_from_the_owner(blocks, owner_passes, enemy_passes):
    game = play(marked(f"blocks: {blocks}"), fen=f"{ROOKS} w")
    assert [move in ucis(game) for move in ("d1d3", "d1d4", "d1d5")] == [True, *[owner_passes] * 2]
    game.push("h1g1")
    assert [move in ucis(game) for move in ("d8d5", "d8d4", "d8d3")] == [True, *[enemy_passes] * 2]


def test_a_mark_belongs_to_the_player():
    source = marked("visual: highlight(red)")
    (mark,) = play(source, fen=f"{ROOKS} b").effects_at("d4")
    assert (mark.name, mark.owner, mark.visual) == ("spot", "Black", "red")
    assert isinstance(mark, build(source).Spot)


def test_a_blocked_square_is_neither_captured_on_nor_attacked():
    source = marked("blocks: all")
    assert "d1d4" not in ucis(play(source, fen="7k/8/8/8/3r4/8/8/3R3K w"))
    assert not play(source, fen="3r3k/8/8/8/3K4/8/8/8 w").is_check()
    assert not play(source, fen="3r3k/8/8/8/8/8/8/3K4 w").is_check()


def test_a_piece_may_leave_a_blocked_square():
    assert "d4d8" in ucis(play(marked("blocks: all"), fen="7k/8/8/8/3R4/8/8/7K w"))


def test_a_blocked_square_is_not_clear_but_a_leap_passes_over():
    game = play(marked("blocks: all", "g3"))
    assert (reach(game, "g2"), reach(game, "g1")) == ("", "f3 h3")


@pytest.mark.parametrize("square", ["f1", "g1"])
def test_castling_does_not_cross_a_blocked_square(square):
    game = play(marked("blocks: all", square), fen="4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1")
    assert ("e1g1" in ucis(game), "e1c1" in ucis(game)) == (False, True)


def test_en_passant_does_not_land_on_a_blocked_square():
    game = play(marked("blocks: enemy", "e3"), "e2e4", "4k3/8/8/8/3p4/8/4P3/4K3 w")
    assert reach(game, "d4") == "d3"


def test_nothing_is_dropped_on_a_blocked_square():
    source = marked("blocks: all") + "setup:\n          hand:\n            White: [Knight]"
    assert [move in ucis(play(source)) for move in ("N@d4", "N@e4")] == [False, True]


@pytest.mark.parametrize("duration", [1, 2, 3])
def test_duration_does_not_count_the_current_turn(duration):
    game = play(f"""
        effect trail {{ duration: {duration} }}
        trigger lay {{ when: origin == e2; do: mark origin with trail }}
    """)
    present = []
    for move in ["e4", "e5", "d3", "d6", "a3"]:
        game.push(move)
        present.append(bool(game.effects_at("e2")))
    assert present == [True] * duration + [False] * (5 - duration)


def test_marking_again_renews():
    source = """
        effect trail { duration: 2 }
        trigger lay { when: turn_number <= 2; do: mark a5 with trail }
    """
    assert [mark.owner for mark in play(source, "e4 e5 d3").effects_at("a5")] == ["Black"]
    assert play(source, "e4 e5 d3 d6").effects_at("a5") == []


def test_marks_age_between_turn_end_and_turn_start():
    source = """
        effect trail { duration: 1 }
        trigger lay { when: origin == e2; do: mark origin with trail }
        trigger late { on: turn_end; do: set game.state.at_end = e2 has trail }
        trigger early { on: turn_start; do: set game.state.at_start = e2 has trail }
    """
    assert play(source, "e4 e5").state == {"at_start": False, "at_end": True}


def test_on_enter_fires_where_a_move_ends_and_not_where_it_passes():
    source = marked("on_enter: transform piece to Knight")
    assert occupant(play(source, "d1d4", f"{ROOKS} w"), "d4") == "White Knight"
    assert occupant(play(source, "d1d5", f"{ROOKS} w"), "d5") == "White Rook"
    assert occupant(play(source, "h1g1 d8d4", f"{ROOKS} w"), "d4") == "Black Knight"


def test_a_piece_that_would_vanish_cannot_block_a_check():
    game = play(marked("on_enter: remove piece"), fen="3r3k/8/8/8/R7/1R6/8/3K4 w")
    assert ("a4d4" in ucis(game), "b3d3" in ucis(game)) == (False, True)


def test_a_mark_laid_by_the_move_can_answer_a_check():
    source = """
        effect wall { blocks: enemy }
        trigger build { when: piece.type == Pawn; do: mark d4 with wall }
    """
    assert "a2a3" in ucis(play(source, fen="3r3k/8/8/8/8/8/P7/3K4 w"))
