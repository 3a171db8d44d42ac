"""The answers that a question allows."""

from chesslang.board.geometry import Geometry
from chesslang.board.moves import ANSWER, NO, YES, Move, MoveParts, move_of
from chesslang.engine.moves.choices import MovesByChoice, Selection, bound, moves_by_choice, offer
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


_ANSWERS: Lazy[Geometry, MovesByChoice] = Lazy(lambda board: moves_by_choice(board, _answer))


def answers(state: State, question: Question, event: Event) -> list[Move]:
    """An answer may not remove the last royal, newly expose one, or give a forbidden check."""

    def risky_squares(event: Event) -> int:
        risky = None if question.random else state.cuts.risky_choices(state, question)
        return risky(event) if risky else 0

    moves, doubtful = offer(state, question, event, _ANSWERS[state.rules.board], risky_squares)
    if doubtful and (unsafe := _unsafe(state, question, event, doubtful)):
        moves = [move for move in moves if move not in unsafe]
    if question.optional and (moves or not question.choices):
        moves.append(NO)
    return moves


def _unsafe(state: State, question: Question, event: Event, among: list[Move]) -> set[Move]:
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

    events = (event.having(choices=bound(state, question, move.choices)) for move in among)
    trials = (try_answer(state, question, each, is_safe) for each in events)
    return {move for move, has_passed in zip(among, trials, strict=True) if not has_passed}
