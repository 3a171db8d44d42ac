"""Finds the pieces that move as two standard pieces together, such as a rook and a knight."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from functools import lru_cache
from itertools import combinations

from chesslang.board.patterns import leap, slide, step
from chesslang.board.reach import Pattern, pattern
from chesslang.spec import Spec

# Of two, the later one is drawn in front.
_WAYS = {
    "King": step("any"),
    "Queen": slide("any"),
    "Rook": slide("orthogonal"),
    "Bishop": slide("diagonal"),
    "Knight": leap(2, 1),
}


@lru_cache(maxsize=16)
def compounds(spec: Spec) -> Mapping[str, tuple[str, str]]:
    """By type. A royal piece is left out, and so are types that would look alike."""
    single = {name: _paths([pattern(spec.board, way)]) for name, way in _WAYS.items()}
    pairs = {
        paths: (behind, front)
        for behind, front in combinations(single, 2)
        if (paths := single[behind] | single[front]) not in single.values()
    }
    found = {
        name: pair
        for name, each in spec.piece_types.items()
        if each.is_simple and not each.royal and (pair := pairs.get(_paths(each.move_patterns)))
    }
    uses = Counter(found.values())
    return {name: pair for name, pair in found.items() if uses[pair] == 1}


def _paths(patterns: Iterable[Pattern]) -> frozenset[Hashable]:
    """Two pieces with the same paths move alike, however their lines are written."""
    return frozenset(
        (each.shape.stops[-1], each.shape.empty, each.shape.screens, each.origins)
        for reaches in patterns
        for each in reaches[0].stencils
    )
