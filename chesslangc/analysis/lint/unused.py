"""Pieces, effects, zones and patterns that take no part in the game."""

from collections.abc import Iterator

from chesslangc.analysis.checking.tracks import ends
from chesslangc.analysis.deductions.footprint import game_terms
from chesslangc.analysis.inheritance.entries import is_name
from chesslangc.analysis.lint.lines import braced, entries_of, lines_under
from chesslangc.analysis.model.access import Write
from chesslangc.analysis.model.game import GameModel, PieceModel, Track
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import walk_steps
from chesslangc.diagnostics import Report
from chesslangc.source import Span
from chesslangc.syntax import nodes


def check_unused(
    layers: list[nodes.Program], game: GameModel, appearing: set[str], report: Report
) -> None:
    own, declared = layers[-1], braced(layers[-1], "piece")
    if not own.declarations and not own.scripts:
        message = "this file declares nothing, so it is Standard Chess"
        report.warning(Span(own.source, 0, 0), message)
    for piece in game.pieces:
        if node := declared.get(piece.name):
            if piece.name not in appearing:
                hint = "place it under 'setup:', promote to it, or create it in a trigger"
                report.warning(node.name.span, f"piece '{piece.name}' never appears", hint)
            _check_mobility(game, piece, node, report)
    _check_effects(own, game, report)
    _check_zones(layers, game, report)
    _check_patterns(layers, report)
    _check_chasing(own, game, report)


def _check_chasing(own: nodes.Program, game: GameModel, report: Report) -> None:
    if game.rules.chasing and all(term.op is not Op.PERPETUAL_CHASE for term in game_terms(game)):
        for entry in lines_under(own, "rules"):
            if entry.name == "chasing":
                message = "'chasing' does nothing, since no rule asks for 'perpetual_chase'"
                report.warning(entry.key_span, message, "add a victory that does")


def _check_mobility(game: GameModel, piece: PieceModel, node: nodes.Braced, report: Report) -> None:
    message, tracks = f"piece '{piece.name}' cannot move", piece.tracks
    lines = [each for each in node.fields if isinstance(each, nodes.PatternField)]
    if not lines and not tracks:
        hint = "give it a 'move:' line, or 'move: none' if it should stand still"
        report.warning(node.name.span, message, hint)
    elif not tracks and len(lines) > 1 and _moves_only_onto_enemies(lines):
        hint = "beside a 'capture:' line, 'move:' reaches only empty squares"
        report.warning(node.name.span, message, hint)
    elif tracks and not any(_fits(game, track) for track in tracks):
        hint = f"none of its moves fits on the {game.board} board"
        report.warning(node.name.span, message, hint)


def _moves_only_onto_enemies(lines: list[nodes.PatternField]) -> bool:
    moves = tuple(line.pattern for line in lines if line.key.name == "move")
    return any(each.name == "enemy" for each in nodes.names_in(moves))


def _fits(game: GameModel, track: Track) -> bool:
    way = track.way
    return any(way.origins[s] and way.targets[s] and ends(way, s, game.board) for s in (0, 1))


def _check_effects(own: nodes.Program, game: GameModel, report: Report) -> None:
    steps = (step for trigger in game.all_triggers for step in walk_steps(trigger.steps))
    marked = {step.args[1].value for step in steps if Write.MARKS in step.op.writes}
    marked |= game.script.words if game.script else set()
    signs = set(game.setup.signs.values())
    marked |= {each.name for each in game.effects if signs & {each.symbol, *each.aliases}}
    for name, node in braced(own, "effect").items():
        if name not in marked:
            hint = f"put it on a square in a trigger, as in 'mark target with {name}'"
            report.warning(node.name.span, f"effect '{name}' is never used", hint)


def _check_zones(layers: list[nodes.Program], game: GameModel, report: Report) -> None:
    boards = lines_under(layers[-1], "board")
    zones = [zone for entry in boards if entry.name == "zones" for zone in entries_of(entry)]
    used = {name for layer in layers for name in _possible_zones(layer)} if zones else set()
    used |= {name for name, style in game.look.zones.items() if style != "hidden"}
    for zone in zones:
        if zone.name not in used:
            hint = f"test for it in a rule, as in 'King in zone.{zone.name}'"
            report.warning(zone.key_span, f"zone '{zone.name}' is never used", hint)


def _possible_zones(layer: nodes.Program) -> Iterator[str]:
    for node, _ in nodes.walk(tuple(layer.declarations), skipping=("key", "member")):
        if isinstance(node, nodes.Name):
            yield node.name
        elif isinstance(node, nodes.Member) and is_name(node.holder, "zone"):
            yield node.member.name


def _check_patterns(layers: list[nodes.Program], report: Report) -> None:
    declarations = [each for layer in layers for each in layer.declarations]
    patterns = {e.name.name: e for e in declarations if isinstance(e, nodes.NamedPattern)}
    pieces = {name: node for layer in layers for name, node in braced(layer, "piece").items()}
    extensions = [e for e in declarations if isinstance(e, nodes.Braced) and e.keyword == "extend"]
    lines = (line for piece in (*pieces.values(), *extensions) for line in piece.fields)
    waiting = [line.pattern for line in lines if isinstance(line, nodes.PatternField)]
    while waiting and patterns:
        names = (each.name for each in nodes.names_in(waiting.pop()))
        waiting += [patterns.pop(name).pattern for name in names if name in patterns]
    for name, node in patterns.items():
        if node.span.source is layers[-1].source:
            hint = f"give it to a piece, as in 'move: {name}'"
            report.warning(node.name.span, f"pattern '{name}' is never used", hint)
