"""The lines of a test that ask what a side sees."""

import re

from chesslang.board.geometry import squares_of
from chesslang.sides import SIDE_NAMES
from chesslangc.analysis.inheritance.entries import items_of
from chesslangc.analysis.inheritance.world import World
from chesslangc.analysis.model.game import Seen
from chesslangc.syntax import nodes

_FIELD = re.compile(r"(\w+)\.state\.(\w+)")


def read_seen(world: World, line: nodes.Entry) -> list[Seen]:
    """A line such as `seen: { White: [e4, d5 has mine, Black.state.gold] }`."""
    reader, found = world.reader, list[Seen]()
    if not isinstance(line.value, nodes.Record):
        reader.expected(line.value, "a side and a list", f"as in {line.name}: {{ White: [e4] }}")
        return found
    for entry in reader.entries(line):
        if side := reader.one_of(nodes.Name(entry.key_span, entry.name), "side", SIDE_NAMES):
            found += [each for item in items_of(entry.value) for each in _read(world, side, item)]
    return found


def _read(world: World, side: str, item: nodes.Expression) -> list[Seen]:
    board, names = world.board, world.board.geometry.names
    if field := _FIELD.fullmatch(item.span.text):
        if field[1] in ("game", *SIDE_NAMES):
            return [Seen(side, field[1], field=field[2])]
        if (square := board.geometry.find(field[1])) is not None:
            return [Seen(side, names[square], field=field[2])]
        world.reader.expected(item, "a field of 'game', a side or a square", "as in e4.state.hp")
        return []
    if isinstance(item, nodes.Operation) and item.operator == "has":
        item, named = item.operands
        effect = world.reader.one_of(named, "effect", world.effects) or ""
        return [Seen(side, names[each], effect) for each in squares_of(board.area(item))]
    return [Seen(side, names[each]) for each in squares_of(board.area(item))]
