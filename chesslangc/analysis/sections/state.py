"""Checks the starting values of state."""

from chesslangc.analysis.checking.expressions import Checker
from chesslangc.analysis.checking.scope import Scope
from chesslangc.analysis.inheritance.world import World
from chesslangc.analysis.model.game import State
from chesslangc.analysis.model.terms import OPPONENT, PLAYER, Kind, walk
from chesslangc.syntax import nodes


def read_state(world: World, entries: dict[str, nodes.Entry], *, of_side: bool = False) -> State:
    """A side's starting state may depend on `player`, which is that side."""
    names = {"player": PLAYER, "opponent": OPPONENT} if of_side else {}
    checker = Checker(world, Scope("a starting state", names, may_roll=True))
    state = {name: checker.check(entry.value, Kind.ANY) for name, entry in entries.items()}
    for name, entry in entries.items():
        terms = list(walk(state[name]))
        if (PLAYER in terms and not of_side) or any(term.kind is Kind.GROUP for term in terms):
            message = "a starting state cannot ask about the position"
            checker.fail(entry.value, message, "set the field in a 'game_start' trigger")
        if len(entry.key) > 1:
            hint = f"write '{name.replace(' ', '_')}'"
            world.report.error(entry.key_span, "the name of a field is one word", hint)
    return state
