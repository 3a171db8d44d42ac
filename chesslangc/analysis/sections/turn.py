"""The `turn` section. A child overrides what it inherits one setting at a time."""

from chesslangc.analysis.checking.expressions import Checker
from chesslangc.analysis.checking.scope import (
    game_scope,
    judging_moves,
)
from chesslangc.analysis.inheritance.entries import is_name
from chesslangc.analysis.inheritance.lineage import sections
from chesslangc.analysis.inheritance.world import World
from chesslangc.analysis.model.game import Condition, Rules
from chesslangc.analysis.model.terms import Kind
from chesslangc.syntax import nodes

_KEYS = ("moves", "again", "ends_when", "pass", "pass_in_check", "check")


def read_turn(world: World, rules: Rules) -> None:
    reader, settings = world.reader, dict[str, nodes.Entry]()
    for layer in world.layers:
        given = reader.grouped(sections(layer, "turn"), "turn setting", _KEYS)
        settings |= {key: reader.single(entries) for key, entries in given.items()}
    for key, entry in settings.items():
        if key == "check":
            when = reader.one_of(entry.value, "choice", ("each_move", "at_end"))
            rules.checks_at_end = when == "at_end"
        elif condition := _condition(world, key, entry):
            rules.turn[key] = condition
    _warn_of_idle_settings(world, rules, settings)


def _condition(world: World, key: str, entry: nodes.Entry) -> Condition | None:
    """None if the line only says what holds anyway."""
    scope = game_scope(f"'{key}'")
    scope = judging_moves(scope, world) if key == "again" else scope
    term = Checker(world, scope).check(entry.value, Kind.NUMBER if key == "moves" else Kind.TRUTH)
    if isinstance(entry.value, nodes.Literal) and key == "moves":
        world.reader.whole(entry.value, 1)
    is_default = is_name(entry.value, "false") or (key, term.value) == ("moves", 1)
    return None if is_default else Condition(key, term, entry.span)


def _warn_of_idle_settings(world: World, rules: Rules, settings: dict[str, nodes.Entry]) -> None:
    if "pass_in_check" in rules.turn and "pass" not in rules.turn:
        message = "'pass_in_check' does nothing, since no side may pass"
        world.report.warning(settings["pass_in_check"].span, message, "add 'pass: true' beside it")
    if "moves" in settings or "again" in settings:
        return
    idle = [settings["check"]] if rules.checks_at_end else []
    if "ends_when" in rules.turn and not any(layer.scripts for layer in world.layers):
        idle.append(settings["ends_when"])
    for entry in idle:
        message = f"'{entry.name}' does nothing, since every turn ends after one move"
        world.report.warning(entry.span, message, "add 'moves: 2' beside it")
