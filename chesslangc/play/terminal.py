"""A game in the terminal, typed or piped."""

import difflib
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from chesslang import BLACK, ChessLangError, Game, IllegalMoveError, Move, Side
from chesslangc.diagnostics import printable
from chesslangc.play.as_test import as_test
from chesslangc.play.fog import HIDDEN_UNTIL_THE_END, SeenRecord, is_fogged, without_secrets
from chesslangc.play.record import Record, Step, last_move_in
from chesslangc.play.saving import saved
from chesslangc.play.seats import HUMAN, Computer, Seats, humans
from chesslangc.play.terminal_board import Paint, action_lines, board_lines, state_lines
from chesslangc.play.text import RefusedError, question, spelled_out, verdict, wrapped

_HELP = """\
Type a move in SAN (Nf3) or UCI (g1f3), or one of these:
  moves [SQUARE]  list the legal moves
  actions [NAME]  list the game's actions, or each way to take one
  undo            take back your last move
  save [FILE]     save the game (game.json); resume it with --load
  board           show the board
  state           show the state of the game, each side and each piece
  fen             show the position as FEN
  test            show the game so far as a test block
  quit            leave"""
_NOT_A_MOVE = re.compile(r"^\d+\.+|^(1-0|0-1|1/2-1/2|\*)$")  # numbers and results in a score
_COMMANDS = (
    "help",
    "moves",
    "actions",
    "undo",
    "save",
    "board",
    "state",
    "fen",
    "test",
    "quit",
    "exit",
)
_CLEAR_SCREEN = "\x1b[H\x1b[2J\x1b[3J"  # The last part clears what has scrolled away.
_STYLES = {"trigger": ("yellow",), "roll": ("bold",), "action": ("dim",)}


@dataclass
class TerminalGame:
    record: Record
    seats: Seats
    paint: Paint
    write_file: Callable[[Path, bytes], None]
    is_typed: bool  # otherwise the input is a pipe, and the board is shown only at the end
    test_names: set[str]  # A new test may have none of these.
    learn_nodes: int
    has_refused: bool = False

    _viewer: Side | None = None  # In a game with secrets, the person at the screen.
    _seen: dict[Side, SeenRecord] = field(default_factory=dict)
    _told: dict[Side, int] = field(default_factory=dict)  # The last step that each was shown.

    @property
    def game(self) -> Game:
        """As the person at the screen may know it."""
        return self._shown.game

    @property
    def _shown(self) -> Record | SeenRecord:
        if self._viewer is None or not is_fogged(self.record.game):
            return self.record
        if self._viewer not in self._seen:
            self._seen[self._viewer] = SeenRecord(self.record, self._viewer)
        return self._seen[self._viewer].catch_up()

    @property
    def _is_fogged(self) -> bool:
        return self._shown is not self.record

    @cached_property
    def _computer(self) -> Computer:
        return Computer(self.record, self.learn_nodes)

    def run(self) -> None:
        game = self.record.game
        if game.spec.has_secrets and (people := humans(self.seats)):
            self._viewer = game.turn if game.turn in people else game.turn.opponent
        if self.is_typed:
            seed = "" if self._is_fogged else f" (seed {game.seed!r})"
            self._say(f"{game.name}{seed}. Type help for the commands.")
        self._show_step(self._shown.steps[-1])
        if self._viewer is not None:
            self._told[self._viewer] = self._shown.steps[-1].serial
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
            reason = without_secrets(error) if self._is_fogged else error
            for line in (f"error: {reason}", *getattr(error, "__notes__", ())):
                print(printable(line), file=sys.stderr)

    def _obey(self, words: list[str]) -> None:
        """A line is one command, or moves. After a refused move the rest would make no sense."""
        match words:
            case [word] if word in _COMMANDS and word in map(str, self.game.legal_moves):
                self._play_all(words)  # A game's own action wins over a command of that name.
            case ["help" | "?"]:
                print(_HELP)
            case ["moves", *squares]:
                self._list_moves(squares)
            case ["actions"]:
                self._say_each(action_lines(self.game) or ["This game has no actions."])
            case ["actions", name]:
                self._list_ways(name)
            case ["undo"]:
                self._undo()
            case ["save", *name]:
                self._save(Path(" ".join(name) or "game.json"))
            case ["board"]:
                self._show_position()
            case ["state"]:
                self._say_each(state_lines(self.game) or ["This game has no state."])
            case ["fen" | "test"] if self._is_fogged:
                raise RefusedError(HIDDEN_UNTIL_THE_END)
            case ["fen"]:
                self._say(self.game.fen())
            case ["test"]:
                self._say_each(as_test(self.game, self.test_names).splitlines())
            case _:
                self._play_all(words)

    def _play_all(self, words: list[str]) -> None:
        for text in filter(None, (_NOT_A_MOVE.sub("", word) for word in words)):
            move = self._parse(text)
            for part in move.sequence or [move]:
                self._play(part)
            self._carry_on()

    def _parse(self, text: str) -> Move:
        game = self.game
        if text in _COMMANDS and text not in game.spec.actions:
            raise RefusedError(f"'{text}' is a command, and needs a line of its own")
        if text == "resign" and text not in game.spec.actions:
            raise RefusedError("there is no resigning; 'quit' leaves the game")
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
        was_fogged, step = self._is_fogged, self.record.play(move)
        if was_fogged and not self._is_fogged:
            self._say("The game is over, so here is all of it:")
            self._tell(self.record.steps[1:])
        elif was_fogged:
            self._tell_what_is_new()
        else:
            self._tell([step])
        if not self.is_typed and self.game.pending:
            self._say(f"{self.game.turn}: {question(self.game)}")

    def _tell(self, steps: list[Step]) -> None:
        for step in steps:
            self._say(str(step.ply), "bold")
            self._show_step(step)

    def _tell_what_is_new(self) -> None:
        assert self._viewer is not None
        seen = self._shown
        self._tell(seen.steps[max(1, seen.steps_known(self._told.get(self._viewer, 0))) :])
        self._told[self._viewer] = seen.steps[-1].serial

    def _change_seats(self) -> None:
        """Two people share the screen, so it is cleared, and waits for the next of them."""
        turn = self.record.game.turn
        if not self._is_fogged or turn is self._viewer or self.seats[turn] != HUMAN:
            return
        if self.is_typed:
            self._show_position()
            with suppress(EOFError):
                input(f"Press Enter to hide the board, and let {turn} have the screen. ")
                print(_CLEAR_SCREEN, end="")
                input(f"{turn}, press Enter to see your board. ")
        self._viewer = turn
        self._tell_what_is_new()

    def _carry_on(self) -> None:
        self._attempt(self._let_computers_move)
        self._attempt(self._change_seats)
        if self.is_typed:
            self._attempt(self._show_position)

    def _let_computers_move(self) -> None:
        game = self.record.game
        while self.seats[game.turn] != HUMAN and not game.outcome():
            self._computer.catch_up()
            self._play(self._computer.choose(self.seats[game.turn]))

    def _list_moves(self, squares: list[str]) -> None:
        game = self.game
        origins = {game.spec.board.find(name) for name in squares}
        if None in origins:
            raise RefusedError(f"'moves' takes a square of this board, not {' '.join(squares)!r}")
        self._list([m for m in game.legal_moves if not origins or m.from_square in origins])

    def _list_ways(self, action: str) -> None:
        if action not in self.game.spec.actions:
            raise RefusedError(f"there is no action {action!r}; 'actions' lists them")
        self._list([move for move in self.game.legal_moves if move.action == action])

    def _list(self, moves: list[Move]) -> None:
        listing = " ".join(sorted(map(self.game.san, moves))) or "There are none."
        self._say_each(wrapped(listing, 80))

    def _undo(self) -> None:
        if self._is_fogged and len(humans(self.seats)) > 1:
            raise RefusedError("two people cannot take moves back in a game with secrets")
        known = self._shown.steps if self._is_fogged else []
        undone = self.record.take_back(humans(self.seats))
        if self._is_fogged and self._viewer is not None:
            standing = self._shown.steps
            undone = [step.ply for step in known[len(standing) :] if step.ply] if known else undone
            self._told[self._viewer] = standing[-1].serial
        if not undone:
            raise RefusedError("you have no move to take back")
        self._say(f"Took back {', '.join(map(str, undone))}")
        self._carry_on()

    def _save(self, path: Path) -> None:
        if path.suffix.lower() == ".cl":
            raise RefusedError("a game is never saved over rules: name a .json or .pgn file")
        text = saved(self.record.game, path.name)
        try:
            self.write_file(path.expanduser(), text.encode())
        except (OSError, ValueError, RuntimeError) as error:
            raise RefusedError(f"cannot save {path}: {getattr(error, 'strerror', error)}") from None
        self._say(f"Saved {path}")

    def _show_step(self, step: Step) -> None:
        for entry in step.happenings:
            self._say(f"{'  ' * (1 + entry.depth)}{entry.text}", *_STYLES[entry.kind])
        if step.story:
            self._say(f"  {step.story}")

    def _show_position(self) -> None:
        last, flipped = last_move_in(self._shown.steps), humans(self.seats) == {BLACK}
        flipped = self._viewer is BLACK if self._is_fogged else flipped
        print("", *board_lines(self.game, last, flipped, self.paint), sep="\n")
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
