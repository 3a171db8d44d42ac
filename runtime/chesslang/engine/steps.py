"""Steps 1 to 3 of a move, for real or as a trial, and the test for check that rests on them."""

from collections.abc import Callable
from typing import ClassVar

from chesslang.chance import Chance
from chesslang.engine.castling import Castle, Castles
from chesslang.engine.position import CAPTURES, MOVES, Saved
from chesslang.events import Event
from chesslang.geometry import squares_of
from chesslang.locate import RULE_FAILURES
from chesslang.moves import Move
from chesslang.pieces import Piece
from chesslang.rulebook import Question, Trigger
from chesslang.sides import SIDES, Side

EVENTS = (
    "move",
    "capture",
    "promotion",
    "check",
    "turn_start",
    "turn_end",
    "game_start",
    "game_end",
)


class _FailedInTrialError(Exception):
    pass


class Steps(Castles):
    triggers: ClassVar[tuple[Trigger | Question, ...]] = ()
    on_enter: ClassVar[tuple[Trigger, ...]] = ()  # named for their effects
    has_en_passant: ClassVar[bool] = True
    detects_check: ClassVar[bool] = True
    guards_last_royal_only: ClassVar[bool] = False
    counts_moves: ClassVar[bool] = False  # whether a rule reads `moves` or `captures`
    captures_are_sure: ClassVar[bool] = False  # no rule can save a royal, so none need be tried

    on: ClassVar[dict[str, list[Trigger]]]
    setup_royals: ClassVar[tuple[bool, bool]] = (False, False)

    __slots__ = ("testing",)

    @classmethod
    def prepare(cls) -> None:
        super().prepare()
        automatic = [trigger for trigger in cls.triggers if isinstance(trigger, Trigger)]
        cls.on = {name: [each for each in automatic if each.on == name] for name in EVENTS}

    def __init__(self, chance: Chance) -> None:
        super().__init__(chance)
        self.testing = False  # inside a check test, where no rule may start another

    def allows_en_passant(self, event: Event) -> bool:
        return True

    def describe(self, move: Move) -> Event:
        """The names that a move binds, before it is made. A drop has no piece yet."""
        event = Event(SIDES[self.side])
        event.target = target = move.to_square
        if move.drop:
            event.mover = move.drop
            return event
        event.origin = move.from_square
        event.piece = piece = self.squares[move.from_square]
        event.mover, event.first_move = piece.type, not piece.moved
        if move in self.castle_moves and (castle := self.castle_for(move)):
            event.target, event.castle = castle.royal_to, castle
        elif captured := self.squares[target]:
            event.captured = captured
        elif self.double_step and target == self.double_step.crossed:
            event.captured = self.passed_victim(piece)
        return event

    def passed_victim(self, captor: Piece) -> Piece | None:
        """The piece that `captor` can take en passant."""
        step = self.double_step
        if step is None or step.crossed is None or not captor.en_passant:
            return None
        victim: Piece | None = self.squares[step.to_square]
        if victim is None or victim.side == captor.side or not victim.en_passant:
            return None
        if "immune" in victim.traits or self.squares[step.crossed]:
            return None
        if (blocked := self.blocked[captor.side]) and blocked & (
            1 << step.crossed | 1 << victim.pos
        ):
            return None
        if not captor.attacks(self) >> step.crossed & 1:
            return None
        if type(self).allows_en_passant is Steps.allows_en_passant:
            return victim
        event = Event(captor.owner)
        event.piece, event.mover, event.captured = captor, captor.type, victim
        event.origin, event.target, event.first_move = captor.pos, step.crossed, not captor.moved
        return victim if self.allows_en_passant(event) else None

    def make(self, move: Move, before: Saved, left_out: tuple[object, ...] = ()) -> Event:
        """Steps 1 to 3."""
        event = self.describe(move)
        event.before, event.left_out = before, left_out
        self._land(move, event)
        self._react(event)
        piece = event.piece
        if move.promotion and not event.cancelled and piece.type == event.mover:
            if self.is_on_board(piece):
                self.alter(piece, "promoted_from", piece.base_type)
                self.transform(piece, self.types[move.promotion])
                event.promoted = True
                self.fire(self.on["promotion"], event)
        if self.double_step and self.squares[event.target] is not piece:
            self.double_step = None  # whatever stands there now has not just stepped
        return event

    def _land(self, move: Move, event: Event) -> None:
        self.double_step = None
        if self.counts_moves:
            self.tally(MOVES + self.side)
            if event.captured:
                self.tally(CAPTURES + self.side)
        if move.drop:
            kind = self.types[move.drop]
            self.change_hand(kind.kind, self.side, -1)
            self.create(kind, event.target, event.player)
            event.piece = self.squares[event.target]
            return
        if event.castle:
            self._castle(event.castle)
            return
        piece, captured = event.piece, event.captured
        if captured is not None:
            if captured.pos != event.target:
                self.lift(captured)
        elif move.crossed is not None and piece.en_passant and self.has_en_passant:
            if not (self.occupied | self.blocked[self.side]) >> move.crossed & 1:
                self.double_step = move
        self.shift(piece, event.target)

    def _castle(self, castle: Castle) -> None:
        royal, partner = self.squares[castle.royal], self.squares[castle.partner]
        self.lift(royal)
        self.lift(partner)
        for piece, square in ((royal, castle.royal_to), (partner, castle.partner_to)):
            self.put(piece, square)
            self.alter(piece, "moved", True)

    def _react(self, event: Event) -> None:
        """Step 2."""
        if captured := event.captured:
            fell_on, explodes = captured.pos, "explosive" in captured.traits
            self.fire(self.on["capture"], event)
            if explodes and not event.cancelled and not self.result:
                self.remove_all(self.pieces_on(self.board.around(fell_on)))
        if triggers := self.on["move"]:
            self.fire(triggers, event)
        for trigger in self.on_enter:
            marks = self.marks.get(event.piece.pos, ())
            if self.is_on_board(event.piece) and any(mark.name == trigger.name for mark in marks):
                self.fire([trigger], event)

    def fire(self, triggers: list[Trigger], event: Event) -> None:
        for trigger in triggers:
            if event.cancelled or self.result:
                return
            if not self.trying:
                trigger.run(self, event)
            elif not trigger.random and trigger not in event.left_out:
                try:
                    trigger.run(self, event)
                except RULE_FAILURES as failure:
                    raise _FailedInTrialError(trigger) from failure

    def try_move(self, move: Move, judge: Callable[[Event], bool], side: int | None = None) -> bool:
        """What `judge` says after step 3. The game is left as it was."""
        left_out: tuple[object, ...] = ()
        while True:
            before = self.save()
            self.trying += 1
            if side is not None:
                self.side, self.result = side, None
            try:
                return judge(self.make(move, before, left_out))
            except _FailedInTrialError as failure:
                left_out += failure.args
            finally:
                self.trying -= 1
                self.restore(before)

    def royals(self, side: int) -> int:
        boards, kinds = self.boards, self.royal_kinds
        return (boards[kinds[0]] if len(kinds) == 1 else self.union(kinds)) & boards[side]

    def lost_royals(self, side: Side) -> bool:
        return self.setup_royals[side.number] and not self.royals(side.number)

    def guarded(self, side: int) -> int:
        """The royals that can be in check."""
        royals = self.royals(side) if self.detects_check else 0
        if self.guards_last_royal_only and royals & royals - 1:
            return 0
        return royals & ~self.union(self.immune_kinds) if self.immune_kinds else royals

    def assailants(self, side: int, square: int) -> list[Piece]:
        """The pieces of `side` whose capture pattern reaches a square."""
        if self.blocked[side] >> square & 1:
            return []
        return [
            each for each in self.pieces_on(self.boards[side]) if each.attacks(self) >> square & 1
        ]

    def attacked(self, square: int | None, defender: Side) -> bool:
        if square is None or self.testing:
            return False
        self.testing = True
        try:
            return bool(self.assailants(1 - defender.number, square))
        finally:
            self.testing = False

    def in_check(self, side: Side) -> bool:
        return bool(self.checked(side.number))

    def checked(self, side: int) -> int:
        """The royals of `side` that are in check."""
        if self.testing:
            return 0
        found = 0
        self.testing = True
        try:
            for square in squares_of(self.guarded(side)):
                for captor in self.assailants(1 - side, square):
                    if self.captures_are_sure or self._would_remove(captor, self.squares[square]):
                        found |= 1 << square
                        break
        finally:
            self.testing = False
        return found

    def _would_remove(self, captor: Piece, royal: Piece) -> bool:
        side, move = captor.side, self.move_table.plain[captor.pos][royal.pos]
        had_royals = self.royals(side)

        def removes(_: Event) -> bool:
            return not self.is_on_board(royal) and bool(self.royals(side) or not had_royals)

        return self.try_move(move, removes, side)
