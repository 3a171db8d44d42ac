"""Where a piece moves and captures, found by asking it on a board that is otherwise empty."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import NamedTuple

from chesslang.chance import Chance
from chesslang.engine import Engine
from chesslang.geometry import squares_of
from chesslang.locate import RULE_FAILURES
from chesslang.pieces import Fields, Piece, PieceType
from chesslang.reach import Pattern
from chesslang.routes import Route
from chesslang.sides import Side

# From the weakest restriction to the strongest.
_PROVISOS = ("", "on its first move", "over a piece", "where its condition holds")
_FREELY, _FIRST_MOVE, _OVER_A_PIECE, _ON_CONDITION = range(len(_PROVISOS))
_NEARBY = 3

_Question = Callable[[Engine], int]


class Target(NamedTuple):
    moves: bool
    captures: bool
    note: str


@dataclass
class Chart:
    engine: Engine  # holds nothing but the piece
    piece: Piece
    targets: dict[int, Target]

    @property
    def title(self) -> str:
        return f"{self.piece.owner} {self.piece.type} on {self.engine.board.names[self.piece.pos]}"

    @property
    def notes(self) -> dict[str, int]:
        """Numbered from 1, as footnotes."""
        notes = sorted({target.note for target in self.targets.values()} - {""})
        return {note: number for number, note in enumerate(notes, 1)}


def chart_of(piece_type: PieceType, rules: type[Engine], side: Side, square: int | None) -> Chart:
    engine = rules(Chance(0, None))
    engine.side = side.number
    if square is None:
        square = _liveliest_square(engine, piece_type, side.number)
    piece = piece_type(1, side.number, square, Fields())
    engine.put(piece, square)
    with suppress(*RULE_FAILURES):
        engine.fields.update(engine.starting_state())
        piece.fields.update(engine.missing_state(piece_type, ()))
    moves = _reached(engine, piece, piece.move_patterns, piece.moves, None)
    captures = _reached(engine, piece, piece.capture_patterns, piece.attacks, 1 - piece.side)
    betrayals = _betrayals(engine, piece)
    targets = {
        target: _target(moves.get(target), captures.get(target), target in betrayals)
        for target in sorted({*moves, *captures, *betrayals})
    }
    return Chart(engine, piece, targets)


def _liveliest_square(engine: Engine, piece_type: PieceType, side: int) -> int:
    """The middle, unless the piece can do more elsewhere: a pawn at home, a king in its palace."""
    board, patterns = engine.board, {*piece_type.move_patterns, *piece_type.capture_patterns}

    def merit(square: int) -> tuple[int, float]:
        near = board.within(_NEARBY, square) & ~engine.holes
        reached = {r.target for p in patterns for r in p[side].routes_from[square] if r.bit & near}
        across = board.file(square) - (board.width - 1) / 2
        along = board.rank(square) - (board.height - 1) / 2
        return len(reached), -(across**2 + along**2)

    return max(engine.playable(), key=merit)


def _reached(
    engine: Engine, piece: Piece, patterns: tuple[Pattern, ...], ask: _Question, victim: int | None
) -> dict[int, int]:
    """Each target, with the weakest proviso among the routes to it."""
    found: dict[int, int] = {}
    for pattern in patterns:
        for route in pattern[piece.side].routes_from[piece.pos]:
            if not (route.span | route.bit) & engine.holes:
                proviso = _proviso(engine, piece, route, ask, victim)
                found[route.target] = min(proviso, found.get(route.target, proviso))
    return found


def _proviso(engine: Engine, piece: Piece, route: Route, ask: _Question, victim: int | None) -> int:
    extras = {min(squares_of(screen), default=piece.pos): piece.side for screen in route.screens}
    if victim is not None:
        extras[route.target] = victim
    with _standing(engine, type(piece), extras):
        for piece.moved, proviso in ((True, _FREELY), (False, _FIRST_MOVE)):
            if _answer(engine, ask) & route.bit:
                return _OVER_A_PIECE if route.screens else proviso
    return _ON_CONDITION


def _betrayals(engine: Engine, piece: Piece) -> set[int]:
    found = set()
    for square in engine.playable(~engine.occupied):
        with _standing(engine, type(piece), {square: piece.side}):
            if _answer(engine, piece.betrayals) >> square & 1:
                found.add(square)
    return found


@contextmanager
def _standing(engine: Engine, piece_type: PieceType, sides: dict[int, int]) -> Iterator[None]:
    saved = engine.save()
    for square, side in sides.items():
        if engine.squares[square] is None:
            engine.put(piece_type(0, side, square, Fields()), square)
    try:
        yield
    finally:
        engine.restore(saved)


def _answer(engine: Engine, ask: _Question) -> int:
    try:
        return ask(engine)
    except RULE_FAILURES:
        return 0  # the condition needs more than this bare board has


def _target(move: int | None, capture: int | None, betrays: bool) -> Target:
    if move and move == capture:
        notes = [f"only {_PROVISOS[move]}"]
    else:
        ways = (("moves", move), ("captures", capture))
        notes = [f"{verb} only {_PROVISOS[proviso]}" for verb, proviso in ways if proviso]
    if betrays:
        notes.append(f"captures its own side {'only' if capture is None else 'too'}")
    return Target(move is not None, capture is not None or betrays, "; ".join(notes))
