"""Expressions as closures. Everything that the notation decides is decided before the call."""

from collections.abc import Callable
from math import floor
from random import Random
from typing import TypeVar

from chesslang.dice.rolls import Face
from chesslang.dice.tree import MAX_EXTRA_ROLLS, Node, Operation, Pool
from chesslang.errors import DiceError

Source = TypeVar("Source")
Closure = Callable[[Source], int]


def over_random(text: str, tree: Node) -> Closure[Random]:
    """A closure that draws from a `random.Random`."""
    return _closure(text, tree, _random_pool)


def over_faces(text: str, tree: Node) -> Closure[Face]:
    """A closure that asks a function for each face."""
    return _closure(text, tree, _any_pool)


def faces_from(uniform: Callable[[], float]) -> Face:
    return lambda sides, lowest: lowest + floor(uniform() * sides)


def _closure(
    text: str, tree: Node, of_pool: Callable[[Pool, int], Closure[Source]]
) -> Closure[Source]:
    def build(node: Node, bonus: int = 0) -> Closure[Source]:
        """`node + bonus`. A constant is handed down to a pool, which adds it without a call."""
        if isinstance(node, int):
            constant = node + bonus
            return lambda source: constant
        if isinstance(node, Pool):
            return of_pool(node, bonus)
        symbol, left, right, _ = node
        if symbol in "+-" and isinstance(right, int):
            return build(left, bonus + right if symbol == "+" else bonus - right)
        if symbol == "+" and isinstance(left, int):
            return build(right, bonus + left)
        return _arithmetic(text, node, build(left), build(right), bonus)

    return build(tree)


def _arithmetic(
    text: str, node: Operation, left: Closure[Source], right: Closure[Source], bonus: int
) -> Closure[Source]:
    def divide(source: Source) -> int:
        dividend, divisor = left(source), right(source)
        if not divisor:
            raise DiceError("division by zero", text, node.column)
        return dividend // divisor + bonus

    closures: dict[str, Closure[Source]] = {
        "+": lambda source: left(source) + right(source) + bonus,
        "-": lambda source: left(source) - right(source) + bonus,
        "*": lambda source: left(source) * right(source) + bonus,
        "/": divide,
    }
    return closures[node.symbol]


def _random_pool(pool: Pool, bonus: int) -> Closure[Random]:
    is_rolled_again = pool.rerolls or pool.rerolls_once or pool.explodes
    if is_rolled_again or pool.is_limited or pool.successes is not None:
        general = _any_pool(pool, bonus)
        return lambda rng: general(faces_from(rng.random))
    # Faces are drawn counting from 0, and `base` makes up for it once.
    base = bonus + pool.keep * pool.faces[0]
    sides = float(len(pool.faces))  # float times float is the interpreter's quick case
    if pool.keep == pool.size:
        return _random_sum(pool.size, sides, base)
    if (pool.size, pool.keep) == (2, 1):
        pick = max if pool.keep_highest else min
        return lambda rng: base + floor(pick(rng.random(), rng.random()) * sides)
    return _random_keep(pool, sides, base)


def _random_sum(size: int, sides: float, base: int) -> Closure[Random]:
    if size == 1:
        return lambda rng: base + floor(rng.random() * sides)
    if size == 2:
        return lambda rng: base + floor(rng.random() * sides) + floor(rng.random() * sides)
    dice = range(size)

    def add_up(rng: Random) -> int:
        total = base
        for _ in dice:
            total += floor(rng.random() * sides)
        return total

    return add_up


def _random_keep(pool: Pool, sides: float, base: int) -> Closure[Random]:
    dice, kept = range(pool.size), _kept_slice(pool)

    def keep(rng: Random) -> int:
        faces = []
        for _ in dice:  # before Python 3.12 a comprehension costs a call
            faces.append(floor(rng.random() * sides))
        faces.sort()
        return sum(faces[kept], base)

    return keep


def _any_pool(pool: Pool, bonus: int) -> Closure[Face]:
    dice, kept = range(pool.size), _kept_slice(pool)
    die = _exploding_die(pool) if pool.explodes else _limited(pool, _standing_face(pool))
    if pool.successes is None or pool.counts_each_roll:
        if pool.keep == pool.size:
            return lambda face: sum([die(face) for _ in dice], bonus)
        return lambda face: sum(sorted([die(face) for _ in dice])[kept], bonus)
    is_success = pool.successes.__contains__
    return lambda face: sum(map(is_success, sorted([die(face) for _ in dice])[kept]), bonus)


def _standing_face(pool: Pool) -> Closure[Face]:
    """One roll, after its rerolls."""
    sides, lowest = len(pool.faces), pool.faces[0]
    rerolls, once = pool.rerolls, pool.rerolls_once

    def reroll(face: Face) -> int:
        while (value := face(sides, lowest)) in rerolls:
            pass
        return value

    roll: Closure[Face] = reroll if rerolls else lambda face: face(sides, lowest)
    return (lambda face: roll(face) if (value := roll(face)) in once else value) if once else roll


def _limited(pool: Pool, die: Closure[Face]) -> Closure[Face]:
    return (lambda face: pool.value(die(face))) if pool.is_limited else die


def _exploding_die(pool: Pool) -> Closure[Face]:
    roll, explodes, rolls = _standing_face(pool), pool.explodes, range(MAX_EXTRA_ROLLS + 1)
    scores = {face: pool.value(face) for face in pool.faces}
    if pool.counts_each_roll:
        scores = {face: pool.score(value) for face, value in scores.items()}

    def explode(face: Face) -> int:
        total = 0
        for _ in rolls:
            value = roll(face)
            total += scores[value]
            if value not in explodes:
                break
        return total

    return explode


def _kept_slice(pool: Pool) -> slice:
    """Where the kept dice are, once sorted from low to high."""
    return slice(pool.size - pool.keep, None) if pool.keep_highest else slice(pool.keep)
