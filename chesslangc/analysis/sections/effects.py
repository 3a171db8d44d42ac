"""Checks `effect` declarations."""

from chesslangc.analysis.inheritance.entries import Reader, items_of
from chesslangc.analysis.inheritance.world import World
from chesslangc.analysis.model.game import EffectModel
from chesslangc.analysis.sections.triggers import read_on_enter
from chesslangc.syntax import nodes


def read_effect(world: World, node: nodes.Braced) -> EffectModel:
    fields, reader = world.fields(node), world.reader
    effect = EffectModel(node.name.name, node.span)
    if blocks := fields.value("blocks"):
        effect.blocks = _blocked(reader, blocks)
    if visual := fields.value("visual"):
        is_highlight = isinstance(visual, nodes.Call) and visual.function.name == "highlight"
        if isinstance(visual, nodes.Call) and is_highlight and len(visual.arguments) in (1, 2):
            visual, *rest = visual.arguments
            effect.opacity = _opacity(reader, rest[0]) if rest else None
        effect.visual = reader.name(visual, "colour")
    if duration := fields.value("duration"):
        effect.duration = reader.whole(duration, 0)
    if on_enter := fields.bodies.get("on_enter"):
        effect.on_enter = read_on_enter(world, node, on_enter)
    return effect


def _blocked(reader: Reader, node: nodes.Expression) -> str:
    choices = ("none", "enemy", "friend", "all")
    named = {reader.one_of(item, "choice", choices) or "none" for item in items_of(node)} - {"none"}
    return "all" if len(named) > 1 else next(iter(named), "none")


def _opacity(reader: Reader, node: nodes.Expression) -> float | None:
    if isinstance(node, nodes.Literal) and not isinstance(node.value, str) and node.value <= 1:
        return node.value
    reader.expected(node, "an opacity from 0 to 1")
    return None
