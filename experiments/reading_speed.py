"""Reading and cleaning 50,000 records in every format, against parsing them, in processor time on one core.

python -m experiments.reading_speed EXPORT
"""

import csv
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from snc_search.corpus.formats import read_file
from snc_search.corpus.loading import load
from snc_search.corpus.options import ReadOptions
from snc_search.text.parsing import parse

RECORDS = 50_000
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
        records = (template.format(*row, number) for number, row in enumerate(table.itertuples(index=False)))
        (folder / f"a.{suffix}").write_text("".join(records), encoding="utf-8")
    (folder / "a.folder").mkdir()
    for number, text in enumerate(table.Abstract):
        (folder / "a.folder" / f"{number}.txt").write_text(text, encoding="utf-8")


def main(export: str) -> None:
    """`export` is a Scopus file, whose records are repeated under distinct titles."""
    sample = pd.DataFrame(read_file(Path(export), ReadOptions()).columns)[["Title", "Abstract", "Author Keywords"]]
    table = sample.sample(RECORDS, replace=True, random_state=0, ignore_index=True)
    table["Title"] += " " + table.index.astype(str)
    texts = [document.text for document in load(export).documents]
    parse(texts[:2])
    start = time.process_time()
    parse(texts)
    parsing = (time.process_time() - start) * RECORDS / len(texts)
    print(f"Parsing, extrapolated from {len(texts)}: {parsing:.0f} s\n\n| Format | Reading | Share |\n|---|--:|--:|")
    with TemporaryDirectory() as folder:
        write_all(table, Path(folder))
        for path in sorted(Path(folder).iterdir()):
            start = time.process_time()
            assert len(load(path).documents) == RECORDS
            seconds = time.process_time() - start
            print(f"| {path.suffix[1:]} | {seconds:.0f} s | {seconds / parsing:.1%} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
