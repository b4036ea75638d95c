"""Working on a corpus before a search."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from snc_search.corpus.corpus import Corpus
from snc_search.corpus.inspection import Inspection
from snc_search.corpus.labelling.label_sheet import sample_sheet
from snc_search.corpus.labelling.matching import current_references
from snc_search.corpus.labelling.sheet_file import load_sheet, save_sheet
from snc_search.corpus.loading import column_names, read
from snc_search.corpus.options import ReadOptions
from snc_search.errors import InputError
from snc_search.report.terminal.progress import terminal_listener
from snc_search.study.definition.pipeline import Conditions
from snc_search.study.execution.events import Listener, Note, Progress


def inspect(*corpus: Any, **options: Any) -> Inspection:
    """Read a corpus as a search would, and say how it was understood.

    Args:
        corpus: Files, folders, DataFrames or lists of texts, which merge; or a benchmark's name, or `example`.
        options: The fields of `ReadOptions`.
    """
    return read(corpus, ReadOptions.of(options))


def columns(*corpus: Any, **options: Any) -> list[str]:
    """The names that options such as `text` and `keywords` can take for a corpus."""
    return column_names(corpus, ReadOptions.of(options))


def read_corpus(sources: Iterable[Any], options: ReadOptions, emit: Listener, besides: Iterable[Any] = ()) -> Corpus:
    """Read a corpus, less the files that other options name, and say in short how it was understood."""
    found = read(sources, options, {Path(each).resolve() for each in besides if isinstance(each, str | Path)})
    emit(Note("\n".join(found.lines())))
    return found.corpus


def label(
    *corpus: Any,
    out: str | Path = "labels.csv",
    size: int = 50,
    seed: int = Conditions.seed,
    endpoint: str | None = None,
    model: str | None = None,
    progress: bool = True,
    **reading: Any,
) -> pd.DataFrame:
    """Write a seeded sample of unlabelled documents as a sheet, which `search(gold=...)` reads back.

    With an OpenAI-compatible `endpoint` and a `model`, the sampled texts are sent there and the empty rows
    are filled in. A key is read from SNC_SEARCH_API_KEY. Filled rows are never changed.
    """
    from snc_search.corpus.labelling.chat_server import ChatServer
    from snc_search.corpus.labelling.labeller import fill_sheet

    if bool(endpoint) != bool(model):
        raise InputError("--endpoint and --model go together.")
    server = ChatServer(endpoint, model, os.environ.get("SNC_SEARCH_API_KEY", "")) if endpoint and model else None
    path = Path(out)
    texts = read(corpus, ReadOptions.of(reading), besides={path.resolve()}).corpus
    sheet = sample_sheet(texts, path, size, seed)
    save_sheet(sheet, path)
    with terminal_listener(progress) as show:
        if strangers := current_references(sheet, texts.documents).count(""):
            show(Note(f"Rows that match no document now stay in the sheet, and are not used ({strangers})."))
        if server:
            fill_sheet(
                path, texts, server, lambda *done: show(Progress("Labelling", *done)), lambda said: show(Note(said))
            )
            return load_sheet(path)
    return sheet
