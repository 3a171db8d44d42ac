"""A script's expressions as Python's. Only a function needs a statement: its `def` goes before."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from chesslang.script.numeric import double
from chesslangc.analysis.script.model import CheckedScript, Variable
from chesslangc.emit.names import Names
from chesslangc.emit.writer import Writer
from chesslangc.syntax.script import nodes

_CONSTANTS = {"undefined": "UNDEFINED", "NaN": "js.nan", "Infinity": "js.infinity"}
_UNARY = {"-": "negate", "+": "number", "~": "bit_not", "typeof": "typeof"}
_BINARY = {
    "+": "js.add",
    "-": "js.subtract",
    "*": "js.multiply",
    "/": "js.divide",
    "%": "js.remainder",
    "**": "js.power",
    "===": "js.same",
    "!==": "not js.same",
    "==": "js.equal",
    "!=": "not js.equal",
    "<": "js.less",
    "<=": "js.at_most",
    ">": "js.greater",
    ">=": "js.at_least",
    "&": "js.bit_and",
    "|": "js.bit_or",
    "^": "js.bit_xor",
    "<<": "js.shift_left",
    ">>": "js.shift_right",
    ">>>": "js.shift_unsigned",
    "in": "js.has",
    ",": "js.last",
}


class Step(NamedTuple):
    """Code to evaluate, and the Python variable that takes its value, if one does."""

    code: str
    variable: str = ""

    def expression(self) -> str:
        return f"({self.variable} := {self.code})" if self.variable else self.code

    def statement(self) -> str:
        return f"{self.variable} = {self.code}" if self.variable else self.code


class Expressions:
    """Each method gives code that can be spliced in anywhere."""

    def __init__(
        self, script: CheckedScript, out: Writer, names: Names, dice: dict[nodes.Node, str]
    ) -> None:
        self.script = script
        self.out = out
        self.names = names
        self.dice = dice
        self.builtins: dict[str, str] = {}
        self.identifiers: dict[Variable, str] = {}

    def function(self, node: nodes.Function, hint: str) -> str:
        raise NotImplementedError

    def value(self, node: nodes.Expression, hint: str = "function") -> str:
        """`hint` names the `def`, if this is a function."""
        match node:
            case nodes.Literal():
                return _literal(node.value)
            case nodes.Name() | nodes.Dice() if node in self.dice:
                return f"js.roll({self.dice[node]})"
            case nodes.Name():
                return self._name(node)
            case nodes.Template():
                parts = [part for part in node.parts if nodes.text_of(part) != ""]
                return f"js.template({self._arguments(parts)})"
            case nodes.ArrayLiteral():
                return f"js.array({self._arguments(node.items)})"
            case nodes.ObjectLiteral():
                return f"js.object({', '.join(map(self._entry, node.entries))})"
            case nodes.Function():
                return self.function(node, hint)
            case nodes.Member() | nodes.Call():
                return self._chain(node, [])
            case nodes.OptionalChain():
                guards: list[str] = []
                code = self._chain(node.chain, guards)
                return f"(UNDEFINED if {' or '.join(guards)} else {code})"
            case nodes.Unary():
                return self._unary(node)
            case nodes.Operation():
                operands = self.test if node.operator in ("&&", "||") else self.value
                return self._operation(node.operator, [operands(each) for each in node.operands])
            case nodes.Conditional():
                test, then = self.test(node.test), self.value(node.then)
                return f"({then} if {test} else {self.value(node.otherwise)})"
            case nodes.Assignment() | nodes.Update():
                return self._assignment_value(node)
        return "UNDEFINED"  # a hole

    def test(self, node: nodes.Expression) -> str:
        """For where truth matters. Type checkers object to testing what is plainly a function."""
        variable = self.script.variables.get(node) if isinstance(node, nodes.Name) else None
        is_def = isinstance(node, nodes.Function) or (variable and variable.kind == "function")
        return f"js.last({self.value(node)})" if is_def else self.value(node)

    def steps(self, node: nodes.Expression) -> list[Step]:
        """For where the value is not wanted."""
        if isinstance(node, nodes.Operation) and node.operator == ",":
            return [step for operand in node.operands for step in self.steps(operand)]
        if isinstance(node, nodes.Assignment | nodes.Update):
            return self._assignment(node)
        return [Step(self.value(node))]

    def _name(self, node: nodes.Name) -> str:
        if variable := self.script.variables.get(node):
            return self.identifiers[variable] + ".value" * variable.needs_cell
        return self.builtins.get(node.name) or _CONSTANTS.get(node.name) or repr(node.name)

    def _arguments(self, items: list[nodes.Expression], hint: str = "callback") -> str:
        return ", ".join(
            (
                f"*js.spread({self.value(item.value)})"
                if isinstance(item, nodes.Spread)
                else self.value(item, hint)
            )
            for item in items
        )

    def _entry(self, entry: nodes.Property | nodes.Spread) -> str:
        if isinstance(entry, nodes.Spread):
            return f"*js.entries({self.value(entry.value)})"
        return f"({self.value(entry.key)}, {self.value(entry.value, hint_from(entry.key))})"

    def _chain(self, node: nodes.Expression, guards: list[str]) -> str:
        """Adds to `guards` the test that each `?.` makes."""
        if isinstance(node, nodes.Member):
            holder = self._link(node.holder, node.optional, guards)
            if holder == self.builtins.get("game") and nodes.text_of(node.key) == "state":
                return self.builtins["game.state"]
            return f"js.get({holder}, {self.value(node.key)})"
        if not isinstance(node, nodes.Call):
            return self.value(node)
        callee = node.callee
        if isinstance(callee, nodes.Member) and not node.optional:
            holder, key = self._link(callee.holder, callee.optional, guards), self.value(callee.key)
            arguments = self._arguments(node.arguments, _callback_name(callee, node.arguments))
            return f"js.method({holder}, {key}, {arguments})"
        function = self._link(callee, node.optional, guards)
        return f"js.call({function}, {self._arguments(node.arguments)})"

    def _link(self, node: nodes.Expression, is_optional: bool, guards: list[str]) -> str:
        code = self._chain(node, guards)
        if not is_optional:
            return code
        held = self.names.claim("held")
        guards.append(f"js.nullish({held} := {code})")
        return held

    def _unary(self, node: nodes.Unary) -> str:
        match node.operator, node.operand:
            case "!", operand:
                return f"(not {self.test(operand)})"
            case "-", nodes.Literal(value=float(number)):
                return _literal(-number)
            case "void", operand:
                return f"js.last({self.value(operand)}, UNDEFINED)"
            case "delete", nodes.Member(holder=holder, key=key):
                return f"js.delete({self.value(holder)}, {self.value(key)})"
        return f"js.{_UNARY[node.operator]}({self.value(node.operand)})"

    def _operation(self, operator: str, operands: list[str]) -> str:
        if operator in ("&&", "||"):
            return f"({(' and ' if operator == '&&' else ' or ').join(operands)})"
        if operator == "??":
            held = self.names.claim("held")
            return f"({operands[1]} if js.nullish({held} := {operands[0]}) else {held})"
        return f"({_BINARY[operator]}({', '.join(operands)}))"

    def _assignment_value(self, node: nodes.Assignment | nodes.Update) -> str:
        result = ""
        if isinstance(node, nodes.Update) and not node.prefix:
            result = self.names.claim("old")
            steps = self._assignment(node, old=result)
        elif isinstance(node.target, nodes.Name | nodes.Member):
            steps = self._assignment(node)
        else:
            assert isinstance(node, nodes.Assignment)
            result = self.names.claim("whole")
            steps = [Step(self.value(node.value), result), *self.store(node.target, result)]
        codes = [step.expression() for step in steps] + [result] * bool(result)
        return f"js.last({', '.join(codes)})" if codes[1:] else codes[0]

    def _assignment(self, node: nodes.Assignment | nodes.Update, old: str = "") -> list[Step]:
        """The last step has the value assigned, unless the target is a pattern."""
        target = node.target
        if isinstance(node, nodes.Assignment) and not node.operator:
            return list(self.store(target, self.value(node.value, hint_from(target))))
        steps: list[Step] = []
        if isinstance(target, nodes.Member):
            holder = self._once(self.value(target.holder), "holder", steps, node)
            place = f"{holder}, {self._once(self.value(target.key), 'key', steps, node)}"
            current = f"js.get({place})"
        else:
            place, current = "", self.value(target)

        def stored(code: str) -> Step:
            return Step(f"js.put({place}, {code})") if place else next(self.store(target, code))

        if isinstance(node, nodes.Update):
            current = f"{old} := js.number({current})" if old else current
            change = "increment" if node.operator == "+" else "decrement"
            return [*steps, stored(f"js.{change}({current})")]
        value = self.value(node.value, hint_from(target))
        if node.operator in ("&&", "||", "??"):
            code = self._operation(node.operator, [current, stored(value).expression()])
            return [*steps, Step(code)]
        return [*steps, stored(self._operation(node.operator, [current, value]))]

    def _once(self, code: str, hint: str, steps: list[Step], user: nodes.Node) -> str:
        """Code that can be repeated: it has no effects, and `user` cannot change its value."""
        assigns = any(
            isinstance(part, nodes.Assignment | nodes.Update) and part is not user
            for part in nodes.walk(user)
        )
        if code[0] in "'\"" or code.isdigit() or (code.isidentifier() and not assigns):
            return code
        steps.append(Step(code, self.names.claim(hint)))
        return steps[-1].variable

    def store(self, target: nodes.Expression, code: str) -> Iterator[Step]:
        match target:
            case nodes.Name():
                yield self.store_variable(target, code)
            case nodes.Member():
                yield Step(f"js.put({self.value(target.holder)}, {self.value(target.key)}, {code})")
            case nodes.Defaulted():
                held, default = self.names.claim("given"), self.value(target.default)
                code = f"({default} if ({held} := {code}) is UNDEFINED else {held})"
                yield from self.store(target.target, code)
            case nodes.ArrayPattern():
                yield from self._store_items(target, code)
            case nodes.ObjectPattern():
                yield from self._store_entries(target, code)

    def store_variable(self, name: nodes.Name, code: str) -> Step:
        variable = self.script.variables[name]
        identifier = self.identifiers[variable]
        return Step(f"{identifier}.set({code})") if variable.needs_cell else Step(code, identifier)

    def _store_items(self, pattern: nodes.ArrayPattern, code: str) -> Iterator[Step]:
        items, count = self.names.claim("items"), len(pattern.items)
        yield Step(f"js.unpack({code}, {count}{', rest=True' * bool(pattern.rest)})", items)
        for index, target in enumerate(pattern.items):
            yield from self.store(target, f"{items}[{index}]")
        if pattern.rest:
            yield from self.store(pattern.rest, f"js.array(*{items}[{count}:])")

    def _store_entries(self, pattern: nodes.ObjectPattern, code: str) -> Iterator[Step]:
        source, keys = self.names.claim("source"), []
        yield Step(f"js.present({code})", source)
        for entry in pattern.entries:
            steps: list[Step] = []
            keys.append(self._once(self.value(entry.key), "key", steps, pattern))
            yield from steps
            yield from self.store(entry.value, f"js.get({source}, {keys[-1]})")
        if pattern.rest:
            yield from self.store(pattern.rest, f"js.without({source}, {', '.join(keys)})")


def hint_from(target: nodes.Expression) -> str:
    """What to call a function that is stored here."""
    if isinstance(target, nodes.Member):
        return hint_from(target.key)
    name = target.name if isinstance(target, nodes.Name) else nodes.text_of(target)
    return (name or "function")[:40]


def _callback_name(callee: nodes.Member, arguments: list[nodes.Expression]) -> str:
    method = hint_from(callee.key)
    return f"on_{hint_from(arguments[0])}" if method == "on" and arguments else f"{method}_callback"


def _literal(value: float | str | bool | None) -> str:
    if not isinstance(value, float):
        return repr(value)
    if math.isinf(value):
        return "js.infinity" if value > 0 else "(-js.infinity)"
    return repr(double(value))
