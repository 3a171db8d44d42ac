"""The calls that a search makes millions of times. `Game` adds the rest of the interface.

A move that only shifts a piece is made and unmade right here, since at this scale one more call
costs a tenth of the time. The engine's own `push` is the definition, and takes every other move.
"""

from collections.abc import Sequence
from typing import Any

from chesslang.engine import Engine
from chesslang.engine.position import CHECKS
from chesslang.events import Outcome
from chesslang.locate import RULE_FAILURES, located
from chesslang.moves import LegalMoves, Move


class Playing:
    _engine: Engine
    _pushed_from: list[Move] | None = None  # the legal moves at the last push
    _as_set: frozenset[Move] | None = None  # the same, once a second move is tried from there

    @property
    def legal_moves(self) -> Sequence[Move]:
        legal = self._engine.legal
        return LegalMoves(self._legal() if legal is None else legal)

    def _legal(self) -> list[Move]:
        engine = self._engine
        try:
            return engine.list_moves() if engine.legal is None else engine.legal
        except RULE_FAILURES as failure:
            raise located(failure) from None

    def outcome(self) -> Outcome | None:
        try:
            return self._engine.outcome()
        except RULE_FAILURES as failure:
            raise located(failure) from None

    def _resolve(self, move: Any) -> Move:
        """The legal move that this stands for."""
        raise NotImplementedError

    def push(self, move: Move | str) -> None:
        """Plays a `Move`, or one written in UCI or SAN."""
        engine = self._engine
        legal = engine.legal
        if type(move) is not Move or legal is None:
            return self.push(self._resolve(move))
        if legal is self._pushed_from:
            known = self._as_set
            if known is None:
                known = self._as_set = frozenset(legal)
            if move not in known:
                return self.push(self._resolve(move))
        else:
            self._pushed_from, self._as_set = legal, None
            if move not in legal:
                return self.push(self._resolve(move))

        origin, target, mask, crossed = move.parts
        if not mask:
            return self._push_in_full(move)
        squares = engine.squares
        piece, captured = squares[origin], squares[target]
        kind = piece.kind
        may_shift, may_take, resets_clock, may_be_passed, counts_checks = engine.habits[kind]
        side, boards, castling = engine.side, engine.boards, engine.castling
        step, clock = engine.double_step, engine.clock
        if step is not None and target == step.crossed:
            return self._push_in_full(move)
        if captured is None:
            if not may_shift:
                return self._push_in_full(move)
            if castling and castling & mask and not engine.forfeit(move):
                return self._push_in_full(move)
            after = engine.boards = boards[:]
            engine.clock = 0 if resets_clock else clock + 1
            engine.double_step = None
            if may_be_passed and crossed is not None and squares[crossed] is None:
                if not engine.blocked[side] >> crossed & 1:
                    engine.double_step = move
        else:
            if not may_take or (castling and castling & mask and not engine.forfeit(move)):
                return self._push_in_full(move)
            after = engine.boards = boards[:]
            bit = 1 << target
            after[captured.side] ^= bit
            after[captured.kind] ^= bit
            engine.clock, engine.double_step = 0, None
        tallies, extras = engine.tallies, engine.extras
        engine.history.append(
            (
                move,
                boards,
                side,
                castling,
                step,
                tallies,
                extras,
                legal,
                clock,
                piece.moved,
                captured,
            )
        )
        after[side] ^= mask
        after[kind] ^= mask
        squares[origin], squares[target] = None, piece
        piece.pos, piece.moved = target, True
        engine.side, engine.legal = 1 - side, None
        engine.turn_number += 1
        if counts_checks and engine.checked(1 - side):
            engine.tally(CHECKS + side)
        return None

    def _push_in_full(self, move: Move) -> None:
        try:
            self._engine.push(move)
        except RULE_FAILURES as failure:
            raise located(failure) from None

    def pop(self) -> Move:
        """Takes back the last move, with all that it caused."""
        engine = self._engine
        try:
            frame = engine.history.pop()
        except IndexError:
            raise IndexError("there is no move to take back") from None
        (
            move,
            engine.boards,
            engine.side,
            engine.castling,
            engine.double_step,
            engine.tallies,
            engine.extras,
            engine.legal,
            engine.clock,
            had_moved,
            captured,
        ) = frame
        if had_moved is None:
            engine.take_back(frame)
            return move
        squares, origin, target = engine.squares, move.from_square, move.to_square
        squares[origin] = piece = squares[target]
        squares[target] = captured
        piece.pos, piece.moved = origin, had_moved
        engine.turn_number -= 1
        return move

    def perft(self, depth: int) -> int:
        """How many sequences of `depth` moves there are from here."""
        if depth <= 1:
            return len(self._legal()) if depth == 1 else 1
        total = 0
        for move in self._legal():
            self.push(move)
            try:
                total += self.perft(depth - 1)
            finally:
                self.pop()
        return total
