"""Where games are played: on local processes, or on any other executor."""

import ctypes
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from chesslang import ChessLangError
from chesslangc.simulation.games import Plan, play_games
from chesslangc.simulation.tally import Tally

_MOST_ON_WINDOWS = 61  # a limit of ProcessPoolExecutor's
_GRACE_SECONDS = 1.0  # for a stopped worker to finish its move, and hand in what is complete


class SimulationError(ChessLangError):
    """The workers cannot be reached, or have been lost."""


@dataclass(frozen=True)
class Workers:
    executor: Executor
    count: Callable[[], int]  # a cluster may grow
    play: Callable[[Plan, range], Tally] = play_games
    stop: Callable[[Collection[Future[Any]]], None] = lambda batches: None  # ends these at once


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def local_workers(jobs: int) -> Iterator[Workers]:
    jobs = min(jobs, _MOST_ON_WINDOWS) if os.name == "nt" else jobs
    stopped = multiprocessing.RawValue(ctypes.c_bool)
    pool = ProcessPoolExecutor(jobs, initializer=_enlist, initargs=(stopped,))

    def stop(batches: Collection[Future[Any]]) -> None:
        stopped.value = True
        try:
            wait(batches, _GRACE_SECONDS)
        finally:
            if not all(batch.done() for batch in batches):
                for process in list(pool._processes.values()):  # public only from Python 3.14
                    process.kill()
                wait(batches)

    try:
        yield Workers(pool, lambda: jobs, _play_until_stopped, stop)
    except BrokenExecutor as error:
        raise SimulationError("a worker process died; was it killed, or out of memory?") from error
    finally:
        stopped.value = True
        pool.shutdown(cancel_futures=True)


_stopped: Any = None  # in a worker process, the flag that it shares with its parent


def _enlist(stopped: Any) -> None:
    global _stopped
    _stopped = stopped
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a terminal sends Ctrl-C to the workers too
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play_until_stopped(plan: Plan, numbers: range) -> Tally:
    return play_games(plan, numbers, lambda: bool(_stopped.value))
