"""The places where scripts and tracing come into the steps of a move."""

from collections.abc import Callable
from typing import Any, Protocol

from chesslang.board.moves import Move
from chesslang.board.pieces import Piece
from chesslang.events import Event


class ScriptHooks(Protocol):
    """One game's scripts. Trials call none of these but `refused`."""

    def begin(self) -> None:
        """Runs the scripts, before `game_start`."""

    def play_unnoticed(self, move: Move, before: Any) -> bool:
        """Plays the move if it sets off nothing but handlers, and says whether it did."""

    def before_move(self, move: Move) -> None:
        """Reports a failing `validate`, which listing the moves kept quiet about."""

    def landed(self, event: Event) -> None:
        """Step 1 is done."""

    def moved(self, event: Event) -> None:
        """Step 3 is done."""

    def turn_goes_on(self) -> bool | None:
        """Whether the player should move again. None leaves that to the other rules."""

    def side_changes(self) -> None:
        """The turn is handed over."""

    def refused(self, moves: list[Move]) -> set[Move]:
        """The moves that a `validate` turns down."""

    def objection(self, move: Move) -> str:
        """Why a `validate` turns a move down, if one does."""

    def status(self) -> str | None:
        """The line that `game.getStatus` gives."""


class Tracer(Protocol):
    """Takes notes of what rules do. Trials do not call it."""

    def watch(self, state: Any) -> None:
        """Becomes this state's tracer."""

    def run(
        self, title: str, rule: Any, work: Callable[[Any], object], *, always: bool = False
    ) -> None:
        """Calls `work` with a game that notes each action, under a heading placed at `rule`.

        Without `always`, the heading is left out if there was no action.
        """

    @property
    def acting(self) -> Any:
        """That same game, for a script to act on."""

    def note_write(self, fields: dict[str, Any], name: str, old: object) -> None:
        """A script has written to state."""

    def same_piece(self, piece: Piece) -> Piece:
        """The object to use for a new piece, so that a move played again makes the same ones."""
