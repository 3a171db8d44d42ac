"""Making and taking back moves."""

from typing import ClassVar

from chesslang.chance import Chance
from chesslang.engine.position import CHECKS
from chesslang.engine.turns import Turns
from chesslang.moves import Move
from chesslang.pieces import PieceType

_FULL, _QUIET, _QUIET_OR_CAPTURE = range(3)


class History(Turns):
    # The types whose quiet moves, and whose captures, set off nothing at all.
    plain_movers: ClassVar[tuple[PieceType, ...]] = ()
    plain_captors: ClassVar[tuple[PieceType, ...]] = ()

    __slots__ = ("plainness", "replaying")

    def __init__(self, chance: Chance) -> None:
        super().__init__(chance)
        self.replaying = False  # these moves are not being played for the first time
        self.plainness = [_FULL] * len(self.boards)
        for each in self.plain_movers:
            self.plainness[each.kind] = _QUIET_OR_CAPTURE if each in self.plain_captors else _QUIET

    def push(self, move: Move) -> None:
        """Plays a legal move. This is the hottest code there is, so it calls nothing."""
        mask = move.mask
        if not mask:
            return self._push_in_full(move)
        squares, origin, target = self.squares, move.from_square, move.to_square
        piece, captured = squares[origin], squares[target]
        kind, step, castling = piece.kind, self.double_step, self.castling
        if (
            self.plainness[kind] <= (captured is not None)
            or (step is not None and target == step.crossed)
            or (castling & mask and move in self.castle_moves)
        ):
            return self._push_in_full(move)

        side, boards, clock = self.side, self.boards, self.clock
        tallies, extras, legal, moved = self.tallies, self.extras, self.legal, piece.moved
        self.history.append(
            (move, boards, side, castling, step, tallies, extras, legal, clock, moved, captured)
        )
        self.boards = boards = boards[:]
        step = None
        if captured is not None:
            bit = 1 << target
            boards[captured.side] ^= bit
            boards[captured.kind] ^= bit
            self.clock = 0
        else:
            self.clock = 0 if piece.resets_clock else clock + 1
            crossed = move.crossed
            if crossed is not None and piece.en_passant and squares[crossed] is None:
                if self.has_en_passant and not self.blocked[side] >> crossed & 1:
                    step = move
        boards[side] ^= mask
        boards[kind] ^= mask
        squares[origin] = None
        squares[target] = piece
        piece.pos = target
        piece.moved = True
        if castling & mask:
            self.castling = castling & ~(self.spoils.get(origin, 0) | self.spoils.get(target, 0))
        self.double_step = step
        self.side = 1 - side
        self.turn_number += 1
        self.legal = None
        if self.counts_checks and self.checked(1 - side):
            self.tally(CHECKS + side)
        return None

    def _push_in_full(self, move: Move) -> None:
        chance = self.chance
        head = (move, self.boards, self.side, self.castling, self.double_step, self.tallies)
        turn = (self.turn_number, self.made, self.pending, self.verdict, chance.drawn, chance.used)
        legal, before = self.legal, self.save()
        self.history.append((*head, self.extras, legal, self.clock, None, (before, turn)))
        try:
            self.play(move, before)
        except BaseException:
            self.pop()
            raise

    def pop(self) -> Move:
        (
            move,
            self.boards,
            self.side,
            self.castling,
            self.double_step,
            self.tallies,
            self.extras,
            self.legal,
            self.clock,
            had_moved,
            rest,
        ) = self.history.pop()
        if had_moved is None:
            before, turn = rest
            self.restore(before)
            chance = self.chance
            self.turn_number, self.made, self.pending, self.verdict, chance.drawn, chance.used = (
                turn
            )
            return move
        squares, origin, target = self.squares, move.from_square, move.to_square
        squares[origin] = piece = squares[target]
        squares[target] = rest
        piece.pos = origin
        piece.moved = had_moved
        self.turn_number -= 1
        return move

    def perft(self, depth: int) -> int:
        if depth <= 0:
            return 1
        moves = self.list_moves() if self.legal is None else self.legal
        if depth == 1:
            return len(moves)
        total = 0
        for move in moves:
            self.push(move)
            try:
                total += self.perft(depth - 1)
            finally:
                self.pop()
        return total
