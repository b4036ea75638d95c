"""The commands that run a search."""

import json
import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

import snc_search
from snc_search.cli.options import STORE, Jobs, Json, Name, Out, Store, axis

if TYPE_CHECKING:
    from snc_search.report.result import Result


def run(
    corpus: Annotated[str, Argument(help="A file, a benchmark's name, or `example`.")],
    space: Annotated[str, Option(help="default, paper, or a TOML file.")] = "default",
    extractors: Annotated[str | None, axis("extractor")] = None,
    selections: Annotated[str | None, axis("selection")] = None,
    measures: Annotated[str | None, axis("measure")] = None,
    detectors: Annotated[str | None, axis("detector")] = None,
    vertices: Annotated[int, Option(metavar="N", help="Phrases on the map.")] = 50,
    edges: Annotated[int, Option(metavar="N", help="Links on the map.")] = 100,
    seed: Annotated[int, Option(metavar="N", help="Decides everything random.")] = 2026,
    null_models: Annotated[int, Option(metavar="N", help="Null models that RI is averaged over.")] = 20,
    name: Annotated[str | None, Option(help="Default: the corpus's name and a few digits.")] = None,
    store: Store = STORE,
    out: Out = None,
    jobs: Jobs = None,
    as_json: Json = False,
) -> None:
    """Search for the best network of a corpus. The same command again resumes it."""
    options = dict(locals())
    _conclude(partial(snc_search.search, options.pop("corpus")), options)


def resume(
    name: Name = None, store: Store = STORE, out: Out = None, jobs: Jobs = None, as_json: Json = False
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

    from snc_search.report.terminal import show

    if as_json:
        print(json.dumps(result.summary, indent=2))
    else:
        show(result)
    if result.states["failed"]:
        reasons = [line for line in result.setbacks if " failed: " in line]
        raise snc_search.SncSearchError(
            "\n".join(["Some trials failed. The same command retries them.", *reasons])
        )
