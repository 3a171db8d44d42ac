"""The choice of where games are played."""

from concurrent.futures import Executor
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

from chesslangc.simulation.workers import Workers, available_cores, local_workers


@dataclass(frozen=True)
class Venue:
    jobs: int | None = None
    scheduler: str | None = None
    executor: Executor | None = None

    def workers(self, most: int | None = None) -> AbstractContextManager[Workers]:
        """`most` is how many there is work for."""
        if self.scheduler is not None:
            if self.executor is not None:
                raise ValueError("give a scheduler or an executor, not both")
            from chesslangc.simulation.cluster import dask_workers  # It reads all of our code.

            return dask_workers(self.scheduler, self.jobs)
        count = self.jobs or available_cores()
        count = min(count, most or count)
        if self.executor:
            return nullcontext(Workers(self.executor, lambda: count))
        return local_workers(count)
