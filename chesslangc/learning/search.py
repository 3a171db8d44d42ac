"""Alpha-beta with a learned evaluation, over moves, decisions, long turns and dice."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from math import atanh, inf, tanh

from chesslang import WHITE, Game, Move, RuleError, Side, glance
from chesslangc.learning.dice import Dice
from chesslangc.learning.evaluation import Evaluation
from chesslangc.learning.features import Reading
from chesslangc.learning.hunches import by_promise, hunches_of, is_a_step
from chesslangc.learning.ordering import Ordering

# A value is for the side that moves first. Short of a win or a loss, it lies between -1 and 1.
_WIN = 1.1
_HASTE = 0.001  # What each move of delay takes from a win.
_DRAW = -0.05  # In a level position, play on.
_PATIENCE = 400  # The plies without progress that halve a lead.

_DEEPEST = 16
_CAPTURE_PLIES = 2  # Past the horizon. After these, only recaptures are tried.
_FURTHEST = -6  # The depth at which even a forced move is not followed.
_NODES_PER_WAY = 40  # A first move's chances are worked out if there are so many nodes for each.
_FEWEST_WAYS = 6
_HOPE = 2  # A capture is taken to win at most this many times the worth of its victim.
_MOST_LIKELY = 5  # How many moves a hasty look tries, in search of a safe one.
_FIRST_REPLIES, _QUIET_REPLIES = 2, 5  # Just short of the horizon, these are all that are tried.
_ALARM, _ALARM_FACTOR = 0.15, 4  # If the best move loses this much, the nodes grow so many times.
_FIRST_PASS_FACTOR = 10  # To see every move once, a search may take this many times its nodes.


class _OutOfNodesError(Exception):
    pass


class Search:
    """Looks ahead from one position. `nodes` counts the moves that it has tried.

    `game` must roll `dice`. A first move that rolls is weighed by its exact chances, if they are few
    and `tries` is over 1. Otherwise it is tried `tries` times, and later moves half as often.
    """

    def __init__(self, game: Game, evaluation: Evaluation, dice: Dice, tries: int = 1) -> None:
        self.nodes = 0
        self._game = game
        self._side = game.turn
        self._evaluation = evaluation
        self._dice = dice
        self._tries = tries
        self._limit: float = inf
        self._order = Ordering(game, evaluation.worths)
        self._capture_plies = _CAPTURE_PLIES
        self._heeds_check = glance.must_escape_check(game)
        self._best_before: dict[int, Move] = {}
        self._answer: Move | None = None  # The opponent's reply, if one beat standing still.
        self._most_ways = _FEWEST_WAYS
        self._chances: dict[Move, Sequence[glance.Possibility] | None] = {}

    def best(self, bonuses: dict[Move, float], nodes: int) -> Move:
        """The best of some moves, each with a bonus added to its value.

        Each pass tries the best so far first, so one that is cut short still counts.
        """
        quiet = by_promise(hunches_of(self._game, list(bonuses), self._evaluation))
        moves = list(dict.fromkeys(self._order.gainful(quiet) + quiet))
        best, self._limit = moves[0], _FIRST_PASS_FACTOR * nodes
        self._most_ways = max(_FEWEST_WAYS, nodes // _NODES_PER_WAY)
        expected = -inf
        with suppress(_OutOfNodesError):
            for depth in range(1, _DEEPEST + 1):
                alpha = -inf
                for move in moves.copy():
                    to_beat = alpha - bonuses[move]
                    if (value := self._first(move, depth - 1, to_beat)) > to_beat:
                        alpha, best = value + bonuses[move], move
                        moves.remove(move)
                        moves.insert(0, move)
                        if depth > 1:
                            self._limit = nodes * (
                                _ALARM_FACTOR if alpha < expected - _ALARM else 1
                            )
                if abs(alpha - bonuses[best]) > 1:
                    break
                self._limit, expected = nodes, alpha
        return best

    def hasty(
        self, bonuses: dict[Move, float], likely: Sequence[Move], others: Sequence[Move]
    ) -> tuple[float, Move]:
        """A good move and its value, from a look at few moves and the captures that answer them.

        It weighs the good captures, the first of the `likely` moves that is safe, and the `others`.
        Once a reply has taken a piece where it stood, the moves of that piece come first.
        """
        self._capture_plies = 1
        values: dict[Move, float] = {}  # With their bonuses.

        def weigh(move: Move) -> bool:
            """Says whether the move is a new one, to which the opponent has no telling answer."""
            if move in values:
                return False
            self._answer = None
            to_beat = max(values.values(), default=-inf) - bonuses[move]
            value = self._after(move, 0, 1, to_beat, inf)
            values[move] = value + bonuses[move] if value > to_beat else -inf
            return self._answer is None

        for move in self._order.gainful(list(bonuses)):
            weigh(move)
        waiting = [move for move in likely if move not in values]
        for _ in range(min(len(waiting), _MOST_LIKELY)):
            if weigh(move := waiting.pop(0)):
                break
            if (answer := self._answer) and answer.to_square != move.to_square:
                waiting.sort(key=lambda each: each.from_square != answer.to_square)
        for move in others:
            weigh(move)
        best = max(values, key=values.__getitem__)
        return values[best] - bonuses[best], best

    def quiet_reading(self, last: Move, mover: Side) -> Reading | None:
        """The position that the best captures lead to. None if they end the game."""
        game, pushed, depth = self._game, 0, 0
        self._limit = inf
        try:
            while not game.outcome():
                standing, moves = self._horizon(last, mover, depth)
                move = self._choice(moves, standing, depth, 1, -inf, inf)[1]
                if move is None:
                    return self._evaluation.features.reading(game)
                last, mover = move, game.turn
                self._dice.begin(2, 0, 1)
                game.push(move)
                pushed += 1
                depth = _FURTHEST if self._dice.thrown else depth - 1
            return None
        finally:
            for _ in range(pushed):
                game.pop()

    def _first(self, move: Move, depth: int, alpha: float) -> float:
        game, mover, total = self._game, self._game.turn, 0.0
        chances = self._chances_of(move)
        if chances is None or len(chances) == 1:
            return self._after(move, depth, 1, alpha, inf)
        for probability, rolls in chances:
            self._spend_a_node()
            game.push(move, rolls)
            try:
                total += float(probability) * self._value(move, mover, depth, 1, -inf, inf)
            finally:
                game.pop()
        return total

    def _chances_of(self, move: Move) -> Sequence[glance.Possibility] | None:
        """None if the move rolls nothing, or is to be tried instead."""
        if self._tries > 1 and move not in self._chances:
            self._chances[move] = None
            with suppress(RuleError):
                self._dice.begin(1, 0, 1)
                self._game.push(move)
                self._game.pop()
                if self._dice.thrown:
                    self._chances[move] = glance.few_chances(self._game, move, self._most_ways)
        return self._chances.get(move)

    def _spend_a_node(self) -> None:
        if self.nodes >= self._limit:
            raise _OutOfNodesError
        self.nodes += 1

    def _after(self, move: Move, depth: int, ply: int, alpha: float, beta: float) -> float:
        """The value of a move. It is exact if it lies between `alpha` and `beta`."""
        game, mover = self._game, self._game.turn
        tries = self._tries if ply == 1 else (self._tries + 1) // 2
        total = 0.0
        for number in range(tries):
            self._spend_a_node()
            self._dice.begin(ply, number, tries)
            try:
                game.push(move)
            except RuleError:
                return self._standing()  # Neither sought nor shunned, so self-play still meets it.
            try:
                has_rolled = self._dice.thrown
                if has_rolled and depth < 0:
                    depth = _FURTHEST  # An exchange that can miss might never settle.
                if not has_rolled or tries == 1:
                    return self._value(move, mover, depth, ply, alpha, beta)
                total += self._value(move, mover, depth, ply, -inf, inf)
            finally:
                game.pop()
        return total / tries

    def _value(
        self, last: Move, mover: Side, depth: int, ply: int, alpha: float, beta: float
    ) -> float:
        game = self._game
        try:
            outcome = game.outcome()
        except RuleError:
            return 0.0
        if outcome:
            if outcome.winner is None:
                return _DRAW
            return (_WIN - _HASTE * ply) * (1 if outcome.winner is self._side else -1)
        if depth <= 0:
            standing, moves = self._horizon(last, mover, depth, alpha, beta)
            return self._choice(moves, standing, depth, ply, alpha, beta)[0]
        key = game.key()
        moves = self._order.all(game.legal_moves, first=self._best_before.get(key))
        tried = self._likeliest(moves) if depth == 1 else moves
        value, best = self._choice(tried, None, depth, ply, alpha, beta)
        if best:
            self._best_before[key] = best
        return value

    def _likeliest(self, moves: list[Move]) -> Iterator[Move]:
        """Leaves out the dullest steps. The first few moves often suffice, and need no hunches."""
        yield from moves[:_FIRST_REPLIES]
        rest = moves[_FIRST_REPLIES:]
        if len(rest) > 2 * _QUIET_REPLIES:
            steps = [move for move in rest if is_a_step(move)]
            hunches = hunches_of(self._game, steps, self._evaluation)
            dull = {move for move in steps if not hunches[move].attacks_a_royal}
            dull.difference_update(self._order.gainful(steps), by_promise(hunches)[:_QUIET_REPLIES])
            rest = [move for move in rest if move not in dull]
        yield from rest

    def _horizon(
        self, last: Move, mover: Side, depth: int, alpha: float = -inf, beta: float = inf
    ) -> tuple[float | None, list[Move]]:
        """The value of stopping here, or None if the side cannot stop, and the moves worth trying."""
        game = self._game
        if depth <= _FURTHEST:
            return self._standing(), []
        moves = game.legal_moves
        if depth > -self._capture_plies and self._heeds_check and game.is_check():
            return None, self._order.all(moves)
        if glance.captures(game, moves[:1]) and len(glance.captures(game, moves)) == len(moves):
            return None, self._order.all(moves)
        if game.turn is mover or game.pending:
            return None, self._order.all(moves)[:2]
        standing = self._standing()
        is_ours = game.turn is self._side
        if standing >= beta if is_ours else standing <= alpha:
            return standing, []
        if depth <= -self._capture_plies:
            moves = [move for move in moves if move.to_square == last.to_square]
        shortfall = _lead(alpha) - _lead(standing) if is_ours else _lead(standing) - _lead(beta)
        return standing, self._order.gainful(moves, shortfall / _HOPE if shortfall > 0 else -inf)

    def _choice(
        self,
        moves: Iterable[Move],
        standing: float | None,
        depth: int,
        ply: int,
        alpha: float,
        beta: float,
    ) -> tuple[float, Move | None]:
        """The best value for the side to move, and its move if one beats standing still."""
        is_ours, best = self._game.turn is self._side, None
        if standing is not None:
            alpha, beta = (max(alpha, standing), beta) if is_ours else (alpha, min(beta, standing))
        for move in moves:
            value = self._after(move, depth - 1, ply + 1, alpha, beta)
            if value > alpha if is_ours else value < beta:
                alpha, beta, best = (value, beta, move) if is_ours else (alpha, value, move)
                if ply == 1 and not is_ours:
                    self._answer = move
                if alpha >= beta:
                    self._order.cutoffs[move] += 1 << max(depth, 0)
                    break
        return alpha if is_ours else beta, best

    def _standing(self) -> float:
        # A lead fades while nothing happens, so that the side ahead makes progress.
        fading = 1 + self._game.halfmove_clock / _PATIENCE
        value = tanh(self._evaluation.lead(self._game) / 2) / fading
        return value if self._side is WHITE else -value


def _lead(value: float) -> float:
    return 2 * atanh(max(-0.999, min(value, 0.999)))
