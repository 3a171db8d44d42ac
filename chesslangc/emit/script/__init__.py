"""Writes a game's scripts as one Python function."""

from typing import TYPE_CHECKING

from chesslangc.emit.functions import Module, call, tuple_of
from chesslangc.emit.names import Names

if TYPE_CHECKING:
    from chesslangc.analysis.script import CheckedScript


def write_script(module: Module, script: "CheckedScript") -> str:
    """Returns the code that hands it to the engine."""
    from chesslangc.emit.script.statements import Statements  # slow to import

    out, constants, name = module.out, module.constants, module.claim("run_script")
    dice = {node: constants.dice(notation) for node, notation in script.dice.items()}
    names = Names(["js", "Any", "UNDEFINED", *dice.values()])  # all it needs of the module
    out.blank()
    with out.block(f"def {name}(js: chesslang.script.Realm) -> None", script.tree.span):
        Statements(script, out, names, dice).top_level()
    return call(
        "chesslang.script.Script",
        name,
        events=script.events,
        effects=tuple_of(constants.effects.values()) if constants.effects else None,
        ends_turns=script.ends_turns or None,
    )
