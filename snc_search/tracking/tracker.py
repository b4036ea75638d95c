"""Brings a search's MLflow experiment into line with its records."""

import json
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from mlflow import MlflowClient
from mlflow.entities import Dataset, DatasetInput, Experiment, Metric, Param, Run, RunTag, ViewType

from snc_search.codec import digest
from snc_search.files import write_files
from snc_search.tracking.database import FOLDER_TAG, artifact_root, local_uri
from snc_search.tracking.links import VIEW, VIEW_TAG
from snc_search.tracking.records import Record, Subject

GROUP, KEY, FINGERPRINT, CONTENT = "snc.group", "snc.key", "snc.fingerprint", "snc.content"


class Tracker:
    """A run is created together with its key and gets its fingerprint last.

    So after a kill at any moment, the next `sync` finds the run, and knows whether it is whole.
    """

    def __init__(self, store: Path, subject: Subject) -> None:
        self._name = subject.name
        uri = local_uri(store)
        self._client = MlflowClient(uri, uri)
        self._experiment = self._open(f"{artifact_root(store)}/{subject.identity}")
        self._synced = dict(self._experiment.tags)
        self._dataset = DatasetInput(
            Dataset(subject.dataset, subject.corpus, "local", json.dumps({"uri": subject.dataset}))
        )

    def sync(self, group: str, records: list[Record], final: bool = True) -> None:
        """Write what is missing or has changed in a group of runs. Final records retire the group's other runs."""
        fingerprint = digest([record.fingerprint for record in records], final)
        if fingerprint == self._synced.get(f"{FINGERPRINT}.{group}"):
            return
        self._mark(group, "")
        runs = self._runs(group)
        for record in records:
            run = runs.pop(record.key, None) or self._create(group, record)
            if run.info.lifecycle_stage == "deleted":
                self._client.restore_run(run.info.run_id)
            if run.data.tags.get(FINGERPRINT) != record.fingerprint:
                self._write(record, run)
        # A retried trial can send TPE down another path.
        for run in runs.values():
            if final and run.info.lifecycle_stage == "active":
                self._client.delete_run(run.info.run_id)
        self._mark(group, fingerprint)

    def _open(self, artifact_location: str) -> Experiment:
        experiment = self._client.get_experiment_by_name(self._name)
        if experiment is None:
            tags = {
                FOLDER_TAG: artifact_location.rpartition("/")[2],
                VIEW_TAG: VIEW,
                "mlflow.experimentKind": "custom_model_development",
            }
            return self._client.get_experiment(self._client.create_experiment(self._name, artifact_location, tags))
        if experiment.lifecycle_stage == "deleted":
            self._client.restore_experiment(experiment.experiment_id)
        return experiment

    def _mark(self, group: str, fingerprint: str) -> None:
        self._client.set_experiment_tag(self._experiment.experiment_id, f"{FINGERPRINT}.{group}", fingerprint)
        self._synced[f"{FINGERPRINT}.{group}"] = fingerprint

    def _runs(self, group: str) -> dict[str, Run]:
        runs: dict[str, Run] = {}
        token, query = None, f"tags.`{GROUP}` = '{group}'"
        while True:
            page = self._client.search_runs([self._experiment.experiment_id], query, ViewType.ALL, page_token=token)
            runs |= {run.data.tags[KEY]: run for run in page}
            if not (token := page.token):
                return runs

    def _create(self, group: str, record: Record) -> Run:
        tags = {GROUP: group, KEY: record.key}
        return self._client.create_run(self._experiment.experiment_id, tags=tags, run_name=record.name)

    def _write(self, record: Record, run: Run) -> None:
        run_id, now, held = run.info.run_id, int(time.time() * 1000), run.data
        if held.tags.get(CONTENT) != record.content and (files := record.artifacts()):
            with TemporaryDirectory() as folder:
                write_files(Path(folder), files)
                self._client.log_artifacts(run_id, folder)
        if FINGERPRINT not in held.tags:
            self._client.log_inputs(run_id, [self._dataset])
        if run.info.status != (status := "FAILED" if record.failed else "FINISHED"):
            self._client.set_terminated(run_id, status)
        tags = record.tags | {CONTENT: record.content, FINGERPRINT: record.fingerprint}
        self._client.log_batch(
            run_id,
            metrics=[
                Metric(key, float(value), now, 0)
                for key, value in record.metrics.items()
                if held.metrics.get(key) != value
            ],
            params=[Param(key, str(value)) for key, value in record.params.items() if key not in held.params],
            tags=[RunTag(key, value) for key, value in tags.items() if held.tags.get(key) != value],
            synchronous=True,
        )
