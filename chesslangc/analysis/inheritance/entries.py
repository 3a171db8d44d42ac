"""Reading `key: value` lines, with a diagnostic for anything unexpected."""

import re
from collections.abc import Collection, Iterable

from chesslangc.diagnostics import Report, nearest
from chesslangc.source import Span
from chesslangc.syntax import nodes

_TRUTHS = dict.fromkeys(("true", "yes", "on", "1"), "true")
_TRUTHS |= dict.fromkeys(("false", "no", "off", "0"), "false")


def snake_case(name: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower()


def is_name(node: object, *names: str) -> bool:
    return isinstance(node, nodes.Name) and node.name in names


def is_hand(node: object) -> bool:
    """`hand`, or `side.hand`."""
    if isinstance(node, nodes.Member):
        is_field = isinstance(node.holder, nodes.Member) and node.holder.member.name == "state"
        return node.member.name == "hand" and not (
            is_field or is_name(node.holder, "zone", "state")
        )
    return is_name(node, "hand")


def items_of(node: nodes.Expression) -> tuple[nodes.Expression, ...]:
    """A list's items. One value alone is a list of one."""
    if isinstance(node, nodes.Record) and not node.entries:
        return ()
    return node.items if isinstance(node, nodes.List) else (node,)


class Reader:
    def __init__(self, report: Report) -> None:
        self.report = report

    def expected(self, node: nodes.Node, wanted: str, hint: str = "") -> None:
        shown = node.span.text.split("\n")[0]
        shown = shown if len(shown) <= 40 else f"{shown[:37]}..."
        self.report.error(node.span, f"expected {wanted}, but found '{shown}'", hint)

    def duplicate(self, span: Span, name: str, first: Span) -> None:
        self.report.error(span, f"'{name}' is given twice", f"the first is on line {first.line}")

    def entries(self, owner: nodes.Entry) -> list[nodes.Entry]:
        """The keyed lines under a key."""
        if not isinstance(owner.value, nodes.Record):
            self.expected(owner.value, f"'key: value' lines under '{owner.name}'")
            return []
        for entry in owner.value.entries:
            if not entry.key:
                self.expected(entry, "'key: value'")
        return [entry for entry in owner.value.entries if entry.key]

    def unique(self, entries: Iterable[nodes.Entry]) -> dict[str, nodes.Entry]:
        found: dict[str, nodes.Entry] = {}
        for entry in entries:
            if entry.name in found:
                self.duplicate(entry.key_span, entry.name, found[entry.name].key_span)
            found.setdefault(entry.name, entry)
        return found

    def grouped(
        self, owners: Iterable[nodes.Entry], what: str, known: Collection[str]
    ) -> dict[str, list[nodes.Entry]]:
        """The lines under these keys, by their own key, which may be in camelCase."""
        found: dict[str, list[nodes.Entry]] = {}
        for entry in (entry for owner in owners for entry in self.entries(owner)):
            key = snake_case(entry.name) if entry.name[:1].islower() else entry.name
            if key in known:
                found.setdefault(key, []).append(entry)
            else:
                self.report.unknown(entry.key_span, what, entry.name, known, is_use=False)
                # What stands under it, or the key that was meant, would have declared these.
                self.report.excused.update(re.findall(r"\b(\w++)\s*:", entry.value.span.text))
                self.report.excused.add(nearest(entry.name, known) or entry.name)
        return found

    def single(self, entries: list[nodes.Entry]) -> nodes.Entry:
        for entry in entries[1:]:
            self.duplicate(entry.key_span, entry.name, entries[0].key_span)
        return entries[0]

    def flag(self, node: nodes.Expression) -> bool:
        if not is_name(node, "true", "false"):
            meant = _TRUTHS.get(node.span.text.strip("\"'").lower())
            self.expected(node, "true or false", f"write {meant}" if meant else "")
        return is_name(node, "true")

    def text(self, node: nodes.Expression) -> str | None:
        if isinstance(node, nodes.Literal) and isinstance(node.value, str):
            return node.value
        self.expected(node, "text in quotes")
        return None

    def number(self, node: nodes.Expression) -> float:
        if isinstance(node, nodes.Operation) and node.operator == "negate":
            return -self.number(node.operands[0])
        if isinstance(node, nodes.Literal) and not isinstance(node.value, str):
            return node.value
        self.expected(node, "a number")
        return 0

    def whole(self, node: nodes.Node, lowest: int, highest: int | None = None) -> int | None:
        value = node.value if isinstance(node, nodes.Literal) else None
        if isinstance(value, int) and lowest <= value <= (value if highest is None else highest):
            return value
        limits = f"{lowest} or more" if highest is None else f"from {lowest} to {highest}"
        self.expected(node, f"a whole number, {limits}")
        return None

    def name(self, node: nodes.Expression, what: str) -> str | None:
        """A name, bare or in quotes."""
        if isinstance(node, nodes.Name):
            return node.name
        if isinstance(node, nodes.Literal) and isinstance(node.value, str):
            return node.value
        self.expected(node, f"the name of {'an' if what[0] in 'aeiou' else 'a'} {what}")
        return None

    def one_of(self, node: nodes.Expression, what: str, known: Collection[str]) -> str | None:
        name = self.name(node, what)
        if name is not None and name not in known:
            self.report.unknown(node.span, what, name, known)
            return None
        return name
