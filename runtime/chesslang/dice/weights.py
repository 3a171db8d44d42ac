"""Exact arithmetic on tables of whole-number weights, paid for in advance from a budget."""

import decimal
import operator
from collections import defaultdict
from collections.abc import Callable, Iterable
from math import log10

MAX_STEPS = 20_000_000
MAX_TOTALS = 250_000
MAX_FRACTION_DIGITS = 4000  # by default Python will not print an int of more than 4,300

Weights = dict[int, int]  # total -> the number of ways to get it, never 0


class TooLarge(Exception):
    """The odds would pass the limit that the message names."""


class Budget:
    """Counts work before it is done. A step is about one multiplication of small numbers."""

    def __init__(self) -> None:
        self._left = float(MAX_STEPS)

    def spend(self, products: float, bits: int, other_bits: int) -> None:
        self._left -= _steps(products, bits, other_bits)
        if self._left < 0:
            raise TooLarge(f"{MAX_STEPS:,} steps of arithmetic")


def _steps(products: float, bits: int, other_bits: int) -> float:
    """The cost of multiplying numbers of these sizes, and adding the result, so many times."""
    return products * (1 + (bits / 30 + 1) * (other_bits / 30 + 2) / 80)


def _check_totals(count: int) -> None:
    if count > MAX_TOTALS:
        raise TooLarge(f"{MAX_TOTALS:,} different totals")


def check_denominator(factors: Iterable[tuple[int, int]]) -> None:
    """Refuse a product of (base, exponent) pairs that is too long, without working it out."""
    if sum(log10(base) * exponent for base, exponent in factors) > MAX_FRACTION_DIGITS:
        raise TooLarge(f"{MAX_FRACTION_DIGITS:,} digits in a fraction")


def bits_of(weights: Weights) -> int:
    return sum(weights.values()).bit_length()


def tally(pairs: Iterable[tuple[int, int]]) -> Weights:
    weights: Weights = defaultdict(int)
    for total, weight in pairs:
        weights[total] += weight
    return {total: weight for total, weight in weights.items() if weight}


def combine(
    left: Weights, right: Weights, operation: Callable[[int, int], int], budget: Budget
) -> Weights:
    """The weights of `operation` on two independent rolls."""
    budget.spend(5 * (len(left) + len(right)), 0, 0)  # making a long table costs more than its sums
    left_bits, right_bits = bits_of(left), bits_of(right)
    pairwise = 2 * len(left) * len(right), left_bits, right_bits
    if operation in (operator.add, operator.sub):
        span = max(left) - min(left) + max(right) - min(right) + 1
        width = int((left_bits + right_bits) * log10(2)) + 1
        packed = span * (width + 10), 0, 0
        if span <= MAX_TOTALS and _steps(*packed) < _steps(*pairwise):
            budget.spend(*packed)
            signed = {operation(0, total): weight for total, weight in right.items()}
            return _add_packed(left, signed, span, width)
    budget.spend(*pairwise)
    combined: Weights = defaultdict(int)
    for a, a_weight in left.items():
        for b, b_weight in right.items():
            combined[operation(a, b)] += a_weight * b_weight
        _check_totals(len(combined))
    return dict(combined)


def _add_packed(left: Weights, right: Weights, span: int, width: int) -> Weights:
    """Write each table as one number, `width` digits to a total: their product is the sum's table.

    `decimal` multiplies long numbers in nearly linear time, which `int` does not.
    """

    def packed(weights: Weights) -> decimal.Decimal:
        totals = range(min(weights), max(weights) + 1)
        return decimal.Decimal("".join(str(weights.get(n, 0)).zfill(width) for n in totals))

    exact = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX)
    digits = str(exact.multiply(packed(left), packed(right))).zfill(span * width)
    ways = (int(digits[start : start + width]) for start in range(0, len(digits), width))
    return {total: weight for total, weight in enumerate(ways, min(left) + min(right)) if weight}


class Sums:
    """The weights of the sum of any number of one die.

    Read the die as a polynomial P, so that n of them are Q = P**n and P Q' = n P' Q. That gives
    each coefficient of Q from those before it. Both sides are multiplied by (1 - x)**2, which
    cancels every run of equal weights: a fair die of any size leaves three terms.
    """

    def __init__(self, die: Weights) -> None:
        self._lowest = min(die)
        self._spread = max(die) - self._lowest
        self._first = die[self._lowest]
        self._bits = bits_of(die)
        polynomial = {total - self._lowest: weight for total, weight in die.items()}
        plain = _difference(_difference(polynomial))
        derived = _difference(_difference({i: i * weight for i, weight in polynomial.items()}))
        self._terms = [
            (back, plain.get(back, 0), derived.get(back, 0))
            for back in sorted((plain.keys() | derived.keys()) - {0})
        ]

    def pay_for(self, counts: Iterable[int], budget: Budget) -> None:
        for count in counts:
            _check_totals(count * self._spread + 1)
            products = (count * self._spread + 1) * (len(self._terms) + 3)
            budget.spend(products, count * self._bits, self._bits)

    def of(self, count: int) -> Weights:
        terms = [
            (back, plain, count * derived + back * plain) for back, plain, derived in self._terms
        ]
        ways = [self._first**count]
        for index in range(1, count * self._spread + 1):
            scaled = 0
            for back, plain, fixed in terms:
                if back > index:
                    break
                scaled += (fixed - plain * index) * ways[index - back]
            ways.append(scaled // (index * self._first))
        return {total: weight for total, weight in enumerate(ways, count * self._lowest) if weight}


def _difference(polynomial: Weights) -> Weights:
    """The polynomial times (1 - x)."""
    return tally([*polynomial.items(), *((i + 1, -weight) for i, weight in polynomial.items())])
