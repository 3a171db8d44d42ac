"""From a checked game to the text of its module."""

import re
from collections.abc import Callable

from chesslang import kit
from chesslangc.analysis.deductions.facts import facts_of
from chesslangc.analysis.deductions.state_fields import by_holder, fields_in_use
from chesslangc.analysis.model.game import GameModel
from chesslangc.analysis.simplifying import simplified
from chesslangc.emit.classes import write_effect, write_piece
from chesslangc.emit.constants import Constants, board_code
from chesslangc.emit.declarations import write_declarations
from chesslangc.emit.functions import Module
from chesslangc.emit.heading import summary
from chesslangc.emit.line_table import line_table
from chesslangc.emit.triggers import write_trigger
from chesslangc.emit.writer import Writer

_TABLES = {"enter": "on_enter", "action": "actions"}  # By event.


def emit(game: GameModel, *, simplify: bool = True) -> Writer:
    """Without `simplify`, every rule is written as it was said, which tests compare with."""
    game = simplified(game) if simplify else game
    module = Module(game, facts_of(game), Constants(game), Writer())
    _write_body(module)
    out = Writer()
    _write_head(out, module)
    out.extend(module.out)
    return out


def module_text(out: Writer, lay_out: Callable[[str], str] = str, heading: str = "") -> str:
    text = heading + lay_out(out.text())
    return f"{text}\n\n{lay_out(line_table(out, text))}"


def _write_body(module: Module) -> None:
    game, out = module.game, module.out
    footprints = module.facts.footprints
    names = [
        module.claim(("on_enter_" if each.trigger.event == "enter" else "") + each.trigger.name)
        for each in footprints
    ]
    for test in (track.way.test for piece in game.pieces for track in piece.tracks):
        if test:
            module.constants.tests[test] = module.expressions().table(test, "leads there")
    for piece in game.pieces:
        write_piece(module, piece)
    for effect in game.effects:
        write_effect(module, effect)
    tables: dict[str, list[str]] = {"triggers": [], "on_enter": [], "actions": []}
    for footprint, name in zip(footprints, names, strict=True):
        table = _TABLES.get(footprint.trigger.event, "triggers")
        tables[table].append(write_trigger(module, footprint, name))
    write_declarations(module, tables)
    out.blank()
    with out.block("class Game(chesslang.Game)"):
        out.line(f"name = {game.title!r}")
        if game.pgn_variant:
            out.line(f"_pgn_variant = {game.pgn_variant!r}")
        out.line("_rules = RULES")
        if (fields := fields_in_use(game)) != {}:
            out.line(f"_state_fields = {fields!r}")
        if numeric := by_holder(module.facts.numeric_fields):
            out.line(f"_numeric_fields = {numeric!r}")


def _write_head(out: Writer, module: Module) -> None:
    game = module.game
    out.line(repr(summary(game.title, game.source.name)))
    out.blank()
    out.line("from __future__ import annotations")
    if _uses(module, "Any") or module.constants.has_functions:
        out.blank()
        out.line("from typing import Any")
    out.blank()
    out.line("import chesslang")
    if game.script:
        out.line("import chesslang.script")
    imported = [
        name
        for name in ("BLACK", "WHITE")
        if _uses(module, name) or module.constants.names_a_side(name)
    ]
    out.line(
        f"from chesslang import {', '.join([*imported, *['dice'] * module.constants.has_dice, 'kit'])}"
    )
    if game.script and _uses(module, "UNDEFINED"):
        out.line("from chesslang.script import UNDEFINED")
    out.blank()
    public = ["Game", *module.constants.classes.values(), *module.constants.effects.values()]
    out.line(f"__all__ = {public!r}")
    out.blank()
    out.line(f"kit.require({kit.VERSION})")
    out.blank()
    out.line(f"BOARD = {board_code(game.board)}")
    module.constants.write(out)


def _uses(module: Module, name: str) -> bool:
    word = re.compile(rf"\b{name}\b")
    lines = (line for line in module.out.lines if name in line)
    return any(word.search(line) for line in lines if not line.lstrip().startswith("#"))
