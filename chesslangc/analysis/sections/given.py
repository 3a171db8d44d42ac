"""The `state:` and `marks:` with which a `test` block begins."""

from typing import Any

from chesslang.board.geometry import squares_of
from chesslang.sides import SIDE_NAMES
from chesslangc.analysis.checking.expressions import Checker
from chesslangc.analysis.checking.scope import Scope
from chesslangc.analysis.inheritance.board import looks_like_square
from chesslangc.analysis.inheritance.world import World
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import Kind, Term
from chesslangc.syntax import nodes


def read_given_state(world: World, line: nodes.Entry) -> dict[str, dict[str, Any]]:
    """Fields stand under `game`, a side or a piece's square. Those under nothing are the game's."""
    reader, found = world.reader, dict[str, dict[str, Any]]()
    for entry in reader.unique(reader.entries(line)).values():
        if not isinstance(entry.value, nodes.Record):
            found.setdefault("game", {})[entry.name] = _value(world, entry.value)
        elif holder := _holder(world, entry):
            fields = reader.unique(reader.entries(entry))
            given = {name: _value(world, field.value) for name, field in fields.items()}
            found.setdefault(holder, {}).update(given)
    return found


def _holder(world: World, entry: nodes.Entry) -> str | None:
    name = nodes.Name(entry.key_span, entry.name)
    if looks_like_square(name):
        square = world.board.square(name)
        return None if square is None else world.board.geometry.names[square]
    if entry.name not in ("game", *SIDE_NAMES):
        world.reader.expected(name, "'game', a side or a square", "as in state: { e4: { hp: 1 } }")
        return None
    return entry.name


def _value(world: World, node: nodes.Expression) -> Any:
    def plain(term: Term) -> Any:
        if term.op is Op.SQUARE_NAME and term.args[0].op is Op.CONSTANT:
            return world.board.geometry.names[term.args[0].value]
        if term.op is Op.NEGATE and term.args[0].op is Op.CONSTANT:
            return -term.args[0].value
        if term.op is Op.LIST:
            return [plain(each) for each in term.args]
        if term.op not in (Op.CONSTANT, Op.ERROR):
            world.reader.expected(node, "a number, a text, a name or a list of these")
        return term.value

    checker = Checker(world, Scope("a test's 'state'"))
    return plain(checker.convert(checker.infer(node, Kind.SQUARE), Kind.ANY, node))


def read_given_marks(world: World, line: nodes.Entry) -> list[tuple[int, str, int | None]]:
    """Lines such as `Black snare: [e4]`. With no side, the marks are those of the side to move."""
    reader, found = world.reader, list[tuple[int, str, int | None]]()
    for entry in reader.entries(line):
        *owners, last = entry.key
        if len(owners) > 1:
            reader.expected(entry, "an effect, perhaps after a side", "as in 'Black snare: [e4]'")
        side = reader.one_of(owners[0], "side", SIDE_NAMES) if owners else None
        squares = squares_of(world.board.area(entry.value))
        if effect := reader.one_of(last, "effect", world.effects):
            found += [(each, effect, SIDE_NAMES.index(side) if side else None) for each in squares]
    return found
