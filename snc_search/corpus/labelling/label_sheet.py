"""A sample of documents to label, and reading the labels back."""

import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pandas as pd

from snc_search.corpus.cleaning.keywords import split_keywords
from snc_search.corpus.corpus import MODEL_LABELLED, Corpus
from snc_search.corpus.labelling.matching import current_references, reference
from snc_search.corpus.labelling.sheet_file import COLUMNS, load_sheet
from snc_search.errors import InputError

CELL_CHARACTERS = 30_000  # a spreadsheet's cell holds little more


def sample_sheet(corpus: Corpus, path: Path, size: int, seed: int) -> pd.DataFrame:
    """The sheet at `path`, if there is one, filled up to `size` rows with unlabelled documents."""
    if path.suffix.lower() != ".csv":
        raise InputError(f"The sheet is a CSV file, so give it a name that ends in .csv, not {path.name}.")
    sheet = load_sheet(path) if path.exists() else pd.DataFrame(columns=COLUMNS)
    if "ref" not in sheet or _is_of_another_corpus(found := current_references(sheet, corpus.documents)):
        raise InputError(f"{path} exists, and is not a sheet of this corpus. Choose another --out.")
    documents, taken = {reference(document): document for document in corpus.documents}, set(found)
    unlabelled = [ref for ref, document in documents.items() if not document.keyphrases]
    random.Random(seed).shuffle(unlabelled)
    added = [ref for ref in unlabelled if ref not in taken][: max(0, size - len(sheet))]
    if not added and sheet.empty:
        raise InputError("There is nothing to label: every document has keyphrases already, or --size is 0.")
    rows = [[documents[ref].id, documents[ref].text[:CELL_CHARACTERS], "", "", ref] for ref in added]
    return pd.concat([sheet, pd.DataFrame(rows, columns=COLUMNS)], ignore_index=True).fillna("")


def with_gold(corpus: Corpus, path: Path) -> Corpus:
    """Give documents the keyphrases of a sheet, matched by its `ref` column or else by `id`."""
    sheet = load_sheet(path)
    is_filled = sheet.keyphrases.str.strip() != ""
    if not is_filled.any():
        raise InputError(f"The keyphrases column of {path} is empty. Fill it in, with semicolons between phrases.")
    if "ref" in sheet:
        names = [reference(document) for document in corpus.documents]
        sheet = sheet.assign(ref=current_references(sheet, corpus.documents))
        filled = sheet[is_filled & (sheet.ref != "")]
        if filled.empty or _is_of_another_corpus(list(sheet.ref)):
            raise InputError(f"{sum(sheet.ref == '')} rows of {path} match no document. Is it another corpus's sheet?")
    else:
        names = [document.id for document in corpus.documents]
        filled = sheet[is_filled].assign(ref=lambda rows: rows.id)
        _check_ids(set(filled.id), names, path)

    labels: dict[str, tuple[str, ...]] = {}
    for name, cell in zip(filled.ref, filled.keyphrases, strict=True):
        # One by one, since some rows may have been typed with commas.
        labels[name] = tuple(dict.fromkeys(labels.get(name, ()) + split_keywords([cell])[0]))
    named = list(zip(corpus.documents, names, strict=True))
    documents = tuple(replace(each, keyphrases=labels.get(name, each.keyphrases)) for each, name in named)

    sources = []
    if corpus.gold_source and any(each.keyphrases and name not in labels for each, name in named):
        sources.append(corpus.gold_source)
    if by_model := sum(str(who).startswith(MODEL_LABELLED) for who in filled.get("labelled_by", [])):
        sources.append(f"{MODEL_LABELLED} ({by_model} documents)")
    if unused := is_filled.sum() - len(filled):
        sources.append(f"{path.name} without the rows that match no document ({unused})")
    return replace(corpus, documents=documents, gold_source="; ".join(sources))


def _is_of_another_corpus(references: list[str]) -> bool:
    """A few rows may be of documents that have since been removed, and a few short answers are in any survey."""
    return 4 * sum(map(bool, references)) < len(references)


def _check_ids(wanted: set[str], ids: list[str], path: Path) -> None:
    if strangers := sorted(wanted - set(ids)):
        raise InputError(f"{len(strangers)} rows of {path} match no document, such as id {strangers[0]!r}.")
    if shared := [each for each, count in Counter(ids).items() if count > 1 and each in wanted]:
        raise InputError(f"Several documents have the id {shared[0]!r}. Use a sheet from `snc-search label`.")
