"""Keeps a player from seeing what its side cannot."""

import random
from typing import TYPE_CHECKING

from chesslang import Game, Move, tooling
from chesslang.chance import Seed

if TYPE_CHECKING:
    from chesslangc.players import Player


class Fogged:
    """In a game with secrets, the player is handed a guess at the position in place of the game."""

    def __init__(self, player: "Player", seed: Seed) -> None:
        self.player = player
        self._rng = random.Random(f"{seed!r}/fog")

    def choose(self, game: Game) -> Move:
        is_secret = game.spec.has_secrets
        return self.player.choose(tooling.guess(game, self._rng) if is_secret else game)
