"""The fields of state that a script names."""

from chesslangc.analysis.script.model import CheckedScript
from chesslangc.syntax.script import nodes
from chesslangc.syntax.script.nodes import text_of

_READ_EVERYTHING = {"toJSON", "stringify", "entries", "values"}


def named_fields(script: CheckedScript) -> set[str] | None:
    """None if it may read any field at all."""
    everything = list(nodes.walk(script.tree))
    named = [name for name in map(state_field, everything) if name is not None]
    mentions = sum(text_of(node) == "state" for node in everything)
    return None if mentions > len(named) or script.words & _READ_EVERYTHING else set(named)


def state_field(node: nodes.Node) -> str | None:
    """The name in a script's `….state.name`."""
    match node:
        case nodes.Member(holder=nodes.Member(key=key)) if text_of(key) == "state":
            return text_of(node.key)
    return None
