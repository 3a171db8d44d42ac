"""Checks piece and effect declarations."""

from dataclasses import replace

from chesslangc.analysis.checking import advice
from chesslangc.analysis.checking.expressions import Checker
from chesslangc.analysis.checking.movement import (
    Movement,
)
from chesslangc.analysis.checking.scope import Scope, game_scope, route_names
from chesslangc.analysis.inheritance.entries import Reader, is_name, items_of
from chesslangc.analysis.inheritance.fields import Fields
from chesslangc.analysis.inheritance.world import TRAITS, World
from chesslangc.analysis.model.game import EffectModel, PieceModel, Promotion, State
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import FALSE, OPPONENT, PLAYER, TRUE, Kind, Term, walk
from chesslangc.analysis.sections.piece_moves import read_movement
from chesslangc.analysis.sections.symbols import unpromoted_type
from chesslangc.analysis.sections.triggers import read_on_enter
from chesslangc.diagnostics import nearest
from chesslangc.syntax import nodes, unclear

_RULE_TRAITS = ("royal", "castle", "promote", "en_passant")


def read_state(world: World, entries: dict[str, nodes.Entry], *, of_side: bool = False) -> State:
    """A side's starting state may depend on `player`, which is that side."""
    names = {"player": PLAYER, "opponent": OPPONENT} if of_side else {}
    checker = Checker(world, Scope("a starting state", names, may_roll=True))
    state = {name: checker.check(entry.value, Kind.ANY) for name, entry in entries.items()}
    for name, entry in entries.items():
        terms = list(walk(state[name]))
        if (PLAYER in terms and not of_side) or any(term.kind is Kind.GROUP for term in terms):
            message = "a starting state cannot ask about the position"
            checker.fail(entry.value, message, "set the field in a 'game_start' trigger")
        if len(entry.key) > 1:
            hint = f"write '{name.replace(' ', '_')}'"
            world.report.error(entry.key_span, "the name of a field is one word", hint)
    return state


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


def read_effect(world: World, node: nodes.Braced) -> EffectModel:
    fields, reader = world.fields(node), world.reader
    effect = EffectModel(node.name.name, node.span)
    if blocks := fields.value("blocks"):
        effect.blocks = _blocked(reader, blocks)
    if visual := fields.value("visual"):
        is_highlight = isinstance(visual, nodes.Call) and visual.function.name == "highlight"
        if isinstance(visual, nodes.Call) and is_highlight and len(visual.arguments) in (1, 2):
            visual, *rest = visual.arguments
            effect.opacity = _opacity(reader, rest[0]) if rest else None
        effect.visual = reader.name(visual, "colour")
    if duration := fields.value("duration"):
        effect.duration = reader.whole(duration, 0)
    if on_enter := fields.bodies.get("on_enter"):
        effect.on_enter = read_on_enter(world, node, on_enter)
    return effect


def _blocked(reader: Reader, node: nodes.Expression) -> str:
    choices = ("none", "enemy", "friend", "all")
    named = {reader.one_of(item, "choice", choices) or "none" for item in items_of(node)} - {"none"}
    return "all" if len(named) > 1 else next(iter(named), "none")


def _opacity(reader: Reader, node: nodes.Expression) -> float | None:
    if isinstance(node, nodes.Literal) and not isinstance(node.value, str) and node.value <= 1:
        return node.value
    reader.expected(node, "an opacity from 0 to 1")
    return None
