"""The store's database, written without MLflow, whose client takes seconds to import.

This is used only on the revisions of MLflow's schema on which the tests show that it gives what the client gives.
"""

import json
import sqlite3
import time
from pathlib import Path
from typing import Any

from snc_search.codec import digest
from snc_search.tracking.database import connected
from snc_search.tracking.ledgers.ledger import (
    RUN_NAME,
    SEARCH,
    Entry,
    LoggedExperiment,
    LoggedRun,
    Tags,
    dataset_source,
)
from snc_search.tracking.records import Subject

TESTED_REVISIONS = {"a8f7c2d654e9"}  # MLflow 3.19


class TableLedger:
    def __init__(self, store: Path) -> None:
        self._store = store

    def experiments(self, identity: str, name: str) -> list[LoggedExperiment]:
        query = """SELECT experiment_id, name, lifecycle_stage = 'active',
            (SELECT json_group_object(key, value) FROM experiment_tags WHERE experiment_id = e.experiment_id)
            FROM experiments e WHERE name = ?
            OR experiment_id IN (SELECT experiment_id FROM experiment_tags WHERE key = ? AND value = ?)"""
        rows = self._execute(query, name, SEARCH, identity)
        return [LoggedExperiment(str(id), name, bool(active), json.loads(tags)) for id, name, active, tags in rows]

    def create_experiment(self, name: str, artifact_location: str | None, tags: Tags) -> str:
        query = """INSERT INTO experiments (name, artifact_location, lifecycle_stage, creation_time, last_update_time)
            VALUES (?, ?, 'active', ?, ?)"""
        with connected(self._store) as database:
            experiment_id = str(database.execute(query, [name, artifact_location, _now(), _now()]).lastrowid)
            _set(database, "experiment_tags", "experiment_id", experiment_id, tags)
        return experiment_id

    def rename_experiment(self, experiment: LoggedExperiment, name: str) -> None:
        self._execute("UPDATE experiments SET name = ? WHERE experiment_id = ?", name, experiment.id)

    def restore_experiment(self, experiment_id: str) -> None:
        with connected(self._store) as database:
            query = "UPDATE runs SET lifecycle_stage = 'active', deleted_time = NULL WHERE experiment_id = ?"
            database.execute(query, [experiment_id])
            query = "UPDATE experiments SET lifecycle_stage = 'active' WHERE experiment_id = ?"
            database.execute(query, [experiment_id])

    def tag_experiment(self, experiment_id: str, tags: Tags) -> None:
        with connected(self._store) as database:
            _set(database, "experiment_tags", "experiment_id", experiment_id, tags)

    def runs(self, experiment_id: str) -> list[LoggedRun]:
        query = """SELECT run_uuid, lifecycle_stage = 'active', start_time, json_group_object(key, value)
            FROM runs JOIN tags USING (run_uuid) WHERE experiment_id = ? GROUP BY run_uuid"""
        rows = self._execute(query, experiment_id)
        return [LoggedRun(id, bool(active), start, json.loads(tags)) for id, active, start, tags in rows]

    def write_runs(self, experiment_id: str, subject: Subject, entries: list[Entry]) -> list[str]:
        with connected(self._store) as database:
            query = "SELECT artifact_location FROM experiments WHERE experiment_id = ?"
            (location,) = database.execute(query, [experiment_id]).fetchone()
            dataset_id = _add_dataset(database, experiment_id, subject)
            for entry in entries:
                if entry.is_new:
                    _create_run(database, experiment_id, location, dataset_id, entry.run)
                _write_figures(database, entry)
        return [entry.run.id for entry in entries]

    def tag_runs(self, tags_by_run: dict[str, Tags]) -> None:
        with connected(self._store) as database:
            for run_id, tags in tags_by_run.items():
                _tag_run(database, run_id, tags)

    def delete_runs(self, run_ids: list[str]) -> None:
        with connected(self._store) as database:
            query = "UPDATE runs SET lifecycle_stage = 'deleted', deleted_time = ? WHERE run_uuid = ?"
            database.executemany(query, [(_now(), run_id) for run_id in run_ids])

    def _execute(self, query: str, *values: str) -> list[Any]:
        with connected(self._store) as database:
            return database.execute(query, values).fetchall()


def _add_dataset(database: sqlite3.Connection, experiment_id: str, subject: Subject) -> str:
    dataset_id = digest(subject.name, subject.dataset, subject.corpus)
    dataset = {"dataset_uuid": dataset_id, "name": subject.dataset, "digest": subject.corpus}
    source = {"dataset_source_type": "local", "dataset_source": dataset_source(subject)}
    _add(database, "datasets", experiment_id=experiment_id, **dataset, **source)
    return dataset_id


def _create_run(database: sqlite3.Connection, experiment: str, location: str, dataset: str, run: LoggedRun) -> None:
    place = {"experiment_id": experiment, "artifact_uri": f"{location}/{run.id}/artifacts"}
    _add(database, "runs", run_uuid=run.id, user_id="unknown", start_time=run.start, **place)
    ends = {"source_type": "DATASET", "source_id": dataset, "destination_type": "RUN", "destination_id": run.id}
    _add(database, "inputs", input_uuid=run.id, **ends)
    _tag_run(database, run.id, run.tags)


def _write_figures(database: sqlite3.Connection, entry: Entry) -> None:
    run_id, now = entry.run.id, _now()
    query = "UPDATE runs SET status = ?, end_time = ?, lifecycle_stage = 'active', deleted_time = NULL"
    database.execute(f"{query} WHERE run_uuid = ?", [entry.status, entry.end, run_id])
    _set(database, "params", "run_uuid", run_id, entry.params)
    _tag_run(database, run_id, entry.tags)
    rows = [(run_id, key, value, now) for key, value in entry.metrics.items()]
    for table in ("metrics", "latest_metrics"):
        database.execute(f"DELETE FROM {table} WHERE run_uuid = ?", [run_id])
        columns = "run_uuid, key, value, timestamp, step, is_nan"
        database.executemany(f"INSERT INTO {table} ({columns}) VALUES (?, ?, ?, ?, 0, 0)", rows)


def _tag_run(database: sqlite3.Connection, run_id: str, tags: Tags) -> None:
    _set(database, "tags", "run_uuid", run_id, tags)
    if RUN_NAME in tags:
        database.execute("UPDATE runs SET name = ? WHERE run_uuid = ?", [tags[RUN_NAME], run_id])


def _set(database: sqlite3.Connection, table: str, owner_column: str, owner: str, values: dict[str, str]) -> None:
    rows = [(owner, key, value) for key, value in values.items()]
    database.executemany(f"REPLACE INTO {table} ({owner_column}, key, value) VALUES (?, ?, ?)", rows)


def _add(database: sqlite3.Connection, table: str, **row: Any) -> None:
    """Insert a row unless it is there."""
    query = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))}) ON CONFLICT DO NOTHING"
    database.execute(query, list(row.values()))


def _now() -> int:
    return int(time.time() * 1000)
