"""Writes `RULES`, the record in which a module hands everything to the engine."""

from dataclasses import fields

from chesslang import kit
from chesslang.formats.fen_writer import cased, placement
from chesslangc.analysis.deductions.footprint import game_terms
from chesslangc.analysis.model.access import words
from chesslangc.analysis.model.game import GameModel
from chesslangc.analysis.model.operations import Op
from chesslangc.emit.classes import write_starting_state
from chesslangc.emit.conditions import (
    write_ending,
    write_hint,
    write_measure,
    write_move_rule,
    write_progress,
    write_side_test,
    write_sight,
    write_turn,
)
from chesslangc.emit.functions import Module, call, tuple_of, write_event_test
from chesslangc.emit.generator import write_generate
from chesslangc.emit.script import write_script

_Code = dict[str, str | None]  # By field of `kit.Rules`. None leaves the field at its default.
_DEFAULTS = {field.name: field.default for field in fields(kit.Rules)}


def write_declarations(module: Module, tables: dict[str, list[str]]) -> None:
    """`tables` holds the code of what is registered already, by field."""
    game, rules = module.game, module.game.rules
    tables = tables | {
        "restrict": [write_move_rule(module, "restrict", each) for each in rules.restrict],
        "must": [write_move_rule(module, "must", each) for each in rules.must],
        "forbid": [write_move_rule(module, "forbid", each) for each in rules.forbid],
        "most": [write_measure(module, each) for each in rules.most],
        "victories": [write_ending(module, each, is_draw=False) for each in game.victories],
        "draws": [write_ending(module, each, is_draw=True) for each in game.draws],
    }
    declared = _board(module) | {name: _listed(entries) for name, entries in tables.items()}
    declared |= _write_functions(module) | _settings(module)
    module.out.blank()
    module.out.line(f"RULES = {call('kit.Rules', **declared)}")


def _listed(entries: list[str]) -> str | None:
    return tuple_of(entries) if entries else None


def _board(module: Module) -> _Code:
    game, constants = module.game, module.constants
    zones = [f"{name!r}: {constants.area(area, name)}" for name, area in game.zones.items()]
    return {
        "board": "BOARD",
        "holes": constants.area_code(game.holes) if game.holes else None,
        "zones": f"{{{', '.join(zones)}}}" if zones else None,
        "mirrored_zones": _listed([repr(e) for e in game.zones if e in game.mirrored_zones]),
        "piece_types": tuple_of(constants.classes.values()),
        "absent_types": _listed([constants.classes[p.name] for p in game.pieces if p.is_absent]),
        "effects": _listed([*constants.effects.values()]),
        "setup": repr(_setup_fen(game)),
        "colourbound": _listed([constants.classes[name] for name in module.facts.colourbound]),
        "castling": _castling(module) if game.rules.castling else None,
        "look": _look(game.look),
    }


def _look(look: kit.Look) -> str | None:
    usual = kit.Look._field_defaults
    changed = {key: repr(value) for key, value in look._asdict().items() if value != usual[key]}
    return call("kit.Look", **changed) if changed else None


def _castling(module: Module) -> str:
    rules, names = module.game.rules, module.game.board.names
    to = _listed([f"BOARD[{names[square]!r}]" for square in rules.castle_to])
    partners = None if rules.castle_with < 0 else module.constants.area_code(rules.castle_with)
    return call(
        "kit.Castling",
        to=to,
        partners=partners,
        by=rules.castle_by or None,
        onto_partner=rules.castles_onto_partner or None,
        dropped=module.constants.area_code(rules.castle_dropped) if rules.castle_dropped else None,
    )


def _setup_fen(game: GameModel) -> str:
    setup, symbols = game.setup, {piece.name: piece.symbol for piece in game.pieces}
    cells = [setup.signs.get(square, ".") for square in range(game.board.size)]
    for square, (side, name) in setup.men.items():
        cells[square] = cased(symbols[name], side) + "~" * (square in setup.promoted)
    hand = "".join(cased(symbols[name], side) for side, name in setup.hand)
    men = placement(cells, game.board) + (hand and f"[{hand}]")
    return " ".join([men, "wb"[setup.side], *setup.fen_tail])


def _write_functions(module: Module) -> _Code:
    game, out = module.game, module.out
    declared: _Code = {"script": write_script(module, game.script) if game.script else None}
    if game.state:
        name = declared["starting_state"] = module.claim("starting_state")
        out.blank()
        write_starting_state(module, name, game.state)
    if game.side_state:
        name = declared["side_state"] = module.claim("side_state")
        out.blank()
        write_starting_state(module, name, game.side_state, "player: chesslang.Side")
    if condition := game.rules.en_passant_condition:
        out.blank()
        out.quote(condition.span)
        test = write_event_test(module, "allows_en_passant", condition.term, condition.span)
        declared["allows_en_passant"] = test
    if condition := game.rules.lists_unmoved:
        declared["lists_unmoved"] = write_side_test(module, "lists_unmoved", condition)
    if game.rules.chasing and any(term.op is Op.PERPETUAL_CHASE for term in game_terms(game)):
        classes, soldiers, home = game.rules.chasing
        declared["chasing"] = call(
            "kit.Chasing",
            repr(classes),
            repr(soldiers),
            module.constants.area_code(home) if home else "0",
        )
    if game.sight.squares:
        declared["sees"] = write_sight(module, game.sight.squares)
    if game.rules.progress:
        declared["progress"] = write_progress(module, game.rules.progress)
    if game.hint:
        declared["hint"] = write_hint(module, game.hint)
    return declared | {"turn": write_turn(module), "generate": write_generate(module)}


def _settings(module: Module) -> _Code:
    rules, facts = module.game.rules, module.facts
    settings: dict[str, object] = {
        "shuffled": module.game.setup.shuffled,
        "scratch": tuple(module.game.scratch),
        "hidden": tuple(module.game.sight.hidden),
        "has_en_passant": rules.en_passant,
        "detects_check": rules.detects_check,
        "must_escape_check": rules.must_escape_check,
        "may_give_check": rules.may_give_check,
        "guards_last_royal_only": rules.guards_last_royal_only,
        "most_royals": rules.most_royals,
        "guards_all_at_once": rules.guards_all_at_once,
        "unmoved": rules.unmoved,
        "longest_step": rules.longest_step,
        "has_count": facts.has_count,
        "check_limit": facts.check_limit,
        "reads": words(facts.reads),
        "has_hands": facts.has_hands,
        "given_to_hands": facts.given_to_hands if facts.has_hands else None,
        "promotes_to": facts.promotes_to,
        "checks_set_positions_apart": facts.checks_set_positions_apart,
        "piece_fields": facts.piece_fields,
    }
    return {name: repr(value) for name, value in settings.items() if value != _DEFAULTS[name]}
