"""A light MLflow server over the store, on this machine only."""

import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryFile

import psutil
from filelock import FileLock

from snc_search.errors import InputError, SncSearchError
from snc_search.study.store import is_held
from snc_search.tracking.database import artifact_root, local_uri
from snc_search.tracking.environment import mlflow_environment
from snc_search.tracking.proxy import HOST, Proxy
from snc_search.tracking.store_experiments import refresh_experiments

USUAL_PORT = 5000


@contextmanager
def serving(store: Path, port: int | None = None) -> Iterator[tuple[str, subprocess.Popen[bytes]]]:
    """Start the server, and give its address once it answers."""
    with Proxy(free_port(port)) as proxy:
        uri = local_uri(store)
        refresh_experiments(store)
        proxy.mlflow_port = free_port(0)
        with _mlflow_server(store, uri, proxy.mlflow_port) as server, _announced(store, proxy.server_port):
            threading.Thread(target=proxy.serve_forever, daemon=True).start()
            try:
                yield _address(proxy.server_port), server
            finally:
                proxy.shutdown()


def store_address(store: Path) -> str:
    """Where some process is serving this store now, or else where `ui` usually would."""
    ports = (int(path.stem) for path in store.glob("serving/*.lock") if is_held(path))
    return _address(next(ports, USUAL_PORT))


def _address(port: int) -> str:
    return f"http://{HOST}:{port}/"


def free_port(wanted: int | None) -> int:
    """By default the usual one, or else any."""
    for port in [USUAL_PORT, 0] if wanted is None else [wanted]:
        with suppress(OSError, OverflowError), socket.create_server((HOST, port)) as probe:
            return int(probe.getsockname()[1])
    raise InputError(f"Port {wanted} is not free. Choose another --port, or leave it out.")


@contextmanager
def _announced(store: Path, port: int) -> Iterator[None]:
    """A lock, unlike a file, does not outlive a kill or go with a copy of the store."""
    path = store / "serving" / f"{port}.lock"
    try:
        with FileLock(path):
            yield
    finally:
        with suppress(OSError):
            path.unlink()


@contextmanager
def _mlflow_server(store: Path, uri: str, port: int) -> Iterator[subprocess.Popen[bytes]]:
    command = [sys.executable, "-m", "mlflow", "server", "--host", HOST, "--port", str(port), "--workers", "1"]
    command += ["--backend-store-uri", uri, "--default-artifact-root", artifact_root(store), "--no-serve-artifacts"]
    with (
        TemporaryFile() as log,
        subprocess.Popen(command, env=mlflow_environment(), stdout=log, stderr=log, cwd=store) as server,
    ):
        try:
            while not _answers(port):
                if server.poll() is not None:
                    log.seek(0)
                    raise SncSearchError(
                        f"The MLflow server did not start:\n{log.read().decode(errors='replace')[-2000:]}"
                    )
                time.sleep(0.1)
            yield server
        finally:
            with suppress(psutil.NoSuchProcess):
                for child in psutil.Process(server.pid).children(recursive=True):
                    child.terminate()
            server.terminate()


def _answers(port: int) -> bool:
    connection = HTTPConnection(HOST, port, timeout=5)
    try:
        connection.request("GET", "/health")
        return connection.getresponse().status == 200
    except OSError:
        return False
    finally:
        connection.close()
