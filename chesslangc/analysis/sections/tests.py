"""Checks `test` blocks. Their moves can be judged only by playing them."""

import re
from fractions import Fraction

from chesslang.sides import SIDES
from chesslangc.analysis.checking.expressions import Checker
from chesslangc.analysis.checking.scope import game_scope
from chesslangc.analysis.inheritance.entries import is_name, items_of
from chesslangc.analysis.inheritance.world import World
from chesslangc.analysis.model.game import TestLine, TestModel
from chesslangc.analysis.model.terms import Kind
from chesslangc.analysis.sections.given import read_given_marks, read_given_state
from chesslangc.analysis.sections.seen import read_seen
from chesslangc.syntax import nodes
from chesslangc.syntax.vocabulary import FIELDS

_RESULTS = (*map(str, SIDES), "draw")
_PROBABILITY = re.compile(r"[0-9]{1,200}(/0*[1-9][0-9]{0,200}|(\.[0-9]{1,200})?%?)")
_SETTINGS = ("given", "state", "marks", "rolls", "seed")


def read_tests(world: World) -> list[TestModel]:
    """The file's own tests: they are not inherited."""
    found: dict[str, TestModel] = {}
    for node in world.layers[-1].declarations:
        if isinstance(node, nodes.Test):
            if node.name.name in found:
                world.reader.duplicate(node.name.span, node.name.name, found[node.name.name].span)
            found.setdefault(node.name.name, _read_test(world, node))
    return list(found.values())


def _read_test(world: World, node: nodes.Test) -> TestModel:
    test, reader = TestModel(node.name.name, node.span), world.reader
    setting = reader.unique(line for line in node.lines if line.name in _SETTINGS)
    if "given" in setting:
        test.given = TestLine("given", reader.text(setting["given"].value), setting["given"].span)
    if "state" in setting:
        test.state = read_given_state(world, setting["state"])
    if "marks" in setting:
        test.marks = read_given_marks(world, setting["marks"])
    if "rolls" in setting:
        test.rolls = [_face(world, each) for each in items_of(setting["rolls"].value)]
    if "seed" in setting:
        test.seed = reader.whole(setting["seed"].value, 0)
    for line in node.lines:
        if line.name not in FIELDS["test"]:
            world.report.unknown(
                line.key_span, "test line", line.name, FIELDS["test"], is_use=False
            )
        elif line.name == "chance":
            test.lines.append(_chance(world, line))
        elif line.name not in setting:
            test.lines.append(TestLine(line.name, _value(world, line), line.span))
    if not node.lines and not node.is_damaged:
        world.report.error(node.name.span, f"test '{test.name}' checks nothing")
    return test


def _face(world: World, node: nodes.Expression) -> int:
    """Fudge dice have faces below 1."""
    face = world.reader.number(node)
    if not isinstance(face, int):
        world.reader.expected(node, "a whole number")
        return 0
    return face


def _chance(world: World, line: nodes.Entry) -> TestLine:
    written, move, condition = items_of(line.value)
    term = Checker(world, game_scope("'chance'")).check(condition, Kind.TRUTH)
    chance = _probability(world, written), world.reader.name(move, "move") or ""
    return TestLine(line.name, term, line.span, chance)


def _probability(world: World, node: nodes.Expression) -> Fraction:
    if _PROBABILITY.fullmatch(text := node.span.text):
        found = Fraction(text.rstrip("%")) / (100 if text.endswith("%") else 1)
        if found <= 1:
            return found
    world.reader.expected(node, "a chance from 0 to 1, such as 1/6, 0.25 or 25%")
    return Fraction(0)


def _value(world: World, line: nodes.Entry) -> object:
    reader, items = world.reader, items_of(line.value)
    if line.name == "expect":
        return Checker(world, game_scope("'expect'")).check(line.value, Kind.TRUTH)
    if line.name in ("seen", "unseen"):
        return read_seen(world, line)
    if not items and line.name != "only":
        hint = "to say that no move is legal, write 'only: []'" * (line.name == "legal")
        world.report.warning(line.span, f"this '{line.name}' is empty, so it does nothing", hint)
    if line.name == "perft":
        return [reader.whole(each, 0) for each in items]
    if line.name != "outcome":
        return [reader.name(each, "move") for each in items]
    if len(items) == 1 and is_name(items[0], "none"):
        return None
    result, *reason = items
    return reader.one_of(result, "outcome", _RESULTS), (
        reader.name(reason[0], "reason") if reason else None
    )
