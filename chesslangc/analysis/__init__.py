"""From typed nodes to a checked game."""

from pathlib import PurePath
from typing import TYPE_CHECKING

from chesslangc.analysis.inheritance import lineage
from chesslangc.analysis.inheritance.world import World
from chesslangc.analysis.lint import lint
from chesslangc.analysis.model.game import GameModel, Setup
from chesslangc.analysis.sections.actions import read_actions
from chesslangc.analysis.sections.definitions import (
    check_definitions,
    warn_about_unused_definitions,
)
from chesslangc.analysis.sections.effects import read_effect
from chesslangc.analysis.sections.endings import Endings
from chesslangc.analysis.sections.hint import read_hint
from chesslangc.analysis.sections.look import read_look
from chesslangc.analysis.sections.piece_moves import check_inherited_movement
from chesslangc.analysis.sections.pieces import read_pieces
from chesslangc.analysis.sections.rules import RuleSections
from chesslangc.analysis.sections.setup import read_setup
from chesslangc.analysis.sections.state import read_state
from chesslangc.analysis.sections.symbols import assign_symbols
from chesslangc.analysis.sections.tests import read_tests
from chesslangc.analysis.sections.triggers import read_triggers
from chesslangc.analysis.sections.view import read_view
from chesslangc.diagnostics import Report
from chesslangc.syntax.nodes import Program

if TYPE_CHECKING:
    from chesslangc.analysis.script import CheckedScript


def analyse(layers: list[Program], report: Report) -> GameModel:
    """`layers` is a lineage, root first. The model is sound only if no error was reported."""
    world = World(layers, report)
    check_definitions(world)
    rule_sections = RuleSections(world)
    pieces = read_pieces(world)
    rule_sections.apply_promotion(pieces)
    setup = read_setup(world, has_castling=rule_sections.has_castling)
    endings = Endings(world, rule_sections.draw_switches)
    rules = rule_sections.rules(is_shuffled=setup.shuffled)
    victories, draws = endings.conditions(rules, _has_plain_armies(world, setup))
    game = GameModel(
        title=_title(world),
        source=layers[-1].source,
        board=world.board.geometry,
        holes=world.board.holes,
        state=read_state(world, world.state),
        side_state=read_state(world, world.side_state, of_side=True),
        scratch={name: node.span for name, node in world.scratch.items()},
        pieces=pieces,
        effects=[read_effect(world, node) for node in world.effects.values()],
        triggers=read_triggers(world),
        actions=read_actions(world),
        rules=rules,
        victories=victories,
        draws=draws,
        setup=setup,
        sight=read_view(world),
        tests=read_tests(world),
        zones=world.board.zones,
        mirrored_zones=world.board.mirrored_zones,
        look=read_look(world),
        script=_script(world),
        hint=read_hint(world),
    )
    assign_symbols(world, game)
    check_inherited_movement(world, game)
    if not report.has_errors:  # After an error, part of the game is missing.
        endings.warn_about_uncatchable_royals(game)
        warn_about_unused_definitions(world)
        lint(layers, game, report)
    return game


def _script(world: World) -> "CheckedScript | None":
    scripts = [script for layer in world.layers for script in layer.scripts]
    if not scripts:
        return None
    from chesslangc.analysis.script import Declared, check_scripts  # It is slow to import.

    declared = Declared(world.board.geometry, world.pieces, world.effects, world.report.excused)
    return check_scripts(scripts, declared, world.report)


def _title(world: World) -> str:
    own = world.layers[-1]
    declared = lineage.sections(own, "game")
    title = world.reader.name(world.reader.single(declared).value, "game") if declared else None
    return title or PurePath(own.source.name).stem


def _has_plain_armies(world: World, setup: Setup) -> bool:
    """One royal a side, and nothing in hand."""
    royals = sorted(side for side, name in setup.men.values() if "royal" in world.traits_of(name))
    return royals == [0, 1] and not setup.hand
