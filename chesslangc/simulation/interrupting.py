"""Stops the tasks of one run in a process that is not ours to end, even in the middle of a move."""

import ctypes
import threading
from collections import deque
from collections.abc import Callable

from chesslangc.simulation.workers import SimulationError

_lock = threading.Lock()
_runs: dict[int, str] = {}  # by the thread that works on each
_stopped: deque[str] = deque(maxlen=100)  # their tasks may still be waiting for a thread


class _StopError(BaseException):
    """No `Exception`, so that nothing in a game mistakes it for a failing rule."""


def interruptible(run: str, task: Callable[[], object]) -> object:
    thread = threading.get_ident()
    try:
        try:
            with _lock:
                if run in _stopped:
                    raise _StopError
                _runs[thread] = run
            return task()
        finally:
            with _lock:
                _runs.pop(thread, None)
    except _StopError:
        raise SimulationError("the run was stopped") from None


def interrupt(run: str) -> None:
    with _lock:
        _stopped.append(run)
        for thread in [thread for thread, each in _runs.items() if each == run]:
            del _runs[thread]
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(thread), ctypes.py_object(_StopError)
            )
