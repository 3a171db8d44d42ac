"""Tells which moves might give check, so that a rule about checks need try no other."""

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
