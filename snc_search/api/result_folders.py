"""Where a search's results go, and writing them there."""

from collections.abc import Collection, Mapping
from pathlib import Path
from threading import Lock

from snc_search.api.settings import Settings
from snc_search.folders import Edition, refuse_overwriting, results_folder, write_results
from snc_search.report.results.report_files import REPORT_FILES
from snc_search.report.results.result import TABLE_FILES
from snc_search.study.definition.plan import Plan
from snc_search.study.execution.events import Listener, Note
from snc_search.study.store import Store

Files = Mapping[str, str | bytes]
_writing = Lock()  # provisional maps come from another thread


def folder_of(plan: Plan, out: str | Path | None, settings: Settings) -> Path:
    """The folder named now, or else the workspace's, or else the one named before if it is still there."""
    earlier = plan.out if plan.out and Path(plan.out).is_dir() else None
    return results_folder(out or (Path(settings.results, plan.name) if settings.results else earlier), plan.name)


def check_folder(folder: Path, store: Store, report: bool, inputs: Collection[Path] = ()) -> None:
    """terms.csv is there to be edited, so it is never in the way. Nor is a file that the user gives as an input."""
    names = {*TABLE_FILES, *(REPORT_FILES if report else ())} - {"terms.csv"}
    refuse_overwriting(folder, sorted(name for name in names if folder / name not in inputs), store.artifacts)


def write_and_warn(
    folder: Path, files: Files, edition: Edition, emit: Listener, outdated: Collection[str] = ()
) -> None:
    with _writing:
        warnings = write_results(folder, files, edition, outdated)
    for warning in warnings:
        emit(Note(warning, important=True))
