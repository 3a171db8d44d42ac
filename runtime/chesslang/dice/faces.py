"""Works backwards from each total of an expression to faces that make it."""

import operator
from collections.abc import Callable

from chesslang.dice.tree import MAX_EXTRA_ROLLS, OPERATORS, Node, Pool
from chesslang.dice.weights import Budget

Faces = dict[int, tuple[int, ...]]  # By total: one way to get it, in the order of throws.


def faces_by_total(node: Node, budget: Budget | None = None) -> Faces:
    budget = budget or Budget()
    if isinstance(node, int):
        return {node: ()}
    if isinstance(node, Pool):
        return _pool(node, budget)
    left, right = faces_by_total(node.left, budget), faces_by_total(node.right, budget)
    return _combined(left, right, budget, OPERATORS[node.symbol])


def _pool(pool: Pool, budget: Budget) -> Faces:
    die = _die(pool, budget)
    worst = die[min(die) if pool.keep_highest else max(die)]
    if not pool.counts_each_roll:
        die = {pool.score(worth): faces for worth, faces in die.items()}
    found = {0: worst * (pool.size - pool.keep)}
    for _ in range(pool.keep):
        found = _combined(found, die, budget)
    return found


def _die(pool: Pool, budget: Budget) -> Faces:
    """By what the die is worth. A face that is rerolled once stands if it comes twice."""
    every: Faces = {}
    stopping: Faces = {}
    exploding: Faces = {}
    for face in pool.face_weights():
        worth = pool.score(pool.value(face)) if pool.counts_each_roll else pool.value(face)
        every[worth] = (face, face) if face in pool.rerolls_once else (face,)
        (exploding if face in pool.explodes else stopping)[worth] = every[worth]
    die = every
    for _ in range(MAX_EXTRA_ROLLS if exploding else 0):
        die = _combined(exploding, die, budget) | stopping
    return die


def _combined(
    left: Faces, right: Faces, budget: Budget, operation: Callable[[int, int], int] = operator.add
) -> Faces:
    budget.spend(2 * len(left) * len(right), 0, 0)
    found: Faces = {}
    for first, first_faces in left.items():
        for second, second_faces in right.items():
            if (total := operation(first, second)) not in found:
                found[total] = first_faces + second_faces
    return found
