"""A rectangle whose edges are joined: a cylinder, or with both pairs a torus."""

from chesslang.board.directions import Offset
from chesslang.board.geometry import Geometry, bitboard_of
from chesslang.board.space import Space


class Wrapped(Geometry):
    is_flat = False

    def __init__(
        self, width: int, height: int, *, files: bool = False, ranks: bool = False
    ) -> None:
        super().__init__(width, height)
        self.space = Space(width, height, wraps_files=files, wraps_ranks=ranks)
        self.corners = 0
        self._measure = self._distance

    def offset(self, a: int, b: int) -> Offset:
        return self.space.reduced(*super().offset(a, b))

    def shifted(self, square: int, files: int, ranks: int) -> int | None:
        file, rank = self.file(square) + files, self.rank(square) + ranks
        return self.square(
            file % self.width if self.space.wraps_files else file,
            rank % self.height if self.space.wraps_ranks else rank,
        )

    def direction(self, a: int, b: int) -> Offset | None:
        """A diagonal may join two squares only the long way round, so each line is followed."""
        steps = self.lattice.offsets("any", 0)
        ways = [(ray.index(b), step) for step in steps if b in (ray := self.ray(a, *step))]
        return min(ways, key=lambda way: (way[0], -way[1][0], -way[1][1]))[1] if ways else None

    def room_for(self, stops: tuple[Offset, ...]) -> int:
        keeps_file, keeps_rank = not self.space.wraps_files, not self.space.wraps_ranks
        return super().room_for(tuple((x * keeps_file, y * keeps_rank) for x, y in stops))

    def _disc(self, key: tuple[int, int]) -> int:
        radius, centre = key
        return bitboard_of(s for s in range(self.size) if self._distance(centre, s) <= radius)
