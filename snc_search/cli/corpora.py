"""The commands that work on a corpus before a search."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Option

import snc_search
from snc_search.cli.options import Corpus, Seed


def label(
    corpus: Corpus,
    out: Annotated[Path, Option(metavar="FILE", help="The sheet. Filled rows are never changed.")] = Path(
        "labels.csv"
    ),
    size: Annotated[int, Option(metavar="N", help="Documents in the sample.")] = 50,
    seed: Seed = 2026,
    endpoint: Annotated[
        str | None,
        Option(metavar="URL", help="An OpenAI-compatible server to fill the sheet. Key: SNC_SEARCH_API_KEY."),
    ] = None,
    model: Annotated[str | None, Option(metavar="NAME", help="The model at that endpoint.")] = None,
) -> None:
    """Write a sample of documents to give keyphrases, for `run --gold`."""
    sheet = snc_search.label(**locals())
    empty = int((sheet.keyphrases.str.strip() == "").sum())
    print(f"{out} has {len(sheet)} documents, {empty} of them without keyphrases.")
    if empty:
        print("Give each 5 to 10 keyphrases, worded as in its text, with semicolons between them.")
    print(f"Then add to your `snc-search run` command: --gold {shlex.quote(str(out))}")
