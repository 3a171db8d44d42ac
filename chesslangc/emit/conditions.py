"""Writes the functions of endings, move rules and turn rules. Each writer returns their record."""

from chesslangc.analysis.checking.scope import event_name
from chesslangc.analysis.checking.tracks import is_own
from chesslangc.analysis.deductions.footprint import Footprint
from chesslangc.analysis.deductions.move_rules import (
    MoveRule,
    known_before,
    move_rule,
    needed_in_hand,
    restriction,
)
from chesslangc.analysis.deductions.progress import known_value
from chesslangc.analysis.model.game import Condition, TriggerModel
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import Kind, Term, conjuncts, constant, joined, walk
from chesslangc.analysis.sections.endings import CLAIMS
from chesslangc.analysis.simplifying.bounds import ALL, NONE, Bounds, bounds_of, of_the_position
from chesslangc.analysis.simplifying.firing import firing_targets
from chesslangc.analysis.simplifying.selectors import Selectors
from chesslangc.emit.functions import Module, call, tuple_of, unpack_event, write_event_test
from chesslangc.source import Span

_OF_A_SIDE = "(game: kit.RuleApi, player: chesslang.Side)"
# By the key under `turn:`, the field of `kit.Turn` and the name of its function.
_TURN_RULES = {
    "moves": ("moves", "moves_per_turn"),
    "ends_when": ("ends_when", "turn_ends"),
    "pass": ("may_pass", "may_pass"),
    "pass_in_check": ("may_pass_in_check", "may_pass_in_check"),
}


def write_side_test(module: Module, wanted: str, test: Condition) -> str:
    out, name = module.out, module.claim(wanted)
    out.blank()
    out.quote(test.span)
    with out.block(f"def {name}{_OF_A_SIDE} -> bool", test.span):
        out.line(f"return {module.expressions().boolean(test.term)}", test.span)
    return name


def write_ending(module: Module, ending: Condition, *, is_draw: bool) -> str:
    name = write_side_test(module, ending.name, ending)
    required = {term.op for term in conjuncts(ending.term)}
    return call(
        "kit.Ending",
        repr(ending.name),
        name,
        claim=ending.name in (*CLAIMS * is_draw, *module.game.rules.claims) or None,
        when_stuck=bool(required & {Op.CHECKMATED, Op.STALEMATED}) or None,
        when_royal_lost=Op.LOST_ROYALS in required or None,
        impartial=all(term.op is not Op.PLAYER for term in walk(ending.term)) or None,
    )


def write_hint(module: Module, hint: Condition) -> str:
    out, name = module.out, module.claim(hint.name)
    out.blank()
    out.quote(hint.span)
    with out.block(f"def {name}{_OF_A_SIDE} -> float", hint.span):
        out.line(f"return {module.expressions().value(hint.term)}", hint.span)
    return name


def write_measure(module: Module, measure: Condition) -> str:
    out, span, name = module.out, measure.span, module.claim(f"most_{measure.name}")
    out.blank()
    out.quote(span)
    with out.block(f"def {name}(game: kit.RuleApi, event: kit.Event) -> Any", span):
        unpack_event(out, walk(measure.term))
        out.line(f"return {module.expressions(is_mid_move=True).value(measure.term)}", span)
    return call("kit.Measure", repr(measure.name), repr(f"{span.source.name}:{span.line}"), name)


def write_move_rule(module: Module, verb: str, condition: Condition) -> str:
    rule = restriction(condition) if verb == "restrict" else move_rule(condition, module.facts)
    name, span = condition.name, condition.span
    module.out.blank()
    module.out.quote(span)
    tests = {
        when: write_event_test(module, f"{verb}_{name}_{when}", term, span)
        for when, term in (("before", rule.before), ("after", rule.after))
        if term
    }
    tests |= _write_bounds(module, f"{verb}_{name}", rule, sees_the_move_made=verb != "restrict")
    if rule.facing:
        tests["facing"] = module.claim(f"{verb}_{name}_armies")
        with module.out.block(f"def {tests['facing']}{_OF_A_SIDE} -> tuple[int, int]"):
            armies = map(module.expressions().value, rule.facing.args)
            module.out.line(f"return {', '.join(armies)}")
    return call(
        "kit.MoveRule",
        repr(name),
        repr(f"{span.source.name}:{span.line}"),
        **tests,
        needs_check=rule.needs_check or None,
        lifts_check=(verb == "forbid" and name in module.game.rules.obeyed_by_check) or None,
        only=repr(rule.only) if rule.only else None,
        movers=tuple_of(map(repr, rule.movers)) if rule.only == "drop" and rule.movers else None,
    )


def write_carriers(module: Module, action: TriggerModel) -> str | None:
    """What can be told before a move of whether this action may ride on it."""
    tests = [action.when]
    if action.by:
        types = Term(Op.LIST, Kind.LIST, tuple(constant(name, Kind.TYPE) for name in action.by))
        tests.insert(0, Term(Op.IN, Kind.TRUTH, (event_name("mover", Kind.TYPE), types)))
    condition = Condition(action.name, joined(Op.AND, tests), action.when_span)
    if action.timing != "with":
        return None
    # Every part is taken as one that waits for the move, so that their order is kept.
    rule = MoveRule(condition, None, condition.term, "", [], False, None)
    written = _write_bounds(module, f"{action.name}_rides", rule, sees_the_move_made=True)
    if needed := needed_in_hand(action, module.facts):
        test = Condition(action.name, needed, action.choices[0].span)
        written["applies"] = write_side_test(module, f"{action.name}_has_choice", test)
    return call("kit.MoveRule", repr(action.name), "''", **written) if written else None


def write_firing(module: Module, footprint: Footprint) -> str | None:
    """What can be told before a move of whether this trigger may touch a royal's safety."""
    trigger, selectors = footprint.trigger, Selectors(module.game, module.facts.numeric_fields)
    has_royals = any("royal" in each.traits and not each.is_absent for each in module.game.pieces)
    if not (has_royals and (targets := firing_targets(selectors, footprint, module.facts))):
        return None
    bounds = _write_targets(module, f"{trigger.name}_fires", (targets, NONE), trigger.when_span)
    return call("kit.MoveRule", repr(trigger.name), "''", bounds=bounds)


def _write_targets(module: Module, wanted: str, bounds: Bounds, span: Span) -> str:
    out, name, code = (
        module.out,
        module.claim(f"{wanted}_bounds"),
        module.expressions(is_mid_move=True),
    )
    may, sure = bounds
    with out.block(f"def {name}(game: kit.RuleApi, event: kit.Event) -> tuple[int, int]"):
        unpack_event(out, walk(may, sure))
        if may == sure:
            out.line(f"targets = {code.value(may)}", span)
            out.line("return targets, targets", span)
        else:
            out.line(f"return {code.value(may)}, {code.value(sure)}", span)
    return name


def _write_bounds(
    module: Module, name: str, rule: MoveRule, *, sees_the_move_made: bool
) -> dict[str, str]:
    out, span, written = module.out, rule.condition.span, {}
    selectors = Selectors(module.game, module.facts.numeric_fields)
    if test := of_the_position(selectors, rule.before):
        written["applies"] = module.claim(f"{name}_applies")
        with out.block(f"def {written['applies']}{_OF_A_SIDE} -> bool"):
            out.line(f"return {module.expressions(is_mid_move=True).boolean(test)}", span)
    parts = [part for part in conjuncts(rule.before) if part not in conjuncts(test)]
    is_known = (
        known_before(module.facts, of_plain_steps=True) if sees_the_move_made else lambda term: True
    )
    may, sure = bounds_of(selectors, joined(Op.AND, [*parts, *conjuncts(rule.after)]), is_known)
    if (may, sure) != (ALL, NONE):
        written["bounds"] = _write_targets(module, name, (may, sure), span)
        if any(p.takings for p in module.game.pieces) and not any(
            is_own(e, "captured") for e in walk(rule.condition.term)
        ):
            written["reads_captured"] = "False"
    return written


def write_progress(module: Module, rule: Condition) -> str:
    module.out.blank()
    module.out.quote(rule.span)
    pieces, term = module.game.pieces, rule.term
    steps = [p.name for p in pieces if known_value(term, p.name, None) is ("promote" in p.traits)]
    captures = [p.name for p in pieces if known_value(term, p.name, Op.IS_CAPTURE)]
    drops = {known_value(term, p.name, Op.IS_DROP) for p in pieces}
    return call(
        "kit.Progress",
        write_event_test(module, "is_progress", term, rule.span),
        usual_steps=tuple(steps) or None,
        usual_captures=tuple(captures) or None,
        drops=drops.pop() if module.facts.has_hands and len(drops) == 1 else None,
    )


def write_sight(module: Module, squares: Condition) -> str:
    out, name = module.out, module.claim(squares.name)
    out.blank()
    out.quote(squares.span)
    with out.block(f"def {name}{_OF_A_SIDE} -> int", squares.span):
        out.line(f"return {module.expressions().value(squares.term)}", squares.span)
    return name


def write_turn(module: Module) -> str | None:
    out, functions = module.out, {}
    for key, setting in module.game.rules.turn.items():
        out.blank()
        out.quote(setting.span)
        if key == "again":
            functions[key] = write_event_test(module, "moves_again", setting.term, setting.span)
            continue
        field, wanted = _TURN_RULES[key]
        name = functions[field] = module.claim(wanted)
        code, is_test = (
            module.expressions(is_mid_move=not key.startswith("pass")),
            setting.term.kind is Kind.TRUTH,
        )
        with out.block(f"def {name}{_OF_A_SIDE} -> {'bool' if is_test else 'Any'}", setting.span):
            value = code.boolean(setting.term) if is_test else code.value(setting.term)
            out.line(f"return {value}", setting.span)
    if functions and module.game.rules.checks_at_end:
        functions["check_at_end"] = "True"
    return call("kit.Turn", **functions) if functions else None
