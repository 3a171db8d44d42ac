"""The `choose:` lines of a trigger or an action."""

from dataclasses import replace

from chesslangc.analysis.checking.commands import ITEM_KINDS
from chesslangc.analysis.checking.conversions import without_square_name
from chesslangc.analysis.checking.expressions import Checker
from chesslangc.analysis.checking.masks import all_squares, as_mask, squares_where
from chesslangc.analysis.checking.operators import may_be_a_list
from chesslangc.analysis.checking.scope import ARMIES, Scope
from chesslangc.analysis.checking.selections import (
    as_test,
    select,
    testing_piece,
    testing_square,
)
from chesslangc.analysis.inheritance.entries import is_name
from chesslangc.analysis.inheritance.world import World
from chesslangc.analysis.model.game import Choice
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import ERROR, PLAYER, TRUE, Kind, Term, joined, variable
from chesslangc.syntax import nodes

MOST_CHOICES = 3

_NARROWING = ("in", "on", "adjacent", "from", "has", "not", "attacking", "attacked")
_CHOOSABLE = (Kind.NUMBER, Kind.TRUTH, Kind.TEXT, Kind.TYPE, Kind.SIDE, Kind.SQUARE, Kind.ANY)


def read_choices(
    world: World, scope: Scope, lines: list[nodes.Entry]
) -> tuple[list[Choice], Scope]:
    """The choices, and the scope in which all of them have been made."""
    choices: list[Choice] = []
    named: dict[str, nodes.Name] = {}
    for line in lines[MOST_CHOICES:][:1]:
        world.report.error(line.key_span, f"'choose' can stand at most {MOST_CHOICES} times")
    for line in lines:
        checker = Checker(world, replace(scope, place="'choose'", may_roll=False))
        node, tests = line.value, []
        if isinstance(node, nodes.Selection) and is_name(node.subject, "squares", *ARMIES):
            node = as_test(node)  # That word is then the name being given.
        if isinstance(node, nodes.Operation) and node.operator == "where":
            node, *tests = node.operands
        if (name := _name_in(world, node)) is None:
            continue
        if name.name in named:
            world.reader.duplicate(name.span, name.name, named[name.name].span)
        named[name.name] = name
        choice = _choice(checker, name, node, tests)
        choices.append(replace(choice, span=line.span))
        scope = scope.with_names({name.name: choice.variable})
    return choices, scope


def _name_in(world: World, node: nodes.Expression) -> nodes.Name | None:
    name = node
    while isinstance(name, nodes.Operation) and name.operator.split()[0] in _NARROWING:
        name = name.operands[0]
    if isinstance(name, nodes.Name):
        return name
    hint = "as in 'choose: spot in squares where empty'"
    world.reader.expected(node, "a name for what is chosen", hint)
    return None


def _choice(
    checker: Checker, name: nodes.Name, node: nodes.Expression, tests: list[nodes.Expression]
) -> Choice:
    options = _options(checker, name, node)
    if options is None:  # The line itself is a test of each square.
        tests = tests if node is name else [node, *tests]
        return _of_squares(checker, name, all_squares(checker.world), tests)
    if options.kind is Kind.ERROR:
        return Choice(ERROR, "value", ERROR, node.span)
    items = [without_square_name(each) for each in options.args] if options.op is Op.LIST else None
    if options.kind is Kind.AREA or (
        items is not None and all(_is_square(checker, e) for e in items)
    ):
        return _of_squares(checker, name, as_mask(checker, options, node), tests)
    if options.kind in (Kind.GROUP, Kind.PIECES):
        return _of_pieces(checker, name, checker.convert(options, Kind.PIECES, node), tests)
    if items and all(each.kind is Kind.PIECE for each in items):
        listed = Term(Op.PIECES_ON, Kind.PIECES, (as_mask(checker, options, node),))
        return _of_pieces(checker, name, listed, tests)
    kinds = {each.kind for each in items} if items else {ITEM_KINDS.get(options.op, Kind.ANY)}
    if options.kind not in (Kind.LIST, Kind.ANY) or not kinds <= set(_CHOOSABLE):
        hint = "choose in a selector, in 'hand', or in a list of types, numbers or texts"
        checker.fail(node, f"'{name.name}' cannot be chosen from this", hint)
        return Choice(ERROR, "value", ERROR, node.span)
    is_uniform = len(kinds) == 1 and not any(each.nullable for each in items or ())
    kind = kinds.pop() if is_uniform and kinds <= {Kind.NUMBER, Kind.TYPE} else Kind.ANY
    return _of_values(checker, name, kind, options, tests)


def _options(checker: Checker, name: nodes.Name, node: nodes.Expression) -> Term | None:
    """What follows `name in`, if that is a selector or a list."""
    if not (
        isinstance(node, nodes.Operation) and node.operator == "in" and node.operands[0] is name
    ):
        return None
    among = node.operands[1]
    if isinstance(among, nodes.Selection):
        return select(checker, among, None, name.name)
    is_selector = is_name(among, "pieces", "squares", *ARMIES) and not checker.world.is_own_name(
        among.span.text
    )
    return checker.infer(among) if is_selector or may_be_a_list(checker, among) else None


def _is_square(checker: Checker, item: Term) -> bool:
    if item.op is Op.CONSTANT and item.kind is Kind.TEXT:
        return checker.world.board.geometry.find(item.value) is not None
    return item.kind is Kind.SQUARE


def _condition(checker: Checker, scope: Scope, chosen: Term, tests: list[nodes.Expression]) -> Term:
    inner = checker.within(scope.with_names({chosen.value.name: chosen}))
    return joined(Op.AND, [inner.check(each, Kind.TRUTH) for each in tests])


def _of_squares(
    checker: Checker, name: nodes.Name, among: Term, tests: list[nodes.Expression]
) -> Choice:
    chosen = variable(name.name, Kind.SQUARE)
    condition = _condition(checker, testing_square(checker.scope, chosen, PLAYER), chosen, tests)
    found = squares_where(chosen, among, condition)
    return Choice(chosen, "square", Term(Op.PLAYABLE, Kind.LIST, (found,)), name.span)


def _of_pieces(
    checker: Checker, name: nodes.Name, among: Term, tests: list[nodes.Expression]
) -> Choice:
    chosen = variable(name.name, Kind.PIECE)
    condition = _condition(checker, testing_piece(checker.scope, chosen, PLAYER), chosen, tests)
    return Choice(chosen, "piece", _filtered(chosen, among, condition), name.span)


def _of_values(
    checker: Checker, name: nodes.Name, kind: Kind, among: Term, tests: list[nodes.Expression]
) -> Choice:
    chosen, scope = variable(name.name, kind), checker.scope
    if kind is Kind.ANY:  # It may be the name of a square.
        scope = testing_square(scope, checker.convert(chosen, Kind.SQUARE, name), PLAYER)
    listed = among if among.kind is Kind.LIST else Term(Op.ITEMS, Kind.LIST, (among,))
    options = _filtered(chosen, listed, _condition(checker, scope, chosen, tests))
    return Choice(chosen, "type" if kind is Kind.TYPE else "value", options, name.span)


def _filtered(chosen: Term, among: Term, condition: Term) -> Term:
    return among if condition == TRUE else Term(Op.FILTER, among.kind, (chosen, among, condition))
