"""Searches as single calls, shown in the terminal."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from snc_search.api.workspace import Workspace
from snc_search.corpus.options import ReadOptions
from snc_search.errors import InputError

if TYPE_CHECKING:
    from snc_search.report.results.compared import Compared
    from snc_search.report.results.result import Result

WORKSPACE_OPTIONS = ("store", "jobs", "scheduler", "tracking_uri", "share_texts", "wordnet")


def search(*corpus: Any, progress: bool = True, **options: Any) -> Result:
    """Try every pipeline of a space on a corpus, and return the ranking and the best network.

    The same call again resumes the search. The keywords are the options of `snc-search run`, such as `extractors`,
    `vertices`, `thesaurus`, `text`, `language`, `store`, `out`, `jobs` and `report`.

    Raises:
        InputError: The corpus, the space or an option cannot be used.
        SncSearchError: No trial could complete, or the store cannot be written.
    """
    with workspace_from(options) as workspace:
        return workspace.search(*corpus, **options).follow(progress)


def resume(name: str | None = None, *, progress: bool = True, **options: Any) -> Result:
    """Carry on a search, by default the latest, from the store alone. A finished one is just opened.

    The keywords are the options of `snc-search resume`, such as `trials`, `store`, `out`, `jobs` and `report`.
    """
    with workspace_from(options) as workspace:
        return workspace.resume(name, **options).follow(progress)


def tidy(name: str | None = None, *, progress: bool = True, **options: Any) -> Result:
    """Edit the map of a finished search, by default the latest, and write its report again.

    The keywords are the options of `snc-search tidy`: `thesaurus`, `stop_phrases`, `add`, `refuse`, `names`, `move`,
    `themes`, `refill`, `rank`, `endpoint`, `model`, `undo`, `store`, `out` and `jobs`. Edits add to those made before.
    """
    with workspace_from(options) as workspace:
        return workspace.tidy(name, **options).follow(progress)


def search_each(*corpora: Any, out: str | Path | None = None, progress: bool = True, **options: Any) -> Compared:
    """Search each corpus with the same options, then compare the searches."""
    from snc_search.api.corpora import inspect
    from snc_search.api.stored import compare

    if options.get("name") or options.get("gold"):
        raise InputError("--name and --gold belong to one corpus, so they do not go with --each.")
    reading = {key: value for key, value in options.items() if key in ReadOptions.__dataclass_fields__}
    for corpus in corpora:
        inspect(corpus, **reading)  # so that a bad file is refused before any work
    names = []
    with workspace_from(options) as workspace:
        for number, corpus in enumerate(corpora, 1):
            folder = out and Path(out, f"{number}-{Path(corpus).stem if isinstance(corpus, str | Path) else 'texts'}")
            names.append(workspace.search(corpus, out=folder, **options).follow(progress).name)
    return compare(*names, store=workspace.settings.store.root, out=out)


def workspace_from(options: dict[str, Any]) -> Workspace:
    """The workspace's own options are taken out of the dict."""
    return Workspace(**{name: options.pop(name) for name in WORKSPACE_OPTIONS if name in options})
