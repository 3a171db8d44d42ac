"""Deals games to workers in batches, with only a few batches out at a time."""

import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait

from chesslangc.simulation.games import Plan
from chesslangc.simulation.tally import Tally
from chesslangc.simulation.workers import Workers

_BATCH_SECONDS = 0.2  # long enough to hide the cost of sending it, short enough to show progress
_BATCHES_PER_WORKER = 2  # so that none waits for its next
POLL_SECONDS = 0.5  # on Windows, Ctrl-C does not end a wait
_RECOUNT_SECONDS = 5.0


class Dealer:
    """`total` is whole at every moment, so it can be reported after Ctrl-C."""

    def __init__(self, plan: Plan, progress: Callable[[int], object] | None) -> None:
        self.total = Tally()
        self._plan = plan
        self._progress = progress
        self._dealt = 0
        self._out: set[Future[Tally]] = set()
        self._started = time.monotonic()

    def run(self, workers: Workers) -> None:
        try:
            self._deal_all(workers)
        except BaseException:
            self._salvage(workers)
            raise
        finally:
            for batch in self._out:
                batch.cancel()

    def _deal_all(self, workers: Workers) -> None:
        games = self._plan.settings.games
        count, counted_at = workers.count(), time.monotonic()
        while self._out or self._dealt < games:
            if time.monotonic() - counted_at > _RECOUNT_SECONDS:
                count, counted_at = workers.count(), time.monotonic()
            while self._dealt < games and len(self._out) < _BATCHES_PER_WORKER * count:
                numbers = range(self._dealt, self._dealt + self._batch_size(count))
                self._out.add(workers.executor.submit(workers.play, self._plan, numbers))
                self._dealt = numbers.stop
            for batch in wait(self._out, POLL_SECONDS, FIRST_COMPLETED).done:
                self._collect(batch)
                if self._progress:
                    self._progress(self.total.games)

    def _batch_size(self, workers: int) -> int:
        """Batches shrink towards the end, so that the workers finish together."""
        seconds = max(time.monotonic() - self._started, _BATCH_SECONDS)
        by_speed = int(self.total.games / seconds / workers * _BATCH_SECONDS)
        left = self._plan.settings.games - self._dealt
        return max(1, min(by_speed, left // (2 * _BATCHES_PER_WORKER * workers)))

    def _collect(self, batch: Future[Tally]) -> None:
        self._out.remove(batch)
        self.total += batch.result()

    def _salvage(self, workers: Workers) -> None:
        workers.stop(self._out)
        for batch in list(self._out):
            if batch.done() and not batch.cancelled() and not batch.exception():
                self._collect(batch)
