"""Checks `action` declarations: what a player may do besides moving a piece."""

import re
from dataclasses import replace

from chesslangc.analysis.checking.choices import read_choices
from chesslangc.analysis.checking.commands import Commands
from chesslangc.analysis.checking.expressions import Checker
from chesslangc.analysis.checking.scope import (
    Scope,
    before_this_move,
    event_name,
    game_scope,
    judging_moves,
)
from chesslangc.analysis.inheritance.entries import is_name, items_of
from chesslangc.analysis.inheritance.extensions import ANY
from chesslangc.analysis.inheritance.world import World
from chesslangc.analysis.model.game import TriggerModel
from chesslangc.analysis.model.terms import TRUE, Kind
from chesslangc.analysis.sections.pieces import piece_names
from chesslangc.syntax import nodes

TIMINGS = ("instead", "free", "with")

_WORDS_OF_MOVES = ("pass", "yes", "no", "castle", "oo", "ooo")
# UCI and SAN, with the square that is moved to as the group.
_MOVE = re.compile(r"[A-Z]?[a-z]?[0-9]*x?([a-z][0-9]+)[A-Za-z]?")


def read_actions(world: World) -> list[TriggerModel]:
    declared = sorted(world.actions.values(), key=world.position)
    spellings: dict[str, str] = {}
    for name in (each.name for each in declared):
        first = spellings.setdefault(name.name.lower(), name.name)
        if first != name.name:
            message = f"'{name.name}' and '{first}' would be the same move, since only case differs"
            world.report.error(name.span, message, "give one of them another name")
        elif _reads_as_a_move(world, name.name):
            message = f"an action cannot be called '{name.name}', which reads as another move"
            world.report.error(name.span, message, "give it another name")
    return [_read_action(world, each) for each in declared]


def _reads_as_a_move(world: World, name: str) -> bool:
    move = _MOVE.fullmatch(name)
    is_on_board = move is not None and world.board.geometry.find(move[1]) is not None
    return is_on_board or name.lower() in _WORDS_OF_MOVES


def _read_action(world: World, node: nodes.Braced) -> TriggerModel:
    fields, reader = world.fields(node), world.reader
    when, timing, by, optional = map(fields.value, ("when", "timing", "by", "optional"))
    model = TriggerModel(node.name.name, node.span, "action", (), TRUE, (when or node).span)
    model.timing = (timing and reader.one_of(timing, "timing", TIMINGS)) or "instead"
    model.by = _actors(world, by) if by else None
    if description := fields.value("description"):
        model.description = reader.text(description) or ""
    if optional:
        model.optional = reader.flag(optional)
        if model.timing != "with":
            message = "only an action with 'timing: with' can be 'optional'"
            world.report.error(optional.span, message, "a player may always leave the others out")
    if completes := fields.value("completes"):
        model.completes = reader.flag(completes)
        if model.timing != "with":
            message = "only an action with 'timing: with' has a move to complete"
            world.report.error(completes.span, message)
    scope = _scope(world, model, is_timed=timing is None or is_name(timing, *TIMINGS))
    if when:
        model.when = Checker(world, replace(scope, place="an action's 'when'")).check(
            when, Kind.TRUTH
        )
    model.choices, scope = read_choices(world, scope, fields.plain.get("choose", []))
    body = fields.bodies["do"].body if "do" in fields.bodies else ()
    checker = Checker(world, replace(scope, may_roll=True))
    model.steps = Commands(checker, model.name, no_cancel="an action").body(body)
    if "do" not in fields.bodies and fields.hold_all_of(node):
        world.report.error(node.name.span, f"action '{model.name}' does nothing", "give it a 'do:'")
    return model


def _actors(world: World, by: nodes.Expression) -> list[str]:
    if is_name(by, ANY) and ANY not in world.pieces:
        return list(world.pieces)
    if not items_of(by):
        world.reader.expected(by, "a piece type, a list of them, or 'any'")
    return piece_names(world, by)


def _scope(world: World, model: TriggerModel, *, is_timed: bool) -> Scope:
    """If the timing is misspelt, no name is complained of."""
    if model.timing == "with" or not is_timed:
        scope = judging_moves(game_scope("an action"), world, sees_actions=False)
        words = {name: term for name, term in scope.words.items() if name != "action"}
        return replace(scope, mover=None, words=words)
    if model.by is None:
        return before_this_move(game_scope("an action with no 'by:' or 'timing: with'"))
    scope = before_this_move(game_scope("an action with no 'timing: with'"))
    return scope.binding(piece=event_name("piece", Kind.PIECE))
