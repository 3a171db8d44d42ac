"""Checks piece and effect declarations."""

from dataclasses import replace

from chesslang.board.directions import COMPASS
from chesslangc.analysis.checking.expressions import Checker
from chesslangc.analysis.checking.movement import (
    MOST_SHAPES_IN_A_GAME,
    Movement,
    Path,
    starts_outward,
)
from chesslangc.analysis.checking.scope import Scope, game_scope, route_names
from chesslangc.analysis.checking.tracks import MOST_SHAPES, ends, size_of, tracks_onto
from chesslangc.analysis.inheritance.entries import is_name, items_of
from chesslangc.analysis.inheritance.world import TRAITS, Fields, World
from chesslangc.analysis.model.game import EffectModel, PieceModel, Promotion, State, Track
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import TRUE, Kind, Term, walk
from chesslangc.analysis.sections.triggers import read_on_enter
from chesslangc.diagnostics import nearest
from chesslangc.syntax import nodes

_RULE_TRAITS = ("royal", "castle", "promote", "en_passant")
_RELATIVE_FORMS = {"N": "forward", "S": "backward", "E": "right", "W": "left"}


def read_state(world: World, entries: dict[str, nodes.Entry]) -> State:
    checker = Checker(world, Scope("a starting state", may_roll=True))
    state = {name: checker.check(entry.value, Kind.ANY) for name, entry in entries.items()}
    for name, entry in entries.items():
        if any(term.op is Op.PLAYER or term.kind is Kind.GROUP for term in walk(state[name])):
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
    _read_movement(world, movement, piece, fields)
    _read_promotion(world, piece, fields)
    if drop := fields.value("drop"):
        scope = game_scope("'drop'").binding(target=route_names()["target"])
        piece.drop = Checker(world, scope).check(drop, Kind.TRUTH)
    _check_traits(world, piece, node)
    return piece


def _read_movement(world: World, movement: Movement, piece: PieceModel, fields: Fields) -> None:
    board, phases = world.board.geometry, "phase" in piece.traits
    moves: list[Path] = []
    for line in fields.patterns.get("move", []):
        if not _is_none(world, line):
            moves += _usable(world, movement, line, movement.expand(line.pattern), "empty", "enemy")
    captures = [] if phases or "capture" in fields.patterns else moves
    for line in fields.patterns.get("capture", []):
        if not _is_none(world, line):
            paths = movement.expand_capture(line.pattern, moves)
            captures = captures + _usable(world, movement, line, paths, "enemy", "friend")
    piece.moves = tracks_onto("empty", moves, board, phases=phases)
    piece.captures = tracks_onto("enemy", captures, board, phases=phases)
    if "capture" in fields.patterns:
        onto_friends = [path for path in captures if _says_friend(path)]
        piece.friendly_captures = tracks_onto("friend", onto_friends, board, phases=phases)
    _warn_if_lopsided(world, piece, fields)


def _is_none(world: World, line: nodes.PatternField) -> bool:
    return is_name(line.pattern, "none") and "none" not in world.patterns


def _says_friend(path: Path) -> bool:
    terms = walk(*(each.term for each in path.wheres if each.last == len(path.legs) - 1))
    return any(term.op is Op.OCCUPANT and term.value == "friend" for term in terms)


def _usable(
    world: World, movement: Movement, line: nodes.PatternField, paths: list[Path], *occupants: str
) -> list[Path]:
    report, board, span = world.report, world.board.geometry, line.pattern.span
    if any(map(starts_outward, paths)):
        report.error(
            span,
            "'outward' needs a leg before it",
            "as in step(orthogonal) + step(outward-diagonal)",
        )
        return []
    if movement.shapes_left < 0:  # The error has been reported already.
        return []
    size = size_of(paths, board)
    movement.shapes_left -= size
    if size > MOST_SHAPES:
        report.error(span, f"this pattern traces more than {MOST_SHAPES:,} different paths")
        return []
    if movement.shapes_left < 0:
        message = f"with this, the game's patterns trace more than {MOST_SHAPES_IN_A_GAME:,} paths"
        report.error(span, message)
        return []
    is_idle = (
        not any(tracks_onto(each, [path], board, phases=False) for each in occupants)
        for path in paths
    )
    if any(is_idle) and not any(
        name.name == nodes.SAME_AS_MOVE for name in nodes.names_in(line.pattern)
    ):
        hint = "only a 'capture:' line takes a friend, and a hop is never clear"
        report.warning(span, f"a 'where' here can never hold on a '{line.key.name}:' line", hint)
    return paths


def _warn_if_lopsided(world: World, piece: PieceModel, fields: Fields) -> None:
    tracks = piece.moves + piece.captures
    points = [leg.direction for t in tracks for leg in t.way.legs if leg.direction in COMPASS]
    if not points or any(not track.is_fixed for track in tracks):
        return
    if not (_is_even(world, piece.moves) and _is_even(world, piece.captures)):
        relative = "-".join(_RELATIVE_FORMS[letter] for letter in points[0])
        world.report.warning(
            next(iter(fields.patterns.values()))[0].pattern.span,
            f"'{points[0]}' is the same way for both sides, so {piece.name} is lopsided",
            f"write '{relative}' for a direction that turns with the side",
        )


def _is_even(world: World, tracks: list[Track]) -> bool:
    board = world.board.geometry
    white, black = ({end for t in tracks for end in ends(t.way, side, board)} for side in (0, 1))
    return black in ({(x, -y) for x, y in white}, {(-x, -y) for x, y in white})


def _read_promotion(world: World, piece: PieceModel, fields: Fields) -> None:
    scope = game_scope("a promotion").with_names(route_names())
    for line in fields.plain.get("promote", []):
        listed, condition = line.value, TRUE
        if isinstance(listed, nodes.Operation) and listed.operator == "where":
            inner = scope.binding(into=Term(Op.INTO, Kind.TYPE))
            listed, test = listed.operands
            condition = Checker(world, inner).check(test, Kind.TRUTH)
        piece.promotions.append(Promotion(piece_names(world, listed), condition, line.span))
    if forced := fields.value("must_promote"):
        piece.must_promote = Checker(world, replace(scope, place="'must_promote'")).check(
            forced, Kind.TRUTH
        )
        if not piece.promotions and "promote" not in world.report.excused:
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
        if close and name not in TRAITS:
            world.report.warning(
                item.span, f"'{name}' is not a built-in trait", f"did you mean '{close}'?"
            )
    if listed is None and piece.name in world.replaced and not node.is_damaged:
        if lost := [
            each for each in world.traits_of(world.replaced[piece.name]) if each in _RULE_TRAITS
        ]:
            world.report.warning(
                node.name.span,
                f"this {piece.name} replaces the inherited one, and loses its traits",
                f"add 'traits: [{', '.join(lost)}]' to keep them, or 'traits: []' if that is meant",
            )


def read_effect(world: World, node: nodes.Braced) -> EffectModel:
    fields, reader = world.fields(node), world.reader
    effect = EffectModel(node.name.name, node.span)
    if blocks := fields.value("blocks"):
        effect.blocks = (
            reader.one_of(blocks, "choice", ("none", "enemy", "friend", "all")) or "none"
        )
    if visual := fields.value("visual"):
        if (
            isinstance(visual, nodes.Call)
            and visual.function.name == "highlight"
            and len(visual.arguments) == 1
        ):
            visual = visual.arguments[0]
        effect.visual = reader.name(visual, "colour")
    if duration := fields.value("duration"):
        effect.duration = reader.whole(duration, 0)
    if on_enter := fields.actions.get("on_enter"):
        effect.on_enter = read_on_enter(world, node, on_enter)
    return effect
