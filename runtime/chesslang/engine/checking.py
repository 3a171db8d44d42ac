"""Tells which moves might give check or leave pieces facing, so that a rule need try no other."""

from chesslang.engine.threats import Threats
from chesslang.geometry import squares_of
from chesslang.moves import Move


class Checking(Threats):
    __slots__ = ()

    def possible_checks(self, moves: list[Move], unusual: int) -> tuple[list[Move], list[Move]]:
        """Those that cannot give check, and the rest. A move that touches `unusual` may do anything."""
        side, squares, occupied = self.side, self.squares, self.occupied
        royals = self.guarded(1 - side)
        lines, posts = unusual, [0] * len(self.boards)
        for royal in squares_of(royals):
            for route in self.routes_at(side, royal):
                shields = route.empty & occupied
                if route.is_open(occupied, 0):
                    lines = -1
                elif route.screens:
                    lines |= route.span
                elif not shields & shields - 1:
                    lines |= shields & self.boards[side]
            for kind, origins, _ in self.routes_to[side][royal]:
                posts[kind] |= origins
        quiet: list[Move] = []
        loud: list[Move] = []
        for move in moves:
            if move.drop:
                may_check = (posts[self.types[move.drop].kind] | lines) >> move.to_square & 1
            elif move.mask and not move.mask & lines:
                is_near = posts[squares[move.from_square].kind] >> move.to_square & 1
                may_check = is_near and self.reach_after(move) & royals
            else:
                may_check = True
            (loud if may_check else quiet).append(move)
        return quiet, loud

    def reach_after(self, move: Move) -> int:
        side, occupied = self.side, self.occupied ^ 1 << move.from_square
        reached = 0
        for pattern in self.squares[move.from_square].capture_patterns:
            reached |= pattern[side].squares(move.to_square, occupied, self.blocked[side])
        return reached

    def possible_facings(
        self, moves: list[Move], ours: int, theirs: int, unusual: int
    ) -> list[Move]:
        """Those after which the two groups might face each other."""
        if self.facing(ours, theirs):
            return moves
        near, occupied = ours | theirs | unusual, self.occupied
        for square in squares_of(ours):
            file = self.board.files[square % self.board.width]
            for other in squares_of(theirs & file):
                between = file & occupied & (1 << max(square, other)) - (2 << min(square, other))
                near |= 0 if between & between - 1 else between
        found = []
        for move in [move for move in moves if not move.mask or move.mask & near]:
            if move.mask and not move.mask & unusual:
                origin, target = 1 << move.from_square, 1 << move.to_square
                if not self.facing(
                    ours ^ origin | target if ours & origin else ours & ~target,
                    theirs ^ origin | target if theirs & origin else theirs & ~target,
                    occupied ^ origin | target,
                ):
                    continue
            found.append(move)
        return found
