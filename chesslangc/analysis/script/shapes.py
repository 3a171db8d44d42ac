"""What an expression of a script stands for, where that is certain without running it."""

from collections.abc import Collection, Iterable

from chesslangc.analysis.script.model import CheckedScript, Variable
from chesslangc.syntax.script import nodes
from chesslangc.syntax.script.nodes import text_of

_MOVE = {
    **{"piece": "piece", "from": "position", "to": "position", "player": "side"},
    **{"captured": "piece", "promotion": "type", "type": "", "action": "", "cancel": ""},
}
_TURN = {"player": "side", "type": "", "cancel": ""}

# All the members of each shape, with the shape of each, or "" if it is of no interest.
MEMBERS = {
    "move event": _MOVE,
    "capture event": _MOVE,
    "promotion event": _MOVE | {"originalType": "type", "newType": "type"},
    "check event": _MOVE | {"king": "piece", "checkingPieces": "pieces"},
    "turnStart event": _TURN,
    "turnEnd event": _TURN,
    "position": {"file": "", "rank": ""},
    "piece": {
        **{"type": "type", "owner": "side", "pos": "position", "startPos": "position"},
        **dict.fromkeys(("id", "hasMoved", "traits", "value", "state"), ""),
    },
}
_BUILT_IN = {
    **{"game.currentPlayer": "side", "game.lastMove": "move event", "board.pieces": "pieces"},
    **dict.fromkeys(("board.at()", "board.removePiece()", "board.createPiece()"), "piece"),
    **dict.fromkeys(("board.adjacent()", "board.emptySquares()"), "positions"),
    **dict.fromkeys(("adjacent()", "getRay()"), "positions"),
    **{"board.getPieces()": "pieces", "parseSquare()": "position"},
}
_ITEMS = {"pieces": "piece", "positions": "position"}
_VISITORS = ("every", "filter", "find", "findIndex", "flatMap", "forEach", "map", "some")
_OF_TYPE_HANDLERS = {
    "move": ("piece", "move event"),
    "capture": ("piece", "piece", "capture event"),
}


class Shapes:
    """Follows variables that keep their first value, and handlers that are written in place."""

    def __init__(self, script: CheckedScript, types: Collection[str]) -> None:
        self._script = script
        self._types = types
        self._variables: dict[Variable, str] = {}
        self._known: dict[nodes.Node, str] = {}
        # Each is a shape and the key that is read of it.
        self.reads: list[tuple[str, nodes.Node]] = []
        for node in nodes.walk(script.tree):
            self._learn(node)

    def of(self, node: nodes.Node) -> str:
        if node not in self._known:
            self._known[node] = _BUILT_IN.get(self.path(node)) or self._derived(node)
        return self._known[node]

    def path(self, node: nodes.Node) -> str:
        """As `board.at()`, for what starts from a global."""
        match node:
            case nodes.Name() if node not in self._script.variables:
                return node.name
            case nodes.Member(holder=nodes.Name() as holder):
                return f"{self.path(holder)}.{text_of(node.key)}"
            case nodes.Call(callee=nodes.Name() | nodes.Member() as callee):
                return f"{self.path(callee)}()"
        return ""

    def _derived(self, node: nodes.Node) -> str:
        match node:
            case nodes.Name() if node in self._script.variables:
                return self._variables.get(self._script.variables[node], "")
            case nodes.OptionalChain():
                return self.of(node.chain)
            case nodes.Member():
                return _member(self.of(node.holder), node.key)
            case nodes.Call(callee=nodes.Member(holder=holder, key=key)):
                if item := _ITEMS.get(self.of(holder)):
                    return {"find": item, "filter": self.of(holder)}.get(text_of(key) or "", "")
        return ""

    def _learn(self, node: nodes.Node) -> None:
        match node:
            case nodes.Member():
                self.reads.append((self.of(node.holder), node.key))
            case nodes.Binding(value=value) if value:
                self._bind(node.target, self.of(value))
            case nodes.ForEach(over_keys=False):
                self._bind(node.target, _ITEMS.get(self.of(node.source), ""))
            case nodes.Assignment(target=nodes.Member(holder=holder, key=key)):
                if self.path(holder) in self._types and text_of(key) == "validate":
                    self._hand(node.value, _OF_TYPE_HANDLERS["move"])
            case nodes.Call(callee=nodes.Member() as callee, arguments=[first, *rest]):
                self._learn_from_call(callee, first, rest)

    def _learn_from_call(
        self, callee: nodes.Member, first: nodes.Node, rest: list[nodes.Expression]
    ) -> None:
        holder, method = self.path(callee.holder), text_of(callee.key)
        if method in _VISITORS:
            self._hand(first, [_ITEMS.get(self.of(callee.holder), "")])
        elif method == "on" and rest and holder == "game":
            self._hand(rest[0], [f"{text_of(first)} event"])
        elif method == "on" and rest and holder in self._types:
            self._hand(rest[0], _OF_TYPE_HANDLERS.get(text_of(first) or "", ()))

    def _hand(self, function: nodes.Node, shapes: Iterable[str]) -> None:
        if isinstance(function, nodes.Function) and function.name is None:
            for parameter, shape in zip(function.parameters, shapes, strict=False):
                self._bind(parameter, shape)

    def _bind(self, target: nodes.Node, shape: str) -> None:
        if isinstance(target, nodes.ObjectPattern):
            for entry in target.entries:
                self.reads.append((shape, entry.key))
                self._bind(entry.value, _member(shape, entry.key))
        elif isinstance(target, nodes.Name) and (variable := self._script.variables.get(target)):
            if not variable.reassigned and variable.kind != "var":
                self._variables[variable] = shape


def _member(shape: str, key: nodes.Node) -> str:
    return MEMBERS.get(shape, {}).get(text_of(key) or "", "")
