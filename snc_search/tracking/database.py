"""The store's own MLflow database."""

import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote, unquote

from filelock import FileLock

from snc_search.corpus.datasets.downloads import download_folder
from snc_search.errors import SncSearchError, StoreError, unwritable
from snc_search.files import write_atomically
from snc_search.tracking.environment import mlflow_environment
from snc_search.tracking.ledgers.ledger import SEARCH

_CANNOT_WRITE = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_BUSY", "SQLITE_PERM")


def artifact_root(store: Path) -> str:
    return (store / "artifacts").as_uri()


def is_store_database(uri: str, store: Path) -> bool:
    """`mlflow.set_tracking_uri` leaves its address in the environment, where it would be taken for a server's."""
    return (
        uri.startswith("sqlite:///") and Path(unquote(uri.removeprefix("sqlite:///"))).resolve() == store / "mlflow.db"
    )


@contextmanager
def connected(store: Path) -> Iterator[sqlite3.Connection]:
    """One transaction."""
    path = store / "mlflow.db"
    try:
        with closing(sqlite3.connect(path, timeout=120)) as database, database:
            yield database
    except sqlite3.DatabaseError as error:
        remedy = "If it is damaged, move it away: each search logs its runs again when it is resumed."
        if getattr(error, "sqlite_errorname", "").startswith(_CANNOT_WRITE):
            raise unwritable(path, error) from error
        raise StoreError(f"Cannot use {path}: {error}. {remedy}") from error


def prepare(store: Path) -> None:
    """Create the database if need be, and point its artifacts at this folder."""
    if not _exists(store):
        with FileLock(store / "mlflow.lock"):
            if not _exists(store):  # another search may have made it meanwhile
                (store / "mlflow.db-journal").unlink(missing_ok=True)
                write_atomically(store / "mlflow.db", (_empty_store() / "mlflow.db").read_bytes())
    with connected(store) as database:
        _follow_move(database, artifact_root(store))


def schema_revision(store: Path) -> str:
    with connected(store) as database:
        return str(database.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0])


def local_uri(store: Path) -> str:
    """The database's address for MLflow itself, after any migration that a newer MLflow needs."""
    prepare(store)
    with FileLock(store / "mlflow.lock"):
        if (revision := schema_revision(store)) != schema_revision(_empty_store()):
            _upgrade(store, revision)
    return _uri(store)


def _exists(store: Path) -> bool:
    return (store / "mlflow.db").exists() and (store / "mlflow.db").stat().st_size > 0


def _upgrade(store: Path, revision: str) -> None:
    """Migrate a copy, so that a failure leaves the database as it was. The original stays as a backup."""
    with TemporaryDirectory(dir=store) as scratch:
        original = (store / "mlflow.db").read_bytes()
        Path(scratch, "mlflow.db").write_bytes(original)
        if cause := _failure_of(["-m", "mlflow", "db", "upgrade"], Path(scratch)):
            raise StoreError(
                f"MLflow {version('mlflow')} could not migrate {store / 'mlflow.db'}, which is unchanged: {cause} "
                "Install the MLflow that wrote it, or move it away: each search logs its runs again when it is resumed."
            )
        write_atomically(store / f"mlflow.db.before-upgrade-{revision}", original)
        Path(scratch, "mlflow.db").replace(store / "mlflow.db")


def _empty_store() -> Path:
    """A folder with an empty database. MLflow takes seconds to make one, so it does that once for each version."""
    folder = download_folder("mlflow") / version("mlflow")
    if not _exists(folder):
        with TemporaryDirectory() as scratch:
            program = "import sys, mlflow; mlflow.MlflowClient(sys.argv[1]).search_experiments()"
            if cause := _failure_of(["-c", program], Path(scratch)):
                raise SncSearchError(f"MLflow {version('mlflow')} could not make a database: {cause}")
            write_atomically(folder / "mlflow.db", Path(scratch, "mlflow.db").read_bytes())
    return folder


def _failure_of(arguments: list[str], folder: Path) -> str:
    """Run Python on the address of a folder's database, and return its last words if it fails."""
    command = [sys.executable, *arguments, _uri(folder)]
    ended = subprocess.run(command, cwd=folder, env=mlflow_environment(), capture_output=True, errors="replace")
    if not ended.returncode:
        return ""
    return ended.stderr.strip().rpartition("\n")[2] or f"It ended with status {ended.returncode}."


def _uri(folder: Path) -> str:
    return f"sqlite:///{quote((folder / 'mlflow.db').as_posix(), safe='/:')}"


def _follow_move(database: sqlite3.Connection, root: str) -> None:
    """MLflow keeps absolute artifact paths, which a moved or copied store must not go on using.

    Its client cannot change them, so this is done in the tables whatever their revision.
    """
    ours = """SELECT experiment_id, artifact_location, value FROM experiments JOIN experiment_tags USING (experiment_id)
        WHERE key = ? UNION SELECT 0, artifact_location, '0' FROM experiments WHERE experiment_id = 0"""
    for experiment, old, folder in database.execute(ours, [SEARCH]).fetchall():
        if (new := f"{root}/{folder}") != old:
            database.execute("UPDATE experiments SET artifact_location = ? WHERE experiment_id = ?", [new, experiment])
            query = "UPDATE runs SET artifact_uri = ? || substr(artifact_uri, ?) WHERE experiment_id = ?"
            database.execute(query, [root, old.rfind("/") + 1, experiment])
