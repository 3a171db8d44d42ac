"""Sorts the lines of a declaration in braces by their keys."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from chesslangc.analysis.inheritance.entries import Reader
from chesslangc.diagnostics import Report
from chesslangc.syntax import nodes, unclear
from chesslangc.syntax.vocabulary import FIELDS

_Named = TypeVar("_Named", nodes.Braced, nodes.NamedPattern, nodes.Definition)

_REPEATABLE = ("move", "capture", "promote", "all", "choose")
_HINTS = unclear.WORDS | {
    "cost": "keep a purse under 'side_state:', ask for enough in 'when:', and pay with 'set' in 'do:'"
}


@dataclass
class Fields:
    """The lines of a piece, effect, trigger or action, by key."""

    plain: dict[str, list[nodes.Entry]] = field(default_factory=dict)
    patterns: dict[str, list[nodes.PatternField]] = field(default_factory=dict)
    bodies: dict[str, nodes.BodyField] = field(default_factory=dict)
    triggers: list[nodes.Braced] = field(default_factory=list)
    replaces: bool = False  # Its lines take the place of earlier ones, and do not add to them.
    given_anew: set[str] = field(default_factory=set)  # The keys of such lines, once merged.

    def value(self, key: str) -> nodes.Expression | None:
        return self.plain[key][0].value if key in self.plain else None

    def hold_all_of(self, node: nodes.Braced) -> bool:
        """Whether no line of a trigger or an action was lost to an error."""
        kept = sum(map(len, self.plain.values())) + len(self.bodies)
        return not node.is_damaged and len(node.fields) == kept


def by_name(declarations: Iterable[_Named], report: Report) -> dict[str, _Named]:
    found: dict[str, _Named] = {}
    for each in declarations:
        name = each.name.name
        if name in found:
            hint = f"the first is on line {found[name].span.line}"
            report.error(each.name.span, f"'{name}' is declared twice", hint)
        found.setdefault(name, each)
    return found


def sorted_fields(owner: nodes.Braced, reader: Reader) -> Fields:
    found, known, report = Fields(replaces=owner.is_listed), FIELDS[owner.keyword], reader.report
    seen: dict[str, nodes.Name] = {}
    for each in owner.fields:
        if isinstance(each, nodes.Braced):
            if owner.keyword in ("piece", "extend") and each.keyword == "trigger":
                found.triggers.append(each)
            else:
                message = f"{each.keyword} '{each.name.name}' is inside another declaration"
                report.error(each.name.span, message, "only a piece can hold triggers")
            continue
        key = each.key[0] if isinstance(each, nodes.Entry) else each.key
        if key.name not in known:
            what, hint = f"{owner.keyword} field", _HINTS.get(key.name, "")
            report.unknown(key.span, what, key.name, known, is_use=False, hint=hint)
        elif key.name in seen and key.name not in _REPEATABLE:
            reader.duplicate(key.span, key.name, seen[key.name].span)
        elif isinstance(each, nodes.Entry):
            found.plain.setdefault(key.name, []).append(each)
        elif isinstance(each, nodes.PatternField):
            found.patterns.setdefault(key.name, []).append(each)
        else:
            found.bodies[key.name] = each
        seen.setdefault(key.name, key)
    for line in found.plain.pop("all", []):
        reader.expected(line.value, "'stays', 'through …' or 'where …'")
    found.triggers = list(by_name(found.triggers, report).values())
    return found
