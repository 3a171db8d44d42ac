"""Binds each name in a script to its declaration."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from chesslang.script.realm import GLOBALS
from chesslang.sides import SIDES
from chesslangc.analysis.script.model import CheckedScript, Declared, Variable
from chesslangc.diagnostics import Report
from chesslangc.syntax.script import nodes
from chesslangc.syntax.script.tokens import DIE

MAX_LOOPS = 18  # Python refuses more than 20 in one function

CONSTANTS = ("undefined", "NaN", "Infinity")

_BARE_DICE = re.compile(rf"{DIE}|(?i:adv|dis)")
_UNSUPPORTED = {
    **dict.fromkeys(("eval", "Function"), "scripts are compiled, and cannot run text"),
    **dict.fromkeys(("require", "module", "process", "fetch"), "a script sees only its game"),
    **dict.fromkeys(("window", "document", "globalThis"), "a script sees only its game"),
    **dict.fromkeys(("Promise", "setTimeout", "setInterval"), "use game.on"),
    **dict.fromkeys(("Map", "Set", "WeakMap", "WeakSet"), "use an array [] or an object {}"),
    **dict.fromkeys(("Symbol", "BigInt", "Proxy", "Reflect", "RegExp", "Error"), ""),
    "Date": "a game must replay the same at any time; use game.turnNumber",
    "arguments": "use a rest parameter, as in (...items)",
}


@dataclass
class _Frame:
    """A function, or the script's top level, while its body is walked."""

    node: nodes.Node
    scopes: list[dict[str, Variable]] = field(default_factory=list)
    loops: int = 0
    switches: int = 0


class Resolver:
    def __init__(self, script: CheckedScript, declared: Declared, report: Report) -> None:
        self._script = script
        self._report = report
        self._excused = declared.excused
        self._globals = [*GLOBALS, *CONSTANTS, *declared.types, *map(str, SIDES)]
        self._frames: list[_Frame] = []

    def resolve(self) -> None:
        self._body(self._script.tree, [], self._script.tree.body)

    def _body(
        self, node: nodes.Node, parameters: list[nodes.Expression], body: list[nodes.Statement]
    ) -> None:
        self._frames.append(_Frame(node))
        with self._scope(node):
            for parameter in parameters:
                self._declare_all(parameter, "parameter")
            for parameter in parameters:
                self._bind(parameter)
            for target in _var_targets(body):
                self._declare_all(target, "var")
            self._statements(body)
        self._frames.pop()

    @contextmanager
    def _scope(self, node: nodes.Node) -> Iterator[None]:
        scopes = self._frames[-1].scopes
        scopes.append({})
        yield
        self._script.scopes.setdefault(node, []).extend(scopes.pop().values())

    def _statements(self, body: list[nodes.Statement]) -> None:
        self._hoist(body)
        for statement in body:
            self._visit(statement)

    def _hoist(self, body: list[nodes.Statement]) -> None:
        for statement in body:
            if isinstance(statement, nodes.FunctionDeclaration):
                self._declare(statement.name, "function")
            elif isinstance(statement, nodes.Declaration) and statement.kind != "var":
                for binding in statement.bindings:
                    self._declare_all(binding.target, statement.kind)

    def _declare_all(self, target: nodes.Expression, kind: str) -> None:
        for leaf in _leaves(target):
            if isinstance(leaf, nodes.Name):
                self._declare(leaf, kind)
            else:
                self._report.error(leaf.span, "a declaration needs a name here")

    def _declare(self, name: nodes.Name, kind: str) -> None:
        frame = self._frames[-1]
        if earlier := frame.scopes[-1].get(name.name):
            if kind != "var" or earlier.kind not in ("var", "parameter"):
                self._declared_twice(name, earlier)
        else:
            is_ready = kind in ("var", "function")
            frame.scopes[-1][name.name] = Variable(
                name, kind, frame.node, frame.loops > 0, is_ready
            )
        self._script.variables[name] = frame.scopes[-1][name.name]

    def _declared_twice(self, name: nodes.Name, other: Variable) -> None:
        first, second = sorted((name.span, other.declaration.span), key=lambda span: span.start)
        hint = f"it is first declared on line {first.line}"
        self._report.error(second, f"'{name.name}' is declared twice", hint)

    def _visit(self, node: nodes.Node) -> None:
        match node:
            case nodes.Name():
                self._use(node)
            case nodes.Dice():
                self._script.dice[node] = node.notation
            case nodes.Function():
                self._function(node)
            case nodes.FunctionDeclaration():
                self._function(node.function)
            case nodes.Assignment():
                self._visit(node.value)
                self._assign(node.target)
            case nodes.Update():
                self._assign(node.target)
            case nodes.Declaration():
                for binding in node.bindings:
                    self._visit_all(binding.value)
                    self._bind(binding.target)
            case nodes.Block():
                with self._scope(node):
                    self._statements(node.body)
            case nodes.Loop() | nodes.ForEach():
                self._loop(node)
            case nodes.Switch():
                self._switch(node)
            case _:
                self._check_jump(node)
                self._visit_all(*node.children())

    def _visit_all(self, *parts: nodes.Node | None) -> None:
        for part in filter(None, parts):
            self._visit(part)

    def _function(self, node: nodes.Function) -> None:
        self._script.loop_captures[node] = {}
        parameters = [*node.parameters, node.rest] if node.rest else node.parameters
        with self._scope(node.name or node):
            if node.name:
                self._declare(node.name, "function")
            self._body(node, parameters, node.body)

    def _loop(self, node: nodes.Loop | nodes.ForEach) -> None:
        frame = self._frames[-1]
        frame.loops += 1
        self._check_nesting(node)
        with self._scope(node):
            if isinstance(node, nodes.Loop):
                self._statements([node.start] if node.start else [])
                self._visit_all(node.test, node.update)
            else:
                self._visit(node.source)
                if node.kind in ("let", "const"):
                    self._declare_all(node.target, node.kind)
                (self._bind if node.kind else self._assign)(node.target)
            self._visit(node.body)
        frame.loops -= 1

    def _switch(self, node: nodes.Switch) -> None:
        self._visit(node.subject)
        for extra in [case for case in node.cases if case.test is None][1:]:
            self._report.error(extra.span, "this switch has a 'default' already")
        self._frames[-1].switches += 1
        self._check_nesting(node)
        with self._scope(node):
            self._hoist([statement for case in node.cases for statement in case.body])
            self._visit_all(*node.cases)
        self._frames[-1].switches -= 1

    def _check_nesting(self, node: nodes.Node) -> None:
        if self._frames[-1].loops + self._frames[-1].switches == MAX_LOOPS + 1:
            message = f"loops and switches are nested more than {MAX_LOOPS} deep"
            self._report.error(node.span, message, "move a part into a function")

    def _check_jump(self, node: nodes.Node) -> None:
        frame = self._frames[-1]
        if isinstance(node, nodes.Break) and not frame.loops + frame.switches:
            self._report.error(node.span, "'break' belongs in a loop or a switch")
        elif isinstance(node, nodes.Continue) and not frame.loops:
            self._report.error(node.span, "'continue' belongs in a loop")
        elif isinstance(node, nodes.Return) and frame.node is self._script.tree:
            self._report.error(node.span, "'return' belongs in a function")

    def _bind(self, target: nodes.Expression) -> None:
        """Gives declared names their first values."""
        for leaf in self._targets(target):
            if isinstance(leaf, nodes.Name) and (found := self._find(leaf.name)):
                variable = found[0]
                # This is a `var` inside the block of a `let`.
                if variable is not self._script.variables[leaf]:
                    self._declared_twice(leaf, variable)
                variable.is_ready = True

    def _assign(self, target: nodes.Expression) -> None:
        for leaf in self._targets(target):
            if not isinstance(leaf, nodes.Name):
                self._visit(leaf)
            elif self._find(leaf.name):
                self._use(leaf)
                self._change(leaf, self._script.variables[leaf])
            elif leaf.name in self._globals:
                self._report.error(leaf.span, f"'{leaf.name}' is built in, and cannot be assigned")
            else:
                self._unknown(leaf)

    def _targets(self, target: nodes.Expression) -> Iterator[nodes.Expression]:
        """Like `_leaves`, and visits the keys and defaults on the way."""
        for part in _parts(target):
            if isinstance(part, nodes.Defaulted):
                self._visit(part.default)
            elif isinstance(part, nodes.Property):
                self._visit(part.key)
            else:
                yield part

    def _change(self, name: nodes.Name, variable: Variable) -> None:
        if variable.kind == "const":
            hint = f"declare it with 'let' on line {variable.declaration.span.line}"
            self._report.error(name.span, f"'{name.name}' is a const, and cannot be assigned", hint)
        variable.reassigned = True
        variable.changed_by_closure |= variable.owner is not self._frames[-1].node

    def _use(self, name: nodes.Name) -> None:
        if not (found := self._find(name.name)):
            self._use_global(name)
            return
        variable, inner_frames = found
        self._script.variables[name] = variable
        if inner_frames:
            variable.captured = True
            if variable.in_loop:
                self._script.loop_captures[inner_frames[0].node][variable] = None
        elif not variable.is_ready:
            hint = f"it is declared on line {variable.declaration.span.line}"
            self._report.error(name.span, f"'{name.name}' is used before it is declared", hint)

    def _find(self, name: str) -> tuple[Variable, list[_Frame]] | None:
        """A variable, and the functions that lie between its own and here."""
        for depth in reversed(range(len(self._frames))):
            for scope in reversed(self._frames[depth].scopes):
                if name in scope:
                    return scope[name], self._frames[depth + 1 :]
        return None

    def _use_global(self, name: nodes.Name) -> None:
        if name.name in GLOBALS:
            self._script.builtins[name.name] = None
        elif name.name in self._globals:
            return
        elif _BARE_DICE.fullmatch(name.name):
            self._script.dice[name] = name.name
        else:
            self._unknown(name)

    def _unknown(self, name: nodes.Name) -> None:
        if name.name in _UNSUPPORTED:
            message = f"'{name.name}' is not supported"
            self._report.error(name.span, message, _UNSUPPORTED[name.name])
        elif name.name not in self._excused:
            visible = [each for frame in self._frames for scope in frame.scopes for each in scope]
            self._report.unknown(name.span, "name", name.name, [*visible, *self._globals])


def _parts(
    target: nodes.Node,
) -> Iterator[nodes.Name | nodes.Member | nodes.Defaulted | nodes.Property]:
    """What a pattern is made of, in the order of evaluation."""
    match target:
        case nodes.Name() | nodes.Member():
            yield target
        case nodes.Defaulted(target=inner) | nodes.Property(value=inner):
            yield target
            yield from _parts(inner)
        case _:
            for child in target.children():
                yield from _parts(child)


def _leaves(target: nodes.Expression) -> list[nodes.Expression]:
    return [part for part in _parts(target) if isinstance(part, nodes.Name | nodes.Member)]


def _var_targets(body: list[nodes.Statement]) -> Iterator[nodes.Expression]:
    """What `var` declares anywhere in a function, but not in the functions inside it."""
    waiting: list[nodes.Node] = list(reversed(body))
    while waiting:
        node = waiting.pop()
        if isinstance(node, nodes.Declaration) and node.kind == "var":
            yield from (binding.target for binding in node.bindings)
        elif isinstance(node, nodes.ForEach) and node.kind == "var":
            yield node.target
        if not isinstance(node, nodes.Expression):
            waiting.extend(reversed(list(node.children())))
