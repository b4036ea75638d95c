"""Where the records came from, and what their text is, as a methods section would say it."""

from collections import Counter
from pathlib import Path

from snc_search.corpus.cleaning.record import Record
from snc_search.corpus.corpus import Source
from snc_search.corpus.readers.columns import Layout
from snc_search.corpus.readers.table import Table

WHOLE_FILES, KEYWORDS = "the files", "keywords"
_UNNAMED_TEXTS = {"one text a line": "the lines of the file", "transcript": "the passages of the transcript"}


class Provenance:
    """Gathers the sources as tables are read."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()
        self._sources: list[Source] = []
        self._texts_in: dict[Path, list[str]] = {}
        self._parts: dict[str, None] = {}

    def file_name(self, name: str | Path, folder: Path | None) -> str:
        """Without its folders, or below the folder that was named. A name that comes again is numbered."""
        if isinstance(name, Path):
            name = name.relative_to(folder or name.parent).as_posix()
        self._uses[name] += 1
        return name if self._uses[name] == 1 else f"{name} ({self._uses[name]})"

    def add(self, file: str, folder: Path | None, table: Table, layout: Layout, records: list[Record]) -> None:
        if folder and table.is_one_document:
            self._texts_in.setdefault(folder, []).append(file)
        else:
            self._sources.append(Source(file, layout.origin, len(records) + len(table.broken)))
        if records:
            self._parts[_text_parts(table, layout, records)] = None

    @property
    def sources(self) -> tuple[Source, ...]:
        folders = (Source(each.resolve().name, "", len(files), tuple(files)) for each, files in self._texts_in.items())
        return (*self._sources, *folders)

    def text_parts(self, window: str) -> str:
        parts = "; ".join(self._parts)
        if window != "document":
            return f"{window}s of {parts}"
        return parts.replace(WHOLE_FILES, "the whole text of each file")


def _text_parts(table: Table, layout: Layout, records: list[Record]) -> str:
    if table.is_one_document:
        return WHOLE_FILES
    parts = ["title"] if any(each.title for each in records) else []
    columns = layout.roles.get("text", [])
    if any(each.body for each in records):
        if records[0].is_abstract:
            parts.append("abstract")
        elif table.format in _UNNAMED_TEXTS:
            parts.append(_UNNAMED_TEXTS[table.format])
        elif layout.database or (table.format in ("list", "benchmark") and columns == ["text"]):
            parts.append("text")
        else:
            parts.append("the column " + " or ".join(f"“{name}”" for name in columns))
    return " and ".join(parts) or KEYWORDS
