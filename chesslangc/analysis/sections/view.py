"""The `view` section."""

from chesslangc.analysis.checking.expressions import Checker
from chesslangc.analysis.checking.masks import all_squares, squares_where
from chesslangc.analysis.checking.scope import game_scope
from chesslangc.analysis.checking.selections import testing_square
from chesslangc.analysis.inheritance.entries import is_name, items_of
from chesslangc.analysis.inheritance.lineage import sections
from chesslangc.analysis.inheritance.world import World
from chesslangc.analysis.model.game import Condition, Sight
from chesslangc.analysis.model.terms import ERROR, PLAYER, Kind, Term, variable, walk
from chesslangc.syntax import nodes

# By what may be written in place of a condition.
_HINTS = {
    **dict.fromkeys((Kind.AREA, Kind.GROUP, Kind.PIECES, Kind.LIST), "write 'square in {}'"),
    **dict.fromkeys((Kind.SQUARE, Kind.PIECE), "write 'square == {}'"),
    Kind.NUMBER: "to see that far, write 'count(player.pieces in radius({}) from square) > 0'",
    **dict.fromkeys((Kind.TEXT, Kind.DIRECTION, Kind.NULL), ""),
}


def read_view(world: World) -> Sight:
    """A child replaces each of the two keys whole."""
    reader, given = world.reader, dict[str, nodes.Entry]()
    for layer in world.layers:
        keys = reader.grouped(sections(layer, "view"), "view setting", ("squares", "hide"))
        given |= {key: reader.single(entries) for key, entries in keys.items()}
    sight = Sight()
    if (entry := given.get("squares")) and not is_name(entry.value, "true"):
        square = variable("square", Kind.SQUARE)
        scope = testing_square(game_scope("'view'"), square, PLAYER).binding(square=square)
        test = _test_of(square, Checker(world, scope), entry.value)
        term = ERROR if test is ERROR else squares_where(square, all_squares(world), test)
        sight.squares = Condition("sees", term, entry.span)
    for item in items_of(given["hide"].value) if "hide" in given else ():
        if name := reader.name(item, "effect or field"):
            sight.hidden[name] = item.span
    return sight


def _test_of(square: Term, checker: Checker, node: nodes.Expression) -> Term:
    """A bare selector or number would count as true on every square, and so lift all the fog."""
    for part in _parts(node):
        term, text = checker.infer(part, Kind.TRUTH), " ".join(part.span.text.split())
        if term.kind in _HINTS and square not in walk(term):
            message = f"expected a condition on 'square', but '{text}' is {term.kind.value}"
            return checker.fail(part, message, _HINTS[term.kind].format(text))
    return checker.check(node, Kind.TRUTH)


def _parts(node: nodes.Expression) -> list[nodes.Expression]:
    if isinstance(node, nodes.Operation) and node.operator in ("and", "or", "not"):
        return [part for operand in node.operands for part in _parts(operand)]
    return [node]
