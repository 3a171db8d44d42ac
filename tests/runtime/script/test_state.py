"""What a script keeps belongs to one game, and is shared with that game's triggers."""

import pickle
import random
import weakref

import pytest

import chesslangc
from chesslang import RuleError
from tests.runtime.script.support import play, snapshot
from tests.support import assert_paths_agree, build

# Changes something of every kind on every move, and shows it all in the status line.
BUSY = """
    let count = 0; var last;
    const nested = { list: [[0]], byType: { a: 1, b: 2 } }, ticks = [];
    const history = game.state.history = [];
    game.state.table = { inner: nested.byType };
    for (let i = 0; i < 2; i++) ticks.push(() => i++);
    game.on("move", e => {
      count += 1d6; last = toSquare(e.to); ticks[count % 2]();
      nested.list[0].unshift(count); nested.list[0].sort().splice(3); nested.list[count % 3 + 1] = [last];
      if (e.piece.type in nested.byType) delete nested.byType[e.piece.type];
      else nested.byType[e.piece.type] = count;
      history.push(last); if (history.length > 3) history.shift();
      (e.piece.state.trail ??= []).push(e.from);
      if (count % 4) game.state["f" + count % 3] = count; else delete game.state.f1;
      if (count % 7 === 0) game.on("turnEnd", () => count++);
      if (count % 5 === 0) game.allowExtraMove(e.player);
      if (count % 11 === 0) board.createPiece(Knight, e.player, board.emptySquares()[count % 9]);
      if (count % 13 === 0 && e.piece.type !== King) transform(e.piece, Bishop);
      if (count % 6 === 0) e.cancel();
    });
    Pawn.validate = (piece, move) => move.to.file !== count % 8;
    game.getStatus = () => JSON.stringify([count, last, nested, game.state, game.moveHistory.length]);
"""


@pytest.mark.parametrize("seed", range(4))
def test_pop_copy_and_pickle_cover_everything(seed):
    rng, game, past = random.Random(seed), play(BUSY, seed=seed), []
    for _ in range(90):
        if past and (rng.random() < 0.3 or not game.legal_moves):
            game.pop()
            assert snapshot(game) == past.pop()
        else:
            past.append(snapshot(game))
            game.push(rng.choice(game.legal_moves))
    for twin in (game.copy(), pickle.loads(pickle.dumps(game)), game.from_json(game.to_json())):
        assert snapshot(twin) == snapshot(game)


WATCHING = """
    game.state.seen = { captures: 0 };
    game.on("capture", e => { game.state.seen.captures++; e.piece.state.kills = 1 });
    game.on("move", e => { if (game.turnNumber === 30) { %s } });"""


@pytest.mark.parametrize(
    "script",
    [
        BUSY,
        "",
        WATCHING % "",
        WATCHING % "e.cancel()",
        WATCHING % "game.canEndTurn = () => game.moveHistory.length % 3",
        WATCHING % "board.getPieces(null, Pawn).forEach(p => board.removePiece(p))",
        WATCHING % "King.validate = (piece, move) => move.to.file === move.from.file",
        WATCHING % "board.getPieces(null, Queen).forEach(p => p.state.cooldown = 1)",
    ],
)
@pytest.mark.parametrize("seed", range(2))
def test_the_short_cuts_agree_with_the_general_path(script, seed):
    assert_paths_agree(build(f"script {{ {script} }}"), seed, plies=70)


def test_two_games_share_nothing():
    first, second = play(BUSY, seed=1), play(BUSY, seed=1)
    twin, before = first.copy(), snapshot(second)
    first.push("e4")
    assert snapshot(second) == snapshot(twin) == before != snapshot(first)


def test_a_dropped_game_does_not_wait_for_the_collector():
    game = play(BUSY, "e4", seed=1)
    engine = weakref.ref(game._state)
    del game
    assert engine() is None


def test_arrays_in_state_keep_their_identity():
    script = """const list = game.state.a = game.state.b = [];
        game.on("move", () => { list.push(1); game.state.same = game.state.a === list })"""
    assert dict(play(script, "e4 e5").state) == {"a": (1, 1), "b": (1, 1), "same": True}


def test_triggers_read_what_scripts_store():
    script = """game.state.spot = { file: 0, rank: 3 }; game.state.kinds = [Pawn];
        game.state.victim = board.at("h7"); game.state.kinds.push(Rook)"""
    trigger = """trigger t { on: move; do: {
        create Queen at game.state.spot; remove game.state.victim
        transform piece to game.state.kinds[1] } }"""
    assert (
        play(script, "e4", trigger).board_fen() == "rnbqkbnr/ppppppp1/8/8/Q3R3/8/PPPP1PPP/RNBQKBNR"
    )


def test_scripts_read_what_triggers_store():
    declarations = """state: { list: [1, 2] }
        trigger t { on: move; do: {
          set game.state.who = player; set game.state.at = target; set game.state.it = piece } }"""
    script = """game.on("move", e => { const s = game.state; s.list.push(3);
        s.seen = [s.who === "White", typeof s.who, s.who.length, board.at(s.at) === s.it, s.unset] })"""
    state = play(script, "e4", declarations).state
    assert (state["list"], state["seen"]) == ((1, 2, 3), (True, "string", 5, True, None))


def test_a_trigger_notices_that_a_script_changed_a_fields_type():
    declarations = "state: { n: 1 }\ntrigger t { on: move; do: set game.state.n *= 3 }"
    with pytest.raises(RuleError, match="expected a number"):
        play("game.state.n = 'x'", "e4", declarations)


def test_python_cannot_change_state():
    state = play("game.state.table = { list: [1] }").state
    assert state["table"] == {"list": (1,)}
    with pytest.raises(TypeError):
        state["table"]["list"] = 2


@pytest.mark.parametrize(
    ("change", "repeats"),
    [("n++", True), ("game.state.o.n++", False), ("e.piece.state.n = n++", False)],
)
def test_state_tells_positions_apart_and_variables_do_not(change, repeats):
    script = f"let n = 1; game.state.o = {{ n }}; game.on('move', e => {change})"
    assert play(script, "Nf3 Nf6 Ng1 Ng8 " * 2).is_game_over() == repeats


def test_blocks_merge_and_a_child_sees_its_base(tmp_path):
    (tmp_path / "base.cl").write_text(
        "script { const a = 1, b = 2; game.state.log = [later()] }\n"
        "script { function later() { return a + b } }\n"
        "script { game.on('move', () => game.state.log.push(b,\n missing())); var missing }\n"
    )
    (tmp_path / "child.cl").write_text(
        'extends: "base.cl"\nscript { const b = 10; game.state.log.push(a + b) }'
    )
    game = chesslangc.load(tmp_path / "child.cl").Game()
    assert game.state["log"] == (3, 11)
    with pytest.raises(RuleError, match=r"base.cl:3: expected a function"):
        game.push("e4")
