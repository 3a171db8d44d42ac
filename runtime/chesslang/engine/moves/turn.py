"""Steps 4 to 6 of a move: check, decisions, and the change of turn."""

from collections.abc import Callable
from typing import Any, NamedTuple

from chesslang.board.moves import NO, PASS, Move
from chesslang.engine.moves.choices import bound
from chesslang.engine.moves.decisions import answers
from chesslang.engine.moves.endings import outcome
from chesslang.engine.moves.legal import has_options
from chesslang.engine.moves.steps import fire, is_free, make, run_for_real
from chesslang.engine.moves.turn_length import as_it_counts, rest_of_turn
from chesslang.engine.position import changes
from chesslang.engine.position.digest import digest, forget_count
from chesslang.engine.position.queries import passes, pieces_on
from chesslang.engine.position.state import AFTER_PASSES, BEFORE_PASSES, CHECKS, Saved, State
from chesslang.engine.rules.declarations import Question
from chesslang.errors import IllegalMoveError
from chesslang.events import Event
from chesslang.sides import SIDES

# A question and the event that it is about. The flag is set once it has been split by subject.
Agenda = tuple[tuple[Question, Event, bool], ...]


class Pending(NamedTuple):
    """An open decision, and what is left to do after it."""

    question: Question
    event: Event
    answers: list[Move]
    agenda: Agenda
    then: Callable[[State], None]


def begin(state: State) -> None:
    if state.script:
        state.script.begin()
    _announce(state, "game_start", _start_turn)
    settle(state)


def play_out(state: State, move: Move, before: Saved) -> None:
    """Plays a legal move or answer, up to the next choice that a player has."""
    if move.sequence:
        _play_whole_turn(state, move, before)
        return
    pending, state.pending, since = state.pending, None, len(state.journal)
    if pending:
        _answer(state, pending, move)
    elif move is PASS:
        state.double_step = state.last_move = None
        state.clock += 1
        _count_pass(state)
        _end_turn(state)
    else:
        if script := state.script:
            if script.play_unnoticed(move, before):
                return
            script.before_move(move)
        clock, event = state.clock, make(state, move, before)
        if script and event.target is not None:
            script.moved(event)
        state.clock = clock
        if move.action and is_free(state, move):
            _after_free_action(state, event)
        else:
            after_step_3(state, event)
    settle(state, since)


def _count_pass(state: State) -> None:
    now = state.turn_number
    before, after = state.tallies[:AFTER_PASSES], state.tallies[BEFORE_PASSES + 1 :]
    state.tallies = (*before, now + 1, now - passes(state), *after)


def _play_whole_turn(state: State, turn: Move, before: Saved) -> None:
    first, answer = turn.sequence
    play_out(state, first, before)
    if not (state.pending and answer in state.pending.answers):
        raise IllegalMoveError(f"{answer} is not legal after {first}")
    play_out(state, answer, state.save())


def after_step_3(state: State, event: Event) -> None:
    side, rules = state.side, state.rules
    state.clock = 0 if _is_progress(state, event) else state.clock + 1
    state.made += 1
    if state.result or _lost_last_royal(state, event):
        _change_side(state)
        return
    if event.cancelled:
        _finish_move(state)
        return
    if checked := state.cuts.checked(state, 1 - side) if rules.looks_for_check else 0:
        state.tally(CHECKS + side)
        event.king = pieces_on(state, checked)[0]
        if event.target is not None:
            fire(state, rules.on["check"], event)
    if rules.questions:
        _decide(state, _agenda(state, event), _finish_move)
    else:
        _finish_move(state)


def _after_free_action(state: State, event: Event) -> None:
    if _is_progress(state, event):
        state.clock = 0
    if state.result or _lost_last_royal(state, event):
        _change_side(state)
    else:
        _decide(state, _agenda(state, event), _wait)


def _is_progress(state: State, event: Event) -> bool:
    """Whether a move sets `halfmove_clock` back to 0."""
    if progress := state.rules.declared.progress:
        return progress.holds(state, as_it_counts(event))
    if event.cancelled:
        return False
    is_step = event.origin is not None
    return bool(event.captured) or (is_step and state.rules.types[event.mover].resets_clock)


def _lost_last_royal(state: State, event: Event) -> bool:
    if state.cuts.found.royals_are_certain:
        return False
    before, boards = event.before[0], state.boards
    royals = state.union(state.rules.royal_kinds)
    if royals & boards[0] and royals & boards[1]:
        return False
    for side in (0, 1):
        if not royals & boards[side]:
            for kind in state.rules.royal_kinds:
                if before[kind] & before[side]:
                    return True
    return False


def _agenda(state: State, event: Event) -> Agenda:
    """The questions that a move raises. An action raises only those about its captures."""
    moved = [event] if event.target is not None else []
    raised = {
        "move": moved,
        "settled": moved,
        "promotion": moved if event.promoted else [],
        "check": moved if event.king else [],
        "capture": [event.having(captured=each) for each in event.victims]
        or ([event] if event.captured else []),
    }
    questions = state.rules.questions
    return tuple([(each, about, False) for each in questions for about in raised.get(each.on, ())])


def _finish_move(state: State) -> None:
    may_go_on = state.script or state.rules.has_long_turns
    if state.result or not (may_go_on and _turn_goes_on(state)):
        _end_turn(state)


def _turn_goes_on(state: State) -> bool:
    goes_on = state.script.turn_goes_on() if state.script else None
    if goes_on is None:
        goes_on = state.rules.has_long_turns and bool(rest_of_turn(state, state.last_move))
    return goes_on and has_options(state)


def _end_turn(state: State) -> None:
    if "turn_end" in state.rules.heard:
        _announce(state, "turn_end", _next_turn)
    else:
        _next_turn(state)


def _next_turn(state: State) -> None:
    if state.marks and state.rules.marks_age and not state.result:
        if state.tracer:
            state.tracer.run("marks expire", None, _unmark_expired)
        else:
            _unmark_expired(state)
    _change_side(state)
    _start_turn(state)


def _unmark_expired(game: Any) -> None:
    for square, effect in changes.expired_marks(game):
        game.unmark(square, effect)


def _change_side(state: State) -> None:
    if state.script:
        state.script.side_changes()
    state.side ^= 1
    state.turns_ahead += 1
    state.made, state.used_actions = 0, ()


def _start_turn(state: State) -> None:
    if "turn_start" in state.rules.heard:
        _announce(state, "turn_start", _wait)


def _wait(state: State) -> None:
    """Nothing more happens until a player moves."""


def _announce(state: State, name: str, then: Callable[[State], None]) -> None:
    event, rules = Event(SIDES[state.side]), state.rules
    fire(state, rules.on[name], event)
    if rules.questions:
        _decide(
            state,
            tuple([(each, event, False) for each in rules.questions if each.on == name]),
            then,
        )
    else:
        then(state)


def _decide(state: State, agenda: Agenda, then: Callable[[State], None]) -> None:
    """Opens the next decision that applies, or goes on with `then`."""
    while agenda and not state.result:
        (question, event, is_split), agenda = agenda[0], agenda[1:]
        if question.subjects and not is_split:
            cases = question.subjects(state, event)
            agenda = (*((question, event.having(subjects=s), True) for s in cases), *agenda)
        elif not all(map(state.is_on_board, event.subjects)):
            continue
        elif question.when is None or question.when(state, event):
            if offered := answers(state, question, event):
                state.pending = Pending(question, event, offered, agenda, then)
                return
    then(state)


def _answer(state: State, pending: Pending, answer: Move) -> None:
    question = pending.question
    if answer is not NO:
        choices = bound(state, question, answer.choices)
        run_for_real(state, question, pending.event.having(choices=choices))
    _decide(state, pending.agenda, pending.then)


def settle(state: State, since: int | None = None) -> None:
    """Notes what the position now is, and fires `game_end` if it ends the game."""
    if state.pending:
        state.legal, state.extras = state.pending.answers, None
        return
    was_over, state.verdict = state.verdict, None
    if state.rules.counts_positions:
        state.extras = digest(state, since)
    if state.rules.on["game_end"] and (verdict := outcome(state)):
        is_final = not state.legal
        # If play continues after a draw by repetition, `game_end` fires again at the real end.
        if is_final or not was_over:
            _conclude(state)
        state.verdict = verdict
        state.result = verdict if is_final else None
        state.legal = None


def _conclude(state: State) -> None:
    event = Event(SIDES[state.side])
    for trigger in state.rules.on["game_end"]:
        run_for_real(state, trigger, event)
    if state.rules.counts_positions:
        state.extras = digest(state)
        forget_count(state)
