"""Has the workers play the games that the `learned` player learns from."""

from collections.abc import Callable
from concurrent.futures import wait
from functools import partial

from chesslang import Game
from chesslangc.learning.course import model_of
from chesslangc.learning.model import Course, Model
from chesslangc.learning.self_play import Episode, Lesson, practise_all
from chesslangc.simulation.dealing import POLL_SECONDS
from chesslangc.simulation.workers import Workers

_BATCHES_PER_WORKER = 8  # Games differ in length, and a round ends with its slowest batch.


def learn_on(
    workers: Workers,
    variant: type[Game],
    course: Course,
    progress: Callable[[int], object] | None = None,
) -> Model:
    """The model is the same on any workers. `progress` is given the nodes of play so far."""
    return model_of(variant, course, partial(_practise_on, workers, variant), progress)


def _practise_on(
    workers: Workers, variant: type[Game], lesson: Lesson, numbers: range
) -> list[Episode]:
    size = 1 + len(numbers) // (_BATCHES_PER_WORKER * workers.count())
    batches = []
    try:
        for start in range(0, len(numbers), size):
            some = numbers[start : start + size]
            batches.append(workers.executor.submit(practise_all, variant, lesson, some))
        while wait(batches, POLL_SECONDS).not_done:
            pass
        return [episode for batch in batches for episode in batch.result()]
    except BaseException:
        workers.stop(batches)
        for batch in batches:
            batch.cancel()
        raise
