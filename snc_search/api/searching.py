"""Starting and resuming searches."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from operator import index
from pathlib import Path
from statistics import median
from typing import Any

from snc_search.api.corpora import announced, inspect
from snc_search.api.running import Setup, run
from snc_search.api.stored import compare
from snc_search.codec import digest
from snc_search.corpus.corpus import Corpus
from snc_search.corpus.labelling.label_sheet import with_gold
from snc_search.corpus.languages import language_code
from snc_search.corpus.options import ReadOptions
from snc_search.corpus.thesaurus import StopPhrases, Thesaurus, read_rules
from snc_search.errors import InputError
from snc_search.report.compared import Compared
from snc_search.report.result import Result
from snc_search.study.pipeline import Conditions
from snc_search.study.plan import FEWEST_LABELLED, Plan, default_name, trials_for, usual_edges
from snc_search.study.space import load_space
from snc_search.study.store import Store
from snc_search.text.language import MULTILINGUAL, Language, language_with

Names = str | Iterable[str] | None
FEWEST_DOCUMENTS = 3
SHORT_CHARACTERS = 100
FULL_PAPER_CHARACTERS = 10_000


def search(
    *corpus: Any,
    space: str | Path | Mapping[str, Any] | None = None,
    extractors: Names = None,
    selections: Names = None,
    measures: Names = None,
    detectors: Names = None,
    sampler: str | None = None,
    trials: int | None = None,
    vertices: int = Conditions.vertices,
    edges: int | None = None,
    seed: int = Conditions.seed,
    null_models: int = Conditions.null_models,
    gold: str | Path | None = None,
    thesaurus: Thesaurus = None,
    stop_phrases: StopPhrases = None,
    spacy_model: str | Path | None = None,
    typed_edges: bool = False,
    name: str | None = None,
    store: str | Path = "mlruns",
    out: str | Path | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    tracking_uri: str | None = None,
    share_texts: bool = False,
    report: bool = True,
    progress: bool = True,
    **reading: Any,
) -> Result:
    """Try every pipeline of a space on a corpus, and return the ranking and the best network.

    The same call again resumes the search. The arguments are the options of `snc-search run`;
    `reading` takes those of `inspect`, such as `text`, `language` and `window`.

    Raises:
        InputError: The corpus, the space or an option cannot be used.
        SncSearchError: No trial could complete, or the store cannot be written.
    """
    chosen = load_space("default" if space is None else space)
    axes = {"extractor": extractors, "selection": selections, "measure": measures, "detector": detectors}
    for stage, names in axes.items():
        chosen = chosen if names is None else chosen.with_axis(stage, names)
    chosen = replace(chosen, sampler=(sampler or chosen.sampler).lower())

    language = language_with(language_code(reading.get("language", "en")), spacy_model)
    chosen = chosen if language.code == "en" else chosen.with_models(MULTILINGUAL)
    rules = read_rules(thesaurus, stop_phrases)

    if not isinstance(gold, str | Path | None):
        raise InputError("gold takes a sheet's path. Keyphrases in a DataFrame go in its column `keyphrases`.")
    texts = announced(corpus, reading, progress, besides=[gold, thesaurus, stop_phrases])
    texts = with_gold(texts, Path(gold)) if gold else texts
    if len(texts.documents) < FEWEST_DOCUMENTS:
        raise InputError(
            f"There is too little text: a map needs {FEWEST_DOCUMENTS} documents or more. "
            "To map a long text, use --window paragraph or --window sentence."
        )
    # With so little gold, extractors would be ranked by RI and Q alone, which favours fragments.
    use_gold = texts.labelled >= FEWEST_LABELLED or space not in (None, "default") or extractors is not None
    chosen = chosen if use_gold else chosen.with_axis("extractor", _extractor_without_gold(texts, language))

    edges = usual_edges(index(vertices)) if edges is None else edges
    plan = Plan(
        name="",
        dataset=texts.name,
        corpus=digest(texts.documents),
        documents=len(texts.documents),
        gold_source=texts.gold_source,
        space=chosen,
        conditions=Conditions(
            index(vertices), index(edges), index(seed), index(null_models), use_gold, language, rules
        ),
        trials=trials_for(chosen, trials),
        typed_edges=typed_edges,
    )
    plan = replace(plan, name=name or default_name(texts.name, plan.identity))
    return run(plan, texts, Setup(Store(store), out, jobs, progress, scheduler, tracking_uri, share_texts), report)


def resume(
    name: str | None = None,
    *,
    trials: int | None = None,
    store: str | Path = "mlruns",
    out: str | Path | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    tracking_uri: str | None = None,
    share_texts: bool = False,
    report: bool = True,
    progress: bool = True,
) -> Result:
    """Carry on a search, by default the latest, from the store alone. A finished one is just opened."""
    saved = Store(store).find(name)
    plan = saved.plan if trials is None else replace(saved.plan, trials=trials_for(saved.plan.space, trials))
    return run(
        plan, saved.corpus, Setup(Store(store), out, jobs, progress, scheduler, tracking_uri, share_texts), report
    )


def search_each(*corpora: Any, store: str | Path = "mlruns", out: str | Path | None = None, **options: Any) -> Compared:
    """Search each corpus with the same options, then compare the searches."""
    if options.get("name") or options.get("gold"):
        raise InputError("--name and --gold belong to one corpus, so they do not go with --each.")
    reading = {key: value for key, value in options.items() if key in ReadOptions.__dataclass_fields__}
    for corpus in corpora:
        inspect(corpus, **reading)  # so that a bad file is refused before any work
    names = []
    for number, corpus in enumerate(corpora, 1):
        folder = out and Path(out, f"{number}-{Path(corpus).stem if isinstance(corpus, str | Path) else 'texts'}")
        names.append(search(corpus, store=store, out=folder, **options).name)
    return compare(*names, store=store, out=out)


def _extractor_without_gold(corpus: Corpus, language: Language) -> str:
    length = median(len(each.text) for each in corpus.documents)
    # Very short texts share words, but hardly ever whole noun phrases.
    if length < SHORT_CHARACTERS or not language.trained:
        return "tfidf"
    return "kpminer" if length >= FULL_PAPER_CHARACTERS else "keybert"
