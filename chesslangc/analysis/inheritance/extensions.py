"""Merges the lines of `extend piece` into those of the piece."""

from dataclasses import replace

from chesslangc.analysis.inheritance.entries import Reader, is_name, items_of
from chesslangc.analysis.inheritance.fields import Fields
from chesslangc.syntax import nodes

ANY = "any"  # `extend piece any` adds to every type.


def check_extension(node: nodes.Braced, fields: Fields, reader: Reader) -> None:
    for key in ("symbol", "aliases") if node.name.name == ANY else ():
        for line in fields.plain.pop(key, []):
            reader.report.error(line.span, f"the types cannot all have the same '{key}'")
    for added in (*fields.patterns.get("move", []), *fields.patterns.get("capture", [])):
        if is_name(added.pattern, "none"):
            hint = "to take lines away, declare the piece anew with 'piece'"
            reader.report.warning(added.span, "this adds nothing to the piece's lines", hint)
    if not node.fields and not node.is_damaged:
        reader.report.warning(node.name.span, "this 'extend' adds nothing")


def merged(declared: Fields, parts: list[Fields], reader: Reader) -> Fields:
    """`parts` holds `declared` and its extensions. Of two that disagree, the later wins."""
    whole, adds_captures = Fields(), False
    for part in parts:
        if part.replaces:
            whole.given_anew |= {*part.plain, *part.patterns}
            whole.patterns = {k: v for k, v in whole.patterns.items() if k not in part.patterns}
            kept = whole.plain.items()
            whole.plain = {k: v for k, v in kept if k not in part.plain or k == "state"}
        if "capture" in part.patterns:
            is_first = "capture" not in whole.patterns
            adds_captures = not part.replaces and (adds_captures or is_first)
        for key, lines in part.patterns.items():
            whole.patterns[key] = whole.patterns.get(key, []) + lines
        for key, entries in part.plain.items():
            whole.plain[key] = _joined(key, whole.plain.get(key, []), entries, reader)
    triggers = {each.name.name: each for part in parts for each in part.triggers}
    whole.triggers = list(triggers.values())
    if adds_captures and _captures_as_it_moves(declared):
        first = whole.patterns["capture"][0]
        same = replace(first, pattern=nodes.Name(first.key.span, nodes.SAME_AS_MOVE))
        whole.patterns["capture"].insert(0, same)
    return whole


def _captures_as_it_moves(declared: Fields) -> bool:
    traits = declared.value("traits")
    phases = traits is not None and any(is_name(each, "phase") for each in items_of(traits))
    return "capture" not in declared.patterns and not phases


def _joined(
    key: str, old: list[nodes.Entry], new: list[nodes.Entry], reader: Reader
) -> list[nodes.Entry]:
    if key == "promote" or not old:
        return old + new
    both, span = (old[0], new[0]), new[0].value.span
    if key == "traits":
        traits = tuple(item for line in both for item in items_of(line.value))
        return [replace(new[0], value=nodes.List(span, traits))]
    if key == "state":
        earlier, later = (reader.unique(reader.entries(line)) for line in both)
        return [replace(new[0], value=nodes.Record(span, tuple((earlier | later).values())))]
    return new
