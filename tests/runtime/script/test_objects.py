"""`game`, `board`, pieces and the global functions."""

import logging
import random

import pytest

from tests.runtime.script.support import play, ucis, value

PIT = "board:\n  holes: [a5]"


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        (
            "[game.currentPlayer, game.turnNumber, game.isOver, game.winner]",
            ("Black", 2, False, None),
        ),
        ("game.moveHistory.map(m => [m.piece.type, m.from, m.to])", (("Pawn", "e2", "e4"),)),
        ("[game.lastMove?.player, game.lastMove?.captured]", ("White", None)),
        ("[board.pieces.length, board.emptySquares().length]", (32, 31)),
        ("board.getPieces(Black, Rook).map(p => p.pos)", ("a8", "h8")),
        ("board.getPieces(null, 'King').map(p => p.owner)", ("White", "Black")),
        ("[board.at('e2'), board.at({file: 8, rank: 0}), board.at(null)]", (None, None, None)),
        ("board.at('e1') === board.at({file: 4, rank: 0})", True),
        ("board.pieces.indexOf(board.at('b1'))", 1),
        ("['e2', 'e4', 'a5', {file: -1, rank: 0}].map(board.isEmpty)", (True, False, False, False)),
        ("['h8', 'i1', 'a5', 'x', 3, {file: 0.5, rank: 0}].filter(isValidPos)", ("h8",)),
        ("[adjacent('a1'), board.adjacent('a4').length]", (("b1", "a2", "b2"), 4)),
        ("[toSquare({file: 4, rank: 3}), toSquare({file: 9, rank: 0})]", ("e4", None)),
        ("[parseSquare('c2').file, parseSquare('c2').rank, parseSquare('?')]", (2, 1, None)),
        ("parseSquare('e1') === board.at('e1').pos", True),
        ("[distance('a1', 'c7'), distance(board.at('e1'), {file: -2, rank: 0})]", (6, 6)),
        ("getRay('a1', 'N')", ("a2", "a3", "a4")),
        ("getRay('e4', 'forward', 2)", ("e3", "e2")),
        ("getRay('a1', {file: 1, rank: 2})", ("b3", "c5", "d7")),
        ("getRay('a1', [1, 1], 1)", ("b2",)),
        ("Object.keys(board.toJSON())", ("width", "height", "pieces")),
        ('JSON.stringify(board).includes(\'"type":"Queen"\')', True),
        ("[White, Queen, typeof Queen]", ("White", "Queen", "string")),
    ],
)
def test_queries(expression, expected):
    assert value(expression, "e4", PIT) == expected


def test_a_piece():
    knight = dict(value("({ ...board.at('f3'), state: null, id: null })", "Nf3"))
    assert knight == {
        **{"type": "Knight", "owner": "White", "pos": "f3", "startPos": "g1", "hasMoved": True},
        **{"traits": knight["traits"], "value": 3, "state": None, "id": None},
    }
    assert value("board.at('e1').traits.includes('royal')") is True
    assert len(set(value("board.pieces.map(p => p.id)"))) == 32


def test_check_queries():
    expression = "[White, Black].flatMap(side => [game.isCheck(side), game.isCheckmate(side)])"
    assert value(expression, "f3 e5 g4 Qh4") == (True, True, False, False)
    assert value(expression, "e4 f5 Qh5") == (False, False, True, False)


def test_actions():
    script = """game.state.results = [
        board.movePiece("b1", "c4"), board.movePiece("g1", "g2"), board.movePiece("e4", "e5"),
        board.removePiece("h1").type, board.removePiece("h1"),
        board.createPiece(Queen, Black, "a4").owner, board.createPiece(Queen, Black, "a2")];
        transform(board.at("a1"), Bishop); board.at("h7").owner = White;"""
    game = play(script)
    assert game.state["results"] == (True, False, False, "Rook", None, "Black", None)
    assert game.fen().startswith("rnbqkbnr/pppppppP/8/8/q1N5/8/PPPPPPPP/B1BQKBN1 w kq")


def test_a_captured_piece_can_come_back():
    game = play("game.on('capture', e => board.movePiece(e.captured, 'h5'))", "e4 d5 exd5")
    assert game.piece_at("h5").owner == "Black"


def test_marks_block_and_age():
    wall = "effect wall { blocks: all; duration: 1 }\neffect dust { visual: 'grey' }"
    script = """for (const pos of ["e3", "d3", "c3"]) { board.mark(pos, "wall"); board.mark(pos, "dust") }
        board.unmark("d3", "wall"); board.unmark("c3")"""
    game = play(script, declarations=wall)
    assert [len(game.effects_at(square)) for square in ("e3", "d3", "c3")] == [2, 1, 0]
    assert not {"e2e3", "e2e4"} & ucis(game)
    game.push("a3")
    game.push("a6")
    assert "e2e4" in ucis(game)


def test_a_cooldown_set_by_a_script_holds_a_piece():
    assert "g1f3" not in ucis(play("board.at('g1').state['cool' + 'down'] = 1"))


def test_dice_share_the_games_rolls():
    script = (
        "game.state.all = [2d6 + 1, d20, 2d6kh1, roll('1d4*2'), roll(2d10>7), d%, 1d6!, 1d6!=3]"
    )
    game = play(script, rolls=[1, 2, 20, 3, 5, 4, 7, 6, 99, 6, 2, 3])
    assert game.state["all"] == (4, 20, 5, 8, 1, 99, 8, False)


def test_math_random_is_the_games_stream():
    rng = random.Random(9)
    expected = (rng.random(), 1 + int(rng.random() * 6), rng.random())
    assert value("[Math.random(), 1d6, Math.random()]", seed=9) == expected


def test_console_logs_but_not_in_a_replay(caplog):
    caplog.set_level(logging.INFO, "chesslang.script")
    script = "console.log('%s', 1.0, [null], {a: 1}); game.on('move', e => console.warn(e.player))"
    play(script, "e4").copy()
    assert caplog.record_tuples == [
        ("chesslang.script", logging.INFO, '%s 1 [null] {"a":1}'),
        ("chesslang.script", logging.WARNING, "White"),
    ]
