"""Matches between two players, with the colours alternating."""

import time
from dataclasses import dataclass

from chesslang import BLACK, WHITE
from chesslangc.simulation.estimates import score

MOST_PLIES = 400  # A longer game counts as a draw.


@dataclass
class Clock:
    seconds: float = 0
    moves: int = 0

    @property
    def pace(self):
        return self.seconds / max(self.moves, 1)

    def time(self, player, game):
        start = time.process_time()
        move = player.choose(game)
        self.seconds += time.process_time() - start
        self.moves += 1
        return move


class Timed:
    """Makes a player for each game."""

    def __init__(self, make, nodes):
        self.clock, self._make, self._nodes = Clock(), make, nodes

    def begin(self, seed):
        self._player = self._make(seed, self._nodes)

    def choose(self, game):
        return self.clock.time(self._player, game)


class Paced(Timed):
    """Is given, for each move, the nodes that keep its mean time a move level with its rival's."""

    def __init__(self, make, rival):
        super().__init__(make, 20)
        self._rival, self._nodes_given = rival, 0

    def choose(self, game):
        clock, ahead = self.clock, 20  # It makes up any difference over so many moves.
        if self._nodes_given and self._rival.moves:
            seconds = (self._rival.pace * (clock.moves + ahead) - clock.seconds) / ahead
            self._nodes = max(1, int(seconds * self._nodes_given / clock.seconds))
        self._nodes_given += self._nodes
        self._player.player.nodes = self._nodes
        return super().choose(game)


def match(variant, first, second, games):
    """The first player's wins, draws and losses."""
    results = [0, 0, 0]
    for number in range(games):
        side = BLACK if number % 2 else WHITE
        first.begin(f"first {number}")
        second.begin(f"second {number}")
        results[_result(variant(seed=number), side, first, second)] += 1
    return results


def self_play(variant, fen, make, games):
    """White's wins, draws and losses."""
    results = [0, 0, 0]
    for number in range(games):
        players = make(f"white {number}"), make(f"black {number}")
        results[_result(variant(fen, seed=number), WHITE, *players)] += 1
    return results


def _result(game, side, ours, theirs):
    """0 if `side` wins, 1 for a draw, and 2 if it loses."""
    for _ in range(MOST_PLIES):
        if game.outcome():
            break
        game.push((ours if game.turn is side else theirs).choose(game))
    winner = game.outcome() and game.outcome().winner
    return 1 if winner is None else 0 if winner is side else 2


def in_words(results):
    wins, draws, losses = results
    points = score(wins, draws, losses)
    return f"{points.share:.0%} ({points.low:.0%} to {points.high:.0%}), +{wins} ={draws} -{losses}"
