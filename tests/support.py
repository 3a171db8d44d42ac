"""What many tests share."""

import random
import textwrap
from functools import cache
from pathlib import Path

import chesslangc
from chesslang.engine.position.digest import digest, frozen
from chesslang.tooling import on_the_reference_path
from chesslangc.compiler import compile_game
from chesslangc.source import Source

ROOT = Path(__file__).parent.parent
EXAMPLES = sorted((ROOT / "examples").glob("*.cl"))

load = cache(chesslangc.load)


@cache
def compiled(source):
    return compile_game(Source("variant.cl", textwrap.dedent(source)))


def build(source):
    return compiled(source).module()


def play(source, moves="", fen=None, **options):
    """A game of `source` after these moves, which are separated by spaces."""
    game = build(source).Game(fen, **options)
    for move in moves.split():
        game.push(move)
    return game


def diagnostics(source):
    try:
        return compiled(source).warnings
    except chesslangc.CompileError as error:
        return error.diagnostics


def ucis(game):
    return sorted(move.uci() for move in game.legal_moves)


def reach(game, square):
    """The names of the squares that the piece on `square` can move to."""
    origin, names = game.piece_at(square).pos, game.spec.board.names
    return " ".join(
        sorted({names[m.to_square] for m in game.legal_moves if m.from_square == origin})
    )


def occupant(game, square):
    piece = game.piece_at(square)
    return piece and f"{piece.owner} {piece.type}"


def snapshot(game):
    """Everything that a player or a rule could tell about a game."""
    engine = game._state
    pieces = [
        (p.id, p.type, p.side, p.pos, p.start, p.moved, p.base_type, repr(dict(p.state)))
        for p in game.pieces()
    ]
    marks = {
        s: [(m.name, m.owner, m.last_turn) for m in marks] for s, marks in engine.marks.items()
    }
    if engine.rules.counts_positions and not engine.pending:
        assert frozen(engine, engine.extras) == frozen(engine, digest(engine))
    hidden = (engine.boards[:], engine.blocked, engine.tallies, engine.made, engine.chance.drawn)
    public = (ucis(game), game.fen(), repr(dict(game.state)), game.pending, game.outcome())
    return public, pieces, marks, hidden


def eventful_move(game, rng):
    """A random move that leans towards captures and promotions, so that more happens."""
    moves = sorted(game.legal_moves, key=str)
    lively = [m for m in moves if m.promotion or (m.mask and game.piece_at(m.to_square))]
    return rng.choice(lively if lively and rng.random() < 0.3 else moves)


def assert_paths_agree(module, seed, plies, fen=None, reference=None):
    """Plays one game on both paths, then takes it all back, comparing at every step.

    `reference` is another module of the same game, to be the one on the reference path.
    """
    rng, seen = random.Random(seed), []
    fast = module.Game(fen, seed=seed)
    general = on_the_reference_path((reference or module).Game)(fen, seed=seed)
    while True:
        seen.append(snapshot(fast))
        assert seen[-1] == snapshot(general), f"{fast.fen()} after {fast.move_stack}"
        is_last = len(seen) > plies or not fast.legal_moves
        if is_last or len(seen) % 4 == 0:
            module.Game(fast.fen(), seed=seed)  # A game may not refuse its own FEN.
        if is_last:
            break
        move = eventful_move(fast, rng)
        fast.push(move)
        general.push(move)
    while fast.move_stack:
        fast.pop()
        seen.pop()
        assert snapshot(fast) == seen[-1], f"pop did not restore {fast.move_stack}"
