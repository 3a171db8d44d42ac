"""Where a piece moves and captures, found by asking it on a board that is otherwise empty."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import NamedTuple

from chesslang.board.geometry import bitboard_of, squares_of
from chesslang.board.move_table import move_table
from chesslang.board.pieces import Fields, Piece, PieceType
from chesslang.board.reach import Pattern
from chesslang.board.routes import Route
from chesslang.chance import Chance
from chesslang.engine.moves.candidates import restriction
from chesslang.engine.moves.castling_rights import grant_rights
from chesslang.engine.moves.steps import takings
from chesslang.engine.position.changes import missing_state
from chesslang.engine.rule_api import RuleApi
from chesslang.engine.setting_up.setup import give_starting_state
from chesslang.game import Game
from chesslang.locate import RULE_FAILURES
from chesslang.sides import Side
from chesslang.spec import Spec

# From the weakest restriction to the strongest.
_PROVISOS = (
    "",
    "on its first move",
    "over a piece",
    "where its condition holds",
    "where no 'restrict' rule stops it",
)
_FREELY, _FIRST_MOVE, _OVER_A_PIECE, _ON_CONDITION, _RESTRICTED = range(len(_PROVISOS))
_HISTORIES = ((True, _FREELY), (False, _FIRST_MOVE))  # By whether the piece has moved.
_NEARBY = 3

_Question = Callable[[RuleApi], int]


class Target(NamedTuple):
    moves: bool
    captures: bool
    note: str


@dataclass
class Chart:
    spec: Spec
    piece: Piece
    targets: dict[int, Target]

    @property
    def title(self) -> str:
        return f"{self.piece.owner} {self.piece.type} on {self.spec.board.names[self.piece.pos]}"

    @property
    def notes(self) -> dict[str, int]:
        """Numbered from 1, as footnotes."""
        notes = sorted({target.note for target in self.targets.values()} - {""})
        return {note: number for number, note in enumerate(notes, 1)}


def chart_of(
    name: str, game_class: type[Game], at_best: type[Game], side: Side, square: int | None
) -> Chart:
    """`at_best` is the same game with every condition that hangs on the position taken as met."""
    state, piece = _alone(name, game_class, side, square)
    moves, captures, arrivals = (
        {
            target: proviso
            for target, proviso in found.items()
            if possible.get(target, _ON_CONDITION) < _ON_CONDITION
        }
        for found, possible in zip(
            _ways(state, piece), _ways(*_alone(name, at_best, side, piece.pos)), strict=True
        )
    )
    friends, targets = _friendly_captures(state, piece), {}
    victims = _victims(state, piece, arrivals)
    for target in sorted({*moves, *captures, *friends, *arrivals, *victims}):
        provisos = [each[target] for each in (moves, arrivals) if target in each]
        capture = captures.get(target, victims.get(target))
        found = _target(min(provisos, default=None), capture, target in friends)
        notes = [found.note, _afar(state, piece, target, target in moves) * (target in arrivals)]
        notes.append("captures without landing here" * (target in victims.keys() - captures))
        notes.append("stays where it is when it captures" * _stays(state, piece, target))
        targets[target] = found._replace(note="; ".join(filter(None, notes)))
    return Chart(game_class.spec, piece, targets)


def _alone(
    name: str, game_class: type[Game], side: Side, square: int | None
) -> tuple[RuleApi, Piece]:
    rules = game_class._variant.rules
    piece_type = rules.types[name]
    state = RuleApi(rules, game_class._variant.cuts, Chance.seeded(0))
    grant_rights(state, "-")
    state.side = side.number
    if square is None:
        square = _liveliest_square(state, piece_type, side.number)
    piece = piece_type(1, side.number, square, Fields())
    state.put(piece, square)
    with suppress(*RULE_FAILURES):
        give_starting_state(state)
        piece.fields.update(missing_state(state, piece_type, ()))
    return state, piece


def _ways(state: RuleApi, piece: Piece) -> list[dict[int, int]]:
    """Where it moves, where it captures, and where its `takes` lines bring it."""

    def arrivals(state: RuleApi) -> int:
        return bitboard_of(target for target, _, _ in piece.takings(state))

    return [
        _reached(state, piece, piece.move_patterns, piece.moves, None),
        _reached(state, piece, piece.capture_patterns, piece.attacks, 1 - piece.side),
        _reached(state, piece, piece.taking_patterns, arrivals, None),
    ]


def _victims(state: RuleApi, piece: Piece, arrivals: Iterable[int]) -> dict[int, int]:
    """Where a lone enemy falls to a `takes` line, each square with its weakest proviso."""
    found: dict[int, int] = {}
    wanted = bitboard_of(arrivals)
    for square in state.playable(~state.occupied) if wanted else ():
        with _standing(state, type(piece), {square: 1 - piece.side}), suppress(*RULE_FAILURES):
            for piece.moved, proviso in _HISTORIES:
                for target in (t for t, prey in takings(state, piece, wanted).items() if prey):
                    own = _RESTRICTED if _is_restricted(state, piece, target) else proviso
                    found[square] = min(own, found.get(square, own))
    return found


def _is_restricted(state: RuleApi, piece: Piece, target: int) -> bool:
    """A move that needs a victim elsewhere is not judged without one."""
    move = move_table(state.rules.board).plain[piece.pos][target]

    def is_stopped(state: RuleApi) -> bool:
        is_idle = any(end == target and must_take for end, _, must_take in piece.takings(state))
        is_idle = is_idle and not takings(state, piece, 1 << target).get(target)
        return not is_idle and restriction(state, move) is not None

    return bool(state.rules.declared.restrict and _answer(state, is_stopped))


def _afar(state: RuleApi, piece: Piece, target: int, is_plain_move: bool) -> str:
    duties = []
    with suppress(*RULE_FAILURES):
        duties = [must_take for end, _, must_take in piece.takings(state) if end == target]
    is_forced = bool(duties) and all(duties) and not is_plain_move
    return f"{'only to' if is_forced else 'may'} capture on other squares"


def _stays(state: RuleApi, piece: Piece, target: int) -> bool:
    with _standing(state, type(piece), {target: 1 - piece.side}):
        return piece.shoots and bool(_answer(state, piece.shots) >> target & 1)


def _liveliest_square(state: RuleApi, piece_type: PieceType, side: int) -> int:
    """The middle, unless the piece can do more elsewhere: a pawn at home, a king in its palace."""
    board, patterns = state.rules.board, {
        *piece_type.move_patterns,
        *piece_type.capture_patterns,
        *piece_type.taking_patterns,
    }

    def merit(square: int) -> tuple[int, float]:
        near = board.within(_NEARBY, square) & ~state.rules.holes
        reached = {r.target for p in patterns for r in p[side].routes_from[square] if r.bit & near}
        across = board.file(square) - (board.width - 1) / 2
        along = board.rank(square) - (board.height - 1) / 2
        return len(reached), -(across**2 + along**2)

    return max(state.playable(), key=merit)


def _reached(
    state: RuleApi, piece: Piece, patterns: tuple[Pattern, ...], ask: _Question, victim: int | None
) -> dict[int, int]:
    """Each target, with the weakest proviso among the routes to it."""
    found: dict[int, int] = {}
    for pattern in patterns:
        for route in pattern[piece.side].routes_from[piece.pos]:
            if not (route.span | route.bit) & state.rules.holes:
                proviso = _proviso(state, piece, route, ask, victim)
                found[route.target] = min(proviso, found.get(route.target, proviso))
    return found


def _proviso(state: RuleApi, piece: Piece, route: Route, ask: _Question, victim: int | None) -> int:
    extras = {min(squares_of(screen), default=piece.pos): piece.side for screen in route.screens}
    if victim is not None:
        extras[route.target] = victim
    failure = _ON_CONDITION
    with _standing(state, type(piece), extras):
        for piece.moved, proviso in _HISTORIES:
            if _answer(state, ask) & route.bit:
                if not _is_restricted(state, piece, route.target):
                    return _OVER_A_PIECE if route.screens else proviso
                failure = _RESTRICTED
    return failure


def _friendly_captures(state: RuleApi, piece: Piece) -> set[int]:
    found = set()
    for square in state.playable(~state.occupied):
        with _standing(state, type(piece), {square: piece.side}):
            if _answer(state, piece.friendly_captures) >> square & 1:
                found.add(square)
    return found


@contextmanager
def _standing(state: RuleApi, piece_type: PieceType, sides: dict[int, int]) -> Iterator[None]:
    saved = state.save()
    for square, side in sides.items():
        if state.squares[square] is None:
            state.put(piece_type(0, side, square, Fields()), square)
    try:
        yield
    finally:
        state.restore(saved)


def _answer(state: RuleApi, ask: _Question) -> int:
    try:
        return ask(state)
    except RULE_FAILURES:
        return 0  # the condition needs more than this bare board has


def _target(move: int | None, capture: int | None, takes_friends: bool) -> Target:
    if move and move == capture:
        notes = [f"only {_PROVISOS[move]}"]
    else:
        ways = (("moves", move), ("captures", capture))
        notes = [f"{verb} only {_PROVISOS[proviso]}" for verb, proviso in ways if proviso]
    if takes_friends:
        notes.append(f"captures its own side {'only' if capture is None else 'too'}")
    return Target(move is not None, capture is not None or takes_friends, "; ".join(notes))
