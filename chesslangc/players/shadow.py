"""A private copy of a game to look ahead in, whose dice are not the game's."""

import random

from chesslang import Game
from chesslang.chance import Chance


class _Guesses(Chance):
    """Rolls afresh after a `pop` too, so that a search cannot learn a roll and plan around it."""

    def __init__(self, rng: random.Random) -> None:
        super().__init__(0, None)
        self._rng = rng

    def pick(self, count: int) -> int:
        self._refuse_if_frozen()
        self.drawn += 1
        return int(self._rng.random() * count)


def rolls_made(game: Game) -> int:
    chance = game._engine.chance
    return chance.drawn + chance.used


class Shadow:
    """Copying replays a whole game, so the last copy is brought up to date where that is exact."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._last: tuple[Game, int, Game] | None = None

    def of(self, game: Game) -> Game:
        # Taken out while in use: an interrupted update must not be trusted.
        last, self._last = self._last, None
        shadow = self._caught_up(game, *last) if last else None
        if shadow is None:
            shadow = game.copy()
            shadow._engine.chance = _Guesses(self._rng)
            shadow._engine.replaying = True  # keeps a script's `console.log` quiet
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
