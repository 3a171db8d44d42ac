"""Checks each `def` by itself, whether or not a rule calls it."""

from chesslangc.analysis.checking.calls import FUNCTIONS
from chesslangc.analysis.checking.commands import check_commands_alone
from chesslangc.analysis.checking.definitions import check_value_alone, is_sound
from chesslangc.analysis.checking.expressions import Checker
from chesslangc.analysis.checking.scope import Scope
from chesslangc.analysis.inheritance.world import RESERVED, World
from chesslangc.syntax import nodes
from chesslangc.syntax.vocabulary import COMMANDS

_TAKEN = (*FUNCTIONS, *COMMANDS, "roll", "radius", "line", "not", "else")


def check_definitions(world: World) -> None:
    """This comes before any call is checked, so that a fault is shown where it stands."""
    for name, definition in world.definitions.items():
        if name in _TAKEN:
            message = f"a def cannot be called '{name}', which is built in"
            world.report.error(definition.name.span, message, "give it another name")
        _check_parameters(world, definition)
    for definition in world.definitions.values():
        check = check_commands_alone if isinstance(definition.body, tuple) else check_value_alone
        is_sound(Checker(world, Scope("")), definition, check)


def _check_parameters(world: World, definition: nodes.Definition) -> None:
    seen: dict[str, nodes.Name] = {}
    for each in definition.parameters:
        if each.name in RESERVED:
            world.report.error(each.span, f"'{each.name}' cannot be given a new meaning")
        elif seen.setdefault(each.name, each) is not each:
            world.reader.duplicate(each.span, each.name, seen[each.name].span)


def warn_about_unused_definitions(world: World) -> None:
    for name, definition in world.definitions.items():
        is_own = definition.span.source is world.layers[-1].source
        if is_own and name not in world.expansions.called:
            hint = f"call it in a rule, as in '{name}(…)'"
            world.report.warning(definition.name.span, f"def '{name}' is never used", hint)
