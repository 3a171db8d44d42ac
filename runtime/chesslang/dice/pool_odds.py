"""The weights of one pool's total, in polynomial time."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterator
from math import comb

from chesslang.dice.tree import Pool
from chesslang.dice.weights import Budget, Sums, Weights, bits_of, combine, tally


def pool_weights(pool: Pool, depth: int, budget: Budget) -> Weights:
    """With at most `depth` extra rolls for each exploding die."""
    if pool.keep == 0:
        return {0: 1}
    if pool.counts_each_roll:
        die = _die(pool, lambda face: pool.score(pool.value(face)), depth, budget)
    else:
        die = _die(pool, pool.value, depth, budget)
        if pool.keep < pool.size:
            return _kept(pool, die if pool.successes is None else _hit_or_miss(pool, die), budget)
        die = tally((pool.score(value), weight) for value, weight in die.items())
    if pool.size == 1:
        return die
    sums = Sums(die)
    sums.pay_for([pool.size], budget)
    return sums.of(pool.size)


def _die(pool: Pool, score: Callable[[int], int], depth: int, budget: Budget) -> Weights:
    faces = pool.face_weights()
    die = tally((score(face), weight) for face, weight in faces.items())
    going = tally((score(face), faces.get(face, 0)) for face in pool.explodes)
    if not going:
        return die
    stopping = [(score(face), faces[face]) for face in faces if face not in pool.explodes]
    for _ in range(depth):
        # One more roll in front: it stops, or is added to the die so far.
        ways = sum(die.values())
        budget.spend(3 * len(die), ways.bit_length(), 0)
        exploded = combine(going, die, operator.add, budget)
        die = tally([*exploded.items(), *((total, weight * ways) for total, weight in stopping)])
    return die


def _hit_or_miss(pool: Pool, die: Weights) -> Weights:
    """Successes lie at one end of a die, so one face can stand for them and one for the rest."""
    stand_ins = {pool.score(face): face for face in die}
    return tally((stand_ins[pool.score(face)], weight) for face, weight in die.items())


def _kept(pool: Pool, die: Weights, budget: Budget) -> Weights:
    """Split the rolls by the value of the worst die kept, and by how many dice beat it."""
    values = sorted(die, reverse=pool.keep_highest)
    bits = pool.size * bits_of(die)
    budget.spend(len(values) * (pool.keep * 6 + 20), bits, bits // 4)
    better_sums = _sums_of_better(pool, die, values, budget)
    weights: Weights = defaultdict(int)
    worse = sum(die.values())
    for value, sums in zip(values, better_sums, strict=True):
        worse -= die[value]
        for better, ways in _ways_to_be_worst_kept(pool, die[value], worse):
            tied = (pool.keep - better) * pool.score(value)
            if better == 0:
                weights[tied] += ways
            elif sums:
                for total, weight in sums.of(better).items():
                    weights[tied + total] += ways * weight
    return dict(weights)


def _sums_of_better(
    pool: Pool, die: Weights, values: list[int], budget: Budget
) -> list[Sums | None]:
    """For each value, the sums of dice that beat it. All are paid for before any is worked out."""
    if pool.keep == 1:
        return [None] * len(values)
    bits = bits_of(die)
    budget.spend(5 * len(values) ** 2, bits, 0)
    better: Weights = defaultdict(int)
    sums: list[Sums | None] = [None]
    for value in values[:-1]:
        better[pool.score(value)] += die[value]
        spread = max(better) - min(better)
        budget.spend(spread * comb(pool.keep, 2), pool.size * bits // 2, pool.keep * bits // 2)
        of_better = Sums(better)
        of_better.pay_for(range(1, pool.keep), budget)
        sums.append(of_better)
    return sums


def _ways_to_be_worst_kept(pool: Pool, equal: int, worse: int) -> Iterator[tuple[int, int]]:
    """For each number of better dice: the ways to place them and to roll all the others.

    The others are equal or worse, and no more of them are worse than the pool drops.
    """
    dropped = pool.size - pool.keep
    ways = (equal + worse) ** dropped
    one_too_many = worse ** (dropped + 1)
    for others in range(dropped, pool.size):
        ways = ways * (equal + worse) - comb(others, dropped) * one_too_many
        one_too_many *= equal
        yield pool.size - others - 1, comb(pool.size, others + 1) * ways
