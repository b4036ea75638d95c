"""Workers on a Dask cluster, behind the same executor interface as local ones."""

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from typing import Any

from snc_search.errors import InputError
from snc_search.study.execution.events import Listener, Note
from snc_search.study.execution.processes import WORKER_ENVIRONMENT
from snc_search.study.execution.workers import Workers

_ONE_AT_A_TIME = threading.Lock()


class _Cluster(Executor):
    def __init__(self, client: Any) -> None:
        self._executor = client.get_executor(pure=False)

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **_: Any) -> Future[Any]:
        # Wrapped, because Dask would look inside lists and tuples for tasks of its own.
        return self._executor.submit(_run_alone, partial(function, *arguments))

    def shutdown(self, *_: Any, **__: Any) -> None:
        self._executor.shutdown(wait=False)


def _run_alone(task: Callable[[], Any]) -> Any:
    """As in a local worker: one task at a time, on one thread, so that results are the same."""
    from threadpoolctl import threadpool_limits

    os.environ.update(WORKER_ENVIRONMENT)
    with _ONE_AT_A_TIME, threadpool_limits(1):
        return task()


@contextmanager
def cluster_workers(address: str, jobs: int | None, emit: Listener) -> Iterator[Workers]:
    try:
        import dask.config
        from distributed import Client
    except ImportError:
        raise InputError('--scheduler needs Dask. Install it with: pip install "dask[distributed]"') from None
    try:
        client = Client(address, set_as_default=False, timeout=15)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}: {error}") from None
    with client, dask.config.set({"distributed.admin.large-graph-warning-threshold": "10GB"}):
        if not client.nthreads():
            emit(Note(f"Waiting for a worker at {address}."))
            client.wait_for_workers(1)
        versions = client.run(version, "snc-search", on_error="return")
        if any(each != version("snc-search") for each in versions.values()):
            raise InputError(f"Every worker needs snc-search {version('snc-search')}, but they have: {versions}.")
        emit(Note(f"Sending the texts to {len(versions)} workers at {address}.", important=True))
        yield Workers(partial(_Cluster, client), jobs or 2 * len(versions), place=address)
