"""The commands that relate texts by meaning."""

import json
import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import snc_search
from snc_search.cli import reading
from snc_search.cli.options import (
    STORE,
    Corpus,
    Jobs,
    Json,
    Out,
    Seed,
    ShareTexts,
    Store,
    TrackingUri,
    WordNet,
    given,
)
from snc_search.files import BYTE_ORDER_MARK, csv_text, printable

Model = Annotated[str | None, Option(metavar="NAME", help="The embedding model. Default: all-MiniLM-L6-v2.")]


def relate(
    texts: Annotated[list[str] | None, Argument(metavar="[A B]", help="Two words, phrases or sentences.")] = None,
    pairs: Annotated[
        Path | None, Option(metavar="FILE", help="A table of two texts a row, under a header such as a,b.")
    ] = None,
    method: Annotated[str, Option(metavar="NAME", help="blend, mfssr (WordNet alone) or embedding.")] = "blend",
    share: Annotated[float, Option(metavar="λ", help="The direct part of MFsSR, from 0.5 to 1.")] = 0.7,
    local: Annotated[bool, Option("--local", help="Count information content within the pair alone.")] = False,
    model: Model = None,
    wordnet: WordNet = None,
    as_json: Json = False,
) -> None:
    """Say how related two texts are, from 0 to 1."""
    options = {key: value for key, value in given(locals()).items() if key not in ("texts", "pairs")}
    if len(texts or []) != (0 if pairs else 2):
        raise snc_search.InputError("Give two texts, each in quotes if it has spaces, or else --pairs FILE.")

    from snc_search.corpus.pairs import read_pairs
    from snc_search.study.execution.processes import QUIET_MODELS

    os.environ.update(QUIET_MODELS)
    found = [(texts[0], texts[1])] if texts else read_pairs(str(pairs))
    values = snc_search.relate_pairs(found, **options)
    if as_json:
        print(json.dumps({"relatedness": values if pairs else values[0], "method": method}))
    elif pairs:
        rows = ([*pair, value] for pair, value in zip(found, values, strict=True))
        print(*csv_text(["a", "b", "relatedness"], rows).removeprefix(BYTE_ORDER_MARK).split("\r\n"), sep="\n", end="")
    else:
        print(f"{values[0]:.3f}")


def cluster(
    corpus: Corpus,
    k: Annotated[int, Option("-k", metavar="K", help="The number of clusters.")],
    method: Annotated[str, Option(metavar="NAME", help="embedding, shgrs (sentence graphs) or tfidf.")] = "embedding",
    algorithm: Annotated[str, Option(metavar="NAME", help="spectral, kmeans, ward or average.")] = "spectral",
    threshold: Annotated[float, Option(metavar="τ", help="For shgrs: the weakest match; 1 for equal lemmas.")] = 0.8,
    model: Model = None,
    wordnet: WordNet = None,
    seed: Seed = 2026,
    store: Store = STORE,
    out: Out = None,
    jobs: Jobs = None,
    tracking_uri: TrackingUri = None,
    share_texts: ShareTexts = False,
    as_json: Json = False,
    text: reading.TextColumn = None,
    title: reading.TitleColumn = None,
    keywords: reading.KeywordsColumn = None,
    id: reading.IdColumn = None,
    year: reading.YearColumn = None,
    label: reading.LabelColumn = None,
    sheet: reading.Sheet = None,
    separator: reading.Separator = None,
    encoding: reading.Encoding = None,
    language: reading.Language = None,
    window: reading.Window = None,
    years: reading.Years = None,
    types: reading.Types = None,
    groups: reading.Groups = None,
) -> None:
    """Cluster documents by meaning, and find each one's nearest neighbours."""
    found = snc_search.cluster(*corpus, **given(locals()))
    if as_json:
        return print(json.dumps(found.summary, indent=2))
    lines = [f"{row.cluster:3} {row.size:6,} documents: {row.phrases}" for row in found.clusters.itertuples()]
    if found.f_measures:
        lines += ["", "F-measure: " + ", ".join(f"{name} {value:.3f}" for name, value in found.f_measures.items())]
    return print(printable("\n".join(["", *lines, "", f"Report: {found.out / 'report.html'}"])))
