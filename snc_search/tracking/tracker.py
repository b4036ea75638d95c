"""Keeps a subject's MLflow record while work runs: in the store, and on a server if one is named."""

import asyncio
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any, Self

from snc_search.study.execution.engine import Engine
from snc_search.study.execution.events import Note
from snc_search.tracking.addresses import without_credentials
from snc_search.tracking.database import is_store_database
from snc_search.tracking.ledgers.client_process import ClientError, client_ledger
from snc_search.tracking.ledgers.tables import TableLedger
from snc_search.tracking.outbox import Batch, Outbox
from snc_search.tracking.privacy import without_paths, without_texts
from snc_search.tracking.records import RunRecord, Subject
from snc_search.tracking.server_experiment import ServerExperiment, upload_remedy
from snc_search.tracking.store_experiments import StoreExperiment, store_ledger


class Tracker:
    """Use it in a `with` block, whose end waits for whatever MLflow's client still has to write.

    A server that fails never stops the work: the next `sync`, in this sitting or a later one, catches up.

    Attributes:
        behind: After the block, whether the server lacks some runs.
    """

    def __init__(self, store: Path, subject: Subject, server: str, share_texts: bool, engine: Engine) -> None:
        self._store, self._subject, self._share_texts, self._engine = store, subject, share_texts, engine
        self._server = "" if is_store_database(server, store) else server
        self._address = without_credentials(server)
        self._closing = ExitStack()
        self._to_server: Outbox | None = None
        self.behind = False

    def __enter__(self) -> Self:
        with ExitStack() as opened:
            ledger = opened.enter_context(store_ledger(self._store))
            self._in_store = StoreExperiment(ledger, self._subject, self._store)
            self._to_store = opened.enter_context(closing(Outbox(lambda batch: self._in_store.sync(*batch))))
            if self._server:
                self._announce_server()
                ledger = opened.enter_context(client_ledger(self._server))
                self._on_server = ServerExperiment(ledger, self._subject, self._server)
                self._to_server = opened.enter_context(closing(Outbox(self._send)))
            opened.push(self._finish)
            self._closing = opened.pop_all()
        return self

    def __exit__(self, *error: Any) -> None:
        self._closing.__exit__(*error)

    def sync(self, group: str, records: list[RunRecord], final: bool = True) -> None:
        """Write what is missing or has changed in a group of runs. Final records retire the group's other runs."""
        if self._to_server:
            self._to_server.put(Batch(group, list(map(self._for_server, records)), final))
        self._to_store.put(Batch(group, records, final))
        if isinstance(self._in_store.ledger, TableLedger):  # it is quick, and a full disk should stop the work now
            self._to_store.attempt.result()

    def _for_server(self, record: RunRecord) -> RunRecord:
        record = without_paths(record, self._subject.paths)
        return record if self._share_texts else without_texts(record, self._subject.paths)

    def _send(self, batch: Batch) -> None:
        try:
            self._on_server.sync(*batch)
        except ClientError as error:
            self._on_server.upload_error = None  # it was the same outage
            if not self.behind:
                self._say(f"Could not log to {self._address} ({error.cause}). The search goes on.")
            self.behind = True
            raise
        self.behind = False

    def _finish(self, error_kind: type[BaseException] | None, *_: Any) -> None:
        if error_kind:
            return
        self._wait_for(self._to_store)
        if not self._to_server:
            return
        with suppress(ClientError):
            self._wait_for(self._to_server)
        if not self.behind and (error := self._on_server.upload_error):
            lacks = f"{self._address} has the parameters and metrics, but not all files ({error.cause})."
            self._say(f"{lacks} {upload_remedy(error)}, and the same command sends them.")

    def _wait_for(self, outbox: Outbox) -> None:
        """On the engine, so that cancelling the work ends the wait."""

        async def ended() -> None:
            await asyncio.wrap_future(outbox.attempt)

        self._engine.submit(ended()).result()

    def _announce_server(self) -> None:
        texts = (
            ", with titles and quotations" if self._share_texts else "; no titles or quotations without --share-texts"
        )
        self._say(
            f"Logging to {self._address} as well as to the store: parameters, metrics and the maps' phrases{texts}."
        )

    def _say(self, message: str) -> None:
        self._engine.emit(Note(message, important=True))
