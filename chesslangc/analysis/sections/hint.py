"""The `evaluate` section."""

from chesslangc.analysis.checking.expressions import Checker
from chesslangc.analysis.checking.scope import game_scope
from chesslangc.analysis.inheritance.lineage import sections
from chesslangc.analysis.inheritance.world import World
from chesslangc.analysis.model.game import Condition
from chesslangc.analysis.model.terms import Kind


def read_hint(world: World) -> Condition | None:
    """A game's own hint replaces the one that it inherits."""
    declared = (sections(layer, "evaluate") for layer in world.layers)
    entries = [world.reader.single(each) for each in declared if each]
    if not entries:
        return None
    term = Checker(world, game_scope("'evaluate'")).check(entries[-1].value, Kind.NUMBER)
    return Condition("evaluate", term, entries[-1].span)
