"""Starts a game."""

from chesslang.chance import Chance
from chesslang.engine.cloning import clone
from chesslang.engine.moves import turn
from chesslang.engine.position.hooks import Tracer
from chesslang.engine.rule_api import RuleApi
from chesslang.engine.setting_up.setup import set_up
from chesslang.engine.variant import Variant
from chesslang.opening import Opening

_MOST_KNOWN_STARTS = 64


def start(
    variant: Variant,
    opening: Opening,
    *,
    quiet: bool = False,
    tracer: Tracer | None = None,
    chance: Chance | None = None,
) -> RuleApi:
    chance = chance or Chance.seeded(opening.seed, opening.rolls, opening.forks)
    is_usual = not (opening.state or tracer)
    if is_usual and (known := variant.starts.get(opening.fen)):
        state = clone(known, chance)
    else:
        state = RuleApi(variant.rules, variant.cuts, chance)
        if tracer:
            tracer.watch(state)
        set_up(state, variant.found, opening.fen, opening.state)
        if is_usual and not (chance.drawn or chance.used):
            if len(variant.starts) >= _MOST_KNOWN_STARTS:
                variant.starts.clear()
            variant.starts[opening.fen] = clone(state, chance.copy())
    state.quiet = quiet
    if scripts := variant.rules.declared.script:
        state.script = scripts.attach(state)
    turn.begin(state)
    if opening.lay:
        opening.lay(state)
    return state
