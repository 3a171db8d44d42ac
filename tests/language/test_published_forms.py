"""The spellings of ChessLang's published manual, and the hints for those with no clear meaning."""

import pytest

from tests.support import build, diagnostics, occupant, play, reach, ucis

FOOLS_MATE = "f3 e5 g4 Qh4"
CROWD = "4k3/8/2p1n3/3p4/2P1P3/8/8/4K3 w - - 0 1"
STALEMATING = "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1"


def quietly(source, moves="", fen=None, **options):
    assert diagnostics(source) == []
    return play(source, moves, fen, **options)


def ending(game):
    return game.outcome() and (game.result(), game.outcome().reason)


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("remove enemies adjacent to piece", "remove opponent.pieces adjacent to piece"),
        ("remove enemies in radius(1) from target where Knight", "remove piece_at(e6)"),
        ("remove friends adjacent to piece", "remove piece_at(c4)"),
        ("if any enemy adjacent to piece: remove piece", "remove piece"),
        ("if count(enemies) == 3 and enemies < 4: remove piece", "remove piece"),
        ("remove target", "remove piece"),
        ("remove [c6]", "remove piece_at(c6)"),
        ("remove origin", "set game.state.x = 1"),
        ("remove rank(6)", "remove pieces on rank 6"),
        ("remove pieces in rank(4, 6)", "remove pieces where pos.rank == 3 or pos.rank == 5"),
        ("remove pieces in file(a-c)", "remove pieces on file c"),
        ("transform target to Queen", "transform piece to Queen"),
        ("move c6 to origin", "move piece_at(c6) to origin"),
        ("for p in pieces where p.type == Knight { remove p }", "remove piece_at(e6)"),
        ("for enemy in enemies where enemy.value == 3 { remove enemy }", "remove piece_at(e6)"),
        ("for enemy in pieces where enemy and Pawn { remove enemy }", "remove piece_at(c6)"),
        ("for s in squares where s == e6 { remove s }", "remove piece_at(e6)"),
        ("for s in rank(6) where enemy and s.file > 3 { remove s }", "remove piece_at(e6)"),
        ("for n in 1..8 where n == 6 { remove rank(n) }", "remove pieces on rank 6"),
        ("remove pieces in line(forward + diagonal) from piece", "remove pieces on rank 6"),
        ("create Rook at empty in [c6, d6, e6]", "create Rook at d6"),
        ("move piece to empty in [c6, d6, e6]", "move piece to d6"),
    ],
)
def test_an_action_is_the_same_as(short, long):
    games = (quietly(f"trigger t {{ do: {each} }}", "exd5", CROWD) for each in (short, long))
    assert len({game.board_fen() for game in games}) == 1


def test_a_piece_is_created_on_any_one_of_the_empty_squares():
    source = "trigger t { do: create Rook at empty adjacent to piece }"
    games = (play(source, "Kh1", "k7/8/8/8/8/8/7P/6K1 w", seed=seed) for seed in range(12))
    assert {tuple(s for s in ("g1", "g2") if game.piece_at(s)) for game in games} == {
        ("g1",),
        ("g2",),
    }


def test_every_empty_square_is_marked():
    source = "effect ash { }\ntrigger t { do: apply ash to empty in radius(1) from piece }"
    game = quietly(source, "Nf3")
    marked = [name for name in game.spec.board.names if game.effects_at(name)]
    assert marked == ["e3", "g3", "e4", "f4", "g4"]


def test_a_loop_called_piece_runs_once_a_turn():
    loop = "for piece in player.pieces where piece.type == Rook { set game.state.n += 1 }"
    assert quietly(f"trigger t {{ on: turn_start; do: {loop} }}").state["n"] == 2


def test_a_name_from_outside_keeps_its_meaning_in_a_loops_where():
    source = "trigger t { do: for piece in pieces where value > piece.value { remove piece } }"
    assert "outside the loop" in diagnostics(source)[0].message
    assert occupant(play(source, "exd5", CROWD), "e6") is None


def test_a_zone_called_enemies_is_still_a_zone():
    zone = "board:\n  zones:\n    enemies: [c6]\n"
    game = quietly(zone + "trigger t { do: remove pieces in enemies }", "exd5", CROWD)
    assert (occupant(game, "c6"), occupant(game, "e6")) == (None, "Black Knight")


@pytest.mark.parametrize(
    ("source", "moves", "fen", "expected"),
    [
        ("victory: Pawn on own rank 4", "e4", None, ("1-0", "victory")),
        ("victory: Pawn in own rank(4)", "e3 e5", None, ("0-1", "victory")),
        ("victory: far: Pawn in rank(4)", "e4", None, ("1-0", "far")),
        ("victory:\n  - checkmate\n  - captures > 0\n  - check", "e4 f5 Qh5", None, ("1-0", "victory_2")),
        ("victory: checkmate", FOOLS_MATE, None, ("0-1", "checkmate")),
        ("draw: move_count >= 3", "e4 e5", None, None),
        ("draw: game.move_count >= 3", "e4 e5 d4", None, ("1/2-1/2", "draw")),
        ("victory:\n  remove: [checkmate]\n  mate: check and no_legal_moves", FOOLS_MATE, None, ("0-1", "mate")),
        ("victory:\n  trap: no_legal_moves and not check", "Qf7", STALEMATING, ("1-0", "trap")),
        ("victory:\n  rest: player.no_legal_moves", "Qf7", STALEMATING, ("0-1", "rest")),
        ("draw:\n  remove: [stalemate]\n  x: no_legal_moves and not check", "Qf7", STALEMATING, ("1/2-1/2", "x")),
        ("draw:\n  calm: move_count == 3 and not check", "e4 f5 Qh5", None, None),
    ],
)  # fmt: skip
def test_endings(source, moves, fen, expected):
    assert ending(quietly(source, moves, fen)) == expected


@pytest.mark.parametrize(
    ("zone", "squares"),
    [
        ("rank(4)", "[a4-h4]"),
        ("[rank(1), file(h), e4]", "[a1-h1, h1-h8, e4]"),
        ("rank(4-5)", "[a4-h5]"),
        ("file(a, c..d)", "[a1-a8, c1-d8]"),
    ],
)
def test_ranks_and_files_as_zones(zone, squares):
    source = "board:\n  zones:\n    z: %s\nstate: { z: zone.z, inline: %s }"
    state = quietly(source % (zone, zone)).state
    assert state["z"] == state["inline"] == quietly(source % (squares, squares)).state["z"]


@pytest.mark.parametrize(
    ("pattern", "targets"),
    [
        ("step(forward + diagonal)", "c5 e5"),
        ("slide(backward+left, 2)", "b2 c3"),
        ("forward + diagonal", "c5 e5"),
        ("forward | backward", "d3 d5"),
        ("step(forward)\n    | step(left)", "c4 d5"),
        ("step(forward) |  # or\n\n    step(left) |\n    step(right)", "c4 d5 e4"),
        ("step(forward)\n    # and then\n    + step(left)", "c5"),
        ("step(orthogonal)\n    where target on rank 4\n      and target != c4", "e4"),
        ("step(orthogonal) where target == c4 or\n    target == d5", "c4 d5"),
    ],
)
def test_patterns(pattern, targets):
    fen = "k7/8/8/8/3Q4/8/8/7K w"
    for source in (
        f"piece Queen {{\n  move: {pattern}\n}}",
        f"pattern p = {pattern}\npiece Queen {{ move: p }}",
        f"pieces:\n  Queen:\n   move: {pattern}",
    ):
        assert reach(quietly(source, fen=fen), "d4") == targets


def test_an_ending_goes_on_over_lines():
    source = "victory:\n  far: Pawn on rank 4\n    and Pawn on rank 3\n  near: false"
    assert ending(play(source, "e4 e6")) is None
    assert ending(play(source, "e4 e6 d3")) == ("1-0", "far")


def test_the_pieces_section_changes_only_what_it_names():
    source = """
        pieces:
          Pawn:
            promote_to: [Rook, Camel]
            capture: step(forward)
          King: { value: 4 }
          Camel:
            move: leap(3, 1)
            symbol: "C"
    """
    game = quietly(source, fen="nn5k/1P6/8/8/8/8/8/K7 w")
    assert [each for each in ucis(game) if each[0] == "b"] == ["b7b8c", "b7b8r"]
    assert (game.piece_at("a1").value, game.piece_at("a1").royal) == (4, True)


@pytest.mark.parametrize(
    ("listed", "blocks"),
    [("[all]", "all"), ("[enemy, friend]", "all"), ("[enemy]", "enemy"), ("[]", "none")],
)
def test_blocks_as_a_list(listed, blocks):
    source = f"effect e {{ blocks: {listed} }}\ntrigger t {{ do: apply e to origin }}"
    assert quietly(source, "e4").effects_at("e2")[0].blocks == blocks


def test_an_opacity_is_drawn():
    source = "effect e { visual: highlight(blue, 0.25) }\ntrigger t { do: apply e to piece }"
    assert 'fill-opacity="0.25"' in quietly(source, "e4").svg()


def test_each_event_of_a_script_has_its_type():
    source = """script {
      game.state.seen = [];
      for (const name of ["move", "capture", "promotion", "check", "turnEnd", "turnStart"])
        game.on(name, e => game.state.seen.push(e.type));
    }"""
    seen = quietly(source, "bxa8=Q", "r6k/1P6/8/8/8/8/8/1K6 w").state["seen"]
    assert " ".join(seen) == "turnStart capture promotion move check turnEnd turnStart"


def test_a_scripts_settings_can_be_called():
    source = """script {
      game.state.before = [game.canEndTurn(), game.getStatus(), game.canEndTurn];
      game.canEndTurn = false;
      game.getStatus = "busy";
      game.state.after = [game.canEndTurn(), game.getStatus()];
    }"""
    state = build(source).Game().state
    assert (state["before"], state["after"]) == ((True, "White to move", True), (False, "busy"))


@pytest.mark.parametrize(
    ("source", "hint"),
    [
        ("piece Queen { move: castle }", "traits: [castle]"),
        ("piece Queen { move: step(any) | castle(kingside) }", "traits: [castle]"),
        ("piece Queen { move: castle kingside }", "traits: [castle]"),
        ("piece Queen { move: promote where target on rank 8 }", "promote_to"),
        ("piece Queen { move: promote([Rook, Knight]) }", "promote_to"),
        ("piece Queen { move: promote to Rook }", "promote_to"),
        ("effect fire { damages: 1 }", "on_enter: set piece.state.hp"),
        ("effect fire {\n  damages: [enemy]\n}", "on_enter: set piece.state.hp"),
        ("effect fire { on_turn: set piece.state.hp -= 1 }", "on: turn_start"),
        ("effect fire {\n  on_turn: {\n    remove piece\n  }\n}", "on: turn_start"),
        ("effect fire {\n  on_turn:\n    remove piece\n}", "on: turn_start"),
        ("effect haste { modify: move }", "extend piece"),
        ("effect haste {\n  modify: {\n    move: step(any) | leap(2, 1)\n  }\n}", "extend piece"),
        ("effect haste {\n  modify:\n    move: slide(any) where empty\n}", "extend piece"),
        ("trigger t { do: pin target }", "'gaze'"),
        ("trigger t { do: pin(target) }", "'gaze'"),
        ("trigger t { when: piece.pinned; do: cancel }", "'gaze'"),
        ("trigger t { when: pin; do: cancel }", "'gaze'"),
        ("piece Queen { move: slide(any); traits: [pin] }", "'gaze'"),
        ("script { Knight.actions = { blink: () => 1 } }", "action blink"),
        ("script { Knight.actions.push(1) }", "action blink"),
        ("trigger t { when: check; do: cancel }", "opponent.in_check"),
        ("trigger t { when: no_legal_moves; do: cancel }", "opponent.no_legal_moves"),
        ("trigger t { when: rank(target) == 8; do: cancel }", "target.rank"),
        ("piece Queen { move: step(orthogonal + diagonal) }", "step(orthogonal) | step(diagonal)"),
        ("pieces: [Knight]", "indent each type"),
    ],
)
def test_the_hint_shows_our_way(source, hint):
    (found,) = diagnostics(source)
    assert hint in found.hint
