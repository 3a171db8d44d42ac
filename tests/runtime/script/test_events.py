"""When handlers run, what they see, and how they steer the turn."""

import pytest

from chesslang import IllegalMoveError, RuleError
from tests.runtime.script.support import play, snapshot, ucis

PROMOTING = "1n2k3/P7/8/8/8/8/8/4K3 w - - 0 1"


def test_each_handler_follows_its_triggers_and_move_follows_promotion():
    events = ["game_start", "turn_start", "move", "capture", "promotion", "check", "turn_end"]
    triggers = "\n".join(
        f'trigger t_{on} {{ on: {on}; do: set game.state.log += ["{on}"] }}' for on in events
    )
    script = """
        game.state.log = ["script"];
        for (const name of ["turnEnd", "check", "move", "promotion", "capture", "turnStart"])
          game.on(name, () => game.state.log.push(name.toUpperCase()));"""
    log = play(script, "a7b8q", triggers, fen=PROMOTING).state["log"]
    assert " ".join(log) == (
        "script game_start turn_start TURNSTART capture CAPTURE move promotion PROMOTION MOVE "
        "check CHECK turn_end TURNEND turn_start TURNSTART"
    )


def test_what_events_hold():
    script = """
        game.on("capture", e => game.state.capture = [e.piece.type, e.from, e.to, e.player, e.captured.type]);
        game.on("promotion", e => game.state.promotion = [e.originalType, e.newType, e.piece.type]);
        game.on("check", e => game.state.check = [e.player, e.king.pos, e.checkingPieces.map(p => p.pos)]);
        game.on("turnEnd", e => game.state.ended = e.player);
        game.on("turnStart", e => game.state.started = e.player);"""
    assert dict(play(script, "a7b8q", fen=PROMOTING).state) == {
        "capture": ("Pawn", "a7", "b8", "White", "Knight"),
        "promotion": ("Pawn", "Queen", "Queen"),
        "check": ("Black", "e8", ("b8",)),
        "ended": "White",
        "started": "Black",
    }


def test_castling_and_en_passant_as_events():
    script = 'game.on("move", e => game.state.seen = [e.from, e.to, e.captured?.pos ?? null])'
    fen = "4k3/8/8/3pP3/8/8/8/4K2R w K d6 0 1"
    assert play(script, "e1g1", fen=fen).state["seen"] == ("e1", "g1", None)
    assert play(script, "e5d6", fen=fen).state["seen"] == ("e5", "d6", "d5")


def test_a_type_hears_only_its_own_moves():
    script = """
        game.state.log = [];
        [Knight, Bishop].forEach(type => type.on("move", piece => game.state.log.push(piece.pos)));
        Knight.on("capture", (piece, captured) => game.state.log.push(piece.type + captured.type));"""
    log = play(script, "Nf3 e5 Nxe5 Bd6 d4 Bxe5").state["log"]
    assert log == ("f3", "KnightPawn", "e5", "d6", "e5")


def test_listing_moves_runs_no_handler():
    script = 'game.on("move", () => { while (true) {} })'
    game = play(script, declarations="trigger t { on: move; do: remove piece_at(a7) }")
    assert len(game.legal_moves) == 20


@pytest.mark.parametrize("event", ["capture", "move"])
def test_cancel_restores_the_board_but_not_state(event):
    script = f"""
        let tries = 0;
        game.on("{event}", e => {{
          board.removePiece("e1"); tries++; e.cancel(); game.state.tries = tries;
        }});
        game.on("move", () => game.state.later = true);"""
    game = play(script, fen=PROMOTING)
    before = snapshot(game)
    game.push("a7b8q")
    assert (game.board_fen(), game.turn) == (PROMOTING.split()[0], "Black")
    assert dict(game.state) == {"tries": 1}
    game.pop()
    assert snapshot(game) == before
    game.push("a7b8q")
    assert game.state["tries"] == 1


def test_only_the_current_move_can_be_cancelled():
    script = 'let old; game.on("move", e => { old?.cancel(); old = e })'
    with pytest.raises(RuleError, match="can be cancelled"):
        play(script, "e4 e5")
    with pytest.raises(RuleError, match="can be cancelled"):
        play('game.on("turnEnd", e => e.cancel())', "e4")


def test_the_first_result_stands_and_later_handlers_are_skipped():
    script = """
        game.on("move", () => {
          game.declareWinner(Black); game.declareDraw("late");
          game.state.seen = [game.isOver, game.winner];
        });
        game.on("move", () => game.state.later = true);"""
    game = play(script, "e4")
    assert (game.outcome(), dict(game.state)) == (("Black", "script"), {"seen": (True, "Black")})
    assert not game.legal_moves


def test_a_royal_that_a_handler_exposes_can_be_captured():
    script = 'game.on("move", () => board.removePiece("e2"))'
    game = play(script, "a2a3 e8e1", fen="k3r3/8/8/8/8/8/P3P3/4K3 w - - 0 1")
    assert game.outcome() == ("Black", "royal_captured")


def test_a_script_turns_off_insufficient_material():
    assert play("", fen="4k3/8/8/8/8/8/8/4K3 w - - 0 1").outcome() is None


def turns(script, count, declarations=""):
    game, sides = play(script, declarations=declarations), ""
    for _ in range(count):
        sides += game.turn[0]
        game.push(min(ucis(game)))
    return sides


@pytest.mark.parametrize(
    ("script", "sides"),
    [
        ("", "WBWBW"),
        ("// game.endTurn()\nconst endTurn = 'game.endTurn'", "WBWBW"),
        ("function never() { game.endTurn() }", "WWWWW"),
        ("const g = game; function never() { g.endTurn() }", "WWWWW"),
        ("const { endTurn } = game; let n = 0; game.on('move', () => n++ && endTurn())", "WWBWB"),
        ("game.on('move', () => game.moveHistory.length % 2 || game.endTurn())", "WWBBW"),
        ("game.on('turnEnd', () => game.endTurn()); game.endTurn()", "WBBBB"),
        ("game.allowExtraMove(Black)", "WBBWB"),
        ("game.on('move', e => game.moveHistory.length === 2 && game.allowExtraMove())", "WBBWB"),
        ("game.on('move', () => game.canEndTurn = game.moveHistory.length > 2)", "WWWBW"),
        ("game.canEndTurn = () => game.moveHistory.length !== 2", "WBBWB"),
    ],
)
def test_turn_order(script, sides):
    assert turns(script, 5) == sides


def test_a_declared_turn_length_still_holds():
    script = "game.on('move', e => e.player === Black && game.endTurn())"
    assert turns(script, 6, "turn:\n  moves: 2") == "WWBWWB"


def test_a_side_with_no_move_left_ends_its_turn():
    game = play("game.canEndTurn = false", "h3h4", fen="k7/8/8/7p/8/7P/2q5/K7 w - - 0 1")
    assert game.turn == "Black"


def test_end_turn_waits_for_decisions():
    question = "trigger ask { on: move; optional: true; do: set game.state.asked = 1 }"
    game = play("game.on('move', () => game.endTurn())", "e4", question)
    assert (game.turn, ucis(game)) == ("White", {"yes", "no"})
    game.push("yes")
    assert game.turn == "Black"


def test_validate_gives_its_reason_and_place():
    game = play(
        "\nPawn.validate = (p, m) => ({ valid: m.to.file < 1, reason: `not ${m.to.file}` })"
    )
    assert ucis(game) == {"a2a3", "a2a4", "b1a3", "b1c3", "g1f3", "g1h3"}
    for move in ("e2e4", "e4"):
        with pytest.raises(IllegalMoveError, match=r"Pawn.validate \(variant.cl:2\).*not 4"):
            game.push(move)


def test_validate_counts_for_mate_but_not_for_check():
    game = play("King.validate = Rook.validate = () => false", fen="k3r3/8/8/8/8/8/8/4K3 w - - 0 1")
    assert game.outcome() == ("Black", "checkmate")


def test_validate_comes_before_must():
    script = "Pawn.validate = (piece, move) => !move.captured"
    game = play(script, "e4 d5", "rules:\n  must:\n    take: capture")
    assert "e4e5" in ucis(game)
    assert "e4d5" not in ucis(game)


def test_a_validate_set_in_play_is_undone():
    game = play("game.on('move', () => Pawn.validate = () => false)", "e4")
    assert len(game.legal_moves) == 4
    game.pop()
    assert game.perft(1) == 20


def test_validate_may_use_what_it_makes_and_ask_about_check():
    script = """Knight.validate = () => {
        let n = 0; const seen = []; [1, 2].forEach(x => { n += x; seen.push(x) });
        return n !== 3 || game.isCheckmate(Black) || game.isCheck() }"""
    assert len(play(script).legal_moves) == 16


@pytest.mark.parametrize(
    "deed",
    [
        "n++",
        "list.push(1)",
        "game.state.n = 1",
        "game.state.kept.push(1)",
        "piece.state.n = 1",
        "board.removePiece('a2')",
        "game.declareDraw()",
        "game.on('move', () => 1)",
        "Math.random()",
        "1d6",
    ],
)
def test_validate_may_change_nothing(deed):
    script = f"""let n = 0; const list = []; game.state.kept = [];
        game.getStatus = () => n + list;
        Knight.validate = piece => {{ {deed}; return false }}"""
    game = play(script)
    before = snapshot(game)
    assert "g1f3" in ucis(game)
    with pytest.raises(RuleError, match=r"variant.cl:3: validate may change nothing"):
        game.push("g1f3")
    assert snapshot(game) == before
    assert game.status == "0"


def test_each_call_of_validate_has_its_own_budget():
    script = """Knight.validate = (piece, move) => {
        for (let i = 0; i < 200000; i++) {}
        return move.to.file === 0 }"""
    assert {uci for uci in ucis(play(script)) if uci[1] == "1"} == {"b1a3"}


def test_validate_must_give_a_verdict():
    with pytest.raises(RuleError, match=r"variant.cl:2: validate must return .* not undefined"):
        play("\nKnight.validate = () => {}", "Nf3")


def test_status():
    assert play("").status is None
    assert play("game.getStatus = 'plain'").status == "plain"
    script = "game.getStatus = () => game.isOver ? `${game.winner} won` : game.turnNumber"
    assert play(script, "f3 e5").status == "3"
    assert play(script, "f3 e5 g4 Qh4").status == "Black won"
    with pytest.raises(RuleError, match=r"variant.cl:1: getStatus may change nothing"):
        _ = play("game.getStatus = () => game.state.n = 1").status
