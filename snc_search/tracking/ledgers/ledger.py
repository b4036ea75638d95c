"""What a place that holds MLflow runs must be able to do. What to write there is decided in `experiment`."""

import json
from dataclasses import dataclass
from typing import Protocol

from snc_search.tracking.records import Artifacts, Subject

SEARCH, NAME, GROUP, KEY, FINGERPRINT, CONTENT, FILES = (
    f"snc.{name}" for name in ("search", "name", "group", "key", "fingerprint", "content", "files")
)
RUN_NAME, DESCRIPTION = "mlflow.runName", "mlflow.note.content"
Tags = dict[str, str]


@dataclass(frozen=True)
class LoggedExperiment:
    id: str
    name: str
    active: bool
    tags: Tags


@dataclass(frozen=True)
class LoggedRun:
    """A run as it is now. `start` is in milliseconds since 1970."""

    id: str
    active: bool
    start: int
    tags: Tags


@dataclass(frozen=True)
class Entry:
    """A run's figures, to be written.

    Attributes:
        run: The run as it is or, if it `is_new`, as it is to be created. A ledger may give a new run another id.
        tags: Written last, since the fingerprint among them says that the figures are whole.
    """

    run: LoggedRun
    is_new: bool
    params: dict[str, str]
    metrics: dict[str, float]
    tags: Tags
    status: str
    end: int


class Ledger(Protocol):
    def experiments(self, identity: str, name: str) -> list[LoggedExperiment]:
        """Those with this identity or this name, deleted ones too."""

    def create_experiment(self, name: str, artifact_location: str | None, tags: Tags) -> str: ...

    def rename_experiment(self, experiment: LoggedExperiment, name: str) -> None: ...

    def restore_experiment(self, experiment_id: str) -> None: ...

    def tag_experiment(self, experiment_id: str, tags: Tags) -> None: ...

    def runs(self, experiment_id: str) -> list[LoggedRun]:
        """Deleted ones too."""

    def write_runs(self, experiment_id: str, subject: Subject, entries: list[Entry]) -> list[str]:
        """Create or restore each run, write its figures, and return the ids."""

    def tag_runs(self, tags_by_run: dict[str, Tags]) -> None: ...

    def delete_runs(self, run_ids: list[str]) -> None: ...


class ServerLedger(Ledger, Protocol):
    def upload(self, run_id: str, files: Artifacts) -> None: ...


def dataset_source(subject: Subject) -> str:
    return json.dumps({"uri": subject.dataset})
