"""Alpha-beta over moves, decisions and dice. A side may move many times running.

The `learned` player has a search of its own, which treats dice, the horizon and the order of moves
differently. This one stays apart, since any change to those would change what a seed plays.
"""

from collections import Counter
from collections.abc import Iterable
from math import inf

from chesslang import WHITE, Game, Move, RuleError
from chesslang.tooling import rolls_made
from chesslangc.players.material import Material

_WIN = 10.0
_DRAW = -0.01  # with level material, play on
_LARGEST_LEAD = 9.0  # a lead in material tends to this, so that none outweighs a win
_HASTE = 0.001  # what each move of delay takes from a win
_FIRST_MOVE_SAMPLES, _LATER_SAMPLES = 12, 3
_DEEPEST_EXTENSION = 4


class OutOfNodesError(Exception):
    pass


class Tree:
    """Looks ahead in a game, and leaves it as it was. Values are for the side that was to move."""

    def __init__(self, game: Game, *, sees_recaptures: bool = True) -> None:
        self.game = game
        self.nodes_left: float = inf
        self.material = Material(game)
        self._side = game.turn
        self._sees_recaptures = sees_recaptures
        self._cutoffs: Counter[Move] = Counter()

    def value_of(self, move: Move, depth: int, alpha: float = -inf) -> float:
        """Exact if above `alpha`. `depth` counts this move."""
        return self._after(move, depth - 1, 1, alpha, inf)

    def forces_win(self, move: Move, depth: int) -> bool:
        """Whether the move wins within `depth` moves of either side, with no help from the dice."""
        game, rolls = self.game, rolls_made(self.game)
        if not self._push(move):
            return False
        try:
            return rolls_made(game) == rolls and self._is_won(depth - 1)
        except RuleError:
            return False
        finally:
            game.pop()

    def _is_won(self, depth: int) -> bool:
        if outcome := self.game.outcome():
            return outcome.winner is self._side
        if depth == 0:
            return False
        is_ours = self.game.turn is self._side
        for move in self._ordered(self.game.legal_moves):
            if self.forces_win(move, depth) == is_ours:
                self._cutoffs[move] += 1
                return is_ours
        return not is_ours

    def _push(self, move: Move) -> bool:
        if self.nodes_left <= 0:
            raise OutOfNodesError
        self.nodes_left -= 1
        try:
            self.game.push(move)
        except RuleError:
            return False
        return True

    def _after(self, move: Move, depth: int, ply: int, alpha: float, beta: float) -> float:
        """A move that rolls is worth the mean of several tries."""
        game, rolls, values = self.game, rolls_made(self.game), []
        for _ in range(_FIRST_MOVE_SAMPLES if ply == 1 else _LATER_SAMPLES if depth >= 0 else 1):
            # A failing rule is neither sought nor shunned, so that self-play still comes upon it.
            if not self._push(move):
                values.append(self._standing())
                continue
            try:
                if rolls_made(game) == rolls:
                    return self._value(move, depth, ply, alpha, beta)
                values.append(self._value(move, depth, ply, -inf, inf))
            finally:
                game.pop()
        return sum(values) / len(values)

    def _value(self, last: Move, depth: int, ply: int, alpha: float, beta: float) -> float:
        game = self.game
        try:
            outcome = game.outcome()
        except RuleError:
            return self._standing()
        if outcome:
            if outcome.winner is None:
                return _DRAW
            return (_WIN - _HASTE * ply) * (1 if outcome.winner is self._side else -1)
        if depth > 0 or (depth > -_DEEPEST_EXTENSION and self._is_yes_or_no()):
            return self._best(game.legal_moves, None, depth, ply, alpha, beta)
        if not self._sees_recaptures or depth <= -_DEEPEST_EXTENSION or last.to_square is None:
            return self._standing()
        recaptures = [move for move in game.legal_moves if move.to_square == last.to_square]
        return self._best(recaptures, self._standing(), depth, ply, alpha, beta)

    def _is_yes_or_no(self) -> bool:
        return self.game.pending is not None and len(self.game.legal_moves) <= 2

    def _best(
        self,
        moves: Iterable[Move],
        declined: float | None,
        depth: int,
        ply: int,
        alpha: float,
        beta: float,
    ) -> float:
        """`declined` is the value of playing none of the moves, where that is a choice."""
        is_ours = self.game.turn is self._side
        if declined is not None:
            alpha, beta = (max(alpha, declined), beta) if is_ours else (alpha, min(beta, declined))
        for move in self._ordered(moves) if alpha < beta else ():
            value = self._after(move, depth - 1, ply + 1, alpha, beta)
            alpha, beta = (max(alpha, value), beta) if is_ours else (alpha, min(beta, value))
            if alpha >= beta:
                self._cutoffs[move] += 1
                break
        return alpha if is_ours else beta

    def _ordered(self, moves: Iterable[Move]) -> list[Move]:
        promise, cutoffs = self.material.promise, self._cutoffs.get
        return sorted(moves, key=lambda move: (-promise(move), -cutoffs(move, 0), move.uci()))

    def _standing(self) -> float:
        lead = self.material.lead() * (1 if self._side is WHITE else -1)
        return _LARGEST_LEAD * lead / (abs(lead) + _LARGEST_LEAD)
