"""A sample of documents to label, and reading the labels back."""

import random
import re
from dataclasses import replace
from hashlib import blake2b
from pathlib import Path

import pandas as pd

from snc_search.corpus.cleaning.keywords import split_keywords
from snc_search.corpus.corpus import MODEL_LABELLED, Corpus, Document
from snc_search.corpus.readers.formats import read_sheet
from snc_search.errors import InputError
from snc_search.files import frame_csv, write_atomically

COLUMNS = ["id", "text", "keyphrases", "labelled_by", "ref"]
CELL_CHARACTERS = 30_000  # a spreadsheet's cell holds little more


def reference(document: Document) -> str:
    """Names a text in a way that survives a spreadsheet, which turns the id 007 into 7."""
    return "ref-" + blake2b(document.text.encode(), digest_size=6).hexdigest()


def sample_sheet(corpus: Corpus, path: Path, size: int, seed: int) -> pd.DataFrame:
    """The sheet at `path`, if there is one, filled up to `size` rows with unlabelled documents."""
    if path.suffix.lower() != ".csv":
        raise InputError(f"The sheet is a CSV file, so give it a name that ends in .csv, not {path.name}.")
    sheet = _read(path) if path.exists() else pd.DataFrame(columns=COLUMNS)
    references = {reference(document): document for document in corpus.documents}
    if "ref" not in sheet or not set(sheet.ref) <= set(references):
        raise InputError(f"{path} exists, and is not a sheet of this corpus. Choose another --out.")
    taken = set(sheet.ref)
    unlabelled = [ref for ref, document in references.items() if not document.keyphrases]
    random.Random(seed).shuffle(unlabelled)
    added = [ref for ref in unlabelled if ref not in taken][: max(0, size - len(sheet))]
    if not added and sheet.empty:
        raise InputError("There is nothing to label: every document has keyphrases already, or --size is 0.")
    rows = [[references[ref].id, references[ref].text[:CELL_CHARACTERS], "", "", ref] for ref in added]
    return pd.concat([sheet, pd.DataFrame(rows, columns=COLUMNS)], ignore_index=True).fillna("")


def save_sheet(sheet: pd.DataFrame, path: Path) -> None:
    # Without the byte-order mark, Excel garbles accents.
    write_atomically(path, "\ufeff" + frame_csv(sheet))


def with_gold(corpus: Corpus, path: Path) -> Corpus:
    """Give documents the keyphrases of a sheet, matched by its `ref` column or else by `id`."""
    sheet = _read(path)
    sheet = sheet[sheet.keyphrases.str.strip() != ""]
    if sheet.empty:
        raise InputError(f"The keyphrases column of {path} is empty. Fill it in, with semicolons between phrases.")
    column = "ref" if "ref" in sheet else "id"
    names = [reference(document) if column == "ref" else document.id for document in corpus.documents]
    if strangers := sorted(set(sheet[column]) - set(names)):
        raise InputError(f"{len(strangers)} rows of {path} match no document, such as {column} {strangers[0]!r}.")
    if column == "id" and len(matched := pd.Series(names)[lambda ids: ids.isin(sheet.id) & ids.duplicated()]):
        raise InputError(f"Several documents have the id {matched.iloc[0]!r}. Use a sheet from `snc-search label`.")
    labels: dict[str, tuple[str, ...]] = {}
    for name, phrases in zip(sheet[column], split_keywords(sheet.keyphrases.tolist()), strict=True):
        labels[name] = tuple(dict.fromkeys(labels.get(name, ()) + phrases))
    documents = tuple(
        replace(each, keyphrases=labels.get(name, each.keyphrases))
        for each, name in zip(corpus.documents, names, strict=True)
    )

    by_model = sum(str(who).startswith(MODEL_LABELLED) for who in sheet.get("labelled_by", []))
    others_remain = any(
        each.keyphrases and name not in labels for each, name in zip(corpus.documents, names, strict=True)
    )
    sources = [
        corpus.gold_source * others_remain,
        f"{MODEL_LABELLED} ({by_model} documents)" * bool(by_model),
    ]
    return replace(corpus, documents=documents, gold_source="; ".join(filter(None, sources)))


def _read(path: Path) -> pd.DataFrame:
    sheet = read_sheet(path, COLUMNS)
    if "keyphrases" not in sheet or not {"id", "ref"} & set(sheet):
        raise InputError(f"{path} needs the columns id and keyphrases, but has: {', '.join(sheet)}.")
    return sheet.map(lambda cell: re.sub(r"^'(?=\s*[=+@-])", "", cell))  # the guard against formulas
