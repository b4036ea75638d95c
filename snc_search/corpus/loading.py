"""From what the user names to a Corpus."""

from pathlib import Path
from typing import Any

import pandas as pd

from snc_search.corpus.benchmarks import BENCHMARKS, benchmark
from snc_search.corpus.corpus import Corpus, Document
from snc_search.errors import InputError

EXAMPLE = Path(__file__).parent / "example.jsonl"


def load(source: Any) -> Corpus:
    if isinstance(source, pd.DataFrame):
        return Corpus("table", _documents(source))
    if isinstance(source, list):
        return Corpus("texts", _documents(pd.DataFrame({"text": source})))
    if source in BENCHMARKS:
        return Corpus(source, tuple(benchmark(source)), BENCHMARKS[source]["credit"])
    if source == "example":
        return Corpus("example", _documents(_table(EXAMPLE)), "model-labelled")
    return Corpus(Path(source).stem, _documents(_table(Path(source))))


def _table(path: Path) -> pd.DataFrame:
    try:
        if path.suffix == ".jsonl":
            return pd.read_json(path, lines=True, dtype=False)
        return pd.read_csv(path, dtype=str, keep_default_na=False, index_col=False)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {error}") from None


def _documents(table: pd.DataFrame) -> tuple[Document, ...]:
    if "text" not in table:
        raise InputError(f"There is no text column among: {', '.join(map(str, table))}.")
    documents = []
    for number, row in enumerate(table.fillna("").to_dict("records"), 1):
        written = row.get("keyphrases", [])
        phrases = (
            " ".join(each.split()) for each in (written.split(";") if isinstance(written, str) else written)
        )
        text = " ".join(f"{row['title']}. {row['text']}".split() if row.get("title") else row["text"].split())
        documents.append(Document(str(row.get("id", number)), text, tuple(filter(None, phrases))))
    return tuple(documents)
