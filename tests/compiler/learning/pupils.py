"""Players that need no time to learn."""

from chesslangc import players
from chesslangc.learning import cache
from chesslangc.learning.features import features_of
from chesslangc.learning.model import Course, Model

_PAWN = 0.3  # About what a pawn comes to be worth in chess.


def by_value(variant):
    """A model that knows only each type's `value`."""
    features = features_of(variant)
    weights = [0.0] * len(features.priors)
    for name, kind in variant.spec.piece_types.items():
        weights[features.count_column(name)] = _PAWN * kind.value
    return Model(tuple(weights), {}, games=0, decided=0, nodes=0)


def teach(variant, nodes):
    """Puts that model where `play` and `serve` look for one."""
    cache.store(cache.entry_for(variant, Course(nodes=nodes)), by_value(variant))


class _ByValue:
    def __init__(self, seed, nodes):
        self._seed, self._nodes = seed, nodes

    def choose(self, game):
        model = by_value(type(game))
        return players.make_player("learned", self._seed, self._nodes, model=model).choose(game)


def make_player(name, seed, nodes=players.DEFAULT_NODES):
    """As the real one, but `learned` goes by `value`."""
    return _ByValue(seed, nodes) if name == "learned" else players.make_player(name, seed, nodes)
