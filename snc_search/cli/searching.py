"""The commands that run a search."""

import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

import snc_search
from snc_search.cli.options import STORE, Corpus, Jobs, Json, Name, Out, Report, Seed, Store, Trials, axis

if TYPE_CHECKING:
    from snc_search.report.result import Result


def run(
    corpus: Corpus,
    space: Annotated[
        str | None, Option(metavar="NAME", help="default, paper, extended, or a TOML file.")
    ] = None,
    extractors: Annotated[str | None, axis("extractor")] = None,
    selections: Annotated[str | None, axis("selection")] = None,
    measures: Annotated[str | None, axis("measure")] = None,
    detectors: Annotated[str | None, axis("detector")] = None,
    sampler: Annotated[
        str | None, Option(metavar="NAME", help="grid, tpe or random. Default: the space's.")
    ] = None,
    trials: Trials = None,
    vertices: Annotated[int, Option(metavar="N", help="Phrases on the map.")] = 50,
    edges: Annotated[int, Option(metavar="N", help="Links on the map.")] = 100,
    seed: Seed = 2026,
    null_models: Annotated[int, Option(metavar="N", help="Null models that RI is averaged over.")] = 20,
    gold: Annotated[Path | None, Option(metavar="FILE", help="Keyphrases from a sheet: see `label`.")] = None,
    name: Annotated[str | None, Option(help="Default: the corpus's name and a few digits.")] = None,
    store: Store = STORE,
    out: Out = None,
    jobs: Jobs = None,
    report: Report = True,
    as_json: Json = False,
) -> None:
    """Search for the best network of a corpus. The same command again resumes it."""
    options = dict(locals())
    _conclude(partial(snc_search.search, options.pop("corpus")), options)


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
    _conclude(snc_search.resume, dict(locals()))


def _conclude(start: Callable[..., "Result"], options: dict[str, object]) -> None:
    as_json = options.pop("as_json")
    try:
        result = start(**options)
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
        raise snc_search.SncSearchError(
            "\n".join(["Some trials failed. The same command retries them.", *reasons])
        )
