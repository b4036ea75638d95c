"""A file as a table. Its content decides the format, since a .txt file may be any of several."""

import os
import re
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from snc_search.corpus.options import ReadOptions
from snc_search.corpus.readers import grids, plain, structured, tagged
from snc_search.corpus.readers.decoding import decode, read_bytes
from snc_search.corpus.readers.table import Table, plain_name
from snc_search.errors import InputError
from snc_search.folders import USUAL_PLACE, results_in

TAGGED = {
    r"^TY {1,2}- ": tagged.ris,
    r"^PMID- ": tagged.medline,
    r"^(FN .*\n+VR |PT [A-Z] *\n+[A-Z]{2} )": tagged.web_of_science,
    r"^[ \t]*@[a-zA-Z]+\s*[{(][^\n=]*,\s*[\w-]+\s*=": tagged.bibtex,
}
NOT_READ = {
    r"^EXPORT DATE: ?\d": "Scopus's plain text. Export it as CSV or BibTeX",
    r"^PMID: \d+": "PubMed's Abstract or Summary text. Save it in the format PubMed",
    r"^%0 \w": "in EndNote's format. Export it as RIS",
    r"^RT \w.*\n+(SR|ID|A1|T1) ": "in RefWorks' format. Export it as RIS",
}
MANY_FILES = 10
TEXTS = (".txt", ".md")
EXPORTS = (
    ".csv",
    ".tsv",
    ".xlsx",
    ".xls",
    ".parquet",
    ".json",
    ".jsonl",
    ".ris",
    ".bib",
    ".nbib",
    ".ciw",
    ".gz",
)


def read_file(path: Path, options: ReadOptions, root: Path | None = None) -> Table:
    """Read a file. Plain text is one document if the file is one of many under `root`."""
    content, chosen = read_bytes(path), list(options.columns.values())
    if content.startswith(b"PAR1"):
        return structured.parquet(content)
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return grids.spreadsheet(content, chosen, options.sheet)
    text = decode(content, options.encoding)
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    among_texts = bool(root) and suffix in TEXTS  # then it takes more to show that it is something else
    if suffix in (".json", ".jsonl") or (not among_texts and re.match(r'\s*(\{\s*"|\[\s*[{"\]])', text)):
        return structured.json_values(text)
    has_header, named_as_table = grids.has_known_header(text, chosen, 1 + 2 * among_texts), suffix in (".csv", ".tsv")
    for pattern, reader in TAGGED.items():
        if suffix != ".md" and not (has_header and named_as_table) and re.search(pattern, text[:20_000], re.MULTILINE):
            return reader(text)
    if has_header or named_as_table or options.separator or (chosen and not root):
        return grids.delimited(text, options.separator, chosen)
    for pattern, remedy in NOT_READ.items():
        if re.search(pattern, text[:20_000], re.MULTILINE):
            raise InputError(f"It is {remedy}.")
    if suffix in (".ris", ".bib", ".nbib", ".html", ".htm", ".xml", ".rtf") and text.strip():
        raise InputError("No records were found in it. Export them again as CSV, RIS or BibTeX.")
    if root or options.window or suffix == ".md":
        return plain.one_text(path, text, root or path.parent, options.encoding)
    return plain.text_per_line(text)


def files_in(folder: Path, besides: Container[Path]) -> tuple[list[Path], int]:
    """A folder's texts and exports, or just its texts if they are many; and the number of other files."""
    files = []
    for place, folders, names in os.walk(folder):
        skipped = {"keys", USUAL_PLACE, *(name for name in folders if Path(place, name, "store.json").exists())}
        folders[:] = [name for name in folders if not name.startswith(".") and name not in skipped]
        theirs = set(names) - set(results_in(Path(place)))
        files += [
            Path(place, name) for name in theirs if not name.startswith((".", "~$")) and not name.endswith(".key")
        ]
    data = sorted(path for path in files if path.stem.lower() not in ("readme", "license", "licence", "labels"))
    data = [path for path in data if not besides or path.resolve() not in besides]
    texts = [path for path in data if path.suffix.lower() in TEXTS]
    found = texts if len(texts) >= MANY_FILES else [path for path in data if path.suffix.lower() in TEXTS + EXPORTS]
    if not found:
        raise InputError(f"{folder} holds no .txt or .md files, and no exports.")
    return found, len(files) - len(found)


def read_sheet(path: Path, columns: Iterable[str]) -> pd.DataFrame:
    """A small table that the user has edited, which should have these columns. Their names become plain."""
    wanted = {plain_name(name): name for name in columns}
    with naming(path):
        content = read_bytes(path)
        if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            table = grids.spreadsheet(content, wanted)
        else:
            table = grids.delimited(decode(content), None, wanted)
    return pd.DataFrame(table.columns, dtype=object).rename(columns=lambda name: wanted.get(plain_name(name), name))


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Say which input an error is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
