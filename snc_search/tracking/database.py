"""The store's own MLflow database."""

import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from filelock import FileLock

FOLDER_TAG = "snc.search"


def local_uri(store: Path) -> str:
    """Create the database if need be, point its artifacts at this folder, and return its address."""
    path = store / "mlflow.db"
    with FileLock(store / "mlflow.lock"):
        if not path.exists():
            _create(path)
        _follow_move(path)
    return _uri(path)


def artifact_root(store: Path) -> str:
    return (store / "artifacts").as_uri()


def _uri(path: Path) -> str:
    return f"sqlite:///{quote(path.as_posix())}"


def _create(path: Path) -> None:
    """Build under another name, because a kill halfway leaves a database that MLflow cannot open."""
    from mlflow.store.tracking.sqlalchemy_store import SqlAlchemyStore

    partial = path.with_name("mlflow.new")
    for leftover in path.parent.glob("mlflow.new*"):
        leftover.unlink()
    SqlAlchemyStore(_uri(partial), artifact_root(path.parent)).engine.dispose()
    partial.rename(path)


def _follow_move(path: Path) -> None:
    """MLflow keeps absolute artifact paths, which a moved or copied store must not go on using."""
    with closing(sqlite3.connect(path, timeout=60)) as database, database:
        ours = """SELECT experiment_id, artifact_location, value
            FROM experiments JOIN experiment_tags USING (experiment_id) WHERE key = ?"""
        for experiment, old, folder in database.execute(ours, [FOLDER_TAG]).fetchall():
            new = f"{artifact_root(path.parent)}/{folder}"
            if new != old:
                database.execute(
                    "UPDATE experiments SET artifact_location = ? WHERE experiment_id = ?", [new, experiment]
                )
                database.execute(
                    "UPDATE runs SET artifact_uri = ? || '/' || run_uuid || '/artifacts' WHERE experiment_id = ?",
                    [new, experiment],
                )


def experiment_ids(store: Path) -> dict[str, str]:
    if not (store / "mlflow.db").exists():
        return {}
    query = "SELECT name, experiment_id FROM experiments WHERE lifecycle_stage = 'active' AND experiment_id > 0"
    with closing(sqlite3.connect(store / "mlflow.db", timeout=60)) as database:
        return {name: str(number) for name, number in database.execute(f"{query} ORDER BY experiment_id")}
