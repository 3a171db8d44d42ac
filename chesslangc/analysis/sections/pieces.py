"""Checks `piece` declarations."""

from dataclasses import replace

from chesslangc.analysis.checking import advice
from chesslangc.analysis.checking.expressions import Checker
from chesslangc.analysis.checking.movement import (
    Movement,
)
from chesslangc.analysis.checking.scope import Scope, game_scope, route_names
from chesslangc.analysis.inheritance.entries import is_name, items_of
from chesslangc.analysis.inheritance.fields import Fields
from chesslangc.analysis.inheritance.world import TRAITS, World
from chesslangc.analysis.model.game import PieceModel, Promotion
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import FALSE, TRUE, Kind, Term
from chesslangc.analysis.sections.piece_moves import read_movement
from chesslangc.analysis.sections.state import read_state
from chesslangc.analysis.sections.symbols import unpromoted_type
from chesslangc.diagnostics import nearest
from chesslangc.syntax import nodes, unclear

_RULE_TRAITS = ("royal", "castle", "promote", "en_passant")


def read_pieces(world: World) -> list[PieceModel]:
    movement = Movement(world)
    for pattern in list(world.patterns.values()):
        movement.named(pattern.name)
    return [_read_piece(world, movement, node) for node in world.pieces.values()]


def _read_piece(world: World, movement: Movement, node: nodes.Braced) -> PieceModel:
    fields = world.fields(node)
    piece = PieceModel(node.name.name, node.span, world.traits_of(node))
    piece.state = read_state(world, world.state_of(node))
    if value := fields.value("value"):
        piece.value = world.reader.number(value)
    read_movement(world, movement, piece, fields)
    _read_promotion(world, piece, fields)
    _read_drops(world, piece, fields)
    _check_traits(world, piece, node)
    return piece


def _read_drops(world: World, piece: PieceModel, fields: Fields) -> None:
    if drop := fields.value("drop"):
        scope = game_scope("'drop'").binding(target=route_names()["target"])
        piece.drop = Checker(world, scope).check(drop, Kind.TRUTH)
    if others := fields.value("drop_as"):
        piece.drops_as = tuple(each for each in piece_names(world, others) if each != piece.name)
        if not world.has_hands:
            world.report.error(others.span, *advice.NO_HANDS)
    if supply := fields.value("supply"):
        piece.is_endless = world.reader.one_of(supply, "supply", ("endless", "hand")) == "endless"


def _read_demotion(world: World, piece: PieceModel, line: nodes.Entry, scope: Scope) -> None:
    condition = Checker(world, replace(scope, place="'demote'")).check(line.value, Kind.TRUTH)
    if (base := unpromoted_type(world, piece.name)) is None:
        hint = 'give it a symbol such as "+P", where P is the symbol of the type that it came from'
        world.report.error(line.key_span, f"a {piece.name} has nothing to turn back into", hint)
    elif condition != FALSE:
        piece.demotes = True
        piece.promotions.append(Promotion([base], condition, line.span))


def _read_promotion(world: World, piece: PieceModel, fields: Fields) -> None:
    scope = game_scope("a promotion").with_names(route_names())
    for line in fields.plain.get("promote", []):
        listed, condition = line.value, TRUE
        if isinstance(listed, nodes.Operation) and listed.operator == "where":
            inner = scope.binding(into=Term(Op.INTO, Kind.TYPE))
            listed, test = listed.operands
            condition = Checker(world, inner).check(test, Kind.TRUTH)
        piece.promotions.append(Promotion(piece_names(world, listed), condition, line.span))
    for line in fields.plain.get("demote", []):
        _read_demotion(world, piece, line, scope)
    if in_place := fields.value("promote_in_place"):
        piece.promotes_in_place = world.reader.flag(in_place)
        if piece.promotes_in_place and not (piece.promotions or "promote" in piece.traits):
            message = "'promote_in_place' needs a 'promote:' line to say into what"
            world.report.error(in_place.span, message)
    if forced := fields.value("must_promote"):
        piece.must_promote = Checker(world, replace(scope, place="'must_promote'")).check(
            forced, Kind.TRUTH
        )
        is_added = forced is not world.fields(world.unextended[piece.name]).value("must_promote")
        is_usual = "promote_to" in fields.plain or (is_added and "promote" in piece.traits)
        promotes = piece.promotions or is_usual
        if not promotes and "promote" not in world.report.excused:
            world.report.error(
                forced.span, "'must_promote' needs a 'promote:' line to say into what"
            )


def piece_names(world: World, listed: nodes.Expression) -> list[str]:
    names = (world.reader.one_of(item, "piece", world.pieces) for item in items_of(listed))
    return list(dict.fromkeys(name for name in names if name))


def _check_traits(world: World, piece: PieceModel, node: nodes.Braced) -> None:
    listed = world.fields(node).value("traits")
    for item in items_of(listed) if listed else ():
        name = item.name if isinstance(item, nodes.Name) else ""
        close = nearest(name, TRAITS, cutoff=0.8)
        hint = f"did you mean '{close}'?" if close else ""
        if name.startswith("pin") and not _is_asked_for(world, name):
            hint = unclear.WORDS.get(name, hint)
        if hint and name not in TRAITS:
            world.report.warning(item.span, f"'{name}' is not a built-in trait", hint)
    is_listed = "traits" in world.fields(world.unextended[piece.name]).plain
    if not is_listed and piece.name in world.replaced and not node.is_damaged:
        if lost := [
            each
            for each in world.traits_of(world.replaced[piece.name])
            if each in _RULE_TRAITS and each not in piece.traits
        ]:
            world.report.warning(
                node.name.span,
                f"this {piece.name} replaces the inherited one, and loses its traits",
                f"add 'traits: [{', '.join(lost)}]' to keep them, or 'traits: []' if that is meant",
            )


def _is_asked_for(world: World, trait: str) -> bool:
    if any(layer.scripts for layer in world.layers):
        return True
    found = (node for layer in world.layers for node, _ in nodes.walk(tuple(layer.declarations)))
    tests = (node for node in found if isinstance(node, nodes.Operation) and node.operator == "has")
    return any(is_name(test.operands[1], trait) for test in tests)
