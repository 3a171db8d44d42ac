"""The one game that a server holds, and all that can be done to it."""

import random
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from chesslang import BLACK, ChessLangError, Game, Move, RuleError, Side
from chesslang.sides import SIDES
from chesslangc.learning.model import DEFAULT_LEARN_NODES
from chesslangc.play.fog import is_fogged, without_secrets
from chesslangc.play.record import Record
from chesslangc.play.saving import loaded
from chesslangc.play.seats import HUMAN, Computer, Seats, humans
from chesslangc.play.text import RefusedError, spelled_out
from chesslangc.serve.replay import replayed
from chesslangc.serve.rules import WatchedRules

_SHORTEST_THOUGHT = 0.3  # seconds, so that the eye can follow
_MOST_EARLIER_GAMES = 20


class Notice(NamedTuple):
    text: str = ""
    is_bad: bool = False


class Table:
    """Hold `lock` to read it or to call it."""

    def __init__(
        self,
        rules: WatchedRules,
        seats: Seats,
        fen: str | None,
        seed: int | None,
        learn_nodes: int = DEFAULT_LEARN_NODES,
    ) -> None:
        self.lock = threading.Lock()
        self.rules = rules
        self.seats = seats
        self.record: Record | None = None
        self.earlier: deque[Record] = deque(maxlen=_MOST_EARLIER_GAMES)  # The latest is last.
        self.notice = Notice()
        self.private_notice = self.notice  # The last one that was an answer to one page.
        self.warning = ""  # A reload changed the game. This stays until the player acts.
        self.flipped = humans(seats) == {BLACK}
        # Counted from the clock, so that an open page follows a restarted server.
        self.version = self.position = time.time_ns() // 1_000_000
        self._fen = fen
        self._given_seed = seed
        self._learn_nodes = learn_nodes
        self._played: Record | None = None  # The game as it was played, before any reload since.
        self._is_stopped = False
        self._has_restarted = False  # The player has not moved since.
        self._computer: Computer | None = None
        self._is_computer_busy = False
        self._thinking_at: int | None = None
        if variant := rules.compile():
            with self._changing():
                self._begin(variant)

    @property
    def is_fogged(self) -> bool:
        """Whether someone is playing who may not see everything."""
        return bool(self.record and humans(self.seats) and is_fogged(self.record.game))

    @property
    def is_paused(self) -> bool:
        return (self._is_stopped or bool(self.warning)) and self._is_computers_turn()

    @property
    def is_thinking(self) -> bool:
        return self._thinking_at == self.position

    @property
    def may_pause(self) -> bool:
        return self.is_paused or (self.is_thinking and not humans(self.seats))

    @property
    def may_undo(self) -> bool:
        is_played = self.record and self.record.last_move_of(humans(self.seats) or SIDES)
        return bool(is_played or (self._has_restarted and self.earlier))

    def why_no_move(self) -> str:
        """Why the player may not move now, or nothing."""
        if self.record is None:
            return "There is no game until the rules compile."
        if not self._is_computers_turn():
            return ""
        advice = "Press Resume." if self.is_paused else "Wait for its move."
        return f"The computer plays {self.record.game.turn}. {advice}"

    def reload_if_saved(self) -> None:
        if not self.rules.were_saved():
            return
        variant = self.rules.compile()
        self.version += 1
        self.notice = Notice()
        if variant:
            with self._changing():
                if self._played:
                    self._replay(variant, self._played, "Reloaded")
                else:
                    self._begin(variant)

    def move(self, text: str, position: int) -> None:
        with self._changing():
            record = self._current()
            if reason := self.why_no_move():
                raise RefusedError(reason)
            if position != self.position:
                raise RefusedError("The position had changed, so that move was not played.")
            record.play(record.game.parse_move(spelled_out(record.game, text.strip())))
            self._has_restarted = self._is_stopped = False
            self._accept()

    def undo(self) -> None:
        people = humans(self.seats)
        if self._has_restarted and self.earlier and people:
            return self.go_to_earlier_game()
        with self._changing():
            if not self._current().take_back(people or SIDES):
                raise RefusedError("There is no move to take back.")
            self._is_stopped = not people
            self._accept()

    def restart(self) -> None:
        with self._changing():
            self._begin(type(self._current().game))
            self._has_restarted = True
            if self.earlier:
                way = "Undo" if humans(self.seats) else "“Earlier game”"
                self.notice = Notice(f"A new game. {way} brings the last one back.")

    def load(self, name: str, data: bytes) -> None:
        with self._changing():
            self._lay(Record.of(loaded(type(self._current().game), name, data)))
            self._is_stopped = not humans(self.seats)
            self.notice = Notice(f"Loaded {name}.")

    def go_to_earlier_game(self) -> None:
        """The present game goes to the far end of the line, so each comes round in turn."""
        with self._changing():
            if not self.earlier:
                raise RefusedError("There is no earlier game.")
            present = self._played
            self._replay(type(self._current().game), self.earlier[-1], "Went back")
            self._played = self.earlier.pop()
            if present and len(present.steps) > 1:
                self.earlier.appendleft(present)
            self._has_restarted, self._is_stopped = False, not humans(self.seats)

    def pause(self) -> None:
        with self._changing():
            self._is_stopped = True

    def resume(self) -> None:
        with self._changing():
            self._is_stopped = False
            self._accept()

    def flip(self) -> None:
        self.flipped = not self.flipped
        self.version += 1

    def seat(self, side: Side, player: str) -> None:
        with self._changing():
            self.seats[side] = player

    def _begin(self, variant: type[Game]) -> None:
        seed = random.randrange(10**6) if self._given_seed is None else self._given_seed
        self._lay(Record(variant(self._fen, seed=seed)))

    def _lay(self, record: Record) -> None:
        if self._played and len(self._played.steps) > 1:
            self.earlier.append(self._played)
        self.record = self._played = record
        self.warning, self._is_stopped, self._has_restarted = "", False, False

    def _replay(self, variant: type[Game], played: Record, verb: str) -> None:
        self.record, self.warning, declined = replayed(variant, played)
        if self.is_fogged:
            self.warning = self.warning and f"{verb}, but the game does not go as it did."
            declined = 0
        if not self.warning:
            extent = ", and replayed the whole game" * (len(played.steps) > 1)
            answers = f" Each new question was answered “no” ({declined} in all)." * bool(declined)
            self.notice = Notice(f"{verb}{extent}.{answers}")

    def _accept(self) -> None:
        """Play goes on from the game as it now stands. What a reload spoiled is put aside."""
        if self.warning and self._played:
            self.earlier.append(self._played)
        self._played, self.warning = self.record, ""

    def _is_computers_turn(self) -> bool:
        game = self.record and self.record.game
        try:
            return bool(game and self.seats[game.turn] != HUMAN and not game.outcome())
        except RuleError:
            return False  # The view reports it.

    def _current(self) -> Record:
        if self.record is None:
            raise RefusedError(self.why_no_move())
        return self.record

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """A change that is refused leaves the game as it was, and a notice that says why."""
        self.version += 1
        self.notice = Notice()
        try:
            yield
        except ChessLangError as error:
            text = without_secrets(error) if self.is_fogged else str(error)
            self.notice = Notice(text, is_bad=True)
        else:
            self.position += 1
            self._wake_computer()

    def _wake_computer(self) -> None:
        """It has one copy of the game, so a thought that is out of date must end first."""
        if self.is_paused or not self._is_computers_turn():
            return
        record, self._thinking_at = self._current(), self.position
        if self._is_computer_busy:
            return
        if self._computer is None or self._computer.record is not record:
            self._computer = Computer(record, self._learn_nodes)
        self._computer.catch_up()
        self._is_computer_busy = True
        if self._computer.must_learn(self.seats[record.game.turn]) and not self.notice.text:
            self.notice = Notice("The computer is learning these rules, which can take a minute.")
        task = (self._computer, self.seats[record.game.turn], self.position)
        threading.Thread(target=self._think, args=task, daemon=True).start()

    def _think(self, computer: Computer, player: str, position: int) -> None:
        """Runs without the lock, so the page is served meanwhile. A late answer is thrown away."""
        due = time.monotonic() + _SHORTEST_THOUGHT
        answer: Move | ChessLangError
        try:
            answer = computer.choose(player)
        except ChessLangError as error:
            answer = error
        time.sleep(max(0, due - time.monotonic()))
        with self.lock:
            self._is_computer_busy, self._thinking_at = False, None
            if self.position != position:
                return self._wake_computer()
            with self._changing():
                self._is_stopped = True  # It stays so if a rule fails.
                if isinstance(answer, ChessLangError):
                    raise answer
                computer.record.play(answer)
                self._is_stopped = False
                self._accept()
