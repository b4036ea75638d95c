"""The store's own MLflow database."""

import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from filelock import FileLock

from snc_search.corpus.datasets.downloads import download_folder
from snc_search.errors import StoreError, unwritable
from snc_search.files import write_atomically
from snc_search.tracking.ledger import SEARCH

_CANNOT_WRITE = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_BUSY", "SQLITE_PERM")


def artifact_root(store: Path) -> str:
    return (store / "artifacts").as_uri()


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
    with FileLock(store / "mlflow.lock"):
        if not _exists(store):
            (store / "mlflow.db-journal").unlink(missing_ok=True)
            write_atomically(store / "mlflow.db", _empty_database().read_bytes())
    with connected(store) as database:
        _follow_move(database, artifact_root(store))


def local_uri(store: Path) -> str:
    """The database's address for MLflow itself, after any migration that a newer MLflow needs."""
    prepare(store)
    with connected(store) as database:
        database.execute("ATTACH ? AS empty", [str(_empty_database())])
        outdated = database.execute(
            "SELECT * FROM alembic_version EXCEPT SELECT * FROM empty.alembic_version"
        ).fetchall()
    if outdated:
        _upgrade(store, outdated[0][0])
    return _uri(store)


def experiment_ids(store: Path) -> dict[str, str]:
    if not _exists(store):
        return {}
    query = "SELECT name, experiment_id FROM experiments WHERE lifecycle_stage = 'active' AND experiment_id > 0"
    with connected(store) as database:
        return {name: str(number) for name, number in database.execute(f"{query} ORDER BY experiment_id")}


def _exists(store: Path) -> bool:
    return (store / "mlflow.db").exists() and (store / "mlflow.db").stat().st_size > 0


def _upgrade(store: Path, revision: str) -> None:
    """Migrate a copy, so that a failure leaves the database as it was. The original stays as a backup."""
    with FileLock(store / "mlflow.lock"), TemporaryDirectory(dir=store) as scratch:
        original = (store / "mlflow.db").read_bytes()
        Path(scratch, "mlflow.db").write_bytes(original)
        command = [sys.executable, "-m", "mlflow", "db", "upgrade", _uri(Path(scratch))]
        ended = subprocess.run(command, check=False, capture_output=True, text=True, errors="replace")
        if ended.returncode:
            cause = ended.stderr.strip().rpartition("\n")[2]
            raise StoreError(
                f"MLflow {version('mlflow')} could not migrate {store / 'mlflow.db'}, which is unchanged: {cause} "
                "Install the MLflow that wrote it, or move it away: each search logs its runs again when it is resumed."
            )
        write_atomically(store / f"mlflow.db.before-upgrade-{revision}", original)
        Path(scratch, "mlflow.db").replace(store / "mlflow.db")


def _uri(folder: Path) -> str:
    return f"sqlite:///{quote((folder / 'mlflow.db').as_posix(), safe='/:')}"


def _empty_database() -> Path:
    """MLflow takes seconds to make one, so it does that once for each of its versions."""
    path = download_folder("mlflow") / f"empty-{version('mlflow')}.db"
    if not path.exists():
        from mlflow.store.tracking.sqlalchemy_store import SqlAlchemyStore

        with TemporaryDirectory() as folder:
            SqlAlchemyStore(_uri(Path(folder)), folder).engine.dispose()
            write_atomically(path, Path(folder, "mlflow.db").read_bytes())
    return path


def _follow_move(database: sqlite3.Connection, root: str) -> None:
    """MLflow keeps absolute artifact paths, which a moved or copied store must not go on using."""
    ours = """SELECT experiment_id, artifact_location, value FROM experiments JOIN experiment_tags USING (experiment_id)
        WHERE key = ? UNION SELECT 0, artifact_location, '0' FROM experiments WHERE experiment_id = 0"""
    for experiment, old, folder in database.execute(ours, [SEARCH]).fetchall():
        if (new := f"{root}/{folder}") != old:
            database.execute("UPDATE experiments SET artifact_location = ? WHERE experiment_id = ?", [new, experiment])
            query = "UPDATE runs SET artifact_uri = ? || substr(artifact_uri, ?) WHERE experiment_id = ?"
            database.execute(query, [root, old.rfind("/") + 1, experiment])
