"""Steps 4 to 6 of a move: check, decisions, and the change of turn."""

from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

from chesslang.engine.endings import Endings
from chesslang.engine.position import CHECKS, Saved
from chesslang.events import Event
from chesslang.locate import RULE_FAILURES
from chesslang.moves import NO, PASS, YES, Move
from chesslang.rulebook import Question
from chesslang.sides import SIDES, Side

# A question and the event it is about; the flag is set once it has been split by subject.
Agenda = tuple[tuple[Question, Event, bool], ...]


class Pending(NamedTuple):
    """An open decision, and what is left to do after it."""

    question: Question
    event: Event
    answers: list[Move]
    agenda: Agenda
    then: Callable[[Any], None]


class Turns(Endings):
    counts_checks: ClassVar[bool] = False
    has_long_turns: ClassVar[bool] = False
    marks_age: ClassVar[bool] = False
    royals_are_certain: ClassVar[bool] = False  # no game can lose one, so no FEN may lack one

    questions: ClassVar[list[Question]]
    _looks_for_check: ClassVar[bool]

    pending: Pending | None

    __slots__ = ()

    @classmethod
    def prepare(cls) -> None:
        super().prepare()
        cls.questions = [each for each in cls.triggers if isinstance(each, Question)]
        cls._looks_for_check = cls.counts_checks or any(t.on == "check" for t in cls.triggers)

    def moves_per_turn(self, player: Side) -> float:
        return 1

    def turn_ends(self, player: Side) -> bool:
        return False

    def is_progress(self, event: Event) -> bool:
        """Whether a move sets `halfmove_clock` back to 0."""
        return bool(event.captured) or (
            event.origin is not None and self.types[event.mover].resets_clock
        )

    def status(self) -> str | None:
        return None

    def begin(self) -> None:
        self._announce("game_start", Turns._start_turn)
        self._settle()

    def play(self, move: Move, before: Saved) -> None:
        """Plays a legal move or answer, up to the next choice that a player has."""
        pending, self.pending, since = self.pending, None, len(self.journal)
        if pending:
            self._answer(pending, move)
        elif move is PASS:
            self.double_step = None
            self.clock += 1
            self._end_turn()
        else:
            self._after_step_3(self.make(move, before))
        self._settle(since)

    def _after_step_3(self, event: Event) -> None:
        side = self.side
        self.made += 1
        self.clock = 0 if not event.cancelled and self.is_progress(event) else self.clock + 1
        if self.result or (not self.royals_are_certain and self._lost_last_royal(event.before[0])):
            self._change_side()
            return
        if event.cancelled:
            self._finish_move()
            return
        checked = self.checked(1 - side) if self._looks_for_check else 0
        if checked:
            self.tally(CHECKS + side)
            event.king = self.pieces_on(checked)[0]
            self.fire(self.on["check"], event)
        if not self.questions:
            self._finish_move()
            return
        happened = {
            "move": True,
            "capture": event.captured,
            "promotion": event.promoted,
            "check": checked,
        }
        agenda = tuple((each, event, False) for each in self.questions if happened.get(each.on))
        self._decide(agenda, Turns._finish_move)

    def _lost_last_royal(self, before: list[int]) -> bool:
        for side in (0, 1):
            if not self.royals(side):
                for kind in self.royal_kinds:
                    if before[kind] & before[side]:
                        return True
        return False

    def _finish_move(self) -> None:
        if self.result or not self._turn_goes_on():
            self._end_turn()

    def _turn_goes_on(self) -> bool:
        if not self.has_long_turns:
            return False
        player = SIDES[self.side]
        if self.made >= self.moves_per_turn(player) or self.turn_ends(player):
            return False
        return bool(self.options())

    def _end_turn(self) -> None:
        if self.on["turn_end"] or self.questions:
            self._announce("turn_end", Turns._next_turn)
        else:
            self._next_turn()

    def _next_turn(self) -> None:
        if self.marks_age and not self.result:
            self.age_marks()
        self._change_side()
        self._start_turn()

    def _change_side(self) -> None:
        self.side ^= 1
        self.turns_ahead += 1
        self.made = 0

    def _start_turn(self) -> None:
        if self.on["turn_start"] or self.questions:
            self._announce("turn_start", _rest)

    def _announce(self, name: str, then: Callable[[Any], None]) -> None:
        event = Event(SIDES[self.side])
        self.fire(self.on[name], event)
        self._decide(
            tuple((each, event, False) for each in self.questions if each.on == name), then
        )

    def _decide(self, agenda: Agenda, then: Callable[[Any], None]) -> None:
        """Opens the next decision that applies, or goes on with `then`."""
        while agenda and not self.result:
            (question, event, is_split), agenda = agenda[0], agenda[1:]
            if question.subjects and not is_split:
                cases = question.subjects(self, event)
                agenda = (*((question, event.having(subjects=s), True) for s in cases), *agenda)
            elif not all(map(self.is_on_board, event.subjects)):
                continue
            elif question.when is None or question.when(self, event):
                if answers := self._answers(question, event):
                    self.pending = Pending(question, event, answers, agenda, then)
                    return
        then(self)

    def _answers(self, question: Question, event: Event) -> list[Move]:
        offered = [YES]
        if question.squares:
            offered = [self.move_table.choice(square) for square in question.squares(self, event)]
        answers = [move for move in offered if self._is_safe_answer(question, event, move)]
        if question.optional and (answers or not question.squares):
            answers.append(NO)
        return answers

    def _is_safe_answer(self, question: Question, event: Event, answer: Move) -> bool:
        if question.random:
            return True
        side = self.side
        had_ours, had_theirs = self.royals(side), self.royals(1 - side)
        exposed = self.pieces_on(self.checked(side))
        saved = self.save()
        self.trying += 1
        try:
            question.run(self, event.having(chosen=answer.to_square))
            if self.royal_fault(had_ours, had_theirs) == "exposes":
                return all(royal in exposed for royal in self.pieces_on(self.checked(side)))
            return bool(self.royals(side) or not had_ours)
        except RULE_FAILURES:
            return True  # giving this answer reports the failure
        finally:
            self.trying -= 1
            self.restore(saved)

    def _answer(self, pending: Pending, answer: Move) -> None:
        if answer is not NO:
            pending.question.run(self, pending.event.having(chosen=answer.to_square))
        self._decide(pending.agenda, pending.then)

    def _settle(self, since: int | None = None) -> None:
        if self.pending:
            self.legal, self.extras = self.pending.answers, None
            return
        was_over, self.verdict = self.verdict, None
        if self.counts_positions:
            self.extras = self.digest(since)
        if self.on["game_end"] and (outcome := self.outcome()):
            is_final = not self.legal
            if is_final or not was_over:
                self._conclude()
            self.verdict = outcome
            self.result = outcome if is_final else None
            self.legal = None

    def _conclude(self) -> None:
        event = Event(SIDES[self.side])
        for trigger in self.on["game_end"]:
            trigger.run(self, event)
        if self.counts_positions:
            self.extras = self.digest()
            self.forget_count()


def _rest(game: Turns) -> None:
    """Nothing more happens until a player moves."""
