"""Where games are played: on local processes, on a Dask cluster, or on any other executor."""

import ctypes
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from chesslang import ChessLangError
from chesslangc.simulation.games import Plan, play_games
from chesslangc.simulation.tally import Tally

_MOST_ON_WINDOWS = 61  # a limit of ProcessPoolExecutor's
_CONNECT_SECONDS = 10


class SimulationError(ChessLangError):
    """The workers cannot be reached, or have been lost."""


@dataclass(frozen=True)
class Workers:
    executor: Executor
    count: Callable[[], int]  # a cluster may grow
    play: Callable[[Plan, range], Tally] = play_games
    stop: Callable[[], None] | None = None  # has `play` return at once, with what is complete


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def local_workers(jobs: int) -> Iterator[Workers]:
    jobs = min(jobs, _MOST_ON_WINDOWS) if os.name == "nt" else jobs
    stopped = multiprocessing.RawValue(ctypes.c_bool)

    def stop() -> None:
        stopped.value = True

    pool = ProcessPoolExecutor(jobs, initializer=_enlist, initargs=(stopped,))
    try:
        yield Workers(pool, lambda: jobs, _play_until_stopped, stop)
    except BrokenExecutor as error:
        raise SimulationError("a worker process died; was it killed, or out of memory?") from error
    finally:
        stop()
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


@contextmanager
def dask_workers(address: str, jobs: int | None) -> Iterator[Workers]:
    """Dask itself gives the games of a lost worker to another."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise SimulationError("a scheduler needs Dask: pip install 'chesslangc[dask]'") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SimulationError(f"cannot reach a Dask scheduler at {address!r}: {error}") from None

    def count() -> int:
        return jobs or max(1, sum(client.nthreads().values()))

    with client:
        try:
            yield Workers(client.get_executor(pure=False), count)
        except KilledWorker as error:
            raise SimulationError("the same games killed one Dask worker after another") from error
        except (OSError, CancelledError) as error:
            raise SimulationError(f"lost the Dask scheduler at {address!r}") from error
