"""The runs on a team's MLflow server."""

import json
import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from mlflow import MlflowClient
from mlflow.entities import Dataset, DatasetInput, Metric, Param, RunTag, ViewType

from snc_search.files import write_files
from snc_search.tracking.ledger import (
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


class RemoteLedger:
    def __init__(self, uri: str, subject: Subject) -> None:
        # The client's own retries would hold the search up for minutes, and can create a run twice.
        os.environ.setdefault("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "0")
        os.environ.setdefault("MLFLOW_HTTP_REQUEST_TIMEOUT", "30")
        os.environ.setdefault("MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT", "true")  # it would show credentials
        self._client, self._subject = MlflowClient(uri, uri), subject
        experiment = self._client.get_experiment_by_name(name := subject.name)
        if experiment and experiment.tags.get(SEARCH, subject.identity) != subject.identity:
            experiment = self._client.get_experiment_by_name(name := name_apart(name, subject.identity))
        if experiment and experiment.lifecycle_stage == "deleted":
            self._client.restore_experiment(experiment.experiment_id)
        self._experiment = (
            experiment.experiment_id
            if experiment
            else self._client.create_experiment(name, tags=experiment_tags(subject))
        )

    def held(self, group: str) -> list[LoggedRun]:
        query = f"tags.`{SEARCH}` = '{self._subject.identity}' AND tags.`{GROUP}` = '{group}'"
        runs, token = [], None
        while True:
            page = self._client.search_runs([self._experiment], query, ViewType.ALL, page_token=token)
            runs += [LoggedRun(run.info.run_id, run.info.lifecycle_stage == "active", run.data.tags) for run in page]
            if not (token := page.token):
                return runs

    def write(self, group: str, changes: list[tuple[RunRecord, LoggedRun | None]]) -> None:
        client, subject = self._client, self._subject
        dataset = DatasetInput(Dataset(subject.dataset, subject.corpus, "local", json.dumps({"uri": subject.dataset})))
        for record, held in changes:
            names = naming_tags(subject, group, record)
            run_id = held.run_id if held else client.create_run(self._experiment, tags=names).info.run_id
            if held and not held.active:
                client.restore_run(run_id)
            if lacks_artifacts(record, held) and (files := record.artifacts()):
                with TemporaryDirectory() as folder:
                    write_files(Path(folder), files)
                    client.log_artifacts(run_id, folder)
            never_whole = not held or FINGERPRINT not in held.tags
            if never_whole:
                client.log_inputs(run_id, [dataset])
            client.set_terminated(run_id, record.status)
            client.log_batch(
                run_id,
                [Metric(key, float(value), int(time.time() * 1000), 0) for key, value in record.metrics.items()],
                [Param(key, str(value)) for key, value in record.params.items() if never_whole],
                [RunTag(key, value) for key, value in closing_tags(record).items()],
                synchronous=True,
            )

    def retire(self, run_ids: list[str]) -> None:
        for run_id in run_ids:
            self._client.delete_run(run_id)
