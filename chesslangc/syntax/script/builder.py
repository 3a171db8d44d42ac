"""Builds a script's nodes from the textX model of its outline."""

import bisect
from collections import deque
from typing import Any

from chesslangc.source import Span
from chesslangc.syntax.script import literals, nodes, patterns
from chesslangc.syntax.script.precedence import Infix, group
from chesslangc.syntax.script.tokens import Kind, ScriptSyntaxError, Token

Model = Any  # textX makes its classes at run time


class Builder:
    def __init__(self, span: Span, tokens: list[Token]) -> None:
        self._tokens = tokens
        self._starts = [token.span.start - span.start for token in tokens]

    def script(self, model: Model) -> nodes.Script:
        return nodes.Script(self._span(model), self._statements(model.body.statements))

    def token_at(self, offset: int) -> int:
        """The index of the token that an offset into the outline lies in or after."""
        return bisect.bisect_right(self._starts, offset) - 1

    def _first(self, model: Model) -> Token:
        return self._tokens[self.token_at(model._tx_position)]

    def _span(self, model: Model) -> Span:
        last = self._tokens[self.token_at(model._tx_position_end - 1)]
        return self._first(model).span.through(last.span)

    def _statements(self, models: list[Model]) -> list[nodes.Statement]:
        return [self._statement(model) for model in models if not getattr(model, "empty", "")]

    def _body(self, model: Model) -> nodes.Statement:
        body = self._statement(model)
        if isinstance(body, nodes.FunctionDeclaration) or (
            isinstance(body, nodes.Declaration) and body.kind != "var"
        ):
            raise ScriptSyntaxError(body.span, "a declaration here needs braces around it")
        return body

    def _statement(self, model: Model) -> nodes.Statement:
        span = self._span(model)
        match type(model).__name__:
            case "JsSimple":
                return self._statement(model.inner) if model.inner else nodes.Block(span, [])
            case "JsSequence":
                return nodes.Evaluation(span, self._expression(model))
            case "JsDeclaration":
                return self._declaration(model)
            case "JsJump":
                return self._jump(model)
            case "JsBlock":
                return nodes.Block(span, self._statements(model.statements))
            case "JsIf":
                branches = [self._branch(branch) for branch in model.branches]
                return nodes.If(span, branches, model.otherwise and self._body(model.otherwise))
            case "JsWhile":
                loop = self._branch(model.loop)
                return nodes.Loop(span, None, loop.test, None, loop.body)
            case "JsDo":
                body, test = self._body(model.body), self._expression(model.test)
                return nodes.Loop(span, None, test, None, body, tests_last=True)
            case "JsFor":
                return self._counted_loop(model) if model.counted else self._for_each(model)
            case "JsSwitch":
                cases = [self._case(case) for case in model.cases]
                return nodes.Switch(span, self._expression(model.subject), cases)
            case "JsFunction":
                return self._function_declaration(model)
        raise _labels_are_refused(span)

    def _declaration(self, model: Model) -> nodes.Declaration:
        bindings = []
        for binding in model.bindings:
            target = patterns.target(self._expression(binding.target))
            if not binding.value and (model.kind == "const" or not isinstance(target, nodes.Name)):
                raise ScriptSyntaxError(target.span, f"'{target.span.text}' needs a value")
            value = self._optional(binding.value)
            bindings.append(nodes.Binding(self._span(binding), target, value))
        return nodes.Declaration(self._span(model), model.kind, bindings)

    def _jump(self, model: Model) -> nodes.Statement:
        span = self._span(model)
        if model.kind == "return":
            return nodes.Return(span, self._optional(model.value))
        if model.value:
            raise _labels_are_refused(span)
        return nodes.Break(span) if model.kind == "break" else nodes.Continue(span)

    def _branch(self, model: Model) -> nodes.Branch:
        return nodes.Branch(self._span(model), self._expression(model.test), self._body(model.body))

    def _case(self, model: Model) -> nodes.Case:
        body = self._statements(model.statements)
        return nodes.Case(self._span(model), self._optional(model.test), body)

    def _counted_loop(self, model: Model) -> nodes.Loop:
        start = self._statement(model.start) if model.start else None
        test, update = self._optional(model.test), self._optional(model.update)
        return nodes.Loop(self._span(model), start, test, update, self._body(model.body))

    def _for_each(self, model: Model) -> nodes.ForEach:
        kind, over = getattr(model.start, "kind", ""), model.over
        source = self._optional(model.source)
        if kind:
            binding, *others = model.start.bindings
            target = None if others or binding.value else self._expression(binding.target)
        else:
            target = self._optional(model.start)
            if isinstance(target, nodes.Operation) and target.operator == "in" and not source:
                over, (target, source) = "in", target.operands
        if not (target and source):
            message = "a loop is written 'for (const x of list)' or 'for (start; test; step)'"
            raise ScriptSyntaxError(self._first(model).span, message)
        span, body = self._span(model), self._body(model.body)
        return nodes.ForEach(span, kind, patterns.target(target), source, body, over == "in")

    def _function_declaration(self, model: Model) -> nodes.FunctionDeclaration:
        if not model.word:
            raise ScriptSyntaxError(self._first(model).span, "this function needs a name")
        return nodes.FunctionDeclaration(
            self._span(model), self._name(model.word), self._function(model, None)
        )

    def _function(self, model: Model, name: nodes.Name | None) -> nodes.Function:
        parameters, rest = patterns.elements(self._items(model.parameters))
        body = self._statements(model.body.statements)
        return nodes.Function(self._span(model), name, parameters, rest, body)

    def _arrow(self, head: Model, suffix: Model) -> nodes.Function:
        is_group = type(head).__name__ == "JsGroup"
        parameters, rest = patterns.elements(self._items(head) if is_group else [self._name(head)])
        if type(suffix.body).__name__ == "JsBlock":
            body = self._statements(suffix.body.statements)
        else:
            body = [nodes.Return(self._span(suffix.body), self._expression(suffix.body))]
        span = self._span(head).through(self._span(suffix))
        return nodes.Function(span, None, parameters, rest, body)

    def _name(self, model: Model) -> nodes.Name:
        token = self._first(model)
        if token.kind is not Kind.NAME:
            raise ScriptSyntaxError(token.span, f"expected a name, found '{token.text}'")
        return nodes.Name(token.span, token.text)

    def _optional(self, model: Model) -> nodes.Expression | None:
        return self._expression(model) if model else None

    def _items(self, model: Model) -> list[nodes.Expression]:
        return [self._expression(item) for item in model.items]

    def _expression(self, model: Model) -> nodes.Expression:
        match type(model).__name__:
            case "JsExpression":
                first = self._operand(model.first)
                value = group(first, deque(self._infix(infix) for infix in model.rest))
                return nodes.Spread(self._span(model), value) if model.spread else value
            case "JsAtom":
                return literals.atom(self._first(model))
            case "JsArray":
                return nodes.ArrayLiteral(self._span(model), [self._slot(s) for s in model.slots])
            case "JsObject":
                entries = [self._entry(entry) for entry in model.entries]
                return nodes.ObjectLiteral(self._span(model), entries)
            case "JsTemplate":
                return self._template(model)
            case "JsFunction":
                return self._function(model, model.word and self._name(model.word))
        return self._sequence(model)

    def _sequence(self, model: Model) -> nodes.Expression:
        items, span = self._items(model), self._span(model)
        if not items:
            raise ScriptSyntaxError(span, "expected a value between these brackets")
        if len(items) > 1:
            return nodes.Operation(span, ",", items)
        if isinstance(items[0], nodes.Unary):
            items[0].span = span  # so that (-2) ** 2 is seen to have its brackets
        return items[0]

    def _infix(self, model: Model) -> Infix:
        return Infix(model.operator, self._optional(model.middle), self._operand(model.operand))

    def _operand(self, model: Model) -> nodes.Expression:
        node = self._chain(model)
        for prefix in reversed(model.prefixes):
            span = self._span(prefix).through(node.span)
            if prefix.operator in ("++", "--"):
                node = nodes.Update(span, prefix.operator[0], patterns.simple_target(node), True)
            else:
                node = nodes.Unary(span, prefix.operator, node)
        return node

    def _chain(self, model: Model) -> nodes.Expression:
        suffixes = model.suffixes
        if suffixes and suffixes[0].body:
            if suffixes[1:]:
                message = "an arrow function needs brackets around it here"
                raise ScriptSyntaxError(self._first(suffixes[1]).span, message)
            return self._arrow(model.primary, suffixes[0])
        node = self._expression(model.primary)
        optional = False
        for suffix in suffixes:
            optional = optional or suffix.link == "?."
            if suffix.step and optional:
                node = nodes.OptionalChain(node.span, node)
            node = self._suffix(node, self._span(model.primary).through(self._span(suffix)), suffix)
        return nodes.OptionalChain(node.span, node) if optional else node

    def _suffix(self, node: nodes.Expression, span: Span, model: Model) -> nodes.Expression:
        optional = model.link == "?."
        if model.word:
            name = self._name(model.word)
            return nodes.Member(span, node, nodes.Literal(name.span, name.name), optional)
        if model.index:
            return nodes.Member(span, node, self._expression(model.index), optional)
        if model.arguments:
            return nodes.Call(span, node, self._items(model.arguments), optional)
        if model.step:
            return nodes.Update(span, model.step[0], patterns.simple_target(node), False)
        raise ScriptSyntaxError(self._first(model).span, "'=>' must follow parameters")

    def _slot(self, model: Model) -> nodes.Expression:
        return nodes.Hole(self._span(model)) if model.hole else self._expression(model.value)

    def _entry(self, model: Model) -> nodes.Property | nodes.Spread:
        span = self._span(model)
        if model.spread:
            return nodes.Spread(span, self._expression(model.spread))
        key = self._expression(model.key or model.computed)
        if model.key and isinstance(key, nodes.Name | nodes.Dice):
            key = nodes.Literal(key.span, key.span.text)
        if model.value:
            return nodes.Property(span, key, self._expression(model.value))
        if model.body:
            return nodes.Property(span, key, self._function(model, None))
        value: nodes.Expression = self._name(model)
        if model.default:
            value = nodes.Defaulted(span, value, self._expression(model.default))
        return nodes.Property(span, key, value)

    def _template(self, model: Model) -> nodes.Template:
        parts = [literals.atom(self._first(model))]
        for value in model.values:
            text_after = self._tokens[self.token_at(value._tx_position_end - 1) + 1]
            parts += [self._expression(value), literals.atom(text_after)]
        return nodes.Template(self._span(model), parts)


def _labels_are_refused(span: Span) -> ScriptSyntaxError:
    return ScriptSyntaxError(span, "labels are not supported", "return from a function instead")
