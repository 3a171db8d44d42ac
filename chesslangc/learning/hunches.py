"""Guesses at what moves threaten and risk, from the pieces' patterns alone.

Self-play has time to try only a few moves. Chosen blindly, these leave the pieces idle, so that
games are won by whichever pawn walks through, and every other piece comes out too cheap.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from chesslang import Game, Move, Piece, glance
from chesslang.board.geometry import squares_of
from chesslangc.learning.evaluation import Evaluation

_ROYAL_WORTH = 2.0
_THREAT = 0.15  # The share of its victim's worth that a threat counts for.
_LARGEST_THREAT = 1.0  # A victim that is worth more will only run away.
_SQUARE = 0.012  # The worth of reaching one more square.


class Hunch(NamedTuple):
    """What the mover gains, as the logarithm of the odds."""

    gain: float  # By a better square, and by leaving less to be captured.
    activity: float = 0  # By new threats and a longer reach, which a short search cannot see.
    attacks_a_royal: bool = False


def hunches_of(game: Game, moves: Sequence[Move], evaluation: Evaluation) -> dict[Move, Hunch]:
    hunch = _Attacks(game, evaluation.worths).hunch
    return dict(zip(moves, map(hunch, moves, evaluation.shifts(game, moves)), strict=True))


def by_promise(hunches: Mapping[Move, Hunch]) -> list[Move]:
    return sorted(hunches, key=lambda move: -hunches[move].gain - hunches[move].activity)


def is_a_step(move: Move) -> bool:
    """Only of a move that takes a piece from square to square can a hunch say much."""
    return move.from_square is not None and move.to_square is not None and not move.action


class _Attacks:
    """Who attacks and guards what, in the present position of `game`. `worths` are by type."""

    def __init__(self, game: Game, worths: Mapping[str, float]) -> None:
        boards, side = glance.bitboards(game), game.turn.number
        self._ours, self._theirs = boards[side], boards[1 - side]
        self._occupants, self._holes = glance.occupants(game), game.spec.holes
        self._royals = glance.royals(game, 1 - side)
        self._worths: dict[int, float] = {}  # By square, as are the attacks.
        self._attacks: dict[int, int] = {}
        self._guarded = self._guarded_twice = self._attacked = 0
        for piece in filter(None, self._occupants):
            attacks = self._attacks[piece.pos] = self._attacks_from(piece, piece.pos)
            self._worths[piece.pos] = _ROYAL_WORTH if piece.royal else worths[piece.type]
            if piece.side == side:
                self._guarded_twice |= self._guarded & attacks
                self._guarded |= attacks
            else:
                self._attacked |= attacks
        self._enemies = sorted(
            (self._worths[e], self._attacks[e]) for e in squares_of(self._theirs)
        )
        self._hanging = self._ours & self._attacked & ~self._guarded

    def hunch(self, move: Move, shift: float) -> Hunch:
        if not is_a_step(move):
            return Hunch(shift)
        origin, target = move.from_square, move.to_square
        if not (piece := self._occupants[origin]):  # A guess at a fogged position may lack it.
            return Hunch(shift)
        worth, before = self._worths[origin], self._attacks[origin]
        after = self._attacks_from(piece, target) & ~(1 << origin)
        others_guard = self._guarded_twice | self._guarded & ~before
        risk = self._risk(worth, target, others_guard)
        safety = self._risk(worth, origin, others_guard) - risk
        if rescued := after & self._hanging:
            safety += max(self._worths[square] for square in squares_of(rescued)) / 2
        activity = _SQUARE * (
            (after & ~self._ours).bit_count() - (before & ~self._ours).bit_count()
        )
        if risk <= 0 and (victims := after & self._theirs & ~before):
            activity += _THREAT * sum(self._threat(worth, each) for each in squares_of(victims))
        return Hunch(shift + safety, activity, bool(after & self._royals))

    def _attacks_from(self, piece: Piece, square: int) -> int:
        occupied, attacks = (self._ours | self._theirs) & ~(1 << piece.pos), 0
        for pattern in piece.capture_patterns:
            attacks |= pattern[piece.side].squares(square, occupied, self._holes)
        return attacks

    def _risk(self, worth: float, square: int, guarded: int) -> float:
        if not self._attacked >> square & 1:
            return 0
        if not guarded >> square & 1:
            return worth
        cheapest = next(each for each, attacks in self._enemies if attacks >> square & 1)
        return max(0, worth - cheapest)

    def _threat(self, worth: float, square: int) -> float:
        victim = self._worths[square]
        gain = max(0, victim - worth) if self._attacked >> square & 1 else victim
        return min(gain, _LARGEST_THREAT)
