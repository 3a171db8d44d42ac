"""The answers that a question allows."""

from chesslang.board.moves import ANSWER, NO, YES, Move, MoveParts, move_of
from chesslang.engine.moves.choices import Selection, bound, selections
from chesslang.engine.moves.steps import try_answer
from chesslang.engine.position.queries import pieces_on
from chesslang.engine.position.state import State
from chesslang.engine.rules.declarations import Question
from chesslang.events import Event
from chesslang.lazy import Lazy


def _answer(chosen: Selection) -> Move:
    if not chosen.held:
        return YES
    uci = "@" + ":".join(chosen.words)
    return move_of(MoveParts(ANSWER, uci, None, chosen.lone_square, choices=chosen.held))


_ANSWERS = Lazy(_answer, 2**14)


def answers(state: State, question: Question, event: Event) -> list[Move]:
    """An answer may not remove the last royal, newly expose one, or give a forbidden check."""
    offered = selections(state, question, event)
    if offered and not question.random:
        if risky := state.cuts.risky_choices(state, question, event):
            offered = _safe(state, question, event, offered, risky)
    moves = [*map(_ANSWERS.__getitem__, offered)]
    if question.optional and (moves or not question.choices):
        moves.append(NO)
    return moves


def _safe(
    state: State, question: Question, event: Event, offered: list[Selection], risky: int
) -> list[Selection]:
    if not any(each.needs_trial(risky) for each in offered):
        return offered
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
        if not each.needs_trial(risky)
        or try_answer(
            state, question, event.having(choices=bound(state, question, each.held)), is_safe
        )
    ]
