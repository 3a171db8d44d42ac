"""Tests whose answer is the same in every game."""

import math
import re
from collections.abc import Iterator

from chesslang.values import COMPARISONS
from chesslangc.analysis.checking.tracks import is_own
from chesslangc.analysis.deductions.footprint import game_terms, trigger_terms
from chesslangc.analysis.model.access import Write
from chesslangc.analysis.model.game import GameModel
from chesslangc.analysis.model.operations import Family, Op
from chesslangc.analysis.model.terms import Kind, Term, walk
from chesslangc.diagnostics import Report

_PLAIN_DICE = re.compile(r"(?i)([0-9]*)d([0-9]+)")


def check_comparisons(game: GameModel, report: Report) -> None:
    for term in game_terms(game):
        if term.op.family is Family.COMPARISON and term.span and term.span.source is game.source:
            for subject in term.args:
                found = _range_of(game, subject)
                if found and _is_out_of_range(term, subject, *found[:2]):
                    verdict = "always" if term.op is Op.UNEQUAL else "never"
                    report.warning(term.span, f"'{term.span.text}' is {verdict} true", found[2])
    _check_has_moved(game, report)


def _range_of(game: GameModel, term: Term) -> tuple[int, float, str] | None:
    """The least and the greatest value, and a hint that says so."""
    if term.op is Op.MEMBER and term.value in ("rank", "file"):
        is_rank = term.value == "rank"
        last = (game.board.height if is_rank else game.board.width) - 1
        named = f"on rank {last + 1}" if is_rank else "on file a"
        return 0, last, f"'.{term.value}' counts from 0 to {last}; or write 'target {named}'"
    if term.op is Op.TURN_NUMBER:
        return 1, math.inf, "turns count from 1"
    if term.op is Op.ROLL and (dice := _PLAIN_DICE.fullmatch(term.value)):
        count, sides = int(dice[1] or 1), int(dice[2])
        return count, count * sides, f"{term.value} gives {count} to {count * sides}"
    return None


def _is_out_of_range(test: Term, subject: Term, least: int, most: float) -> bool:
    is_left = subject is test.args[0]
    other = test.args[is_left]
    if other.op is not Op.CONSTANT or other.kind is not Kind.NUMBER:
        return False
    if test.op is not Op.ORDERED:
        return not least <= other.value <= most
    pairs = ((end, other.value) if is_left else (other.value, end) for end in (least, most))
    return not any(COMPARISONS[test.value](*pair) for pair in pairs)


def _check_has_moved(game: GameModel, report: Report) -> None:
    # A drop, or a move that is cancelled, leaves a piece unmoved.
    if game.setup.hand or game.writes & (Write.HANDS | Write.CANCELS):
        return
    for term in _after_a_move(game):
        if term.op is Op.MEMBER and term.value == "hasMoved" and is_own(term.args[0], "piece"):
            if term.span and term.span.source is game.source:
                message = f"'{term.span.text}' is always true here, since the move has been made"
                report.warning(term.span, message, "'first_move' tells whether it was its first")


def _after_a_move(game: GameModel) -> Iterator[Term]:
    yield from walk(*(rule.term for rule in game.rules.must + game.rules.forbid))
    for trigger in game.all_triggers:
        yield from trigger_terms(trigger)
