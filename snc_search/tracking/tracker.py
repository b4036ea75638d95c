"""Brings a search's MLflow experiment into line with its records: in the store, and on a server if one is named."""

import re
from pathlib import Path

from snc_search.study.execution.events import Listener, Note
from snc_search.tracking.addresses import without_credentials
from snc_search.tracking.ledger import FINGERPRINT, KEY, Ledger, LoggedRun
from snc_search.tracking.local import LocalLedger
from snc_search.tracking.privacy import without_texts
from snc_search.tracking.records import RunRecord, Subject


class Tracker:
    """A server that fails never stops the search: the next `sync`, in this sitting or a later one, catches up."""

    def __init__(self, store: Path, subject: Subject, server: str, share_texts: bool, emit: Listener) -> None:
        self._local, self._subject, self._emit = LocalLedger(store, subject), subject, emit
        self._server, self._share_texts = server, share_texts
        self._unsent: dict[str, tuple[list[RunRecord], bool]] = {}
        if server:
            sent = "parameters, metrics and the maps' phrases"
            sent += ", with titles and quotations" if share_texts else "; no titles or quotations without --share-texts"
            emit(Note(f"Logging to {without_credentials(server)} as well as to the store: {sent}.", important=True))

    @property
    def behind(self) -> bool:
        """Whether the server lacks some runs."""
        return bool(self._unsent)

    def sync(self, group: str, records: list[RunRecord], final: bool = True) -> None:
        """Write what is missing or has changed in a group of runs. Final records retire the group's other runs."""
        _reconcile(self._local, group, records, final)
        if not self._server:
            return
        from snc_search.tracking.remote import RemoteLedger

        was_behind = self.behind
        self._unsent[group] = records if self._share_texts else list(map(without_texts, records)), final
        try:
            ledger = RemoteLedger(self._server, self._subject)
            for name in list(self._unsent):
                _reconcile(ledger, name, *self._unsent[name])
                del self._unsent[name]
        except Exception as error:  # its text may hold credentials, so only its kind is shown
            if not was_behind:
                cause = " ".join(re.findall(r"error code \d+|Connection refused|timed out", str(error))[:1])
                cause = cause or getattr(error, "error_code", type(error).__name__)
                address = without_credentials(self._server)
                self._emit(Note(f"Could not log to {address} ({cause}). The search goes on.", important=True))


def _reconcile(ledger: Ledger, group: str, records: list[RunRecord], final: bool) -> None:
    runs = ledger.held(group)
    by_key: dict[str, LoggedRun] = {run.tags[KEY]: run for run in sorted(runs, key=lambda run: run.active)}
    pairs = [(record, by_key.get(record.key)) for record in records]
    ledger.write(
        group,
        [
            (record, run)
            for record, run in pairs
            if not (run and run.active and run.tags.get(FINGERPRINT) == record.fingerprint)
        ],
    )
    if final:  # a retried trial can send TPE down another path
        wanted = {run.run_id for _, run in pairs if run}
        ledger.retire([run.run_id for run in runs if run.active and run.run_id not in wanted])
