"""The experiments in the store's own database, whose artifacts are plain files beside it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from snc_search.errors import StoreError, unknown
from snc_search.files import write_files
from snc_search.study.store import Store
from snc_search.tracking.database import artifact_root, local_uri, prepare, schema_revision
from snc_search.tracking.experiment import Experiment, has_content, listed_files, name_apart
from snc_search.tracking.ledgers.client_process import ClientError, client_ledger
from snc_search.tracking.ledgers.ledger import KEY, SEARCH, Ledger, LoggedExperiment, LoggedRun
from snc_search.tracking.ledgers.tables import TESTED_REVISIONS, TableLedger
from snc_search.tracking.links import runs_table
from snc_search.tracking.records import RunRecord, Subject
from snc_search.tracking.subjects import stored_subjects


@contextmanager
def store_ledger(store: Path) -> Iterator[Ledger]:
    prepare(store)
    if schema_revision(store) in TESTED_REVISIONS:
        yield TableLedger(store)
        return
    with client_ledger(local_uri(store)) as ledger:
        try:
            yield ledger
        except ClientError as error:
            raise StoreError(f"Cannot use {store / 'mlflow.db'}: {error}. Earlier results are intact.") from None


class StoreExperiment(Experiment):
    def __init__(self, ledger: Ledger, subject: Subject, store: Path) -> None:
        super().__init__(ledger, subject)
        self._store = store

    def _create(self, namesake: LoggedExperiment | None) -> None:
        """An earlier search of this name is gone from the store, and gives the name up. A user's keeps it."""
        name, identity = self.subject.name, self.subject.identity
        if namesake and SEARCH in namesake.tags:
            self.ledger.rename_experiment(namesake, name_apart(name, namesake.tags[SEARCH]))
        elif namesake:
            name = name_apart(name, identity)
        self.ledger.create_experiment(name, f"{artifact_root(self._store)}/{identity}", self._identifying_tags)

    def _send_files(self, run: LoggedRun, record: RunRecord) -> list[str]:
        files = record.artifacts()
        write_files(self._folder(run), files)
        if not has_content(run, record):  # as when a winner has been overtaken
            for name in set(listed_files(run)) - set(files):
                with suppress(OSError):
                    (self._folder(run) / name).unlink()
        return list(files)

    def _files(self, run: LoggedRun) -> list[str]:
        folder = self._folder(run)
        return [path.relative_to(folder).as_posix() for path in folder.rglob("*")]

    def _was_made_for_subject(self, experiment: LoggedExperiment) -> bool:
        """Its runs' ids derive from the name that it had then."""
        ids = ((run.id, self._run_id(run.tags[KEY])) for run in self._logged_runs(experiment))
        return experiment.name == self._name or any(found == ours for found, ours in ids)

    def _folder(self, run: LoggedRun) -> Path:
        return self._store / "artifacts" / self.subject.identity / run.id / "artifacts"


def refresh_experiments(store: Path) -> None:
    with store_ledger(store) as ledger:
        for subject in stored_subjects(Store(store)).values():
            StoreExperiment(ledger, subject, store).refresh()


def ranking_page(store: Store, names: list[str]) -> str:
    """The runs of searches, clusterings or other experiments together, by default of the latest search."""
    subjects, found = stored_subjects(store), []
    names = names or list(subjects)[-1:] or [store.find(None).name]
    with store_ledger(store.root) as ledger:
        for name in names:
            if name in subjects:
                found.append(StoreExperiment(ledger, subjects[name], store.root).find())
            elif experiments := ledger.experiments("none", name):
                found += experiments
            else:
                raise unknown("search", name, subjects)
    return runs_table([each.id for each in found if each and each.active])
