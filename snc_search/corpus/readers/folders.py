"""The files of a folder as tables. Each that is not read is named."""

import os
from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from pathlib import Path

from snc_search.corpus import limits
from snc_search.corpus.options import ReadOptions
from snc_search.corpus.readers.formats import errors_prefixed, read_file
from snc_search.corpus.readers.table import Table
from snc_search.errors import InputError
from snc_search.folders import USUAL_PLACE, results_in

MANY_FILES = 10
DOCUMENTS = {".txt", ".md", ".docx", ".pdf", ".vtt", ".srt"}
EXPORTS = {".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods", ".parquet", ".json", ".jsonl", ".ndjson", ".xml"}
EXPORTS |= {".ris", ".bib", ".nbib", ".medline", ".ciw", ".isi", ".enw", ".ovd", ".gz"}
# Scans and damaged files are usual among these, and the other files are still worth a map.
MAY_FAIL = {".docx", ".pdf", ".xml"}
NOT_DATA = {"readme", "license", "licence", "labels"}
MOST_NAMES = 30


def read_folder(
    folder: Path, options: ReadOptions, noted: Counter[str], besides: Container[Path]
) -> Iterator[tuple[Path, Table]]:
    """Its documents and exports. A table beside many documents describes them, and is left out."""
    files = sorted(path for path in _files_under(folder) if not besides or path.resolve() not in besides)
    data = [path for path in files if _is_data(path, folder)]
    documents = [path for path in data if path.suffix.lower() in DOCUMENTS]
    limits.check_records(len(documents))
    failed: dict[str, list[Path]] = defaultdict(list)
    unread, lone_texts = set(files), 0
    for path in documents + [path for path in data if path.suffix.lower() in EXPORTS]:
        if lone_texts >= MANY_FILES and path.suffix.lower() in EXPORTS:
            break
        unread.remove(path)
        with errors_prefixed(path):
            try:
                table = read_file(path, options, root=folder)
            except InputError as error:
                if path.suffix.lower() not in MAY_FAIL:
                    raise
                failed[str(error)].append(path)
                continue
        if not (len(table) or table.broken) or table.columns.get("text") == [""]:
            failed["It is empty."].append(path)
            continue
        lone_texts += path.suffix.lower() in DOCUMENTS and len(table) == 1
        yield path, table
    gaps = {f"not read: {_names(paths, folder)} ({why.rstrip('.')})": len(paths) for why, paths in failed.items()}
    if unread:
        gaps[f"other files, not read: {_names(sorted(unread), folder, MOST_NAMES)}"] = len(unread)
    if sum(gaps.values()) == len(files):
        nothing = f"{folder} holds no text, Word or PDF file or export that can be read"
        raise InputError("; ".join([nothing, *gaps]) + ".")
    noted.update(gaps)


def _files_under(folder: Path) -> Iterator[Path]:
    """Links are followed, but no folder is entered twice, nor one above this. A folder that is locked is listed."""
    seen = set(folder.resolve().parents)
    locked: list[OSError] = []
    for name, folders, names in os.walk(folder, onerror=locked.append, followlinks=True):
        place = Path(name)
        if place.resolve() in seen or (place != folder and "store.json" in names):
            folders.clear()
            continue
        seen.add(place.resolve())
        shown = [each for each in folders if not each.startswith(".") and each != USUAL_PLACE]
        folders[:] = sorted(shown, key=lambda each: ((place / each).is_symlink(), each))
        for each in set(names) - set(results_in(place)):
            if not each.startswith((".", "~$")) and not each.endswith(".key"):
                yield place / each
    yield from (Path(error.filename) for error in locked)


def _is_data(path: Path, folder: Path) -> bool:
    in_keys = path.parent.name == "keys" and path.parent != folder
    return path.stem.lower() not in NOT_DATA and not in_keys and os.path.isfile(path)  # noqa: PTH113


def _names(paths: list[Path], folder: Path, most: int | None = None) -> str:
    names = [path.relative_to(folder).as_posix() for path in paths[:most]]
    return ", ".join(names if len(names) == len(paths) else [*names, "…"])
