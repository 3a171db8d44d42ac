"""A short way through a move that sets off no trigger, only a script's handlers."""

from chesslang.chance import Chance
from chesslang.engine.history import NO_HABITS, Habits
from chesslang.engine.position import Saved
from chesslang.moves import Move
from chesslang.script.engine import ScriptedSteps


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
        event = self.describe(move)
        event.before = before
        self._land(move, event)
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
        if not move.mask or move in self.castle_moves or (self.marks and self.marks_age):
            return False
        step, captured = self.double_step, self.squares[move.to_square]
        if (step and move.to_square == step.crossed) or (captured and captured.royal):
            return False
        habits: Habits = self._habits[self.squares[move.from_square].kind]
        return bool(habits[1] if captured is None else habits[2])
