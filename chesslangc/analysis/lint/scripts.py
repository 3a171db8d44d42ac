"""What JavaScript lets a script say, though it is never true or never defined."""

import re
from collections import Counter
from collections.abc import Iterator

from chesslang.script.places import SIDE_NAMES
from chesslangc.analysis.deductions.footprint import assignments
from chesslangc.analysis.deductions.state_fields import fields_in_use
from chesslangc.analysis.model.game import GameModel, PieceModel
from chesslangc.analysis.script import CheckedScript
from chesslangc.analysis.script.shapes import MEMBERS, Shapes
from chesslangc.analysis.script.state import state_field
from chesslangc.diagnostics import Report, suggest
from chesslangc.syntax.script import nodes
from chesslangc.syntax.script.nodes import text_of

_Warning = tuple[nodes.Node, str, str]  # It holds a place, a message and a hint.

_ABOUT_A_VICTIM = re.compile(r"\bcaptured\b|\b(?:at|isEmpty)\(\s*(?:\w+\.)?to\s*\)")
_OF_ANY_OBJECT = ("hasOwnProperty", "toString")
_OTHER_WORDS = {
    **{"target": "to", "destination": "to", "origin": "from", "square": "pos"},
    **dict.fromkeys(("color", "colour", "side", "player"), "owner"),
}


def check_script(
    game: GameModel, script: CheckedScript, royals: list[PieceModel], report: Report
) -> None:
    types = [piece.name for piece in game.pieces]
    shapes = Shapes(script, types)
    for node, message, hint in (
        *_unknown_members(shapes),
        *_false_comparisons(script, shapes, {"type": types, "side": SIDE_NAMES}),
        *_unused_functions(script),
        *_counts_from_nothing(game, script),
        *_refused_captures(script, royals),
    ):
        if node.span.source is game.source:
            report.warning(node.span, message, hint)


def _unknown_members(shapes: Shapes) -> Iterator[_Warning]:
    for shape, key in shapes.reads:
        known, name = MEMBERS.get(shape), text_of(key)
        if known is None or name is None or name in (*known, *_OF_ANY_OBJECT):
            continue
        hint = suggest(name, known)
        if _OTHER_WORDS.get(name) in known:
            hint = f"did you mean '{_OTHER_WORDS[name]}'?"
        elif shape == "piece" and name in MEMBERS["move event"]:
            hint = "that is the event's, which a type's handler gets last: (piece, event) => …"
        elif shape == "piece" and not hint.startswith("did you mean"):
            hint = f"did you mean '{'pos' if name in MEMBERS['position'] else 'state'}.{name}'?"
        yield key, f"a {shape} has no '{name}', so this is undefined", hint


def _false_comparisons(
    script: CheckedScript, shapes: Shapes, names: dict[str, list[str]]
) -> Iterator[_Warning]:
    for node in nodes.walk(script.tree):
        if isinstance(node, nodes.Template):
            for part in node.parts:
                if shapes.of(part) == "position":
                    yield part, "a position prints as [object Object]", _by_name(part)
        for subject, other in _compared(node):
            shape, text = shapes.of(subject), text_of(other)
            if text is not None and shape == "position":
                yield subject, "a position is an object, and never equals text", _by_name(subject)
            elif text is not None and shape in names and text not in names[shape]:
                message = f"there is no {shape} '{text}', so these are never equal"
                yield other, message, suggest(text, names[shape])


def _by_name(position: nodes.Node) -> str:
    return f"write toSquare({position.span.text}) for its name"


def _compared(node: nodes.Node) -> list[tuple[nodes.Node, nodes.Node]]:
    match node:
        case nodes.Operation(operator="==" | "!=" | "===" | "!==", operands=[left, right]):
            return [(left, right), (right, left)]
        case nodes.Switch():
            return [(node.subject, case.test) for case in node.cases if case.test]
        case nodes.Call(
            callee=nodes.Member(holder=nodes.ArrayLiteral(items=items), key=key), arguments=[sought]
        ) if text_of(key) in ("includes", "indexOf"):
            return [(sought, item) for item in items]
    return []


def _unused_functions(script: CheckedScript) -> Iterator[_Warning]:
    mentions = Counter(script.variables.values())
    for node in nodes.walk(script.tree):
        if isinstance(node, nodes.FunctionDeclaration):
            if mentions[script.variables[node.name]] == 1:
                hint = f'if it is a handler, add it, as in game.on("move", {node.name.name})'
                yield node.name, f"function '{node.name.name}' is never used", hint


def _counts_from_nothing(game: GameModel, script: CheckedScript) -> Iterator[_Warning]:
    """`game.state.k += 1`, where nothing gives `k` a first value."""
    everything = list(nodes.walk(script.tree))
    counted = [target for target in map(_counter, everything) if target and state_field(target)]
    if not counted or fields_in_use(game) is None:
        return
    given = {name for (_, name), _ in assignments(game)}
    given |= {
        state_field(node.target) or ""
        for node in everything
        if isinstance(node, nodes.Assignment) and not _counter(node)
    }
    for target in counted:
        if (name := state_field(target)) not in given:
            message = f"nothing gives '{name}' a first value, so in a script it is undefined, not 0"
            yield target, message, f"declare it, as in 'state: {{ {name}: 0 }}'"


def _refused_captures(script: CheckedScript, royals: list[PieceModel]) -> Iterator[_Warning]:
    """A `validate` that looks at what its move would take, and has no word about royals."""
    everything = list(nodes.walk(script.tree)) if royals else []
    declared: dict[str, nodes.Node] = {
        e.name.name: e.function for e in everything if isinstance(e, nodes.FunctionDeclaration)
    }
    declared |= {
        e.target.span.text: e.value for e in everything if isinstance(e, nodes.Binding) and e.value
    }
    for node in everything:
        match node:
            case nodes.Assignment(target=nodes.Member(key=key)) if text_of(key) == "validate":
                text = declared.get(node.value.span.text, node.value).span.text
                has_thought = {"royal", *(each.name for each in royals)} & {
                    *re.findall(r"\w+", text)
                }
                if _ABOUT_A_VICTIM.search(text) and not has_thought:
                    hint = "to lift the check too, write the rule under 'rules:' and 'restrict:'"
                    yield node.target, "a capture that 'validate' refuses still gives check", hint


def _counter(node: nodes.Node) -> nodes.Node | None:
    match node:
        case nodes.Update() | nodes.Assignment(operator="+" | "-" | "*" | "/"):
            return node.target
    return None
