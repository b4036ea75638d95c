"""Any server or database, through MLflow's client. Only the process in `client_process` imports this."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mlflow import MlflowClient
from mlflow.entities import Dataset, DatasetInput, Metric, Param, RunTag, ViewType

from snc_search.files import write_files
from snc_search.tracking.ledgers.ledger import (
    FINGERPRINT,
    SEARCH,
    Entry,
    LoggedExperiment,
    LoggedRun,
    Tags,
    dataset_source,
)
from snc_search.tracking.records import Artifacts, Subject


class ClientLedger:
    def __init__(self, uri: str) -> None:
        self._client = MlflowClient(uri, uri)

    def experiments(self, identity: str, name: str) -> list[LoggedExperiment]:
        tagged = self._client.search_experiments(ViewType.ALL, filter_string=f"tags.`{SEARCH}` = '{identity}'")
        found = {each.experiment_id: each for each in [*tagged, self._client.get_experiment_by_name(name)] if each}
        return [LoggedExperiment(id, each.name, _is_active(each), each.tags) for id, each in found.items()]

    def create_experiment(self, name: str, artifact_location: str | None, tags: Tags) -> str:
        return self._client.create_experiment(name, artifact_location, tags)

    def rename_experiment(self, experiment: LoggedExperiment, name: str) -> None:
        if not experiment.active:  # a deleted one keeps its name, and cannot be renamed
            self._client.restore_experiment(experiment.id)
        self._client.rename_experiment(experiment.id, name)
        if not experiment.active:
            self._client.delete_experiment(experiment.id)

    def restore_experiment(self, experiment_id: str) -> None:
        self._client.restore_experiment(experiment_id)

    def tag_experiment(self, experiment_id: str, tags: Tags) -> None:
        for key, value in tags.items():
            self._client.set_experiment_tag(experiment_id, key, value)

    def runs(self, experiment_id: str) -> list[LoggedRun]:
        runs, token = [], None
        while True:
            page = self._client.search_runs([experiment_id], run_view_type=ViewType.ALL, page_token=token)
            runs += [LoggedRun(r.info.run_id, _is_active(r.info), r.info.start_time, r.data.tags) for r in page]
            if not (token := page.token):
                return runs

    def write_runs(self, experiment_id: str, subject: Subject, entries: list[Entry]) -> list[str]:
        dataset = DatasetInput(Dataset(subject.dataset, subject.corpus, "local", dataset_source(subject)))
        return [self._write_run(experiment_id, dataset, entry) for entry in entries]

    def tag_runs(self, tags_by_run: dict[str, Tags]) -> None:
        for run_id, tags in tags_by_run.items():
            self._client.log_batch(run_id, tags=[RunTag(*pair) for pair in tags.items()], synchronous=True)

    def delete_runs(self, run_ids: list[str]) -> None:
        for run_id in run_ids:
            self._client.delete_run(run_id)

    def upload(self, run_id: str, files: Artifacts) -> None:
        with TemporaryDirectory() as folder:
            write_files(Path(folder), files)
            self._client.log_artifacts(run_id, folder)

    def _write_run(self, experiment_id: str, dataset: DatasetInput, entry: Entry) -> str:
        client, run = self._client, entry.run
        run_id = client.create_run(experiment_id, run.start, run.tags).info.run_id if entry.is_new else run.id
        if not run.active:
            client.restore_run(run_id)
        params = []
        if FINGERPRINT not in run.tags:  # MLflow refuses to change a parameter
            client.log_inputs(run_id, [dataset])
            params = [Param(*pair) for pair in entry.params.items()]
        client.set_terminated(run_id, entry.status, entry.end)
        metrics = [Metric(key, value, int(time.time() * 1000), 0) for key, value in entry.metrics.items()]
        client.log_batch(run_id, metrics, params, [RunTag(*pair) for pair in entry.tags.items()], synchronous=True)
        return run_id


def _is_active(entity: Any) -> bool:
    return entity.lifecycle_stage == "active"
