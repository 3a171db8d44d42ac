"""A game's model: from the cache, or else by learning it now."""

import threading
from collections.abc import Callable

from chesslang import Game
from chesslangc.learning import cache
from chesslangc.learning.model import Course, Model
from chesslangc.learning.training import Practice, train

_one_at_a_time = threading.Lock()  # A second thread should wait for the cache, not learn as well.


def model_of(
    variant: type[Game],
    course: Course,
    practice: Practice | None = None,
    progress: Callable[[int], object] | None = None,
) -> Model:
    """`progress` is given the nodes of play so far."""
    progress = progress or (lambda nodes: None)
    entry = cache.entry_for(variant, course)
    with _one_at_a_time:
        if known := cache.load(entry):
            return known
        progress(0)
        for model in train(variant, course, practice):
            progress(min(model.nodes, course.nodes))
        cache.store(entry, model)
        return model
