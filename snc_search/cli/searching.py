"""The commands that run a search."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

import snc_search
from snc_search.cli import reading
from snc_search.cli.options import (
    STORE,
    Corpus,
    Jobs,
    Json,
    Name,
    Out,
    Periods,
    Report,
    Scheduler,
    Seed,
    ShareTexts,
    Store,
    TrackingUri,
    Trials,
    TypedEdges,
    Width,
    WordNet,
    axis,
    given,
)
from snc_search.cli.stored import conclude_comparison
from snc_search.methods import method_table

if TYPE_CHECKING:
    from snc_search.report.results.result import Result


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
    edges: Annotated[int | None, Option(metavar="N", help="Links on the map. Default: twice the vertices.")] = None,
    seed: Seed = 2026,
    null_models: Annotated[int, Option(metavar="N", help="Null models that RI is averaged over.")] = 20,
    gold: Annotated[Path | None, Option(metavar="FILE", help="Keyphrases from a sheet: see `label`.")] = None,
    thesaurus: Annotated[Path | None, Option(metavar="FILE", help="VOSviewer's: `label`, `replace by`.")] = None,
    stop_phrases: Annotated[Path | None, Option(metavar="FILE", help="Phrases to leave out, one a line.")] = None,
    spacy_model: Annotated[str | None, Option(metavar="NAME", help="A trained spaCy pipeline, or its folder.")] = None,
    model: Annotated[
        str | None, Option(metavar="NAME", help="The model that places documents; `words` needs none. Default: MiniLM.")
    ] = None,
    each: Annotated[bool, Option("--each", help="Search each corpus by itself, then compare them.")] = False,
    periods: Periods = None,
    width: Width = None,
    typed_edges: TypedEdges = False,
    wordnet: WordNet = None,
    name: Annotated[str | None, Option(help="Default: the corpus's name and a few digits.")] = None,
    store: Store = STORE,
    out: Out = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    tracking_uri: TrackingUri = None,
    share_texts: ShareTexts = False,
    report: Report = True,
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
    from_keywords: reading.FromKeywords = False,
) -> None:
    """Search for the best network of a corpus. The same command again resumes it."""
    options = given(locals())
    if options.pop("each"):
        compared = snc_search.search_each(*corpus, **options)
        conclude_comparison(compared, None, as_json)
        _fail_on([reason for table in compared.trials.values() for reason in table.reason[table.state == "failed"]])
    else:
        conclude(snc_search.search(*corpus, **options), as_json)


def resume(
    name: Name = None,
    trials: Trials = None,
    store: Store = STORE,
    out: Out = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    tracking_uri: TrackingUri = None,
    share_texts: ShareTexts = False,
    report: Report = True,
    as_json: Json = False,
) -> None:
    """Carry on a search, and retry its failed trials."""
    conclude(snc_search.resume(**given(locals())), as_json)


def conclude(result: Result, as_json: bool) -> None:
    from snc_search.report.terminal.search_summary import show

    if as_json:
        print(json.dumps(result.summary, indent=2))
    else:
        show(result)
    if result.unsent:
        print(f"{result.plan.server} lacks some runs. `snc-search resume` sends them.", file=sys.stderr)
    _fail_on(list(result.trials.reason[result.trials.state == "failed"]))


def _fail_on(reasons: list[str]) -> None:
    if reasons:
        lines = [f"{len(reasons)} trials failed. The same command retries them.", *dict.fromkeys(reasons)]
        raise snc_search.SncSearchError("\n".join(lines))


def methods() -> None:
    """List every method with its parameters."""
    from rich.markdown import Markdown

    from snc_search.report.terminal.console import console

    console().print(Markdown(method_table()))
