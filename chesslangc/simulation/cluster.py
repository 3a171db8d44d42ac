"""Workers on a Dask cluster, every one of which must run the same code as this process."""

import pickle
import pkgutil
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from chesslangc import release
from chesslangc.simulation.interrupting import interrupt, interruptible
from chesslangc.simulation.workers import SimulationError, Workers

if TYPE_CHECKING:
    from distributed import Client

_CONNECT_SECONDS = 10
_STOP_SECONDS = 2
_ANOTHER_RELEASE = "has another release of chesslangc"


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
    run = uuid.uuid4().hex

    def count() -> int:
        return jobs or max(1, sum(client.nthreads().values()))

    def stop(batches: object) -> None:
        if client.status == "running":
            call = _packed(interrupt, run)
            with suppress(OSError):
                client.run(pickle.loads, call, on_error="ignore", callback_timeout=_STOP_SECONDS)

    with client:
        try:
            _check_cluster(client)
            yield Workers(_CheckingExecutor(client.get_executor(pure=False), run), count, stop=stop)
        except ImportError as error:
            raise _refusal("a Dask worker that joined later", _fault(error)) from None
        except KilledWorker as error:
            raise SimulationError("the same games killed one Dask worker after another") from error
        except (OSError, CancelledError) as error:
            raise SimulationError(f"lost the Dask scheduler at {address!r}") from error


def _check_cluster(client: "Client") -> None:
    """Only the standard library is sent, since a worker dies of a task that it cannot import."""
    question = pkgutil.resolve_name, f"{release.__name__}:DIGEST"
    try:
        scheduler = client.run_on_scheduler(*question)
    except (ImportError, AttributeError) as error:
        scheduler = error
    answers = {"the Dask scheduler": scheduler}
    for address, answer in sorted(client.run(*question, on_error="return").items()):
        if not isinstance(answer, OSError):  # that worker has just gone
            answers[f"the Dask worker at {address}"] = answer
    for who, answer in answers.items():
        if answer != release.DIGEST:
            raise _refusal(who, _fault(answer))


def _fault(answer: object) -> str:
    missing = answer.name if isinstance(answer, ModuleNotFoundError) else None
    if missing and not missing.startswith(("chesslangc.", "chesslang.")):
        return f"lacks the package {missing}"
    return _ANOTHER_RELEASE


def _refusal(who: str, fault: str) -> SimulationError:
    return SimulationError(f"{who} {fault}; install this release there, and restart it")


class _CheckingExecutor(Executor):
    """Sends tasks as bytes, so that an unfit worker which joins later fails them and lives."""

    def __init__(self, executor: Executor, run: str) -> None:
        self._executor = executor
        self._run = run

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        task = _packed(_checked, release.DIGEST, self._run, partial(fn, *args, **kwargs))
        return self._executor.submit(pickle.loads, task)


def _checked(digest: str, run: str, task: Callable[[], object]) -> object:
    if digest != release.DIGEST:
        raise ImportError(f"this worker {_ANOTHER_RELEASE}")
    return interruptible(run, task)


@dataclass
class _Call:
    function: Callable[..., object]
    arguments: tuple[object, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return self.function, self.arguments


def _packed(function: Callable[..., object], *arguments: object) -> bytes:
    """Unpickling these bytes makes the call."""
    return pickle.dumps(_Call(function, arguments))
