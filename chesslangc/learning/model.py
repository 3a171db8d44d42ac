"""What is asked of the learner, and what comes of it."""

from dataclasses import dataclass

DEFAULT_LEARN_NODES = 400_000
FEWEST_DECIDED = 10  # With fewer wins to learn from, the weights are little more than a guess.

Weights = tuple[float, ...]


@dataclass(frozen=True)
class Course:
    """All that a model depends on, besides the rules."""

    seed: int = 0
    nodes: int = DEFAULT_LEARN_NODES
    run: int = 0  # Runs with one seed share no games.


@dataclass(frozen=True)
class Model:
    weights: Weights  # One for each feature.
    worths: dict[str, float]  # In log odds, for each type whose numbers ever changed.
    games: int
    decided: int  # The games that a side won.
    nodes: int
