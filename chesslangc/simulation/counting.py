"""A build of a game in which each trigger counts the times that its actions run."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import Any

from chesslang import Game
from chesslang.chance import Chance
from chesslangc.analysis.model.game import GameModel, TriggerModel
from chesslangc.analysis.model.operations import StepOp
from chesslangc.analysis.model.terms import Kind, Step, constant
from chesslangc.emit import emit, module_text


def counting_code(model: GameModel) -> str:
    """Triggers are numbered as in `all_triggers`."""
    numbers = {id(trigger): number for number, trigger in enumerate(model.all_triggers)}

    def counted(trigger: TriggerModel) -> TriggerModel:
        count = Step(
            StepOp.COUNT_FIRING, (constant(numbers[id(trigger)], Kind.NUMBER),), trigger.span
        )
        return replace(trigger, steps=(count, *trigger.steps))

    effects = [
        replace(effect, on_enter=effect.on_enter and counted(effect.on_enter))
        for effect in model.effects
    ]
    triggers = [counted(trigger) for trigger in model.triggers]
    return module_text(emit(replace(model, triggers=triggers, effects=effects)))


@lru_cache(maxsize=4)  # a cluster's workers outlive many runs
def counting_game(code: str) -> type[Game]:
    names: dict[str, Any] = {"__name__": "chesslang_simulated_game"}
    exec(compile(code, "<compiled for self-play>", "exec"), names)
    uncounted: Any = names["Rules"]

    class Rules(uncounted):  # type: ignore[misc]
        __slots__ = ("firings",)

        def __init__(self, chance: Chance) -> None:
            super().__init__(chance)
            self.firings: Counter[int] = Counter()

        def count_firing(self, trigger: int) -> None:
            if not self.trying:
                self.firings[trigger] += 1

    return type("Game", (names["Game"],), {"_rules": Rules})


def firings(game: Game) -> Counter[int]:
    """A player looks ahead in a copy, which has counts of its own."""
    counts: Counter[int] = game._engine.firings  # type: ignore[attr-defined]
    return counts
