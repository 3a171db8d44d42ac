"""The dice that a search rolls in place of the game's."""

import random
from collections import defaultdict

# From try to try, each die after the first moves round its faces by one of these irrational steps.
_STEPS = (0.6180339887, 0.4142135624, 0.7320508076, 0.2360679775, 0.6457513111)


class Dice(random.Random):
    """Spreads a few tries of one move evenly over what the dice can show.

    All the moves of a ply get the same faces in the same try, so luck does not decide between them.
    """

    def __init__(self, rng: random.Random) -> None:
        self._offsets: dict[tuple[int, int], float] = defaultdict(rng.random)
        self.forget()

    def forget(self) -> None:
        """Makes the faces to come independent of all before."""
        self._offsets.clear()
        self.begin(0, 0, 1)

    def begin(self, ply: int, number: int, tries: int) -> None:
        self.thrown, self._ply, self._number, self._tries = 0, ply, number, tries

    def random(self) -> float:
        step = _STEPS[self.thrown % len(_STEPS)] if self.thrown else 1 / self._tries
        self.thrown += 1
        return (self._offsets[self._ply, self.thrown] + self._number * step) % 1
