"""From textX's model to typed nodes. Each method is named for the grammar rule it reads."""

import re
from functools import cache
from itertools import pairwise
from typing import Any

from chesslangc.diagnostics import Report
from chesslangc.source import Span
from chesslangc.syntax import nodes
from chesslangc.syntax.layout import Laid
from chesslangc.syntax.precedence import Operator, arrange
from chesslangc.syntax.scanning import indent_at

MOST_DIGITS = 18
LONGEST_NAME = 100
LONGEST_TEXT = 10_000

_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "0": "\0", "\\": "\\", '"': '"', "'": "'"}
_SYNONYMS = {"add": "create", "apply": "mark"}
_HEADINGS = ("forward", "backward", "left", "right", "sideways", "diagonal", "orthogonal")


@cache
def _method_for(rule: str) -> str:
    return re.sub("(?=[A-Z])", "_", rule).lower()


class Builder:
    def __init__(self, laid: Laid, report: Report, is_damaged: bool) -> None:
        self._laid = laid
        self._report = report
        self._is_damaged = is_damaged

    def build(self, model: Any) -> Any:
        if model is None:
            return None
        return getattr(self, _method_for(type(model).__name__))(model, self._span(model))

    def _span(self, model: Any) -> Span:
        return self._laid.span(model._tx_position, model._tx_position_end)

    def _all(self, models: list[Any]) -> tuple[Any, ...]:
        return tuple(map(self.build, models))

    def _program(self, model: Any, span: Span) -> tuple[nodes.Declaration, ...]:
        built = self._all(model.declarations)
        return tuple(one for each in built for one in (each if type(each) is tuple else (each,)))

    def _pieces_section(self, model: Any, span: Span) -> tuple[nodes.Braced, ...]:
        return self._all(model.pieces)

    def _listed_piece(self, model: Any, span: Span) -> nodes.Braced:
        name, fields = self.build(model.name), self._all(model.fields)
        return nodes.Braced(span, "piece", name, fields, self._is_damaged, is_listed=True)

    def _lone_ending(self, model: Any, span: Span) -> nodes.Entry:
        entry = self.build(model.entry)
        return nodes.Entry(span, (self.build(model.key),), nodes.Record(entry.span, (entry,)))

    def _braced(self, model: Any, span: Span) -> nodes.Braced:
        name, fields = self.build(model.name), self._all(model.fields)
        return nodes.Braced(span, model.keyword.split()[0], name, fields, self._is_damaged)

    def _definition(self, model: Any, span: Span) -> nodes.Definition:
        body = self.build(model.value) or self._body(model.body)
        return nodes.Definition(span, self.build(model.name), self._all(model.parameters), body)

    def _test(self, model: Any, span: Span) -> nodes.Test:
        title = self.build(model.name)
        name = nodes.Name(title.span, title.value)
        return nodes.Test(span, name, self._all(model.lines), self._is_damaged)

    def _moves_line(self, model: Any, span: Span) -> nodes.Entry:
        return nodes.Entry(span, (self.build(model.key),), nodes.List(span, self._all(model.moves)))

    def _outcome_line(self, model: Any, span: Span) -> nodes.Entry:
        parts = self._all([part for part in (model.result, model.reason) if part])
        return nodes.Entry(span, (self.build(model.key),), nodes.List(span, parts))

    def _chance_line(self, model: Any, span: Span) -> nodes.Entry:
        parts = self._all([model.probability, model.move, model.condition])
        return nodes.Entry(span, (self.build(model.key),), nodes.List(span, parts))

    def _named_pattern(self, model: Any, span: Span) -> nodes.NamedPattern:
        return nodes.NamedPattern(span, self.build(model.name), self.build(model.pattern))

    def _pattern_field(self, model: Any, span: Span) -> nodes.PatternField:
        return nodes.PatternField(span, self.build(model.key), self.build(model.value))

    def _all_field(self, model: Any, span: Span) -> nodes.PatternField:
        key = self.build(model.key)
        every_line = nodes.Name(key.span, nodes.EVERY_LINE)
        return nodes.PatternField(span, key, self._modified(span, every_line, model.modifiers))

    def _body_field(self, model: Any, span: Span) -> nodes.BodyField:
        return nodes.BodyField(span, self.build(model.key), self._body(model.value))

    def _keyed_entry(self, model: Any, span: Span) -> nodes.Entry:
        key = tuple(
            word if isinstance(word, nodes.Name) else nodes.Name(word.span, word.value)
            for word in self._all(model.key)
        )
        return nodes.Entry(span, key, self.build(model.value))

    def _section(self, model: Any, span: Span) -> nodes.Entry:
        return nodes.Entry(span, (self.build(model.key),), self.build(model.value))

    _plain_field = _drop_field = _other_line = _section

    def _unclear_field(self, model: Any, span: Span) -> nodes.Entry:
        return nodes.Entry(span, (self.build(model.key),), nodes.List(span, ()))

    def _bare_entry(self, model: Any, span: Span) -> nodes.Entry:
        return nodes.Entry(span, (), self.build(model.value))

    def _record(self, model: Any, span: Span) -> nodes.Record:
        return nodes.Record(span, self._all(model.entries))

    def _indented_entries(self, model: Any, span: Span) -> nodes.Expression:
        """Items with no keys are a list, or a value that was put on a line of its own."""
        entries = self._all(model.entries)
        if not entries or any(entry.key for entry in entries):
            return nodes.Record(span, entries)
        items: tuple[nodes.Expression, ...] = tuple(entry.value for entry in entries)
        return items[0] if len(items) == 1 else nodes.List(span, items)

    def _pattern(self, model: Any, span: Span) -> nodes.Pattern:
        return self._compound(span, "|", model.choices)

    def _guarded_pattern(self, model: Any, span: Span) -> nodes.Pattern:
        legs = self._compound(span, "+", model.legs)
        return self._modified(span, legs, model.modifiers) if model.modifiers else legs

    def _modified(self, span: Span, pattern: nodes.Pattern, model: Any) -> nodes.Modified:
        through, condition, takes = self._all([model.through, model.condition, model.takes])
        return nodes.Modified(span, pattern, through, condition, takes, model.stays)

    def _compound(self, span: Span, operator: str, models: list[Any]) -> nodes.Pattern:
        parts: tuple[nodes.Pattern, ...] = self._all(models)
        return parts[0] if len(parts) == 1 else nodes.Compound(span, operator, parts)

    def _repeated_pattern(self, model: Any, span: Span) -> nodes.Pattern:
        pattern: nodes.Pattern = self.build(model.pattern)
        for times in self._all(model.times):
            pattern = nodes.Repeat(span, pattern, times)
        return pattern

    def _bracketed_pattern(self, model: Any, span: Span) -> Any:
        return self.build(model.pattern)

    def _same_as_move(self, model: Any, span: Span) -> nodes.Name:
        return nodes.Name(span, nodes.SAME_AS_MOVE)

    def _motion(self, model: Any, span: Span) -> nodes.Motion:
        return nodes.Motion(span, self.build(model.name), self._all(model.arguments))

    def _direction(self, model: Any, span: Span) -> nodes.Name:
        return nodes.Name(span, "".join(model.text.split()).replace("+", "-"))

    def _body(self, model: Any) -> nodes.Body:
        built = self.build(model) or ()
        return built if isinstance(built, tuple) else (built,)

    def _block(self, model: Any, span: Span) -> nodes.Body:
        commands = tuple(command for inner in model.commands for command in self._body(inner))
        for first, second in pairwise(commands):
            if isinstance(first, nodes.If | nodes.For) and _seems_inside(first.span, second.span):
                word = "if" if isinstance(first, nodes.If) else "for"
                message = f"this is indented as if it were part of the '{word}' above, but is not"
                self._report.warning(second.span, message, "put braces around both commands")
        return commands

    def _set(self, model: Any, span: Span) -> nodes.Set:
        target = arrange(self._row(model.target))
        value = self.build(model.value)
        if model.operator == "=" and re.match(
            r"\s*=-\s", span.text[target.span.end - span.start :]
        ):
            hint = "write '-=' to subtract, or '= -' for a negative value"
            self._report.warning(span, "'=-' does not subtract", hint)
        return nodes.Set(span, target, model.operator, value)

    def _let(self, model: Any, span: Span) -> nodes.Let:
        return nodes.Let(span, self.build(model.name), self.build(model.value))

    def _if(self, model: Any, span: Span) -> nodes.If:
        branches = tuple((self.build(b.condition), self._body(b.body)) for b in model.branches)
        return nodes.If(span, branches, self._body(model.otherwise))

    def _for(self, model: Any, span: Span) -> nodes.For:
        name, iterable = self.build(model.name), self.build(model.iterable)
        return nodes.For(span, name, iterable, self._body(model.body))

    def _command(self, model: Any, span: Span) -> nodes.Command:
        verb = _SYNONYMS.get(model.verb, model.verb)
        return nodes.Command(span, verb, *self._all([model.subject, model.object, model.side]))

    def _invocation(self, model: Any, span: Span) -> Any:
        return self.build(model.call)

    def _expression(self, model: Any, span: Span) -> nodes.Expression:
        row: list[Operator | nodes.Expression] = []
        for item in (item for part in model.parts for item in self._row(part)):
            row.append(item)
            if len(row) > 2 and self._is_one_direction(*row[-3:]):
                whole = row[-3].span.through(item.span)
                row[-3:] = [nodes.Name(whole, whole.text)]
        return arrange(row)

    _passable = _expression

    def _is_one_direction(self, *items: Operator | nodes.Expression) -> bool:
        """`forward-left` is one word, unless the declaration gives its parts another meaning."""
        first, _, last = items
        if not (isinstance(first, nodes.Name) and isinstance(last, nodes.Name)):
            return False
        return (
            first.name in _HEADINGS
            and last.name in _HEADINGS
            and first.span.through(last.span).text == f"{first.name}-{last.name}"
            and not re.search(rf"\b(?:let|for)\s+(?:{first.name}|{last.name})\b", self._laid.text)
        )

    def _conditional(self, model: Any, span: Span) -> nodes.Conditional:
        branches = tuple(zip(self._all(model.tests), self._all(model.values), strict=True))
        return nodes.Conditional(span, branches, self.build(model.otherwise))

    def _row(self, part: Any) -> list[Operator | nodes.Expression]:
        rule = type(part).__name__
        if rule != "Operand":
            return [
                Operator(self._span(part), part.text, "infix" if rule == "Infix" else "postfix")
            ]
        operand = self.build(part.atom)
        for suffix in part.suffixes:
            span = self._span(part.atom).through(self._span(suffix))
            if type(suffix).__name__ == "Index":
                operand = nodes.Operation(span, "[]", (operand, self.build(suffix.index)))
            elif call := self.build(suffix.call):
                operand = nodes.Call(span, call.function, call.arguments, operand)
            else:
                operand = nodes.Member(span, operand, self.build(suffix.name))
        return [
            *(Operator(self._span(each), each.text, "prefix") for each in part.prefixes),
            operand,
        ]

    def _call(self, model: Any, span: Span) -> nodes.Call:
        return nodes.Call(span, self.build(model.name), self._all(model.arguments))

    def _list(self, model: Any, span: Span) -> nodes.List:
        return nodes.List(span, self._all(model.items))

    def _bracketed(self, model: Any, span: Span) -> Any:
        inner = self.build(model.inner)
        return nodes.Pool(span, inner, self.build(model.dice)) if model.dice else inner

    _pool_roll = _bracketed

    def _roll(self, model: Any, span: Span) -> nodes.Dice:
        start, end = model.notation._tx_position + 1, model.notation._tx_position_end - 1
        if quoted := re.fullmatch(r"""\s*(["'])(.*)\1\s*""", self._laid.text[start:end]):
            start, end = start + quoted.start(2), start + quoted.end(2)
        return nodes.Dice(self._laid.span(start, end), self._laid.text[start:end].strip())

    def _dice(self, model: Any, span: Span) -> nodes.Dice:
        return nodes.Dice(span, model.text.strip())

    _pool_dice = _pool_notation = _dice

    def _size(self, model: Any, span: Span) -> nodes.Size:
        files, ranks = (int(self._digits(part, span)) for part in model.text.lower().split("x"))
        return nodes.Size(span, files, ranks)

    def _number(self, model: Any, span: Span) -> nodes.Literal:
        return nodes.Literal(span, self._digits(model.text, span))

    _signed_number = _number

    def _digits(self, text: str, span: Span) -> int | float:
        whole, _, fraction = text.partition(".")
        if len(whole) > MOST_DIGITS:
            self._report.error(span, f"this number has more than {MOST_DIGITS} digits")
            return 1
        return float(text) if fraction.strip("0") else int(whole)

    def _text(self, model: Any, span: Span) -> nodes.Literal:
        def unescape(escape: re.Match[str]) -> str:
            code = escape[1]
            if len(code) > 1 and not 0xD800 <= int(code[1:], 16) <= 0xDFFF:
                return chr(int(code[1:], 16))
            if code not in _ESCAPES:
                at = Span(
                    span.source, span.start + 1 + escape.start(), span.start + 1 + escape.end()
                )
                self._report.error(at, f"unknown escape '{escape[0]}'", r"write \\ for a backslash")
            return _ESCAPES.get(code, "")

        if len(model.text) - 2 > LONGEST_TEXT:
            self._report.error(span, f"this text is longer than {LONGEST_TEXT:,} characters")
        escapes = r"\\(u[0-9A-Fa-f]{4}|x[0-9A-Fa-f]{2}|.)"
        return nodes.Literal(span, re.sub(escapes, unescape, model.text[1:-1]))

    def _word(self, model: Any, span: Span) -> nodes.Name:
        if len(model.text) > LONGEST_NAME:
            self._report.error(span, f"this name is longer than {LONGEST_NAME} characters")
        return nodes.Name(span, model.text)

    _bare_move = _word


def _seems_inside(head: Span, following: Span) -> bool:
    """Whether a command is indented under one that opens its own line and has no braces."""
    source = head.source
    opens_line = source.line_span(head.line).start == head.start
    is_deeper = indent_at(source, following.start) > indent_at(source, head.start)
    return opens_line and is_deeper and not head.text.endswith("}")
