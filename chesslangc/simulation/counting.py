"""A build of a game in which each trigger counts the times that its actions run."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache

from chesslang import Game, tooling
from chesslangc.analysis.model.game import GameModel, TriggerModel
from chesslangc.analysis.model.operations import StepOp
from chesslangc.analysis.model.terms import Kind, Step, constant
from chesslangc.emit import emit, module_text
from chesslangc.pickling import module_in_memory


def counting_code(model: GameModel) -> str:
    """Triggers are numbered as in `all_triggers`."""
    numbers = {id(trigger): number for number, trigger in enumerate(model.all_triggers)}

    def counted(trigger: TriggerModel) -> TriggerModel:
        count = Step(StepOp.PROBE, (constant(numbers[id(trigger)], Kind.NUMBER),), trigger.span)
        return replace(trigger, steps=(count, *trigger.steps))

    effects = [
        replace(effect, on_enter=effect.on_enter and counted(effect.on_enter))
        for effect in model.effects
    ]
    triggers = [counted(trigger) for trigger in model.triggers]
    actions = [counted(action) for action in model.actions]
    return module_text(emit(replace(model, triggers=triggers, effects=effects, actions=actions)))


@lru_cache(maxsize=4)  # a cluster's workers outlive many runs
def counting_game(code: str) -> type[Game]:
    game_class: type[Game] = module_in_memory(code, "<compiled for self-play>").Game
    return game_class


def firings(game: Game) -> Counter[int]:
    """A player looks ahead in a copy, which counts nothing."""
    return tooling.probes(game)
