"""What a place that holds MLflow runs must be able to do."""

from dataclasses import dataclass
from typing import Protocol

from snc_search.tracking.links import VIEW, VIEW_TAG
from snc_search.tracking.records import RunRecord, Subject

SEARCH, GROUP, KEY, FINGERPRINT, CONTENT, FILES = (
    f"snc.{name}" for name in ("search", "group", "key", "fingerprint", "content", "files")
)


@dataclass(frozen=True)
class LoggedRun:
    """A run as it is now."""

    run_id: str
    active: bool
    tags: dict[str, str]


class Ledger(Protocol):
    def held(self, group: str) -> list[LoggedRun]:
        """The search's runs in a group, deleted ones too. This creates or restores its experiment."""

    def write(self, group: str, changes: list[tuple[RunRecord, LoggedRun | None]]) -> None:
        """Make each run active and equal to its record. A run gets its fingerprint only once it is whole."""

    def retire(self, run_ids: list[str]) -> None: ...


def experiment_tags(subject: Subject) -> dict[str, str]:
    return {SEARCH: subject.identity, VIEW_TAG: VIEW, "mlflow.experimentKind": "custom_model_development"}


def name_apart(name: str, identity: str) -> str:
    """An experiment holds one search, so of two with one name, one is renamed."""
    return f"{name}-{identity[:6]}"


def naming_tags(subject: Subject, group: str, record: RunRecord) -> dict[str, str]:
    """A run is created with these, so that it is found again however its writing ends."""
    return {SEARCH: subject.identity, GROUP: group, KEY: record.key, "mlflow.runName": record.name}


def closing_tags(record: RunRecord) -> dict[str, str]:
    return record.tags | {CONTENT: record.content, FINGERPRINT: record.fingerprint}


def lacks_artifacts(record: RunRecord, held: LoggedRun | None) -> bool:
    return not held or CONTENT not in held.tags or not held.tags[CONTENT].startswith(record.content)
