"""What a dice expression means, once it has been read."""

import operator
from collections.abc import Callable, Iterator
from typing import NamedTuple

MAX_EXTRA_ROLLS = 100
NO_FACES = range(0)

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class Pool(NamedTuple):
    """Dice of one kind. Rerolls apply first, then explosions, then keeping, then counting."""

    size: int
    faces: range
    keep: int
    keep_highest: bool = True
    rerolls: range = NO_FACES
    reroll_once: bool = False
    explodes: range = NO_FACES
    successes: range | None = None  # None: add the faces up
    span: tuple[int, int] = (0, 0)  # the slice of the text that spells it

    def score(self, face: int) -> int:
        """What a kept face adds to the total."""
        return face if self.successes is None else int(face in self.successes)

    @property
    def ways(self) -> int:
        """The sum of the face weights."""
        sides = len(self.faces)
        return sides * sides if self.reroll_once else sides - len(self.rerolls)

    def face_weights(self) -> dict[int, int]:
        """How likely each face is to stand after rerolls, relative to the others."""
        if not self.reroll_once:
            return {face: 1 for face in self.faces if face not in self.rerolls}
        return {
            face: len(self.rerolls) + (0 if face in self.rerolls else len(self.faces))
            for face in self.faces
        }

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
