"""The answers that a question allows."""

from chesslang.board.moves import ANSWER, NO, YES, Move, MoveParts, move_of
from chesslang.engine.choices import Selection, lone_square, selections
from chesslang.engine.declarations import Question
from chesslang.engine.queries import pieces_on
from chesslang.engine.state import State
from chesslang.engine.steps import try_answer
from chesslang.events import Event
from chesslang.lazy import Lazy

_ON_SQUARES: Lazy[tuple[str, int], Move] = Lazy(
    lambda key: move_of(MoveParts(ANSWER, f"@{key[0]}", None, key[1], choices=(key[1],)))
)


def answers(state: State, question: Question, event: Event) -> list[Move]:
    """An answer may not remove the last royal, newly expose one, or give a forbidden check."""
    offered = selections(state, question, event)
    if (
        not question.random
        and state.union(state.rules.royal_kinds) | state.cuts.found.royals_may_appear
    ):
        offered = _safe(state, question, event, offered)
    moves = [_answer(state, question, each) for each in offered]
    if question.optional and (moves or not question.choices):
        moves.append(NO)
    return moves


def _answer(state: State, question: Question, selection: Selection) -> Move:
    if not question.choices:
        return YES
    square, held = lone_square(state, question, selection), selection.held
    if square is not None and held == (square,):
        return _ON_SQUARES[selection.words[0], square]
    return move_of(MoveParts(ANSWER, "@" + ":".join(selection.words), None, square, choices=held))


def _safe(
    state: State, question: Question, event: Event, offered: list[Selection]
) -> list[Selection]:
    side, rules, checked = state.side, state.rules.declared, state.cuts.checked
    had_ours, had_theirs = state.royals(side), state.royals(1 - side)
    watched = [side] * rules.must_escape_check + [1 - side] * (not rules.may_give_check)
    before = [royal for each in watched for royal in pieces_on(state, checked(state, each))]

    def is_safe() -> bool:
        if had_ours and not state.royals(side):
            return False
        if had_theirs and not state.royals(1 - side):
            return True
        return all(r in before for each in watched for r in pieces_on(state, checked(state, each)))

    return [
        each
        for each in offered
        if try_answer(state, question, event.having(choices=each.bound), is_safe)
    ]
