"""One browser page's access to the table. In a game with secrets, it gets only its side's share."""

from collections.abc import Callable, Hashable

from chesslang import BLACK, ChessLangError, Game, Side
from chesslangc.play.fog import HIDDEN_UNTIL_THE_END, SeenRecord, without_secrets
from chesslangc.play.record import Record
from chesslangc.play.seats import HUMAN, humans
from chesslangc.play.text import RefusedError, spelled_out
from chesslangc.serve.table import Notice, Table


class Counter:
    """The table's own counters count unseen moves too. This one moves only with what is shown."""

    def __init__(self, value: int) -> None:
        self.value = value
        self._shown: Hashable = None
        self._lead = 0

    def note(self, shown: Hashable) -> int:
        self.value += shown != self._shown
        self._shown = shown
        return self.value

    def follow(self, value: int) -> int:
        """Without fog it keeps step with the table's, and never goes back."""
        if self._shown is not None:
            self._shown, self._lead = None, max(0, self.value + 1 - value)
        self.value = value + self._lead
        return self.value


class Page:
    """Hold the table's lock to use it. `side` matters only if two people play with secrets."""

    def __init__(self, table: Table, side: Side | None = None) -> None:
        self.table = table
        self.version, self.position = Counter(table.version), Counter(table.position)
        self.drawn_at: int | None = None  # The table's version when these two were last right.
        self._side = side
        self._seen: SeenRecord | None = None
        self._is_turned = False
        self._notice, self._notice_turn = Notice(), 0

    @property
    def viewer(self) -> Side | None:
        people = humans(self.table.seats)
        return people.pop() if len(people) == 1 else self._side

    @property
    def is_shared(self) -> bool:
        """Whether each of two people needs a page of their own."""
        return self.table.is_fogged and len(humans(self.table.seats)) > 1

    @property
    def record(self) -> Record | SeenRecord | None:
        record, seen = self.table.record, self._seen
        if record is None or not self.table.is_fogged:
            return record
        if seen is None or seen.record is not record or seen.side is not self.viewer:
            seen = self._seen = SeenRecord(record, self.viewer)
        return seen.catch_up()

    @property
    def flipped(self) -> bool:
        if not (self.table.record and self.table.record.game.spec.has_secrets):
            return self.table.flipped
        return (self.viewer is BLACK) != self._is_turned

    @property
    def notice(self) -> Notice:
        """What the other page is told is not for this one, and does not wipe what this was told."""
        table = self.table
        if not self.is_shared or (table.notice.text and table.notice is not table.private_notice):
            return table.notice
        return self._notice if self._notice_turn == self._turn() else Notice()

    @property
    def may_undo(self) -> bool:
        return self.table.may_undo and not self.is_shared

    def why_no_move(self) -> str:
        record = self.table.record
        if not (record and self.is_shared) or record.game.turn is self.viewer:
            return self.table.why_no_move()
        return f"It is {record.game.turn}'s turn." if self.viewer is not None else "Choose a side."

    def whole_game(self, game: Game) -> Game:
        if self.table.is_fogged:
            raise RefusedError(HIDDEN_UNTIL_THE_END)
        return game

    def act(self, action: Callable[[], None]) -> None:
        table = self.table
        try:
            action()
        except ChessLangError as error:
            table.version += 1
            table.notice = Notice(without_secrets(error), is_bad=True)
        self._notice, self._notice_turn = table.notice, self._turn()
        table.private_notice = table.notice

    def move(self, text: str, position: int) -> None:
        table, record = self.table, self.record
        if record is not None and table.is_fogged:
            if reason := self.why_no_move():
                raise RefusedError(reason)
            text = record.game.parse_move(spelled_out(record.game, text.strip())).uci()
        table.move(text, table.position if position == self.position.value else -1)

    def undo(self) -> None:
        if self.is_shared:
            raise RefusedError("Two people cannot take moves back in a game with secrets.")
        self.table.undo()

    def flip(self) -> None:
        self._is_turned = not self._is_turned
        self.table.flip()

    def seat(self, side: Side, player: str) -> None:
        table = self.table
        has_begun = (
            table.is_fogged and table.record and table.record.last_move_of(humans(table.seats))
        )
        if has_begun and (player == HUMAN) != (table.seats[side] == HUMAN):
            raise RefusedError("That would show what is hidden. Start a new game first.")
        table.seat(side, player)

    def _turn(self) -> int:
        return self.table.record.game.ply() if self.table.record else 0
