"""Plays a recorded game again, checking each move."""

from typing import TYPE_CHECKING, Generic, TypeVar

from chesslang.board.moves import Move
from chesslang.engine.history import play
from chesslang.opening import Opening

if TYPE_CHECKING:
    from chesslang.game import Game

_Game = TypeVar("_Game", bound="Game")


class Replay(Generic[_Game]):
    """Scripts log nothing until it is finished."""

    def __init__(self, game_class: type[_Game], opening: Opening) -> None:
        bare = opening._replace(given_rolls=(), fresh_starts=())
        self.game: _Game = object.__new__(game_class)._start(bare, quiet=True)
        self._rolls = dict(opening.given_rolls)
        self._fresh_starts = set(opening.fresh_starts)
        self._made = 0

    def push(self, move: Move, *, is_legal: bool = False) -> None:
        (play.push_unlisted if is_legal else play.push)(
            self.game, move, self._rolls.get(self._made)
        )
        self._made += 1
        if self._made in self._fresh_starts:
            self.game._forget_history()

    def finish(self) -> _Game:
        self.game._state.quiet = False
        return self.game
