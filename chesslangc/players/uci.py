"""A player that is an outside engine, spoken to in UCI.

python-chess has a client, but it takes only its own boards, and so few of our games.
"""

import queue
import re
import shlex
import subprocess
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from chesslang import Game, IllegalMoveError, Move
from chesslangc.diagnostics import suggest
from chesslangc.players.errors import PlayerError

PREFIX = "uci:"
DEFAULT_TIMEOUT = 30.0

_VARIANT = "UCI_Variant"
_OPTION = re.compile(r"option name (.+?) type (.*)")


@dataclass(frozen=True)
class EngineSettings:
    options: Mapping[str, str] = field(default_factory=dict)
    timeout: float = DEFAULT_TIMEOUT  # The seconds to wait for any one answer.
    variant: str = ""  # Chosen if the engine knows it, unless the options name another.


class UciPlayer:
    """The engine starts at the first move, and runs until `close`."""

    def __init__(self, command: str, nodes: int, settings: EngineSettings) -> None:
        self._command = command
        self._nodes = nodes
        self._settings = settings
        self._engine: _Engine | None = None
        self._game: Game | None = None
        self._first: tuple[str, list[Move]] = "", []  # The FEN and the moves when it joined.

    def choose(self, game: Game) -> Move:
        try:
            return self._best_move(game)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        if self._engine:
            self._engine.close()
        self._engine = self._game = None

    def _best_move(self, game: Game) -> Move:
        if self._engine is None:
            self._engine = _Engine(self._command, self._settings.timeout)
            self._configure(self._engine)
        self._engine.send(self._position(game))
        words = self._engine.ask(f"go nodes {self._nodes}", "bestmove")[-1].split()
        move = words[1] if len(words) > 1 else "nothing"
        try:
            return game.parse_move(move)
        except IllegalMoveError as error:
            raise PlayerError(
                f"the engine {self._command!r} played {move}, which is illegal at {game.fen()}\n"
                f"{error}\nDoes it know these rules? Its option {_VARIANT} may choose them."
            ) from None

    def _position(self, game: Game) -> str:
        """With the moves that it has seen, so that the engine knows which positions would repeat."""
        played = game.move_stack
        if game is not self._game or played[: len(self._first[1])] != self._first[1]:
            self._game, self._first = game, (game.fen(), played)
        fen, before = self._first
        since = " ".join(move.uci() for move in played[len(before) :])
        return f"position fen {fen} moves {since}" if since else f"position fen {fen}"

    def _configure(self, engine: "_Engine") -> None:
        options = self._settings.options
        # The variant comes last, because another option may load the file that defines it.
        for name in sorted(options, key=lambda name: name.lower() == _VARIANT.lower()):
            self._check_option(name, options[name], engine.options())
            engine.send(f"setoption name {name} value {options[name]}")
        is_named = _VARIANT.lower() in map(str.lower, options)
        if self._settings.variant in engine.options().get(_VARIANT, ()) and not is_named:
            engine.send(f"setoption name {_VARIANT} value {self._settings.variant}")
        engine.send("ucinewgame")
        engine.ask("isready", "readyok")

    def _check_option(self, name: str, value: str, offered: dict[str, list[str]]) -> None:
        """An engine would ignore what it does not know."""
        values = {known.lower(): values for known, values in offered.items()}.get(name.lower())
        if values is None:
            fault, hint = f"has no option {name!r}", suggest(name, offered)
        elif values and value.lower() not in map(str.lower, values):
            fault, hint = f"has no {name} {value!r}", suggest(value, values)
        else:
            return
        raise PlayerError("; ".join(filter(None, [f"the engine {self._command!r} {fault}", hint])))


class _Engine:
    """A running engine. A thread reads its output, so that waiting for an answer can time out."""

    def __init__(self, command: str, timeout: float) -> None:
        self._name = f"the engine {command!r}"
        self._timeout = timeout
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        try:
            self._process = subprocess.Popen(
                shlex.split(command) or [command],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
            )
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", error)
            raise PlayerError(f"cannot start {self._name}: {reason}") from None
        threading.Thread(target=self._read, daemon=True).start()

    def options(self) -> dict[str, list[str]]:
        """Each option's name, with its values if it has a list of them."""
        found = filter(None, map(_OPTION.match, self.ask("uci", "uciok")))
        return {option[1]: option[2].split(" var ")[1:] for option in found}

    def send(self, line: str) -> None:
        assert self._process.stdin
        with suppress(OSError):  # If the engine has gone, the next `ask` says so.
            print(line, file=self._process.stdin, flush=True)

    def ask(self, question: str, last_word: str) -> list[str]:
        """The lines of the answer, up to the one that begins with `last_word`."""
        self.send(question)
        lines: list[str] = []
        due = time.monotonic() + self._timeout
        while not lines or lines[-1].split()[0] != last_word:
            line = self._next_line(question, due)
            if line is None:
                said = f"; its last words were {lines[-1]!r}" if lines else ""
                raise PlayerError(f"{self._name} stopped before it answered {question!r}{said}")
            lines.append(line)
        return lines

    def close(self) -> None:
        assert self._process.stdin
        self.send("quit")
        with suppress(OSError):
            self._process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(0.5)
        self._process.kill()
        self._process.wait()

    def _next_line(self, question: str, due: float) -> str | None:
        if (seconds := due - time.monotonic()) > 0:
            with suppress(queue.Empty):
                return self._lines.get(timeout=seconds)
        raise PlayerError(f"{self._name} did not answer {question!r} in {self._timeout:g} seconds")

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            for line in filter(None, map(str.strip, output)):
                self._lines.put(line)
        self._lines.put(None)
