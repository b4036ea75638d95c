"""A store with warm workers, for programs that run one search after another.

Each piece of work imports its own modules, so that a worker can be loading its libraries meanwhile.
"""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from snc_search.api.jobs import Job
from snc_search.api.settings import Settings
from snc_search.api.warming import warm, warm_for_english
from snc_search.errors import InputError
from snc_search.study.definition.plan import trials_for
from snc_search.study.execution.cache import Cache
from snc_search.study.execution.dask_workers import cluster_workers
from snc_search.study.execution.engine import Engine
from snc_search.study.execution.events import Listener
from snc_search.study.execution.processes import Process, default_jobs
from snc_search.study.execution.runtime import Runtime
from snc_search.study.execution.workers import Workers
from snc_search.study.store import Store

if TYPE_CHECKING:
    from snc_search.report.results.result import Result

REPORT_SECONDS = 60


class Workspace:
    """Use it in a `with` block. Each method returns at once, with a `Job` to follow, cancel or wait for.

    The arguments are the options of `snc-search run` with the same names. With `results`, each search's files go to
    the folder of its name within that one.
    """

    def __init__(
        self,
        store: str | Path = "mlruns",
        *,
        jobs: int | None = None,
        scheduler: str | None = None,
        tracking_uri: str | None = None,
        share_texts: bool = False,
        wordnet: str | Path | None = None,
        results: str | Path | None = None,
    ) -> None:
        if jobs is not None and jobs < 1:
            raise InputError(f"--jobs must be at least 1, not {jobs}.")
        self.settings = Settings(Store(store), tracking_uri, share_texts, wordnet, results)
        self._jobs, self._scheduler = jobs, scheduler
        self._runtime: Runtime | None = None
        self._starting, self._reporting, self._closing = threading.Lock(), threading.Lock(), ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.close()

    def search(self, *corpus: Any, out: str | Path | None = None, report: bool = True, **options: Any) -> Job[Result]:
        """Start a search, or carry on the same one. The options are the fields of `SearchOptions` and `ReadOptions`."""

        def work(engine: Engine) -> Result:
            is_usual = not (options.get("language") or options.get("spacy_model"))
            if is_usual and engine.workers.is_cold and not engine.cache.path.exists():  # so there is text to parse
                engine.submit(warm_for_english(engine, engine.workers.lanes - 1))
            from snc_search.api.planning import SearchOptions, planned
            from snc_search.api.running import run

            plan, texts = planned(corpus, *SearchOptions.split(options), self.settings.store, engine.emit)
            return run(engine, self.settings, plan, texts, out, report)

        return self.start(work)

    def resume(
        self, name: str | None = None, *, trials: int | None = None, out: str | Path | None = None, report: bool = True
    ) -> Job[Result]:
        """Carry on a search, by default the latest, from the store alone. A finished one is just opened."""

        def work(engine: Engine) -> Result:
            from snc_search.api.running import run

            stored = self.settings.store.find(name)
            plan = stored.plan if trials is None else replace(stored.plan, trials=trials_for(stored.plan.space, trials))
            return run(engine, self.settings, plan, stored.corpus, out, report)

        return self.start(work)

    def tidy(self, name: str | None = None, *, out: str | Path | None = None, **options: Any) -> Job[Result]:
        """Edit a finished search's map. The options are the fields of `TidyOptions`.

        The event `Mapped` has the new map as soon as the edit is saved.
        """

        def work(engine: Engine) -> Result:
            if engine.workers.is_cold and engine.workers.lanes > 1:
                engine.submit(warm(engine, 1))  # on a worker that the edit itself does not need
            from snc_search.api.result_folders import check_folder
            from snc_search.api.running import reopened, run
            from snc_search.api.tidying import TidyOptions, revise
            from snc_search.study.revisions import Revisions

            asked, stored = TidyOptions.of(options), self.settings.store.find(name)
            stages, result = reopened(engine, self.settings, stored, out)
            check_folder(result.out, self.settings.store, True, asked.files)
            revise(stages, result, Revisions(stored), asked, self.settings.share_texts)
            with self._reporting:
                stored.wait_while_running(REPORT_SECONDS)  # an earlier edit's report may still be ending
                return run(engine, self.settings, result.plan, result.corpus, out, True, asked.files)

        return self.start(work)

    def warm_up(self) -> Job[None]:
        """Start the workers now, so that the first search or edit does not wait for them."""
        return self.start(lambda engine: engine.submit(warm(engine, engine.workers.lanes)).result())

    def start[T](self, work: Callable[[Engine], T]) -> Job[T]:
        return Job(self._engine, work)

    def _engine(self, emit: Listener) -> Engine:
        with self._starting:
            if not self._runtime:
                workers = Workers(Process, self._jobs or default_jobs())
                if self._scheduler:
                    workers = self._closing.enter_context(cluster_workers(self._scheduler, self._jobs, emit))
                self._runtime = Runtime(Cache(self.settings.store.cache), workers)
                self._closing.callback(self._runtime.close)
            return Engine(self._runtime, emit)
