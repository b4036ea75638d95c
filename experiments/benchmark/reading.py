"""Reading and cleaning 50,000 records in every format, against parsing them, in processor time on one core."""

import csv
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from experiments.benchmark.tables import header, row
from experiments.benchmark.timing import timed
from snc_search.corpus.corpus import Document
from snc_search.corpus.loading import load
from snc_search.text.parsing import parse

RECORDS = 50_000
PARSED = 200
TAGGED = {
    "ris": "TY  - JOUR\nTI  - {0}\nAB  - {1}\nKW  - {2}\nPY  - 2020\nER  - \n\n",
    "nbib": "PMID- 1\nTI  - {0}\nAB  - {1}\nOT  - {2}\nDP  - 2020\n\n",
    "ciw": "PT J\nTI {0}\nAB {1}\nDE {2}\nPY 2020\nER\n\n",
    "bib": "@article{{k{3},\ntitle={{{0}}},\nabstract={{{1}}},\nkeywords={{{2}}},\nyear={{2020}},\n}}\n",
}


def write_all(table: pd.DataFrame, folder: Path) -> None:
    table.to_csv(folder / "a.csv", index=False)
    table.to_csv(folder / "a.tsv", index=False, sep="\t", encoding="utf-16", quoting=csv.QUOTE_MINIMAL)
    table.to_excel(folder / "a.xlsx", index=False)
    table.to_parquet(folder / "a.parquet")
    table.to_json(folder / "a.jsonl", orient="records", lines=True)
    (folder / "a.txt").write_text("\n".join(table.Abstract), encoding="utf-8")
    for suffix, template in TAGGED.items():
        records = (template.format(*cells, number) for number, cells in enumerate(table.itertuples(index=False)))
        (folder / f"a.{suffix}").write_text("".join(records), encoding="utf-8")
    (folder / "a.folder").mkdir()
    for number, text in enumerate(table.Abstract):
        (folder / "a.folder" / f"{number}.txt").write_text(text, encoding="utf-8")


def repeated(documents: tuple[Document, ...]) -> pd.DataFrame:
    """The documents as a Scopus export, repeated under distinct titles."""
    sample = pd.DataFrame(
        [
            (each.title, each.text.removeprefix(each.title).lstrip(". "), "; ".join(each.keyphrases))
            for each in documents
        ],
        columns=["Title", "Abstract", "Author Keywords"],
    )
    sample = sample.replace(r"[{}]", "", regex=True)  # a lone brace would not be BibTeX
    table = sample.sample(RECORDS, replace=True, random_state=0, ignore_index=True)
    table["Title"] += " Record " + table.index.astype(str)
    return table


def main(corpora: list[str]) -> None:
    for corpus in corpora:
        table = repeated(load(corpus).documents)
        texts = (table.Title + ". " + table.Abstract)[:PARSED].tolist()
        parse(texts[:2])
        parsing = timed(parse, texts)[1] * RECORDS / len(texts)
        print(f"\nRecords from {corpus}. Parsing, extrapolated from {len(texts)}: {parsing:.0f} s.")
        header("Format", "Reading", "Share of parsing")
        with TemporaryDirectory() as folder:
            write_all(table, Path(folder))
            for path in sorted(Path(folder).iterdir()):
                found, seconds = timed(load, path)
                assert len(found.documents) == RECORDS
                row(path.suffix[1:], f"{seconds:.1f} s", f"{seconds / parsing:.1%}")
