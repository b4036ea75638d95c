"""The runs in the store's own database.

MLflow's client takes 25 ms a run and seconds to import, which is longer than a search computes. So rows go
straight into MLflow's tables, many runs to a transaction. The tests read them back through its client.
"""

import json
import sqlite3
import time
from pathlib import Path
from typing import Any

from snc_search.codec import digest
from snc_search.files import write_files
from snc_search.tracking.database import artifact_root, connected, prepare
from snc_search.tracking.ledger import (
    CONTENT,
    FILES,
    FINGERPRINT,
    GROUP,
    SEARCH,
    LoggedRun,
    closing_tags,
    experiment_tags,
    lacks_artifacts,
    name_apart,
    naming_tags,
)
from snc_search.tracking.records import RunRecord, Subject


class LocalLedger:
    def __init__(self, store: Path, subject: Subject) -> None:
        self._store, self._subject = store, subject
        self._dataset = digest(subject.name, subject.dataset, subject.corpus)
        prepare(store)

    def held(self, group: str) -> list[LoggedRun]:
        query = """SELECT run_uuid, lifecycle_stage, json_group_object(key, value)
            FROM runs JOIN tags USING (run_uuid) WHERE experiment_id = ? AND key LIKE 'snc.%' GROUP BY run_uuid"""
        with connected(self._store) as database:
            rows = database.execute(query, [self._experiment(database)]).fetchall()
        runs = (LoggedRun(run_id, stage == "active", json.loads(tags)) for run_id, stage, tags in rows)
        ours = [run for run in runs if (run.tags.get(SEARCH), run.tags.get(GROUP)) == (self._subject.identity, group)]
        for run in ours:
            files = json.loads(run.tags.get(FILES, "null"))
            if files is None or not all((self._folder(run.run_id) / name).is_file() for name in files):
                run.tags.pop(CONTENT, None)  # so that deleted artifacts are written again
                run.tags.pop(FINGERPRINT, None)
        return ours

    def _folder(self, run_id: str) -> Path:
        return self._store / "artifacts" / self._subject.identity / run_id / "artifacts"

    def write(self, group: str, changes: list[tuple[RunRecord, LoggedRun | None]]) -> None:
        subject, runs, file_lists = self._subject, {}, {}
        for record, held in changes:
            run_id = held.run_id if held else digest(subject.name, subject.identity, record.key)
            if lacks_artifacts(record, held):
                write_files(self._folder(run_id), files := record.artifacts())
                file_lists[run_id] = {FILES: json.dumps(list(files))}
            runs[run_id] = record
        with connected(self._store) as database:
            experiment = self._experiment(database)
            for run_id, record in runs.items():
                self._write_run(database, experiment, group, run_id, record, file_lists.get(run_id, {}))

    def retire(self, run_ids: list[str]) -> None:
        with connected(self._store) as database:
            query = "UPDATE runs SET lifecycle_stage = 'deleted', deleted_time = ? WHERE run_uuid = ?"
            database.executemany(query, [(_now(), run_id) for run_id in run_ids])

    def _experiment(self, database: sqlite3.Connection) -> int:
        subject, location = self._subject, f"{artifact_root(self._store)}/{self._subject.identity}"
        query = "SELECT value FROM experiments JOIN experiment_tags USING (experiment_id) WHERE name = ? AND key = ?"
        for (holder,) in database.execute(query, [subject.name, SEARCH]).fetchall():
            if holder != subject.identity:
                rename = "UPDATE OR IGNORE experiments SET name = ? WHERE name = ?"
                database.execute(rename, [name_apart(subject.name, holder), subject.name])
        times = {"creation_time": _now(), "last_update_time": _now()}
        _add(database, "experiments", name=subject.name, artifact_location=location, **times)
        query = "UPDATE experiments SET lifecycle_stage = 'active' WHERE name = ? RETURNING experiment_id"
        (experiment,) = database.execute(query, [subject.name]).fetchone()
        for key, value in experiment_tags(subject).items():
            _add(database, "experiment_tags", experiment_id=experiment, key=key, value=value)
        source = {"dataset_source_type": "local", "dataset_source": json.dumps({"uri": subject.dataset})}
        dataset = {"dataset_uuid": self._dataset, "name": subject.dataset, "digest": subject.corpus}
        _add(database, "datasets", experiment_id=experiment, **dataset, **source)
        return int(experiment)

    def _write_run(
        self,
        database: sqlite3.Connection,
        experiment: int,
        group: str,
        run_id: str,
        record: RunRecord,
        more: dict[str, str],
    ) -> None:
        now, artifacts = _now(), f"{artifact_root(self._store)}/{self._subject.identity}/{run_id}/artifacts"
        run = {"run_uuid": run_id, "name": record.name, "experiment_id": experiment, "artifact_uri": artifacts}
        _add(database, "runs", **run, user_id="unknown", start_time=now, end_time=now)
        database.execute(
            "UPDATE runs SET status = ?, lifecycle_stage = 'active', deleted_time = NULL WHERE run_uuid = ?",
            [record.status, run_id],
        )
        ends = {
            "source_type": "DATASET",
            "source_id": self._dataset,
            "destination_type": "RUN",
            "destination_id": run_id,
        }
        _add(database, "inputs", input_uuid=run_id, **ends)
        tags = naming_tags(self._subject, group, record) | closing_tags(record) | more
        for table, values in {"params": record.params, "tags": tags}.items():
            rows = [(run_id, key, str(value)) for key, value in values.items()]
            database.executemany(f"REPLACE INTO {table} (run_uuid, key, value) VALUES (?, ?, ?)", rows)
        figures = [(run_id, key, float(value), now) for key, value in record.metrics.items()]
        for table in ("metrics", "latest_metrics"):
            database.execute(f"DELETE FROM {table} WHERE run_uuid = ?", [run_id])
            columns = "run_uuid, key, value, timestamp, step, is_nan"
            database.executemany(f"INSERT INTO {table} ({columns}) VALUES (?, ?, ?, ?, 0, 0)", figures)


def _add(database: sqlite3.Connection, table: str, **row: Any) -> None:
    """Insert a row unless it is there."""
    query = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))}) ON CONFLICT DO NOTHING"
    database.execute(query, list(row.values()))


def _now() -> int:
    return int(time.time() * 1000)
