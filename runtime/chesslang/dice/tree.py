"""What a dice expression means, once it has been read."""

import operator
from collections.abc import Callable, Iterator
from typing import NamedTuple

MAX_EXTRA_ROLLS = 100
NO_FACES: frozenset[int] = frozenset()

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class Pool(NamedTuple):
    """Dice of one kind. Rerolls apply first, then explosions, limits, keeping and counting."""

    size: int
    faces: range
    keep: int
    keep_highest: bool = True
    rerolls: frozenset[int] = NO_FACES
    rerolls_once: frozenset[int] = NO_FACES
    explodes: frozenset[int] = NO_FACES
    compounds: bool = False  # an exploded die is counted once, by the sum of its rolls
    minimum: int | None = None
    maximum: int | None = None
    successes: range | None = None  # None: add the values up
    span: tuple[int, int] = (0, 0)  # the slice of the text that spells it

    def value(self, face: int) -> int:
        """What a face is worth, within the minimum and the maximum."""
        raised = face if self.minimum is None else max(face, self.minimum)
        return raised if self.maximum is None else min(raised, self.maximum)

    def score(self, value: int) -> int:
        """What a kept value adds to the total."""
        return value if self.successes is None else int(value in self.successes)

    @property
    def is_limited(self) -> bool:
        return self.minimum is not None or self.maximum is not None

    @property
    def counts_each_roll(self) -> bool:
        """Whether one die can make several successes."""
        return bool(self.explodes) and not self.compounds and self.successes is not None

    @property
    def ways(self) -> int:
        """The sum of the face weights."""
        sides = len(self.faces) - len(self.rerolls)
        return sides * sides if self.rerolls_once else sides

    def face_weights(self) -> dict[int, int]:
        """How likely each face is to stand after rerolls, relative to the others."""
        faces = [face for face in self.faces if face not in self.rerolls]
        if not self.rerolls_once:
            return dict.fromkeys(faces, 1)
        again = self.rerolls_once - self.rerolls
        return {face: len(again) + (0 if face in again else len(faces)) for face in faces}

    def explosion_odds(self) -> tuple[int, int]:
        """The chance that one roll explodes, as a numerator and a denominator."""
        if not self.explodes:
            return 0, 1
        weights = self.face_weights()
        return sum(weights.get(face, 0) for face in self.explodes), self.ways


class Operation(NamedTuple):
    symbol: str
    left: "Node"
    right: "Node"
    column: int


Node = int | Pool | Operation


def pools(node: Node) -> Iterator[Pool]:
    """The pools of an expression, from left to right."""
    if isinstance(node, Pool):
        yield node
    elif isinstance(node, Operation):
        yield from pools(node.left)
        yield from pools(node.right)
