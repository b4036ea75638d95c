"""An experiment on a team's server."""

import os
import re

from snc_search.tracking.experiment import Experiment, name_apart
from snc_search.tracking.ledgers.client_process import ClientError
from snc_search.tracking.ledgers.ledger import SEARCH, LoggedExperiment, LoggedRun, ServerLedger
from snc_search.tracking.records import RunRecord, Subject

PACKAGES = {"botocore": "boto3", "google": "google-cloud-storage", "azure": "azure-storage-blob azure-identity"}


class ServerExperiment(Experiment):
    """Its files may go to a store of their own, such as S3. If that fails, the rest goes on."""

    ledger: ServerLedger

    def __init__(self, ledger: ServerLedger, subject: Subject, server: str) -> None:
        super().__init__(ledger, subject)
        self._server = server
        self.upload_error: ClientError | None = None

    @property
    def _name(self) -> str:
        return experiment_name(self._server, self.subject.name)

    def _create(self, namesake: LoggedExperiment | None) -> None:
        """One that holds no search may have been made for ours, with its permissions and its place for files."""
        if namesake and SEARCH not in namesake.tags:
            if not namesake.active:
                self.ledger.restore_experiment(namesake.id)
            self.ledger.tag_experiment(namesake.id, self._identifying_tags)
        else:
            name = name_apart(self._name, self.subject.identity) if namesake else self._name
            self.ledger.create_experiment(name, None, self._identifying_tags)

    def _send_files(self, run: LoggedRun, record: RunRecord) -> list[str] | None:
        if not (files := record.artifacts()):
            return []
        if self.upload_error:  # each failure can take many seconds
            return None
        try:
            self.ledger.upload(run.id, files)
        except ClientError as error:
            self.upload_error = error
            return None
        return list(files)


def experiment_name(server: str, name: str) -> str:
    """Databricks takes only a path in its workspace."""
    if server.partition(":")[0] != "databricks":
        return name
    folder = os.environ.get("SNC_SEARCH_DATABRICKS_FOLDER") or "Shared"
    return f"/{folder.strip('/')}/{name}"


def upload_remedy(error: ClientError) -> str:
    if module := re.fullmatch(r"No module named '(\w+).*'", error.cause):
        return f"Run `pip install {PACKAGES.get(module[1], module[1])}`"
    return "Give this machine access to the server's artifact store"
