"""Writes the functions of endings and move rules, and the `Rules` class that holds everything."""

from chesslang.engine import Engine
from chesslang.notation.fen_writer import cased, placement
from chesslangc.analysis.deductions.move_rules import MoveRule
from chesslangc.analysis.model.game import Condition, GameModel
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import Kind, walk
from chesslangc.analysis.sections.endings import CLAIMS
from chesslangc.emit.classes import write_starting_state
from chesslangc.emit.functions import Module, call, tuple_of, unpack_event, write_event_test
from chesslangc.emit.generator import write_generate
from chesslangc.emit.script import write_script

_TURN_METHODS = {"moves": "moves_per_turn", "ends_when": "turn_ends", "pass": "may_pass"}
_FEATURES = (
    *("has_hands", "has_passing", "has_long_turns", "marks_age", "uses_cooldown"),
    *("pieces_have_state", "counts_moves", "counts_checks", "counts_positions"),
    *("checks_set_positions_apart", "check_limit", "reads_base_type"),
)
_SHORT_CUTS = (
    *("attacks_are_fixed", "captures_are_sure", "excuse", "royals_may_hang"),
    *("royals_are_certain", "risky_marks", "progress_is_for_good", "drops_are_progress"),
    *("only_moves_place_pieces", "only_captors_leave"),
)
_TYPE_LISTS = (
    *("risky_movers", "risky_victims", "excused_movers", "left_behind"),
    *("plain_movers", "plain_captors"),
)


def write_rules(module: Module, tables: dict[str, list[str]]) -> None:
    """`tables` holds the code of what is registered already, by class variable."""
    game, facts, out = module.game, module.facts, module.out
    tables = tables | {
        "must": [_write_move_rule(module, "must", each) for each in facts.must],
        "forbid": [_write_move_rule(module, "forbid", each) for each in facts.forbid],
        "victories": [_write_ending(module, each, may_claim=False) for each in game.victories],
        "draws": [_write_ending(module, each, may_claim=True) for each in game.draws],
    }
    script = game.script and write_script(module, game.script)
    out.blank()
    with out.block(f"class Rules({'chesslang.script.ScriptedEngine' if script else 'kit.Engine'})"):
        out.line("__slots__ = ()")
        if script:
            out.line(f"script = {script}")
        _write_board(module)
        for name, entries in tables.items():
            if entries:
                out.line(f"{name} = {tuple_of(entries)}")
        _write_settings(module)
        _write_methods(module)
        write_generate(module)


def _write_ending(module: Module, ending: Condition, *, may_claim: bool) -> str:
    out, name = module.out, module.claim(ending.name)
    out.blank()
    out.quote(ending.span)
    with out.block(f"def {name}(game: Rules, player: chesslang.Side) -> bool", ending.span):
        out.line(f"return {module.expressions().boolean(ending.term)}", ending.span)
    return call(
        "kit.Ending",
        repr(ending.name),
        name,
        claim=(may_claim and ending.name in CLAIMS) or None,
        when_stuck=module.facts.needs_no_moves(ending) or None,
        impartial=all(term.op is not Op.PLAYER for term in walk(ending.term)) or None,
    )


def _write_move_rule(module: Module, verb: str, rule: MoveRule) -> str:
    name, span = rule.condition.name, rule.condition.span
    module.out.blank()
    module.out.quote(span)
    tests = {
        when: write_event_test(module, f"{verb}_{name}_{when}", term, span)
        for when, term in (("before", rule.before), ("after", rule.after))
        if term
    }
    if rule.facing:
        tests["facing"] = module.claim(f"{verb}_{name}_armies")
        signature = "(game: Rules, player: chesslang.Side) -> tuple[int, int]"
        with module.out.block(f"def {tests['facing']}{signature}"):
            armies = map(module.expressions().value, rule.facing.args)
            module.out.line(f"return {', '.join(armies)}")
    if rule.needs_check:
        tests["needs_check"] = "True"
    place = f"{span.source.name}:{span.line}"
    return call(
        "kit.MoveRule",
        repr(name),
        repr(place),
        **tests,
        only=repr(rule.only) if rule.only else None,
        movers=tuple_of(map(repr, rule.movers)) if rule.only == "drop" and rule.movers else None,
    )


def _write_board(module: Module) -> None:
    game, out, constants = module.game, module.out, module.constants
    out.line("board = BOARD")
    if game.holes:
        out.line(f"holes = {constants.area_code(game.holes)}")
    if game.zones:
        zones = (f"{name!r}: {constants.area(area, name)}" for name, area in game.zones.items())
        out.line(f"zones = {{{', '.join(zones)}}}")
    if mirrored := tuple(name for name in game.zones if name in game.mirrored_zones):
        out.line(f"mirrored_zones = {mirrored!r}")
    out.line(f"piece_types = {tuple_of(constants.classes.values())}")
    out.line(f"setup = {_setup_fen(game)!r}")
    rules = game.rules
    if rules.castling:
        to = tuple_of(f"BOARD[{game.board.names[square]!r}]" for square in rules.castle_to)
        partners = None if rules.castle_with < 0 else constants.area_code(rules.castle_with)
        out.line(
            f"castling_rule = {call('kit.Castling', to=to if rules.castle_to else None, partners=partners)}"
        )


def _setup_fen(game: GameModel) -> str:
    setup, symbols = game.setup, {piece.name: piece.symbol for piece in game.pieces}
    cells = ["."] * game.board.size
    for square, (side, name) in setup.men.items():
        cells[square] = cased(symbols[name], side) + "~" * (square in setup.promoted)
    hand = "".join(cased(symbols[name], side) for side, name in setup.hand)
    return " ".join(
        [
            placement(cells, game.board.width) + (hand and f"[{hand}]"),
            "wb"[setup.side],
            *setup.fen_tail,
        ]
    )


def _write_settings(module: Module) -> None:
    game, facts, out = module.game, module.facts, module.out
    settings: dict[str, object] = {
        "shuffled": game.setup.shuffled,
        "has_en_passant": game.rules.en_passant,
    }
    for name in ("detects_check", "must_escape_check", "may_give_check", "guards_last_royal_only"):
        settings[name] = getattr(game.rules, name)
    _write_unusual(module, settings | {name: getattr(facts, name) for name in _FEATURES})
    _write_type_lists(module, ("colourbound", "absent_types"))
    out.blank()
    out.comment("What the compiler worked out, so that most moves need no trial.")
    _write_unusual(module, {name: getattr(facts, name) for name in _SHORT_CUTS})
    _write_type_lists(module, _TYPE_LISTS)


def _write_type_lists(module: Module, names: tuple[str, ...]) -> None:
    out = module.out
    for name in names:
        types = getattr(module.facts, name)
        if len(types) == len(module.game.pieces):
            out.line(f"{name} = piece_types")
        elif types:
            out.line(f"{name} = {tuple_of(module.constants.classes[each] for each in types)}")


def _write_unusual(module: Module, settings: dict[str, object]) -> None:
    for name, value in settings.items():
        if value != getattr(Engine, name):
            module.out.line(f"{name} = {value!r}")


def _write_methods(module: Module) -> None:
    game, out = module.game, module.out
    if game.state:
        out.blank()
        write_starting_state(module, game.state, "self", module.expressions(game="self"))
    tests = {
        "allows_en_passant": game.rules.en_passant_condition,
        "is_progress": game.rules.progress,
    }
    for method, condition in tests.items():
        if condition is None:
            continue
        out.blank()
        out.quote(condition.span)
        with out.block(f"def {method}(self, event: kit.Event) -> bool"):
            unpack_event(out, walk(condition.term))
            out.line(
                f"return {module.expressions(game='self', is_mid_move=True).boolean(condition.term)}",
                condition.span,
            )
    for key, setting in game.rules.turn.items():
        code = module.expressions(game="self", is_mid_move=key != "pass")
        is_test = setting.term.kind is Kind.TRUTH
        out.blank()
        out.quote(setting.span)
        with out.block(
            f"def {_TURN_METHODS[key]}(self, player: chesslang.Side) -> {'bool' if is_test else 'Any'}"
        ):
            out.line(
                f"return {code.boolean(setting.term) if is_test else code.value(setting.term)}",
                setting.span,
            )
