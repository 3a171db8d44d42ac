"""A short way through a move that sets off no trigger, only a script's handlers."""

from operator import setitem

from chesslang.chance import Chance
from chesslang.engine.history import NO_HABITS, Habits
from chesslang.engine.position import Saved
from chesslang.events import Event
from chesslang.moves import Move
from chesslang.script.engine import ScriptedSteps
from chesslang.sides import SIDES


class ScriptedEngine(ScriptedSteps):
    __slots__ = ()

    def __init__(self, chance: Chance) -> None:
        super().__init__(chance)
        self.habits = [NO_HABITS] * len(self.habits)  # a handler may change anything

    def play(self, move: Move, before: Saved) -> None:
        if not self._is_plain(move):
            super().play(move, before)
            return
        js = self.js
        if js.validators:
            self._validate(move)
        js.has_acted = js.has_written = False
        event = self._shift(move, before)
        self._record(move, event)
        if event.captured:
            self._dispatch(event, "capture")
        self._dispatch(event, "move")
        if js.has_acted or js.steers_turns or self._looks_for_check:
            self._after_step_3(event)
        else:
            self.clock = 0 if event.captured or event.piece.resets_clock else self.clock + 1
            self.side ^= 1
            self.turns_ahead += 1
            if not js.has_written and not self.piece_state:
                return
        self._settle()

    def _is_plain(self, move: Move) -> bool:
        if not move.mask or move in self.castle_moves:
            return False
        step, captured = self.double_step, self.squares[move.to_square]
        if (step and move.to_square == step.crossed) or (captured and captured.royal):
            return False
        habits: Habits = self._habits[self.squares[move.from_square].kind]
        return bool(habits[1] if captured is None else habits[2])

    def _shift(self, move: Move, before: Saved) -> Event:
        """Step 1, with as little in the journal as will undo it."""
        squares, boards, side, mask = self.squares, self.boards, self.side, move.mask
        event = Event(SIDES[side])
        event.origin = origin = move.from_square
        event.target = target = move.to_square
        event.piece = piece = squares[origin]
        event.captured = captured = squares[target]
        event.mover, event.before, event.first_move = piece.type, before, not piece.moved
        self.double_step = None
        if captured:
            boards[captured.side] ^= 1 << target
            boards[captured.kind] ^= 1 << target
        elif move.crossed is not None and piece.en_passant and self.has_en_passant:
            if not (self.occupied | self.blocked[side]) >> move.crossed & 1:
                self.double_step = move
        boards[side] ^= mask
        boards[piece.kind] ^= mask
        if self.castling & mask:
            self.castling &= ~(self.spoils.get(origin, 0) | self.spoils.get(target, 0))
        self.journal += (
            (setitem, squares, origin, piece),
            (setitem, squares, target, captured),
            (setattr, piece, "pos", origin),
        )
        squares[origin], squares[target], piece.pos = None, piece, target
        if not piece.moved:
            self.alter(piece, "moved", True)
        return event
