"""The latest work on each search, and its state as a page shows it."""

import threading
from dataclasses import dataclass
from typing import Any

from snc_search.api.events import Began, Mapped
from snc_search.api.jobs import Job
from snc_search.api.workspace import Workspace
from snc_search.errors import CancelledError, InputError, SncSearchError
from snc_search.folders import results_in
from snc_search.report.html.views import explorer_data
from snc_search.report.results.result import Result
from snc_search.study.execution.events import Event, Note, Progress


@dataclass
class Activity:
    """`mapped` outlives its job, so that a page always has a map. `version` counts the maps."""

    job: Job[Result]
    mapped: Mapped | None = None
    version: int = 0

    def latest_map(self) -> Mapped | None:
        for event in self.job.latest():
            if isinstance(event, Mapped) and event is not self.mapped:
                self.mapped, self.version = event, self.version + 1
        return self.mapped


class Activities:
    """Every tab sees the same work, and closing one stops none."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._by_name: dict[str, Activity] = {}
        self._editing, self._changing = threading.Lock(), threading.RLock()

    def search(self, sources: list[Any], options: dict[str, Any]) -> str:
        job = self._workspace.search(*sources, **options)
        name = _wait_for(Began, job).name
        self._follow(name, job)
        return name

    def resume(self, name: str) -> None:
        with self._changing:
            if name not in self._by_name or self._by_name[name].job.done:
                self._follow(name, self._workspace.resume(name))

    def cancel(self, name: str) -> None:
        if name in self._by_name:
            self._by_name[name].job.cancel()

    def edit(self, name: str, options: dict[str, Any]) -> None:
        """It returns once the edit is saved and drawn. Edits take turns, and each stops the report of the last."""
        with self._editing:
            earlier = self._by_name.get(name)
            if earlier and not ((mapped := earlier.latest_map()) and mapped.result):
                raise InputError("The search has not finished. Tidy its map once it has.")
            was_working = earlier and not earlier.job.done
            self.cancel(name)
            job = self._workspace.tidy(name, **options)
            try:
                _wait_for(Mapped, job)
            except SncSearchError:
                if was_working:
                    self._follow(name, self._workspace.tidy(name))
                raise
            self._follow(name, job)

    def state(self, name: str, seen: int) -> dict[str, Any]:
        """The map is left out if its version is the one `seen`. A finished search is opened when first asked for."""
        with self._changing:
            if name not in self._by_name:
                stored = self._workspace.settings.store.find(name)
                if stored.running or len(stored.trials) < stored.plan.trials:
                    return {"status": "elsewhere" if stored.running else "stopped"}
                self.resume(name)
            activity = self._by_name[name]
            ending = _ending(activity.job)  # first, so that a finished job's last map is not missed
            mapped, version, events = activity.latest_map(), activity.version, activity.job.latest()
        return ending | {
            "progress": [vars(each) for each in events if isinstance(each, Progress) and each.done < each.total],
            "notes": [each.message for each in events if isinstance(each, Note) and each.important],
            "version": version,
            "map": _map(mapped) if mapped and version != seen else None,
        }

    def _follow(self, name: str, job: Job[Result]) -> None:
        with self._changing:
            self._by_name.setdefault(name, Activity(job)).job = job


def _wait_for[E: Event](kind: type[E], job: Job[Result]) -> E:
    """Or raise the error that comes before it."""
    for event in job.events():
        if isinstance(event, kind):
            return event
    job.result()
    raise SncSearchError("The work ended before it began. Try again.")


def _ending(job: Job[Result]) -> dict[str, Any]:
    if not job.done:
        return {"status": "working"}
    try:
        return {"status": "finished", "files": sorted(results_in(job.result().out))}
    except CancelledError:
        return {"status": "stopped"}
    except Exception as error:
        return {"status": "failed", "error": str(error)}


def _map(mapped: Mapped) -> dict[str, Any]:
    if not (result := mapped.result):
        return {"explorer": explorer_data(mapped.views), "provisional": True}
    views = mapped.views[: 1 + len(result.review.period_maps if result.review else ())]  # the report has the runners-up
    return {
        "explorer": explorer_data(views, result.corpus.documents),
        "about": result.documents_in_words + (f", on {', '.join(result.subject)}" if result.subject else ""),
        "warning": result.chance and ("" if result.has_themes else result.notes[0]),
        "edits": result.applied_edits.in_words,
        "unmatched": result.unmatched,
        "revision": result.revision,
        "terms": list(map(vars, result.review.findings.terms)) if result.review else None,
    }
