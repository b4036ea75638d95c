"""The commands that run a search."""

import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

import snc_search
from snc_search.cli.options import (
    STORE,
    Corpus,
    Jobs,
    Json,
    Name,
    Out,
    Report,
    Seed,
    Store,
    Trials,
    axis,
    given,
    reads_a_corpus,
)

if TYPE_CHECKING:
    from snc_search.report.result import Result


@reads_a_corpus
def run(
    corpus: Corpus,
    space: Annotated[str | None, Option(metavar="NAME", help="default, paper, extended, or a TOML file.")] = None,
    extractors: Annotated[str | None, axis("extractor")] = None,
    selections: Annotated[str | None, axis("selection")] = None,
    measures: Annotated[str | None, axis("measure")] = None,
    detectors: Annotated[str | None, axis("detector")] = None,
    sampler: Annotated[str | None, Option(metavar="NAME", help="grid, tpe or random. Default: the space's.")] = None,
    trials: Trials = None,
    vertices: Annotated[int, Option(metavar="N", help="Phrases on the map.")] = 50,
    edges: Annotated[int, Option(metavar="N", help="Links on the map.")] = 100,
    seed: Seed = 2026,
    null_models: Annotated[int, Option(metavar="N", help="Null models that RI is averaged over.")] = 20,
    gold: Annotated[Path | None, Option(metavar="FILE", help="Keyphrases from a sheet: see `label`.")] = None,
    thesaurus: Annotated[Path | None, Option(metavar="FILE", help="VOSviewer's: `label`, `replace by`.")] = None,
    stop_phrases: Annotated[Path | None, Option(metavar="FILE", help="Phrases to leave out, one a line.")] = None,
    spacy_model: Annotated[str | None, Option(metavar="NAME", help="A trained spaCy pipeline, or its folder.")] = None,
    name: Annotated[str | None, Option(help="Default: the corpus's name and a few digits.")] = None,
    store: Store = STORE,
    out: Out = None,
    jobs: Jobs = None,
    report: Report = True,
    as_json: Json = False,
    **reading: str,
) -> None:
    """Search for the best network of a corpus. The same command again resumes it."""
    _conclude(partial(snc_search.search, *corpus, **given(locals())), as_json)


def resume(
    name: Name = None,
    trials: Trials = None,
    store: Store = STORE,
    out: Out = None,
    jobs: Jobs = None,
    report: Report = True,
    as_json: Json = False,
) -> None:
    """Carry on a search, and retry its failed trials."""
    _conclude(partial(snc_search.resume, **given(locals())), as_json)


def _conclude(start: Callable[[], "Result"], as_json: bool) -> None:
    try:
        result = start()
    except KeyboardInterrupt:
        print("Interrupted. The same command carries on from here.", file=sys.stderr)
        raise Exit(130) from None

    from snc_search.report.closing import show

    if as_json:
        print(json.dumps(result.summary, indent=2))
    else:
        show(result)
    if result.states["failed"]:
        reasons = [line for line in result.setbacks if " failed: " in line]
        raise snc_search.SncSearchError("\n".join(["Some trials failed. The same command retries them.", *reasons]))
