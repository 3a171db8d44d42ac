"""Steps 1 to 3 of a move, for real or as a trial."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeVar

from chesslang.board.moves import ACTION, CASTLING, DROP, IN_PLACE, STEP, Move
from chesslang.board.pieces import Piece, PieceType
from chesslang.engine.moves.castling import Castle
from chesslang.engine.moves.castling_rights import grant_to_dropped
from chesslang.engine.moves.choices import bound, is_offered
from chesslang.engine.position import changes
from chesslang.engine.position.queries import pieces_on
from chesslang.engine.position.state import CAPTURES, MOVES, Saved, State
from chesslang.engine.rules.declarations import Action, Question, Trigger
from chesslang.errors import OverBudgetError, RuleError
from chesslang.events import Event
from chesslang.locate import RULE_FAILURES
from chesslang.sides import SIDES

_Verdict = TypeVar("_Verdict")

_TRIAL_STEPS = 10
_LONGEST_CHAIN = 100  # Of captures that set off other captures.


class _FailedInTrialError(Exception):
    pass


def takings(state: State, piece: Piece, wanted: int = -1) -> dict[int, int]:
    """Where a piece's `takes` lines can bring it, each with the squares of its victims."""
    closed, boards = state.blocked[piece.side], state.boards
    prey = boards[1 - piece.side] & ~closed
    if state.rules.immune_kinds:
        prey &= ~state.union(state.rules.immune_kinds)
    closed |= boards[0] | boards[1]
    found: dict[int, int] = {}
    for target, squares, must_take in piece.takings(state, wanted & ~closed):
        if squares & prey or not must_take:
            found[target] = found.get(target, 0) | squares & prey
    return found


def threatened(state: State, piece: Piece, victim: Piece | None) -> int:
    """The only targets from which a piece might take this victim by a `takes` line."""
    try:
        return -1 if victim is None else piece.threatens(state, victim)
    except RULE_FAILURES:
        return -1  # Asking about each target reports the failure, if any target comes to it.


def describe(state: State, move: Move) -> Event:
    """The names that a move binds, before it is made. A drop has no piece yet."""
    event, kind = Event(SIDES[state.side]), move.kind
    event.previous, event.action = state.last_move, move.action
    if kind is DROP:
        event.target, event.mover = move.to_square, move.drop
        return event
    if (origin := move.from_square) is None:
        return event
    event.piece = piece = state.squares[origin]
    event.mover, event.first_move = piece.type, not piece.moved
    if kind is ACTION:
        return event
    event.origin, event.target, event.promotion = origin, move.to_square, move.promotion
    if kind is STEP:
        event.captured = captured = state.squares[move.to_square]
    elif kind is CASTLING:
        event.castle = castle = state.castles.by_move[move.base or move]
        event.target, event.partner = castle.royal_to, state.squares[castle.partner]
        return event
    elif kind is IN_PLACE:
        return event
    else:
        assert state.double_step is not None
        event.captured = captured = state.squares[state.double_step.to_square]
    if captured is not None and piece.shoots:
        event.stays = bool(piece.shots(state) >> event.target & 1)
    may_take = piece.takes_afar and piece.taking_targets() >> event.target & 1
    if may_take and (victims := takings(state, piece, 1 << event.target).get(event.target)):
        event.victims = tuple(pieces_on(state, victims | (1 << captured.pos if captured else 0)))
        event.captured = event.victims[0]
    return event


def make(state: State, move: Move, before: Saved, left_out: tuple[object, ...] = ()) -> Event:
    """Steps 1 to 3, and then the action that the move is or carries."""
    event = describe(state, move)
    event.before, event.left_out = before, left_out
    if move.kind is ACTION:
        _begin_action(state, move, event)
    else:
        land(state, move, event)
        react(state, event)
        if move.promotion:
            _promote(state, event, move.promotion)
        if settled := state.rules.on["settled"]:
            fire(state, settled, event)
    if move.action and not (event.cancelled or state.result):
        action = state.rules.actions[move.action]
        # A trial leaves out dice and scripts, which may take away what was chosen.
        may_have_gone = move.base and not state.trying and state.rules.has_untried_rules
        if not may_have_gone or is_offered(state, action, event, move.choices):
            event.choices = bound(state, action, move.choices)
            _run(state, action, event)
    return event


def land(state: State, move: Move, event: Event) -> None:
    """Step 1."""
    rules, piece, captured = state.rules, event.piece, event.captured
    state.double_step = None
    if rules.tracks_last_move:
        state.last_move = event
    if rules.counts_moves:
        state.tally(MOVES + state.side)
        for _ in event.victims or filter(None, [captured]):
            state.tally(CAPTURES + state.side)
    if captured is not None:
        if event.stays or captured.pos != event.target:
            changes.remove_all(state, event.victims or [captured])
        if not event.stays:
            state.shift(piece, event.target)
    elif move.kind is STEP:
        if piece.en_passant and rules.declared.has_en_passant:
            crossed = crossed_by(state, move)
            if crossed and not crossed & (state.occupied | state.blocked[state.side]):
                state.double_step = move.base or move
        state.shift(piece, event.target)
    elif move.drop:
        event.piece = _drop(state, rules.types[move.drop], event)
    elif move.kind is IN_PLACE:
        changes.set_moved(state, piece, True)
    else:
        _castle(state, event.castle)
    if state.script and not state.trying:
        state.script.landed(event)


def _drop(state: State, dropped: PieceType, event: Event) -> Piece:
    """A piece that is dropped as another type counts as promoted."""
    rules, counts, held = state.rules, state.hands[state.side :: 2], dropped
    if not counts[held.kind]:
        held = next(e for e in rules.piece_types if counts[e.kind] and dropped.type in e.drops_as)
    state.change_hand(held.kind, state.side, -1)
    piece = changes.create(state, dropped, event.target, event.player)
    assert piece is not None
    if held is not dropped:
        piece.promoted_from = held.type
    if rules.declared.castling and rules.declared.castling.dropped:
        grant_to_dropped(state, piece)
    return piece


def crossed_by(state: State, step: Move) -> int:
    """The squares on which a piece that makes this step might be taken en passant."""
    if step.crossed is not None:
        return 1 << step.crossed
    if (longest := state.rules.declared.longest_step) == 2:
        return 0
    between = state.rules.board.between(step.from_square, step.to_square)
    return between if between.bit_count() < longest else 0


def _castle(state: State, castle: Castle) -> None:
    royal, partner = state.squares[castle.royal], state.squares[castle.partner]
    state.lift(royal)
    state.lift(partner)
    for piece, square in ((royal, castle.royal_to), (partner, castle.partner_to)):
        state.put(piece, square)
        state.alter(piece, "moved", True)


def react(state: State, event: Event) -> None:
    """Step 2."""
    rules = state.rules
    if victims := event.victims:
        for event.captured in victims:
            _announce_capture(state, event)
        event.captured = victims[0]
    elif event.captured is not None:
        _announce_capture(state, event)
    if triggers := rules.on["move"]:
        fire(state, triggers, event)
    for trigger in () if event.stays else rules.on_enter:
        marks = state.marks.get(event.piece.pos, ())
        if state.is_on_board(event.piece) and any(mark.name == trigger.name for mark in marks):
            fire(state, [trigger], event)


def _announce_capture(state: State, event: Event) -> None:
    fell_on, explodes = event.captured.pos, "explosive" in event.captured.traits
    fire(state, state.rules.on["capture"], event)
    if explodes and not event.cancelled and not state.result:
        near = pieces_on(state, state.rules.board.around(fell_on))
        if state.tracer and not state.trying:
            state.tracer.run("explosion", None, lambda game: [game.remove(p) for p in near])
        else:
            changes.remove_all(state, near)


def _promote(state: State, event: Event, name: str) -> None:
    piece = event.piece
    if not event.cancelled and piece.type == event.mover and state.squares[event.target] is piece:
        is_undone = piece.demotes and name == piece.demotes_to
        state.alter(piece, "promoted_from", None if is_undone else piece.base_type)
        changes.transform(state, piece, state.rules.types[name])
        event.promoted = True
        fire(state, state.rules.on["promotion"], event)


def _begin_action(state: State, move: Move, event: Event) -> None:
    rules = state.rules
    if is_free(state, move):
        state.used_actions += (event.action or "",)
        return
    state.double_step = None
    if rules.tracks_last_move:
        state.last_move = event
    if rules.counts_moves:
        state.tally(MOVES + state.side)


def is_free(state: State, move: Move) -> bool:
    return move.kind is ACTION and state.rules.actions[move.action or ""].timing == "free"


def capture(state: State, event: Event, victim: Piece | None) -> None:
    """The command `capture`. A trigger that cancels it takes back this capture and no more."""
    if victim is None or not state.is_on_board(victim) or "immune" in victim.traits:
        return
    if event.depth >= _LONGEST_CHAIN:
        raise RuleError(f"more than {_LONGEST_CHAIN} captures have set one another off")
    own = event.having(captured=victim, victims=(), before=state.save(), depth=event.depth + 1)
    state.lift(victim)
    if state.rules.counts_moves:
        state.tally(CAPTURES + event.player.number)
    _announce_capture(state, own)
    if not own.cancelled:
        earlier = event.victims or tuple(filter(None, [event.captured]))
        event.victims = (*earlier, *(own.victims or [victim]))
        event.captured = event.captured or victim
        if not state.trying:
            state.clock = 0


def fire(state: State, triggers: list[Trigger], event: Event) -> None:
    for trigger in triggers:
        if event.cancelled or state.result:
            return
        if state.trying or state.tracer:
            _run(state, trigger, event)
        else:
            trigger.run(state, event)


def _run(state: State, rule: Trigger | Action, event: Event) -> None:
    if not state.trying:
        run_for_real(state, rule, event)
    elif not rule.random and rule not in event.left_out:
        try:
            rule.run(state, event)
        except OverBudgetError:
            raise
        except RULE_FAILURES as failure:
            raise _FailedInTrialError(rule) from failure


def run_for_real(state: State, rule: Trigger | Question | Action, event: Event) -> None:
    # A script's handlers give the tracer their own headings.
    if state.tracer is None or isinstance(rule.run, partial):
        rule.run(state, event)
        return
    # A trigger's function holds its `when:` too, so only an action shows that it fired.
    word = (
        "action" if isinstance(rule, Action) else "on_enter of" if rule.on == "enter" else "trigger"
    )
    always = not isinstance(rule, Trigger)
    state.tracer.run(f"{word} {rule.name}", rule.run, lambda g: rule.run(g, event), always=always)


def try_move(
    state: State,
    move: Move,
    judge: Callable[[Event], _Verdict],
    maker: Callable[[State, Move, Saved, tuple[object, ...]], Event] = make,
) -> _Verdict:
    """What `judge` says after step 3. The game is left as it was."""
    state.spend(_TRIAL_STEPS)
    left_out: tuple[object, ...] = ()
    while True:
        before = state.save()
        state.trying += 1
        try:
            event = maker(state, move, before, left_out)
            event.move = move
            return judge(event)
        except _FailedInTrialError as failure:
            left_out += failure.args
        finally:
            state.trying -= 1
            state.restore(before)


def try_each(
    state: State, moves: Iterable[Move], judge: Callable[[Event], _Verdict]
) -> Iterator[_Verdict]:
    return (try_move(state, move, judge) for move in moves)


def try_answer(state: State, question: Question, event: Event, judge: Callable[[], bool]) -> bool:
    """What `judge` says after the question's actions. If they fail, giving the answer reports it."""
    state.spend(_TRIAL_STEPS)
    saved = state.save()
    state.trying += 1
    try:
        question.run(state, event)
        return judge()
    except OverBudgetError:
        raise
    except (*RULE_FAILURES, _FailedInTrialError):
        return True
    finally:
        state.trying -= 1
        state.restore(saved)
