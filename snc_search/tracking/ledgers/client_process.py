"""MLflow's client in a process of its own, with its own environment."""

import os
import re
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, cast

from snc_search.errors import SncSearchError
from snc_search.study.execution.processes import Process
from snc_search.tracking.environment import mlflow_environment
from snc_search.tracking.ledgers.ledger import ServerLedger

_CAUSES = (
    r"No module named '[\w.]+'|Unable to locate credentials|AccessDenied|error code \d+|Connection refused|timed out"
)


class ClientError(SncSearchError):
    """Any failure of the client, as "kind: message". MLflow's own errors would import it wherever they are raised."""

    @property
    def cause(self) -> str:
        """What may be shown of a server's error, whose message may hold credentials."""
        known = re.search(_CAUSES, str(self))
        return known[0] if known else str(self).partition(":")[0]


@contextmanager
def client_ledger(uri: str) -> Iterator[ServerLedger]:
    """It returns at once, while the process imports MLflow."""
    process = Process()
    try:
        process.submit(_import_mlflow)
        yield cast(ServerLedger, _Forwarder(process, uri))
    finally:
        process.shutdown()


class _Forwarder:
    """Passes each call to the ledger in the process."""

    def __init__(self, process: Process, uri: str) -> None:
        self._process, self._uri = process, uri

    def __getattr__(self, method: str) -> Callable[..., Any]:
        return partial(self._forward, method)

    def _forward(self, method: str, *arguments: Any) -> Any:
        try:
            return self._process.submit(_call, self._uri, method, arguments).result()
        except BrokenExecutor as error:
            raise ClientError("MLflow's client died") from error


def _import_mlflow() -> None:
    os.environ.update(mlflow_environment())  # MLflow reads it when it is first imported
    import mlflow  # noqa: F401


def _call(uri: str, method: str, arguments: tuple[Any, ...]) -> Any:
    try:
        return getattr(_ledger(uri), method)(*arguments)
    except Exception as error:
        raise ClientError(f"{getattr(error, 'error_code', type(error).__name__)}: {error}") from None


@cache
def _ledger(uri: str) -> ServerLedger:
    from snc_search.tracking.ledgers.client import ClientLedger

    return ClientLedger(uri)
