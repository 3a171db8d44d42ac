"""The one game that a server holds, and all that can be done to it."""

import random
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from chesslang import BLACK, ChessLangError, Game, Move, RuleError, Side
from chesslangc.play.record import take_back
from chesslangc.play.seats import HUMAN, Seats, computer_move, humans
from chesslangc.play.text import spelled_out
from chesslangc.serve.rules import WatchedRules

_SHORTEST_THOUGHT = 0.3  # seconds, so that the eye can follow


class Notice(NamedTuple):
    text: str = ""
    is_bad: bool = False


class Table:
    """Hold `lock` to read it or to call it."""

    def __init__(
        self, rules: WatchedRules, seats: Seats, fen: str | None, seed: int | None
    ) -> None:
        self.lock = threading.Lock()
        self.rules = rules
        self.seats = seats
        self.game: Game | None = None
        self.notice = Notice()
        self.flipped = humans(seats) == {BLACK}
        self.is_thinking = False
        # Counted from the clock, so that an open page follows a restarted server.
        self.version = self.position = time.time_ns() // 1_000_000
        self._fen = fen
        self._given_seed = seed
        self._seed = self._next_seed()
        self._line: list[Move] = []  # the moves made, even if the present rules refuse some
        if variant := rules.compile():
            with self._changing():
                self._replay(variant)

    def reload_if_saved(self) -> None:
        if not self.rules.were_saved():
            return
        variant = self.rules.compile()
        self.version += 1
        self.notice = Notice()
        if variant:
            with self._changing():
                self.notice = self._replay(variant)

    def move(self, text: str, position: int) -> bool:
        game, before = self.game, self.position
        if game and position == before and self.seats[game.turn] == HUMAN:
            with self._changing():
                self._push(game, spelled_out(game, text.strip()))
        return self.position != before

    def undo(self) -> None:
        if game := self.game:
            with self._changing():
                take_back(game, humans(self.seats))
                self._line = game.move_stack

    def restart(self) -> None:
        if self.game:
            with self._changing():
                seed = self._next_seed()
                self.game = type(self.game)(self._fen, seed=seed)
                self._seed, self._line = seed, []

    def flip(self) -> None:
        self.flipped = not self.flipped
        self.version += 1

    def seat(self, side: Side, player: str) -> None:
        with self._changing():
            self.seats[side] = player

    def _push(self, game: Game, move: Move | str) -> None:
        game.push(move)
        self._line = game.move_stack

    def _next_seed(self) -> int:
        return random.randrange(10**6) if self._given_seed is None else self._given_seed

    def _replay(self, variant: type[Game]) -> Notice:
        self.game = game = variant(self._fen, seed=self._seed)
        count = len(self._line)
        for done, move in enumerate(self._line):
            try:
                game.push_uci(move.uci())
            except ChessLangError as error:
                return Notice(f"Reloaded, and replayed {done} of {count} moves: {error}", True)
        return Notice("Reloaded, and replayed the whole game." if count else "Reloaded.")

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """A change that is refused leaves the game as it was, and a notice that says why."""
        self.version += 1
        self.notice = Notice()
        try:
            yield
        except ChessLangError as error:
            self.notice = Notice(str(error), is_bad=True)
        else:
            self.position += 1
            self._wake_computer()

    def _wake_computer(self) -> None:
        game, self.is_thinking = self.game, False
        try:
            if game is None or self.seats[game.turn] == HUMAN or game.outcome():
                return
        except RuleError:
            return  # the view reports it
        self.is_thinking = True
        task = (game.copy(), self.seats[game.turn], self.position)
        threading.Thread(target=self._think, args=task, daemon=True).start()

    def _think(self, copy: Game, player: str, position: int) -> None:
        """Runs without the lock, so the page is served meanwhile. A late answer is thrown away."""
        due = time.monotonic() + _SHORTEST_THOUGHT
        answer: Move | ChessLangError
        try:
            answer = computer_move(copy, player)
        except ChessLangError as error:
            answer = error
        time.sleep(max(0, due - time.monotonic()))
        with self.lock:
            if self.game and self.position == position:
                self.is_thinking = False
                with self._changing():
                    if isinstance(answer, ChessLangError):
                        raise answer
                    self._push(self.game, answer)
