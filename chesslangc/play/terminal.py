"""A game in the terminal, typed or piped."""

import difflib
import re
import sys
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from chesslang import BLACK, ChessLangError, Game, IllegalMoveError, Move
from chesslangc.diagnostics import printable
from chesslangc.play.as_test import as_test
from chesslangc.play.record import next_ply, take_back
from chesslangc.play.seats import HUMAN, Seats, computer_move, humans
from chesslangc.play.terminal_board import Paint, board_lines, piece_states
from chesslangc.play.text import question, spelled_out, verdict

_HELP = """\
Type a move in SAN (Nf3) or UCI (g1f3), or one of these:
  moves [SQUARE]  list the legal moves
  undo            take back your last move
  save [FILE]     save the game (game.json); resume it with --load
  board           show the board
  state           show each piece's state
  fen             show the position as FEN
  test            show the game so far as a test block
  quit            leave"""
_NOT_A_MOVE = re.compile(r"^\d+\.+|^(1-0|0-1|1/2-1/2|\*)$")  # numbers and results in a score
_COMMANDS = ("help", "moves", "undo", "save", "board", "state", "fen", "test", "quit", "exit")
_STYLES = {"trigger": ("yellow",), "roll": ("bold",), "action": ("dim",)}


class _RefusedError(ChessLangError):
    """A command that cannot be carried out."""


@dataclass
class TerminalGame:
    game: Game
    seats: Seats
    paint: Paint
    write_file: Callable[[Path, bytes], None]
    is_typed: bool  # otherwise the input is a pipe, and the board is shown only at the end
    has_refused: bool = False

    def run(self) -> None:
        if self.is_typed:
            self._say(f"{self.game.name} (seed {self.game.seed!r}). Type help for the commands.")
        self._show_trace()
        self._carry_on()
        while humans(self.seats) and (words := self._read()) not in (None, ["quit"], ["exit"]):
            self._attempt(self._obey, words)
        if not self.is_typed:
            self._attempt(self._show_position)

    def _read(self) -> list[str] | None:
        try:
            line = input(f"{self.game.turn}> " if self.is_typed else "")
        except EOFError:
            if self.is_typed:
                print()
            return None
        return line.lstrip("\ufeff").split()

    def _attempt(self, step: Callable[..., None], *arguments: object) -> None:
        try:
            step(*arguments)
        except ChessLangError as error:
            self.has_refused = True
            sys.stdout.flush()
            for line in (f"error: {error}", *getattr(error, "__notes__", ())):
                print(printable(line), file=sys.stderr)

    def _obey(self, words: list[str]) -> None:
        """A line is one command, or moves. After a refused move the rest would make no sense."""
        match words:
            case ["help" | "?"]:
                print(_HELP)
            case ["moves", *squares]:
                self._list_moves(squares)
            case ["undo"]:
                self._undo()
            case ["save", *name]:
                self._save(Path(" ".join(name) or "game.json"))
            case ["board"]:
                self._show_position()
            case ["state"]:
                self._say_each(piece_states(self.game) or ["No piece has any state."])
            case ["fen"]:
                self._say(self.game.fen())
            case ["test"]:
                self._say_each(as_test(self.game).splitlines())
            case _:
                for text in filter(None, (_NOT_A_MOVE.sub("", word) for word in words)):
                    self._play(self._parse(text))
                    self._carry_on()

    def _parse(self, text: str) -> Move:
        game = self.game
        if text in _COMMANDS:
            raise _RefusedError(f"'{text}' is a command, and needs a line of its own")
        if text == "resign":
            raise _RefusedError("there is no resigning; 'quit' leaves the game")
        try:
            return game.parse_move(spelled_out(game, text))
        except IllegalMoveError as error:
            if game.legal_moves and not game.pending:
                error.add_note(f"  hint: {self._hint(text)}")
            raise

    def _hint(self, text: str) -> str:
        legal = self.game.legal_moves
        spellings = [*map(self.game.san, legal), *map(Move.uci, legal)]
        near = [each for each in spellings if each.lower() == text.lower()]
        near = near or difflib.get_close_matches(text, sorted(set(spellings)))
        listing = "'moves' lists the legal moves"
        return f"did you mean {' or '.join(near)}? {listing}" if near else listing

    def _play(self, move: Move) -> None:
        ply = next_ply(self.game, move)
        self.game.push(move)
        self._say(str(ply), "bold")
        self._show_trace()
        if not self.is_typed and self.game.pending:
            self._say(f"{self.game.turn}: {question(self.game)}")

    def _carry_on(self) -> None:
        self._attempt(self._let_computers_move)
        if self.is_typed:
            self._attempt(self._show_position)

    def _let_computers_move(self) -> None:
        game = self.game
        while self.seats[game.turn] != HUMAN and not game.outcome():
            self._play(computer_move(game, self.seats[game.turn]))

    def _list_moves(self, squares: list[str]) -> None:
        game = self.game
        origins = {game.spec.board.find(name) for name in squares}
        if None in origins:
            raise _RefusedError(f"'moves' takes a square of this board, not {' '.join(squares)!r}")
        moves = [m for m in game.legal_moves if not origins or m.from_square in origins]
        listing = " ".join(sorted(map(game.san, moves))) or "There are none."
        self._say_each(textwrap.wrap(listing, 80, break_on_hyphens=False))

    def _undo(self) -> None:
        undone = take_back(self.game, humans(self.seats))
        if not undone:
            raise _RefusedError("you have no move to take back")
        self._say(f"Took back {', '.join(map(str, undone))}")
        self._carry_on()

    def _save(self, path: Path) -> None:
        if path.suffix.lower() == ".cl":
            raise _RefusedError("a game is never saved over rules: name a .json or .pgn file")
        text = self.game.to_pgn() if path.suffix.lower() == ".pgn" else self.game.to_json()
        try:
            self.write_file(path.expanduser(), text.encode())
        except (OSError, ValueError, RuntimeError) as error:
            raise _RefusedError(
                f"cannot save {path}: {getattr(error, 'strerror', error)}"
            ) from None
        self._say(f"Saved {path}")

    def _show_trace(self) -> None:
        for entry in self.game.trace():
            if entry.kind in _STYLES:
                self._say(f"{'  ' * (1 + entry.is_nested)}{entry.text}", *_STYLES[entry.kind])

    def _show_position(self) -> None:
        flipped = humans(self.seats) == {BLACK}
        print("", *board_lines(self.game, flipped, self.paint), sep="\n")
        self._say(self._standing(), "bold")

    def _standing(self) -> str:
        game = self.game
        if outcome := game.outcome():
            return f"{outcome.result()}: {verdict(outcome)}"
        if game.pending:
            answers = " ".join(move.uci().lstrip("@") for move in game.legal_moves)
            return f"{game.turn}: {question(game)} [{answers}]"
        return f"{game.turn} to move{', in check' if game.is_check() else ''}"

    def _say(self, text: str, *styles: str) -> None:
        print(self.paint(printable(text), *styles) if styles else printable(text), flush=True)

    def _say_each(self, lines: list[str]) -> None:
        for line in lines:
            self._say(line)
