"""The exact odds of an expression."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import prod

from chesslang.dice.pool_odds import pool_weights
from chesslang.dice.tree import MAX_EXTRA_ROLLS, OPERATORS, Node, Pool, pools
from chesslang.dice.weights import Budget, TooLarge, Weights, check_denominator, combine
from chesslang.errors import DiceError

NEGLIGIBLE = 1e-9


class Distribution(Mapping[int, Fraction]):
    """Each possible total, from low to high, with its chance. The chances add up to 1.

    An exploding die is stopped after `depth` extra rolls (None if no die explodes). `cut_off` is
    the chance that this stops some die early, so no figure for a chance is out by more than that.
    """

    def __init__(self, weights: Weights, depth: int | None, cut_off: Fraction) -> None:
        self._weights = {total: weights[total] for total in sorted(weights)}
        self._ways = sum(weights.values())
        self.minimum = min(weights)
        self.maximum = max(weights)
        self.mean = Fraction(sum(total * ways for total, ways in weights.items()), self._ways)
        self.depth = depth
        self.cut_off = cut_off

    def at_least(self, total: int) -> Fraction:
        """The chance of `total` or more."""
        reaching = sum(ways for other, ways in self._weights.items() if other >= total)
        return Fraction(reaching, self._ways)

    def approximate(self) -> dict[int, float]:
        """The chances as floats, without the cost of reducing each fraction."""
        return {total: ways / self._ways for total, ways in self._weights.items()}

    def __getitem__(self, total: int) -> Fraction:
        return Fraction(self._weights[total], self._ways)

    def __iter__(self) -> Iterator[int]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def __repr__(self) -> str:
        return f"<Distribution from {self.minimum} to {self.maximum}, mean {float(self.mean):g}>"


def distribution_of(text: str, tree: Node, depth: int | None) -> Distribution:
    exploding = [(pool.size, Fraction(*pool.explosion_odds())) for pool in pools(tree)]
    exploding = [(size, chance) for size, chance in exploding if chance]
    if depth is None:
        depth = _sufficient_depth(exploding)
    elif not 0 <= depth <= MAX_EXTRA_ROLLS:
        raise DiceError(f"the depth must be 0 to {MAX_EXTRA_ROLLS}, not {depth}", text)
    weights = _Calculation(text, depth).weights(tree)
    return Distribution(weights, depth if exploding else None, _cut_off(exploding, depth))


class _Calculation:
    def __init__(self, text: str, depth: int) -> None:
        self._text = text
        self._depth = depth
        self._budget = Budget()

    def weights(self, node: Node) -> Weights:
        if isinstance(node, int):
            return {node: 1}
        try:
            check_denominator(self._denominator(pool) for pool in pools(node))
            if isinstance(node, Pool):
                return pool_weights(node, self._depth, self._budget)
            left, right = self.weights(node.left), self.weights(node.right)
            if node.symbol == "/" and 0 in right:
                raise DiceError("this can divide by zero", self._text, node.column)
            return combine(left, right, OPERATORS[node.symbol], self._budget)
        except TooLarge as limit:
            message = f"too large for exact odds: the limit is {limit}"
            if self._depth and any(pool.explodes for pool in pools(node)):
                message += f" (a depth below {self._depth} needs less)"
            column = node.span[0] + 1 if isinstance(node, Pool) else node.column
            raise DiceError(message, self._text, column) from None

    def _denominator(self, pool: Pool) -> tuple[int, int]:
        rolls = pool.size * (self._depth + 1 if pool.explodes else 1)
        return pool.ways, rolls


def _sufficient_depth(exploding: list[tuple[int, Fraction]]) -> int:
    for depth in range(MAX_EXTRA_ROLLS):
        if sum(size * float(chance) ** (depth + 1) for size, chance in exploding) <= NEGLIGIBLE:
            return depth
    return MAX_EXTRA_ROLLS


def _cut_off(exploding: list[tuple[int, Fraction]], depth: int) -> Fraction:
    if depth == MAX_EXTRA_ROLLS:  # real rolls stop here too
        return Fraction(0)
    return Fraction(1) - prod((1 - chance ** (depth + 1)) ** size for size, chance in exploding)
