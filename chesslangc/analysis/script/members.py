"""Checks what a script asks of the built-in objects, wherever that is written out."""

from collections.abc import Collection

from chesslang import DiceError
from chesslang.board import directions
from chesslang.dice import notation
from chesslang.script import strings
from chesslang.script.game import EVENTS, SETTINGS, TYPE_EVENTS, TYPE_METHODS
from chesslang.script.places import SIDE_NAMES
from chesslang.script.realm import MEMBERS
from chesslangc.analysis.script.model import CheckedScript, Declared
from chesslangc.diagnostics import Report, suggest
from chesslangc.syntax import unclear
from chesslangc.syntax.script import nodes
from chesslangc.syntax.script.nodes import text_of

_TYPE_MEMBERS = ["validate", *TYPE_METHODS]
_STRING_MEMBERS = ["length", "toString", *strings.METHODS]

# What each argument names, when it is a string. One in brackets may be left out.
_SIGNATURES = {
    "game.on": "event function",
    "game.endTurn": "",
    "game.allowExtraMove": "(side)",
    "game.declareWinner": "side (reason)",
    "game.declareDraw": "(reason)",
    "game.isCheck": "(side)",
    "game.isCheckmate": "(side)",
    "board.at": "square",
    "board.isEmpty": "square",
    "board.getPieces": "(side) (type)",
    "board.emptySquares": "",
    "board.adjacent": "square",
    "board.movePiece": "square square",
    "board.removePiece": "square",
    "board.createPiece": "type side square",
    "board.mark": "square effect",
    "board.unmark": "square (effect)",
    "adjacent": "square",
    "distance": "square square",
    "getRay": "square direction (length)",
    "transform": "square type",
    "roll": "dice",
}
_TYPE_ON = "type_event function"


class MemberChecker:
    def __init__(self, script: CheckedScript, declared: Declared, report: Report) -> None:
        self._script = script
        self._declared = declared
        self._report = report

    def check(self) -> None:
        for node in nodes.walk(self._script.tree):
            match node:
                case nodes.Member():
                    self._member(node.holder, node.key)
                case nodes.Binding(target=nodes.ObjectPattern() as pattern, value=source) if source:
                    for entry in pattern.entries:
                        self._member(source, entry.key)
                case nodes.Assignment(target=nodes.Member() as target):
                    self._assignment(target)
                case nodes.Update(target=nodes.Member() as target):
                    self._assignment(target)
                case nodes.Call():
                    self._call(node)
                case nodes.Unary(operator="delete"):
                    self._deletion(node)
        for node, text in self._script.dice.items():
            self._dice(node, text)

    def _global(self, node: nodes.Node) -> str:
        is_global = isinstance(node, nodes.Name) and node not in self._script.variables
        return node.span.text if is_global else ""

    def _members_of(self, holder: str) -> list[str]:
        return MEMBERS.get(holder, _TYPE_MEMBERS if holder in self._declared.types else [])

    def _member(self, holder_node: nodes.Node, key: nodes.Node) -> None:
        holder, name = self._global(holder_node), text_of(key)
        known = self._members_of(holder)
        if not known or name is None or name in known:
            return
        if holder in MEMBERS or name not in _STRING_MEMBERS:
            hint = suggest(name, known)
            if name in unclear.WORDS:
                hint = unclear.WORDS[name]
            elif holder == "game" and not hint.startswith("did you mean"):
                hint = f"keep your own fields in state, as in game.state.{name}"
            self._report.error(key.span, f"{holder} has no member '{name}'", hint)

    def _assignment(self, target: nodes.Member) -> None:
        holder, name = self._global(target.holder), text_of(target.key)
        is_setting = name in SETTINGS if holder == "game" else name == "validate"
        if name in self._members_of(holder) and not is_setting:
            hint = "set its fields one by one" if name == "state" else ""
            self._report.error(target.span, f"'{holder}.{name}' cannot be assigned", hint)

    def _deletion(self, node: nodes.Unary) -> None:
        if not isinstance(node.operand, nodes.Member):
            self._report.error(node.span, "'delete' takes a property, as in delete scores.White")

    def _call(self, call: nodes.Call) -> None:
        name = self._global(call.callee)
        signature = _SIGNATURES.get(name)
        if isinstance(call.callee, nodes.Member):
            holder, method = self._global(call.callee.holder), text_of(call.callee.key)
            name = f"{holder}.{method}"
            is_type_on = holder in self._declared.types and method == "on"
            signature = _TYPE_ON if is_type_on else _SIGNATURES.get(name)
        if signature is None or any(isinstance(each, nodes.Spread) for each in call.arguments):
            return
        self._arity(call, name, signature)
        for kind, argument in zip(signature.split(), call.arguments, strict=False):
            if (text := text_of(argument)) is not None:
                self._argument(kind.strip("()"), argument, text)

    def _arity(self, call: nodes.Call, name: str, signature: str) -> None:
        most = len(signature.split())
        least, given = most - signature.count("("), len(call.arguments)
        count = str(most) if least == most else f"{least} to {most}"
        message = f"'{name}' takes {count} argument{'s' * (count != '1')}, but is given {given}"
        if given < least:
            self._report.error(call.span, message)
        elif given > most:
            self._report.warning(call.arguments[most].span, message, "the rest have no effect")

    def _argument(self, kind: str, node: nodes.Node, text: str) -> None:
        declared, board = self._declared, self._declared.board
        choices: dict[str, tuple[str, Collection[str]]] = {
            "event": ("event", EVENTS),
            "type_event": ("event", TYPE_EVENTS),
            "side": ("side", SIDE_NAMES),
            "type": ("piece", declared.types),
            "effect": ("effect", declared.effects),
            "direction": ("direction", [w for w in directions.WORDS if w != directions.OUTWARD]),
        }
        if kind == "dice":
            self._dice(node, text)
        elif kind == "square" and board.find(text) is None:
            size = str(board)
            self._report.error(node.span, f"the {size} board has no square '{text}'")
        elif kind in choices and text not in declared.excused:
            what, known = choices[kind]
            for word in text.split("-") if kind == "direction" else [text]:
                if word not in known:
                    self._report.unknown(node.span, what, word, known)

    def _dice(self, node: nodes.Node, text: str) -> None:
        try:
            notation.parse(text)
        except DiceError as error:
            self._report.error(node.span, f"cannot roll '{text}': {error.message}")
