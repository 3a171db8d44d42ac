"""What a bare name means: a binding, a type, a square or a die."""

import re
from typing import TYPE_CHECKING

from chesslang import DiceError
from chesslang.dice import notation
from chesslangc.analysis.checking import advice
from chesslangc.analysis.checking.conversions import area
from chesslangc.analysis.checking.directions import heading, is_heading
from chesslangc.analysis.checking.masks import COLOURS, all_squares, of_colour
from chesslangc.analysis.checking.members import GAME_MEMBERS
from chesslangc.analysis.checking.scope import PLACED_NAMES
from chesslangc.analysis.inheritance.board import looks_like_square
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import (
    ERROR,
    FALSE,
    NULL,
    OPPONENT,
    PLAYER,
    TRUE,
    Kind,
    Term,
    constant,
)
from chesslangc.diagnostics import nearest
from chesslangc.source import Span
from chesslangc.syntax import nodes
from chesslangc.syntax.vocabulary import COMMANDS

if TYPE_CHECKING:
    from chesslangc.analysis.checking.expressions import Checker

_DIE = re.compile(r"(?i)d[0-9]+|d(?:[0-9]+|f)(?:(?:k[hl]?|d[hl]?|ro?)[0-9]*)+|df|adv|dis")
_SAMPLE_COUNT = "100"  # It stands in for a computed count while the rest is checked.
_CONSTANTS = {
    "true": TRUE,
    "false": FALSE,
    "null": NULL,
    "White": constant("White", Kind.SIDE),
    "Black": constant("Black", Kind.SIDE),
}
_OF_THE_GAME = {
    "pieces": Term(Op.EVERYONE, Kind.GROUP),
    "checkmate": Term(Op.CHECKMATED, Kind.TRUTH, (OPPONENT,)),
    "stalemate": Term(Op.STALEMATED, Kind.TRUTH, (PLAYER,)),
    "checks": Term(Op.CHECKS, Kind.NUMBER, (PLAYER,)),
    "captures": Term(Op.CAPTURES, Kind.NUMBER, (PLAYER,)),
    "moves": Term(Op.MOVES, Kind.NUMBER, (PLAYER,)),
    **GAME_MEMBERS,
}


def resolve(checker: "Checker", node: nodes.Name, wanted: Kind | None) -> Term:
    name, scope, world = node.name, checker.scope, checker.world
    means_the_type = name in scope.matched_types and wanted in (Kind.TYPE, Kind.TRUTH, Kind.ANY)
    if name in scope.names and not means_the_type:
        return scope.names[name]
    if name in _CONSTANTS:
        return _CONSTANTS[name]
    if name in world.pieces:
        return constant(name, Kind.TYPE)
    if "game" in scope.names:
        if name in _OF_THE_GAME:
            return _OF_THE_GAME[name]
        if name == "random_empty_square":
            return random_square(checker, node)
    if name in world.board.zones:
        return area(world.board.zones[name], name)
    if looks_like_square(node) or _DIE.fullmatch(name):
        return _square_or_die(checker, node, wanted)
    return _word(checker, node) or _unknown(checker, node, wanted)


def _word(checker: "Checker", node: nodes.Name) -> Term | None:
    """These come last, so that they take no name from the program."""
    name, scope, world = node.name, checker.scope, checker.world
    if name == "hand" and name in scope.words and not world.has_hands:
        return checker.fail(node, *advice.NO_HANDS)
    if name in scope.words:
        return scope.words[name]
    if name == "squares" and "game" in scope.names:
        return all_squares(world)
    if name in world.actions:
        return constant(name, Kind.TEXT)
    if name in COLOURS:
        return of_colour(world, name)
    return heading(checker, node) if is_heading(name) else None


def could_be_a_die(node: nodes.Expression) -> bool:
    return isinstance(node, nodes.Name) and _DIE.fullmatch(node.name) is not None


def hint_in_list(checker: "Checker", item: nodes.Expression) -> Kind:
    """`[d6]` is the square, if the board has it."""
    is_square = isinstance(item, nodes.Name) and checker.world.board.geometry.find(item.name)
    return Kind.SQUARE if is_square else Kind.ANY


def _square_or_die(checker: "Checker", node: nodes.Name, wanted: Kind | None) -> Term:
    name, board = node.name, checker.world.board
    square = board.geometry.find(name)
    if _DIE.fullmatch(name) and wanted is not Kind.SQUARE:
        if square is None or wanted is Kind.NUMBER:
            return dice(checker, nodes.Dice(node.span, name), wanted)
        if name[1:] != "1" and wanted is not Kind.PIECE:
            hint = f"write 1{name} for the die, or [{name}] for the square"
            return checker.fail(node, f"'{name}' could be a die or a square", hint)
    if square is None:
        board.off_board(node)
        return ERROR
    return constant(square, Kind.SQUARE)


def dice(checker: "Checker", node: nodes.Dice, wanted: Kind | None) -> Term:
    if not _is_readable(checker, node):
        return ERROR
    return _by_chance(checker, node, Term(Op.ROLL, Kind.NUMBER, value=node.notation))


def pool(checker: "Checker", node: nodes.Pool, wanted: Kind | None) -> Term:
    count = checker.check(node.count, Kind.NUMBER)
    if not _is_readable(checker, node.dice, _SAMPLE_COUNT):
        return ERROR
    return _by_chance(checker, node, Term(Op.POOL, Kind.NUMBER, (count,), node.dice.notation))


def _is_readable(checker: "Checker", node: nodes.Dice, count: str = "") -> bool:
    try:
        notation.parse(count + node.notation)
    except DiceError as error:
        start = min(node.span.start + max(error.column - 1 - len(count), 0), node.span.end)
        checker.report.error(Span(node.span.source, start, node.span.end), error.message)
        return False
    return True


def random_square(checker: "Checker", node: nodes.Node, *among: Term) -> Term:
    return _by_chance(checker, node, Term(Op.RANDOM_SQUARE, Kind.SQUARE, among, nullable=True))


def _by_chance(checker: "Checker", node: nodes.Node, term: Term) -> Term:
    if checker.scope.may_roll:
        return term
    message = f"'{node.span.text}' is random, and {checker.scope.place} cannot depend on chance"
    return checker.fail(node, message, "roll in a trigger, and keep the result in state")


def _unknown(checker: "Checker", node: nodes.Name, wanted: Kind | None) -> Term:
    name, scope, world = node.name, checker.scope, checker.world
    if name in world.definitions:
        return checker.fail(node, f"'{name}' is a def, and must be called", f"write '{name}(…)'")
    if name == "it" and not scope.definition:
        return checker.fail(node, "'it' means something only after a 'where'", advice.NAME_IT)
    if name in PLACED_NAMES and scope.definition:
        message = f"'{name}' means nothing in 'def {scope.definition}'"
        return checker.fail(node, message, "a def sees no event: pass it what it needs")
    if name in PLACED_NAMES or name in _OF_THE_GAME:
        hint = f"here you can use {', '.join(scope.names)}" if scope.names else ""
        if name in ("capture", "captured") and scope.place in ("'ends_when'", "'moves'"):
            hint = advice.EXTRA_MOVE
        if name == "check" and "player" in scope.names:
            hint = "say who is in check, as in 'opponent.in_check'"
        return checker.fail(node, f"'{name}' means nothing in {scope.place}", hint)
    if name in world.effects:
        return checker.fail(
            node, f"'{name}' is an effect", f"to test for it, write 'target has {name}'"
        )
    if name in COMMANDS and name not in checker.report.excused:
        hint = "start each command on its own line or after a ';', and put braces around them"
        return checker.fail(node, f"'{name}' is a command, not a value", hint)
    if name in world.state:
        return checker.fail(node, f"unknown name '{name}'", f"did you mean 'game.state.{name}'?")
    if name in world.side_state:
        return checker.fail(node, f"unknown name '{name}'", f"did you mean 'player.state.{name}'?")
    if name in advice.NAMES and name not in checker.report.excused:
        return checker.fail(node, f"unknown name '{name}'", advice.NAMES[name])
    known = [*world.pieces, *scope.names, *_CONSTANTS, *_OF_THE_GAME, *world.board.zones]
    known += [*scope.words, *world.actions, *COLOURS]
    if wanted is Kind.TYPE and nearest(name, known) in (None, *world.pieces):
        checker.report.unknown(node.span, "piece", name, world.pieces)
    else:
        checker.report.unknown(node.span, "name", name, [*known, "random_empty_square"])
    return ERROR
