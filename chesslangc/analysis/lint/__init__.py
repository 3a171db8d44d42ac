"""Warnings about a game as a whole: what compiles, but cannot be meant."""

from chesslangc.analysis.lint.armies import check_armies
from chesslangc.analysis.lint.choices import check_choices
from chesslangc.analysis.lint.comparisons import check_comparisons
from chesslangc.analysis.lint.fields import check_fields
from chesslangc.analysis.lint.idle import check_idle
from chesslangc.analysis.lint.traps import check_traps, guarded_royals
from chesslangc.analysis.lint.triggers import check_triggers
from chesslangc.analysis.lint.unused import check_unused
from chesslangc.analysis.lint.victories import check_victories
from chesslangc.analysis.model.game import GameModel
from chesslangc.analysis.sections.occurrence import appearing_types
from chesslangc.diagnostics import Report
from chesslangc.syntax.nodes import Program


def lint(layers: list[Program], game: GameModel, report: Report) -> None:
    """Only the file's own declarations are judged: a game need not use all that it inherits."""
    check_fields(game, report)
    appearing = appearing_types(game)
    check_unused(layers, game, appearing, report)
    check_triggers(layers, game, appearing, report)
    check_armies(layers, game, report)
    check_victories(game, report)
    check_comparisons(game, report)
    check_idle(layers, game, report)
    check_traps(layers, game, appearing, report)
    check_choices(game, report)
    if game.script:
        from chesslangc.analysis.lint.scripts import check_script  # It is slow to import.

        check_script(game, game.script, guarded_royals(game, appearing), report)
