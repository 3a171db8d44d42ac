"""Names sets of squares, and writes the tests for them."""

from dataclasses import dataclass, field

from chesslang.board.geometry import FILE_NAMES
from chesslangc.fairy.options import Area, Options
from chesslangc.fairy.phrases import by_side, listed, truth
from chesslangc.fairy.values import Square, Squares


def square_name(square: Square) -> str:
    return f"{FILE_NAMES[square[0]]}{square[1] + 1}"


def as_rectangles(squares: Squares) -> str:
    """As in `[d4-e5, a1]`."""
    left, parts = set(squares), []
    while left:
        file, rank = corner = min(left, key=lambda square: square[::-1])
        last_file, last_rank = corner
        while (last_file + 1, rank) in left:
            last_file += 1
        files = range(file, last_file + 1)
        while all((each, last_rank + 1) in left for each in files):
            last_rank += 1
        left -= {(each, row) for each in files for row in range(rank, last_rank + 1)}
        parts.append("-".join(dict.fromkeys(map(square_name, (corner, (last_file, last_rank))))))
    return listed(parts)


@dataclass
class Zones:
    """A role is the name that a zone gets unless other squares have it."""

    options: Options
    renamed: dict[str, str]  # The parent's own names for some roles.
    named: dict[str, Squares] = field(default_factory=dict)

    def mirrored(self, squares: Squares) -> Squares:
        return frozenset((file, self.options.size[1] - 1 - rank) for file, rank in squares)

    def own_ranks(self, ranks: range) -> Area:
        """Counted from 0, and from each side's own end."""
        white = frozenset(square for square in self.options.board if square[1] in ranks)
        return white, self.mirrored(white)

    def for_owners(self, area: Area, owners: frozenset[int]) -> Area:
        """If only one side has the piece, the other side's squares are free to choose."""
        if owners == {0}:
            return area[0], self.mirrored(area[0])
        return (self.mirrored(area[1]), area[1]) if owners == {1} else area

    def name(self, role: str, squares: Squares) -> str:
        name = role = self.renamed.get(role, role)
        number = 1
        while self.named.setdefault(name, squares) != squares:
            number += 1
            name = f"{role}_{number}"
        return f"zone.{name}"

    def places(self, area: Area, role: str) -> tuple[str, str]:
        """What follows `in`, for White and for Black."""
        white, black = area
        if white == black:
            return (self.name(role, white),) * 2
        if black == self.mirrored(white):
            return (f"own {self.name(role, white)}",) * 2
        return self.name(f"white_{role}", white), self.name(f"black_{role}", black)

    def inside(self, subject: str, area: Area, role: str) -> str:
        return self._test(subject, area, role, "")

    def outside(self, subject: str, area: Area, role: str) -> str:
        return self._test(subject, area, role, "not ")

    def _test(self, subject: str, area: Area, role: str, negation: str) -> str:
        is_own = area[0] != area[1] and area[1] == self.mirrored(area[0])
        tests = []
        for squares, place in zip(area, self.places(area, role), strict=True):
            ranks = {rank for _, rank in (area[0] if is_own else squares)}
            if squares in (self.options.board, frozenset()):
                tests.append(truth(bool(squares) != bool(negation)))
            elif len(ranks) == 1 and len(squares) == self.options.size[0] and role in _BY_RANK:
                tests.append(f"{subject} {negation}on {'own ' * is_own}rank {min(ranks) + 1}")
            else:
                tests.append(f"{subject} {negation}in {place}")
        return by_side(*tests)


# One whole rank in these roles is written as a rank, and needs no name.
_BY_RANK = {"double_step", "triple_step", "en_passant", "far_side", "first_rank", "drops", "goal"}
