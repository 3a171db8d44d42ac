"""Variants from the manual, move for move against referees written on python-chess."""

import random
import re

import chess
import pytest

from tests.support import ROOT, assert_paths_agree, build, ucis

PAGE = (ROOT / "docs" / "variants.md").read_text(encoding="utf-8")
SOURCES = dict(re.findall(r'```chesslang title="(\w+)\.cl"\n(.*?)```', PAGE, re.DOTALL))
START = "r1b1k2n/1P3pp1/2n5/3q4/1p2P3/2N2B2/P5p1/R3K2Q w - - 0 1"


def after(board, move):
    board = board.copy(stack=False)
    board.push(move)
    return board


def is_lonely(board, target):
    return not chess.BB_KING_ATTACKS[target] & board.occupied


def has_standoff(board, target):
    return any(
        board.attacks_mask(square) & board.pieces_mask(piece.piece_type, not piece.color)
        for square, piece in board.piece_map().items()
        if piece.piece_type != chess.KING
    )


def forbidding(is_void):
    def existing(board):
        found = ((move, after(board, move)) for move in board.pseudo_legal_moves)
        return {move: then for move, then in found if not is_void(then, move.to_square)}

    def referee(board):
        return {
            move.uci(): then
            for move, then in existing(board).items()
            if not any(
                not is_void(after(then, reply), reply.to_square)
                for reply in then.generate_pseudo_legal_moves(
                    to_mask=then.pieces_mask(chess.KING, board.turn)
                )
            )
        }

    return referee


def makes(board, move):
    """The ways to finish a capture, each with the position that it leaves."""
    captor, taken = board.piece_at(move.from_square), after(board, move)
    victim = board.piece_at(move.to_square) or chess.Piece(chess.PAWN, not board.turn)
    ghost = taken.copy()
    ghost.set_piece_at(move.to_square, victim)
    quiet = ghost.generate_pseudo_legal_moves(1 << move.to_square, ~ghost.occupied)
    for spot in {each.to_square for each in quiet}:
        name, rank = chess.square_name(spot), chess.square_rank(spot ^ 56 * (not board.turn))
        ends = {f"make:{name}": captor.piece_type}
        if captor.piece_type == chess.PAWN and rank in (0, 7):
            ends = {f"crown:{name}:{chess.piece_name(t).title()}": t for t in range(2, 6) if rank}
        for words, kind in ends.items():
            then = taken.copy()
            then.remove_piece_at(move.to_square)
            then.set_piece_at(spot, chess.Piece(kind, board.turn))
            yield f"{move.uci()[:4]}/{words}", then


def take_and_make(board):
    found = {}
    for move in board.pseudo_legal_moves:
        found |= makes(board, move) if board.is_capture(move) else {move.uci(): after(board, move)}
    return {text: then for text, then in found.items() if not then.was_into_check()}


REFEREES = {
    "koko": forbidding(is_lonely),
    "isardam": forbidding(has_standoff),
    "take_and_make": take_and_make,
}


@pytest.mark.parametrize("name", REFEREES)
def test_it_agrees_with_its_referee(name):
    module = build(SOURCES[name])
    for seed in range(3):
        game, board, rng = module.Game(START), chess.Board(START), random.Random(seed)
        while len(game.move_stack) < 30:
            expected = REFEREES[name](board)
            assert ucis(game) == sorted(expected), game.fen()
            if not expected:
                break
            text = rng.choice(sorted(expected))
            game.push(text)
            board = expected[text]
    assert_paths_agree(module, 0, 20, START)
