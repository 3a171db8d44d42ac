"""A script's statements and functions as Python's."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from chesslangc.analysis.script.model import CheckedScript, Variable
from chesslangc.emit.names import Names
from chesslangc.emit.script.expressions import Expressions, Step, hint_from
from chesslangc.emit.writer import Writer
from chesslangc.source import Span
from chesslangc.syntax.script import nodes

_NODES_PER_STEP = 50
_LONGEST_ELIF_CHAIN = 40  # Python's compiler recurses on each


_Arm = tuple[str, Span, list[nodes.Statement]]  # a test, where it stands, and what it guards
_GoOn = Callable[[Span], None]  # writes what a `continue` at that place does in one loop


class Statements(Expressions):
    def __init__(
        self, script: CheckedScript, out: Writer, names: Names, dice: dict[nodes.Node, str]
    ) -> None:
        super().__init__(script, out, names, dice)
        self._loops: list[_GoOn] = []
        self._idle_breaks: set[nodes.Statement] = set()  # each is the whole of a `case`

    def top_level(self) -> None:
        tree = self.script.tree
        for name in self.script.builtins:
            self.builtins[name] = self.names.claim(name)
            self.out.line(f"{self.builtins[name]} = js.builtin({name!r})")
        if "game" in self.builtins and "state" in self.script.words:
            self.builtins["game.state"] = self.names.claim("game_state")
            self.out.line(
                f"{self.builtins['game.state']} = js.get({self.builtins['game']}, 'state')"
            )
        self._quoted_scope(tree, tree.body)

    def _quoted_scope(self, node: nodes.Node, body: list[nodes.Statement]) -> None:
        """Each statement of the top level stands under its source, hoisted functions first."""
        self._open_scope(node, [])
        for statement in sorted(body, key=lambda s: not isinstance(s, nodes.FunctionDeclaration)):
            if isinstance(statement, nodes.Block):
                self._quoted_scope(statement, statement.body)
                continue
            self.out.blank()
            self.out.quote(statement.span)
            self._hoist([statement])
            self._statement(statement)

    def _open_scope(self, node: nodes.Node, body: list[nodes.Statement]) -> None:
        for variable in self.script.scopes.get(node, []):
            if variable.kind != "parameter":
                self._make(variable)
        self._hoist(body)

    def _hoist(self, body: list[nodes.Statement]) -> None:
        for statement in body:
            if isinstance(statement, nodes.FunctionDeclaration):
                self._named_function(statement.name, statement.function)

    def _make(self, variable: Variable) -> None:
        name = variable.declaration.name
        identifier = self.identifiers[variable] = self.names.claim(name)
        start = ", UNDEFINED" if variable.kind == "var" else ""
        if variable.needs_cell:
            self.out.line(f"{identifier} = js.cell({name!r}{start})")
        elif start:
            self.out.line(f"{identifier}: Any = UNDEFINED")

    def function(self, node: nodes.Function, hint: str) -> str:
        if node.name is None:
            identifier = self.names.claim(hint)
            self._define(identifier, node)
            return identifier
        self._open_scope(node.name, [])
        self._named_function(node.name, node)
        return self.value(node.name)

    def _named_function(self, name: nodes.Name, node: nodes.Function) -> None:
        variable = self.script.variables[name]
        if not variable.needs_cell and not variable.reassigned:
            self._define(self.identifiers[variable], node)
            return
        identifier = self.names.claim(name.name)
        self._define(identifier, node)
        self._initialise(name, identifier, node.span)

    def _define(self, identifier: str, node: nodes.Function) -> None:
        outer = self.names, self._loops
        self.names, self._loops = self.names.inner(), []
        own = [each for each in self.script.scopes[node] if each.kind == "parameter"]
        self.identifiers |= {each: self.names.claim(each.declaration.name) for each in own}
        slots = [self._slot(parameter) for parameter in node.parameters]
        rest = self.names.claim("more") if node.rest else "_"
        # A default is evaluated now, so it keeps the cell of this pass of the loop.
        kept = [self.identifiers[each] for each in self.script.loop_captures[node]]
        signature = [f"{slot}: Any = UNDEFINED" for slot in slots] + [f"*{rest}: Any"]
        signature += [f"{cell}: Any = {cell}" for cell in kept]
        with self.out.block(f"def {identifier}({', '.join(signature)}) -> Any", node.span):
            self._charge(node)
            self._parameters(node, own, slots, rest)
            self._open_scope(node, node.body)
            self._statements(node.body)
            if not node.body or not isinstance(node.body[-1], nodes.Return):
                self.out.line("return UNDEFINED")
        self.names, self._loops = outer

    def _slot(self, parameter: nodes.Expression) -> str:
        target = parameter.target if isinstance(parameter, nodes.Defaulted) else parameter
        if isinstance(target, nodes.Name):
            return self.identifiers[self.script.variables[target]]
        return self.names.claim("argument")

    def _parameters(
        self, node: nodes.Function, own: list[Variable], slots: list[str], rest: str
    ) -> None:
        for variable in own:
            identifier, name = self.identifiers[variable], variable.declaration.name
            if variable.needs_cell:
                start = f", {identifier}" if identifier in slots else ""
                self.out.line(f"{identifier} = js.cell({name!r}{start})")
            elif identifier not in slots:
                self.out.line(f"{identifier}: Any")
        for parameter, slot in zip(node.parameters, slots, strict=True):
            if isinstance(parameter, nodes.Defaulted) and isinstance(parameter.target, nodes.Name):
                with self.out.block(f"if {self.value(parameter.target)} is UNDEFINED"):
                    code = self.value(parameter.default)
                    self._write(self.store(parameter.target, code), parameter.span)
            elif not isinstance(parameter, nodes.Name):
                self._write(self.store(parameter, slot), parameter.span)
        if node.rest:
            self._write(self.store(node.rest, f"js.array(*{rest})"), node.rest.span)

    def _charge(self, node: nodes.Node, at_least: int = 0) -> None:
        """A long body costs more, so that the budget bounds the time whatever the script's size."""
        if steps := at_least + _size(node) // _NODES_PER_STEP:
            self.out.line(f"js.step({steps if steps > 1 else ''})", node.span)

    def _write(self, steps: Iterable[Step], origin: Span) -> None:
        for step in steps:
            self.out.line(step.statement(), origin)

    def _statements(self, body: list[nodes.Statement]) -> None:
        for statement in body:
            self._statement(statement)

    def _statement(self, node: nodes.Statement) -> None:
        match node:
            case nodes.Evaluation():
                self._write(self.steps(node.value), node.span)
            case nodes.Declaration():
                for binding in node.bindings:
                    self._binding(binding, node.kind)
            case nodes.Block():
                self._open_scope(node, node.body)
                self._statements(node.body)
            case nodes.If():
                tests = [self.test(branch.test) for branch in node.branches]
                arms: list[_Arm] = [
                    (test, branch.test.span, [branch.body])
                    for test, branch in zip(tests, node.branches, strict=True)
                ]
                self._choose(arms, [node.otherwise] if node.otherwise else [])
            case nodes.Loop():
                self._loop(node)
            case nodes.ForEach():
                self._for_each(node)
            case nodes.Switch():
                self._switch(node)
            case nodes.Break():
                self.out.line("pass" if node in self._idle_breaks else "break", node.span)
            case nodes.Continue():
                self._loops[-1](node.span)
            case nodes.Return():
                code = self.value(node.value) if node.value else "UNDEFINED"
                self.out.line(f"return {code}", node.span)

    def _binding(self, binding: nodes.Binding, kind: str) -> None:
        target, value = binding.target, binding.value
        if kind == "var":
            if value:
                self._write(self.store(target, self.value(value, hint_from(target))), binding.span)
        elif (
            isinstance(target, nodes.Name) and isinstance(value, nodes.Function) and not value.name
        ):
            self._named_function(target, value)
        else:
            self._initialise(target, self.value(value) if value else "UNDEFINED", binding.span)

    def _initialise(self, target: nodes.Expression, code: str, origin: Span) -> None:
        """A Python variable is annotated where it first gets a value."""
        fresh = {
            self.identifiers[variable]
            for part in nodes.walk(target)
            if isinstance(part, nodes.Name)
            and (variable := self.script.variables.get(part)) in self.identifiers
            and variable.declaration is part
        }
        for step in self.store(target, code):
            annotation = ": Any" if step.variable in fresh else ""
            self.out.line(Step(step.code, step.variable + annotation).statement(), origin)

    def _choose(self, arms: list[_Arm], otherwise: list[nodes.Statement]) -> None:
        """`if`, `elif` and `else`."""
        if len(arms) > _LONGEST_ELIF_CHAIN:
            self._choose_among_many(arms, otherwise)
            return
        for index, (test, origin, body) in enumerate(arms):
            with self.out.block(f"{'elif' if index else 'if'} {test}", origin):
                self._statements(body)
        if arms and otherwise:
            with self.out.block("else"):
                self._statements(otherwise)
        else:
            self._statements(otherwise)

    def _choose_among_many(self, arms: list[_Arm], otherwise: list[nodes.Statement]) -> None:
        searching = self.names.claim("searching")
        self.out.line(f"{searching} = True")
        for test, origin, body in arms:
            with self.out.block(f"if {searching} and {test}", origin):
                self.out.line(f"{searching} = False")
                self._statements(body)
        if otherwise:
            with self.out.block(f"if {searching}"):
                self._statements(otherwise)

    @contextmanager
    def _python_loop(self, header: str, origin: Span, go_on: _GoOn) -> Iterator[None]:
        self._loops.append(go_on)
        with self.out.block(header, origin):
            yield
        self._loops.pop()

    def _loop(self, node: nodes.Loop) -> None:
        self._open_scope(node, [])
        self._statements([node.start] if node.start else [])
        if node.start and _has_function(node.start):
            self._renew_cells(node)
        test = node.test
        in_header = test and not node.tests_last and not _has_function(test)
        header = f"while {self.test(test)}" if test and in_header else "while True"

        def go_on(origin: Span) -> None:
            self._end_pass(node, origin)
            self.out.line("continue", origin)

        with self._python_loop(header, node.span, go_on):
            if not in_header and not node.tests_last:
                self._leave_unless(test, node.span)
            self._charge(node, at_least=1)
            self._statement(node.body)
            self._end_pass(node, node.span)

    def _end_pass(self, node: nodes.Loop, origin: Span) -> None:
        self._renew_cells(node)
        if node.update:
            self._write(self.steps(node.update), node.update.span)
        if node.tests_last:
            self._leave_unless(node.test, origin)

    def _renew_cells(self, node: nodes.Loop) -> None:
        """Closures keep the variables of their own pass."""
        for variable in self.script.scopes[node]:
            if variable.needs_cell:
                cell, name = self.identifiers[variable], variable.declaration.name
                self.out.line(f"{cell} = js.cell({name!r}, {cell}.value)")

    def _leave_unless(self, test: nodes.Expression | None, origin: Span) -> None:
        if test:
            with self.out.block(f"if not {self.test(test)}", test.span):
                self.out.line("break", origin)

    def _for_each(self, node: nodes.ForEach) -> None:
        source = self.value(node.source)
        own = self.script.scopes[node]
        is_plain = isinstance(node.target, nodes.Name) and own and not own[0].needs_cell
        item = self.names.claim(own[0].declaration.name if is_plain else "item")
        header = f"for {item} in js.{'keys' if node.over_keys else 'each'}({source})"
        with self._python_loop(header, node.span, partial(self.out.line, "continue")):
            self._charge(node)
            if is_plain:
                self.identifiers[own[0]] = item
            elif own:
                self._open_scope(node, [])
                self._initialise(node.target, item, node.span)
            else:
                self._write(self.store(node.target, item), node.span)
            self._statement(node.body)

    def _switch(self, node: nodes.Switch) -> None:
        subject = self.names.claim("subject")
        self.out.line(f"{subject} = {self.value(node.subject)}", node.span)
        self._open_scope(node, [statement for case in node.cases for statement in case.body])
        tests = [
            f"js.same({subject}, {self.value(case.test)})" if case.test else ""
            for case in node.cases
        ]
        if _falls_through(node):
            self._falling_switch(node, tests)
            return
        arms: list[_Arm] = []
        labels: list[str] = []
        for case, test in zip(node.cases, tests, strict=True):
            labels += [test] if test else []
            if labels and case.body:
                arms.append((f"({' or '.join(labels)})", case.span, self._as_arm(case)))
                labels = []
        self._choose(arms, [] if all(tests) else self._as_arm(node.cases[-1]))

    def _as_arm(self, case: nodes.Case) -> list[nodes.Statement]:
        """An `if` needs no closing `break`. A lone one becomes `pass`, a line for coverage to see."""
        if body := _without_break(case.body):
            return body
        self._idle_breaks.update(case.body)
        return case.body

    def _falling_switch(self, node: nodes.Switch, tests: list[str]) -> None:
        """Finds the case to start at, and runs on from there in a loop that `break` can leave."""
        start, count = self.names.claim("start"), len(tests)
        self.out.line(f"{start} = {count}")
        for index, (case, test) in enumerate(zip(node.cases, tests, strict=True)):
            if test:
                self._set_if(f"if {start} == {count} and {test}", start, index, case.span)
        if "" in tests:
            self._set_if(f"if {start} == {count}", start, tests.index(""), node.span)

        continues: list[bool] = []

        def go_on(origin: Span) -> None:
            continues.append(True)
            self.out.line(f"{start} = -1", origin)
            self.out.line("break", origin)

        with self._python_loop("while True", node.span, go_on):
            for index, case in enumerate(node.cases):
                if case.body:
                    with self.out.block(f"if {start} <= {index}"):
                        self._statements(case.body)
            self.out.line("break")
        if continues:
            with self.out.block(f"if {start} < 0"):
                self._loops[-1](node.span)

    def _set_if(self, header: str, name: str, value: int, origin: Span) -> None:
        with self.out.block(header, origin):
            self.out.line(f"{name} = {value}")


def _size(node: nodes.Node) -> int:
    """How many nodes it has. A function in it is only made here, which counts as a step."""
    return 1 + sum(
        _NODES_PER_STEP if isinstance(part, nodes.Function) else _size(part)
        for part in node.children()
    )


def _has_function(node: nodes.Node) -> bool:
    return any(isinstance(part, nodes.Function) for part in nodes.walk(node))


def _falls_through(node: nodes.Switch) -> bool:
    """Whether a switch does more than `if` and `elif` can."""
    for case in node.cases[:-1]:
        if case.test is None or (case.body and not _ends_in_jump(case.body)):
            return True
    last = node.cases[-2:]
    if not last or not last[-1].body or (last[-1].test is None and not last[0].body):
        return True
    return any(_breaks(each) for case in node.cases for each in _without_break(case.body))


def _ends_in_jump(body: list[nodes.Statement]) -> bool:
    return isinstance(body[-1], nodes.Break | nodes.Continue | nodes.Return)


def _without_break(body: list[nodes.Statement]) -> list[nodes.Statement]:
    return body[:-1] if body and isinstance(body[-1], nodes.Break) else body


def _breaks(node: nodes.Node) -> bool:
    if isinstance(node, nodes.Loop | nodes.ForEach | nodes.Switch | nodes.Expression):
        return False
    return isinstance(node, nodes.Break) or any(map(_breaks, node.children()))
