"""The calls that a search makes millions of times. `Game` adds the rest of the interface.

A move that only shifts a piece is made and unmade right here, since at this scale one more call
costs a tenth of the time. The engine's own `push` takes every other move.
"""

from collections.abc import Sequence
from typing import Any

from chesslang.engine import Engine
from chesslang.engine.history import CASTLER, SHIFTER
from chesslang.events import Outcome
from chesslang.locate import RULE_FAILURES, located
from chesslang.moves import LegalMoves, Move

_UNMADE: frozenset[Move] = frozenset()


class Playing:
    __slots__ = ("_as_set", "_engine", "_pushed_from")

    def _attach(self, engine: Engine) -> None:
        self._engine = engine
        self._pushed_from: Any = ()  # the legal moves at the last push
        self._as_set = _UNMADE  # the same, once a second move is tried from there

    @property
    def legal_moves(self) -> Sequence[Move]:
        engine = self._engine
        try:
            return LegalMoves(engine.list_moves() if engine.legal is None else engine.legal)
        except RULE_FAILURES as failure:
            raise located(failure) from None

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

    def push(self, move: Any) -> None:
        """Plays a `Move`, or one written in UCI or SAN."""
        engine = self._engine
        legal = engine.legal
        if legal is not self._pushed_from:
            if legal is None or move not in legal:
                return self.push(self._resolve(move))
            self._pushed_from, self._as_set = legal, _UNMADE
        else:
            try:
                is_known = move in self._as_set
            except TypeError:
                is_known = False
            if not is_known:
                self._as_set = frozenset(legal or ())
                if type(move) is not Move or move not in self._as_set:
                    move = self._resolve(move)

        origin, target, mask, crossed = move.parts
        if mask is None or (engine.marks and engine.marks_age):
            return self._push_in_full(move)
        squares = engine.squares
        piece, captured = squares[origin], squares[target]
        kind, way, may_take, resets_clock, is_counted = engine.habits[piece.kind]
        double_step, rights = None, engine.castling
        if captured is None and way is SHIFTER:
            pass
        elif captured is None and way is not CASTLER:
            step = engine.double_step
            if way is None or (step is not None and target == step.crossed):
                return self._push_in_full(move)
            if crossed is not None and squares[crossed] is None:
                blocked = engine.blocked[engine.side]
                double_step = None if blocked and blocked >> crossed & 1 else move
        elif captured is not None and not may_take:
            return self._push_in_full(move)
        elif rights and rights & mask:
            kept = engine.rights_kept[move]
            if kept is None:
                return self._push_in_full(move)
            engine.castling = rights & kept

        boards, side, clock = engine.boards, engine.side, engine.clock
        if not (had_moved := piece.moved):
            piece.moved = True
        # fmt: off
        engine.history.append((
            move, boards, side, rights, engine.double_step, engine.tallies, engine.extras, legal,
            clock, had_moved, captured,
        ))
        # fmt: on
        engine.boards = boards = boards.copy()
        if captured is not None:
            bit, resets_clock = 1 << target, True
            boards[captured.side] ^= bit
            boards[captured.kind] ^= bit
        boards[side] ^= mask
        boards[kind] ^= mask
        squares[origin], squares[target], piece.pos = None, piece, target
        engine.side, engine.legal, engine.double_step = 1 - side, None, double_step
        engine.clock = 0 if resets_clock else clock + 1
        if is_counted:
            engine.count_plain_move(side, captured is not None)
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
            undo, first, second = captured  # the engine's `push` keeps an `Undo` there
            undo(engine, first, second)
            return move
        squares, origin, target = engine.squares, move.from_square, move.to_square
        squares[origin] = piece = squares[target]
        squares[target], piece.pos = captured, origin
        if not had_moved:
            piece.moved = False
        return move

    def perft(self, depth: int) -> int:
        """How many sequences of `depth` moves there are from here."""
        if depth <= 1:
            if depth < 0:
                raise ValueError(f"the depth cannot be negative, as {depth} is")
            return len(self._legal()) if depth else 1
        total = 0
        for move in self._legal():
            self.push(move)
            try:
                total += self.perft(depth - 1)
            finally:
                self.pop()
        return total
