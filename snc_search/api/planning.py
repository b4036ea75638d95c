"""From a corpus and options to a search's plan."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from operator import index
from pathlib import Path
from statistics import median
from typing import Any, Self

from snc_search.api.commands import repeating_command
from snc_search.api.corpora import read_corpus
from snc_search.corpus.corpus import Corpus
from snc_search.corpus.labelling.label_sheet import with_gold
from snc_search.corpus.languages import language_code
from snc_search.corpus.options import ReadOptions
from snc_search.corpus.thesaurus import StopPhrases, Thesaurus, read_rules
from snc_search.errors import InputError
from snc_search.study.definition.identity import corpus_identity, search_identity
from snc_search.study.definition.pipeline import Conditions
from snc_search.study.definition.plan import FEWEST_LABELLED, Plan, trials_for, usual_edges
from snc_search.study.definition.space import AXES, Space, load_space
from snc_search.study.execution.events import Listener
from snc_search.study.store import Store
from snc_search.text.language import MULTILINGUAL, Language, language_with
from snc_search.text.word_vectors import WORDS

Names = str | Iterable[str] | None
Periods = int | str | Iterable[int | str] | None
FEWEST_DOCUMENTS = 3
SHORT_CHARACTERS = 100


@dataclass(frozen=True)
class SearchOptions:
    """What defines a search. Each is the option of `snc-search run` with the same name."""

    space: str | Path | Mapping[str, Any] | None = None
    extractors: Names = None
    selections: Names = None
    measures: Names = None
    detectors: Names = None
    sampler: str | None = None
    trials: int | None = None
    vertices: int = Conditions.vertices
    edges: int | None = None
    seed: int = Conditions.seed
    null_models: int = Conditions.null_models
    gold: str | Path | None = None
    thesaurus: Thesaurus = None
    stop_phrases: StopPhrases = None
    spacy_model: str | Path | None = None
    model: str | Path | None = None
    typed_edges: bool = False
    periods: Periods = None
    width: float | None = None
    name: str | None = None

    @classmethod
    def split(cls, options: Mapping[str, Any]) -> tuple[Self, ReadOptions]:
        own = {key: value for key, value in options.items() if key in cls.__dataclass_fields__}
        return cls(**own), ReadOptions.of({key: value for key, value in options.items() if key not in own})


def planned(
    sources: Iterable[Any], options: SearchOptions, reading: ReadOptions, store: Store, emit: Listener
) -> tuple[Plan, Corpus]:
    """Mistakes in the options are found before the corpus is read."""
    if reading.from_keywords and options.extractors not in (None, "keywords", ["keywords"]):
        raise InputError("--from-keywords extracts nothing, so it does not go with --extractors.")
    sources = list(sources)
    language = language_with(language_code(reading.language), options.spacy_model)
    space, rules = _space(options, language), read_rules(options.thesaurus, options.stop_phrases)
    corpus = _corpus(sources, options, reading, emit)
    # With so little gold, extractors would be ranked by RI and Q alone, which favours fragments.
    names_extractors = options.space not in (None, "default") or options.extractors is not None
    use_gold = (corpus.labelled >= FEWEST_LABELLED or names_extractors) and not reading.from_keywords
    if reading.from_keywords:
        space = space.with_axis("extractor", "keywords")
    elif not use_gold:
        space = space.with_axis("extractor", extractor_without_gold(corpus, language))

    language = replace(language, dependencies=space.needs("dependencies"))
    vertices = index(options.vertices)
    edges = usual_edges(vertices) if options.edges is None else index(options.edges)
    conditions = Conditions(
        vertices,
        edges,
        index(options.seed),
        index(options.null_models),
        use_gold,
        language,
        rules,
        _model(options.model),
        bool(reading.from_keywords),
    )
    documents = corpus_identity(corpus.documents)
    plan = Plan(
        name="",
        identity=search_identity(documents, space, conditions),
        dataset=corpus.name,
        corpus=documents,
        documents=len(corpus.documents),
        gold_source=corpus.gold_source,
        space=space,
        conditions=conditions,
        trials=trials_for(space, options.trials),
        typed_edges=options.typed_edges,
        periods=periods_text(options.periods),
        width=options.width,
        command=repeating_command(sources, options, reading),
    )
    return replace(plan, name=options.name or store.name_for(plan)), corpus


def periods_text(periods: Periods) -> str:
    """As it is typed after --periods."""
    if periods is None or isinstance(periods, str) or not isinstance(periods, Iterable):
        return "" if periods is None else str(periods)
    return ",".join(map(str, periods))


def _space(options: SearchOptions, language: Language) -> Space:
    space = load_space("default" if options.space is None else options.space)
    for axis, stage in AXES.items():
        if (names := getattr(options, axis)) is not None:
            space = space.with_axis(stage, names)
    space = replace(space, sampler=(options.sampler or space.sampler).lower())
    return space if language.code == "en" else space.with_models(MULTILINGUAL)


def _model(model: str | Path | None) -> str:
    """A folder is stored by its whole path, so that the search resumes from anywhere."""
    return str(Path(model).resolve()) if model and model != WORDS and Path(model).is_dir() else str(model or "")


def _corpus(sources: Iterable[Any], options: SearchOptions, reading: ReadOptions, emit: Listener) -> Corpus:
    if not isinstance(options.gold, str | Path | None):
        raise InputError("gold takes a sheet's path. Keyphrases in a DataFrame go in its column `keyphrases`.")
    corpus = read_corpus(sources, reading, emit, besides=[options.gold, options.thesaurus, options.stop_phrases])
    if len(corpus.documents) < FEWEST_DOCUMENTS:
        raise InputError(
            f"There is too little text: a map needs {FEWEST_DOCUMENTS} documents or more. "
            "To map a long text, use --window paragraph or --window sentence."
        )
    return with_gold(corpus, Path(options.gold)) if options.gold else corpus


def extractor_without_gold(corpus: Corpus, language: Language) -> str:
    length = median(len(each.text) for each in corpus.documents)
    # Very short texts share words, but hardly ever whole noun phrases.
    return "pretrained" if language.code == "en" and length >= SHORT_CHARACTERS else "tfidf"
