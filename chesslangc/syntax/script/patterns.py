"""Turns what was read as an expression into something to assign to."""

from chesslangc.syntax.script import nodes
from chesslangc.syntax.script.tokens import ScriptSyntaxError


def simple_target(node: nodes.Expression) -> nodes.Expression:
    if isinstance(node, nodes.Name | nodes.Member):
        return node
    raise ScriptSyntaxError(node.span, "only a variable or a property can be assigned to")


def target(node: nodes.Expression) -> nodes.Expression:
    match node:
        case nodes.ArrayLiteral(items=items):
            return nodes.ArrayPattern(node.span, *elements(items))
        case nodes.ObjectLiteral(entries=entries):
            return _object_pattern(node, entries)
    return simple_target(node)


def elements(
    items: list[nodes.Expression],
) -> tuple[list[nodes.Expression], nodes.Expression | None]:
    """The targets of an array pattern or parameter list, and the one after its `...`."""
    if items and isinstance(last := items[-1], nodes.Spread):
        return [_element(item) for item in items[:-1]], target(last.value)
    return [_element(item) for item in items], None


def _object_pattern(
    node: nodes.Expression, entries: list[nodes.Property | nodes.Spread]
) -> nodes.ObjectPattern:
    pattern = nodes.ObjectPattern(node.span, [], None)
    for entry in entries:
        if isinstance(entry, nodes.Property):
            pattern.entries.append(nodes.Property(entry.span, entry.key, _element(entry.value)))
        elif entry is entries[-1]:
            pattern.rest = simple_target(entry.value)
        else:
            raise _rest_is_not_last(entry)
    return pattern


def _element(node: nodes.Expression) -> nodes.Expression:
    match node:
        case nodes.Hole() | nodes.Defaulted():
            return node
        case nodes.Assignment(operator=""):
            return nodes.Defaulted(node.span, node.target, node.value)
        case nodes.Spread():
            raise _rest_is_not_last(node)
    return target(node)


def _rest_is_not_last(node: nodes.Spread) -> ScriptSyntaxError:
    return ScriptSyntaxError(node.span, "the part with '...' must come last here")
