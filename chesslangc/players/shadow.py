"""A private copy of a game to look ahead in, whose dice are not the game's."""

import random

from chesslang import Game
from chesslang.tooling import is_lookahead, rolls_made


class Shadow:
    """Copying replays a whole game, so the last copy is brought up to date where that is exact."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._last: tuple[Game, int, Game] | None = None

    def of(self, game: Game) -> Game:
        """The dice of a game that is itself a copy to search in are already not the real ones."""
        return game if is_lookahead(game) else self.copy_of(game)

    def copy_of(self, game: Game) -> Game:
        # Taken out while in use: an interrupted update must not be trusted.
        last, self._last = self._last, None
        shadow = self._caught_up(game, *last) if last else None
        if shadow is None:
            shadow = game.lookahead(self._rng)
        self._last = game, rolls_made(game), shadow
        return shadow

    @staticmethod
    def _caught_up(game: Game, original: Game, rolls: int, shadow: Game) -> Game | None:
        if game is not original or rolls != rolls_made(game):
            return None
        played = game.move_stack
        known = shadow.move_stack
        if played[: len(known)] != known:
            return None
        for move in played[len(known) :]:
            shadow.push(move)
        return shadow
