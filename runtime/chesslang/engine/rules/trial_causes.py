"""Tells a designer which rules make the engine try moves one by one."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from chesslang.engine.rules.declarations import Action, Question
from chesslang.engine.rules.hazards import Hazard, hazard_of, hazard_of_trigger, runs_in_trials
from chesslang.engine.rules.ruleset import Ruleset
from chesslang.locate import function_place


class Cause(NamedTuple):
    rule: str  # As in "trigger explode".
    place: tuple[str | None, int | None] | None  # A file and a line, if it has one place.
    tried: str  # As in "captures near a royal or a line to one".


_NEAR = " near a royal or a line to one"
_EXPOSING = " that would leave a royal attacked"


def causes_of_trials(rules: Ruleset) -> list[Cause]:
    causes = [*_of_royal_safety(rules)] if rules.royal_kinds else []
    for verb, listed in (("must", rules.declared.must), ("forbid", rules.declared.forbid)):
        tried = "moves that it cannot judge before they are made"
        causes += [
            _cause(f"{verb} {each.name}", each.after, tried) for each in listed if each.after
        ]
    for action in rules.actions.values():
        if action.timing != "instead":
            tried = "moves that it may ride on" if action.timing == "with" else "every choice"
            causes.append(_cause(f"action {action.name}", action.run, tried))
    return causes


def _of_royal_safety(rules: Ruleset) -> Iterator[Cause]:
    declared = rules.declared
    has_check = declared.detects_check and (
        declared.must_escape_check or not declared.may_give_check
    )

    def matters(hazard: Hazard) -> bool:
        return has_check or (hazard.removes and not hazard.only_removes_enemies)

    for trigger in [e for e in (*declared.triggers, *declared.on_enter) if runs_in_trials(e)]:
        if (hazard := hazard_of_trigger(rules, trigger)) and matters(hazard):
            word = "on_enter of" if trigger.on == "enter" else "trigger"
            yield _cause(f"{word} {trigger.name}", trigger.run, _moves_in_words(hazard))
    chosen: list[Action | Question] = [*rules.questions, *declared.actions]
    for rule in (each for each in chosen if not each.random):
        word = "action" if isinstance(rule, Action) else "trigger"
        if (hazard := hazard_of(rules, rule.facts)).exposes and matters(hazard):
            tried = f"choices{_NEAR}" if hazard.within else "every choice"
            yield _cause(f"{word} {rule.name}", rule.run, tried)
    if not has_check:
        return
    causes = (f"check: obeys {each.name}" for each in rules.obeyed_by_check)
    yield from (Cause(each, None, f"moves{_EXPOSING}") for each in causes)
    if rules.turn.check_at_end:
        yield Cause("check: at_end", None, "every move, with the rest of its turn")
    for each in rules.piece_types:
        if each.takes_afar:
            yield _cause(
                f"the 'takes' of {each.type}",
                each.takings,
                f"moves that take, and moves{_EXPOSING}",
            )
        elif "attacks" in vars(each):
            yield _cause(f"the 'where' of {each.type}", each.attacks, f"moves{_EXPOSING}")
    for limit in declared.restrict:
        if limit.only != "drop":
            yield _cause(f"restrict {limit.name}", limit.before, f"moves{_EXPOSING}")


def _moves_in_words(hazard: Hazard) -> str:
    moves = "moves onto marks" if hazard.on_marks else "captures" if hazard.victims else "moves"
    if hazard.movers:
        moves += f" by {', '.join(sorted(hazard.movers))}"
    if hazard.set_off_by:
        moves += " that may set it off"
    if not hazard.exposes:
        return moves + _EXPOSING
    return moves + _NEAR if hazard.within or hazard.only_removes_enemies else f"all {moves}"


def _cause(rule: str, function: Callable[..., Any] | None, tried: str) -> Cause:
    return Cause(rule, function and function_place(function), tried)
