"""Clustering documents."""

import asyncio
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from snc_search.api.corpora import read_corpus
from snc_search.api.result_folders import write_and_warn
from snc_search.api.searching import workspace_from
from snc_search.api.settings import Settings
from snc_search.clustering.algorithms import ALGORITHMS
from snc_search.clustering.documents import METHODS, Clustering, ClusterSettings, clustered
from snc_search.codec import digest
from snc_search.corpus.corpus import Corpus
from snc_search.corpus.languages import language_code
from snc_search.corpus.limits import refuse_past
from snc_search.corpus.options import ReadOptions
from snc_search.errors import InputError, unknown
from snc_search.folders import Edition, refuse_overwriting, results_folder
from snc_search.report.results.clustered import CLUSTER_FILES, Clustered
from snc_search.shgrs.wordnet import find_wordnet
from snc_search.study.definition.identity import corpus_identity, identifying_parts
from snc_search.study.definition.pipeline import Conditions
from snc_search.study.definition.plan import default_name, within
from snc_search.study.execution.corpus_stages import CorpusStages
from snc_search.study.execution.engine import Engine
from snc_search.study.execution.keys import key_of
from snc_search.text.language import MINILM, MULTILINGUAL, Language
from snc_search.text.neural.embedding import embeddings
from snc_search.tracking.clusterings import clustering_records, clustering_subject
from snc_search.tracking.tracker import Tracker

MOST_DOCUMENTS = 10_000


def cluster(
    *corpus: Any,
    k: int,
    method: str = "embedding",
    algorithm: str = "spectral",
    threshold: float = 0.8,
    model: str = MINILM,
    seed: int = Conditions.seed,
    out: str | Path | None = None,
    progress: bool = True,
    **options: Any,
) -> Clustered:
    """Put documents in k clusters, and find each one's nearest neighbours and each cluster's telling phrases.

    If documents have a `label`, the TF-IDF and embedding baselines are scored against it too. The other keywords are
    those of `Workspace` and of `inspect`.
    """
    for kind, value, choices in (("method", method, METHODS), ("algorithm", algorithm, ALGORITHMS)):
        if value not in choices:
            raise unknown(kind, value, choices)
    within("--threshold", threshold, 0.5, 1)
    within("--seed", seed, 0, 2**32 - 1)
    workspace, reading = workspace_from(options), ReadOptions.of(options)
    language = Language(language_code(reading.language), dependencies=method == "shgrs")
    if method == "shgrs" and language.code != "en":
        raise InputError("The method shgrs needs English, the language of WordNet. Use --method embedding.")
    model = model if language.code == "en" else MULTILINGUAL.get(model, model)
    chosen = ClusterSettings(k, method, algorithm, threshold, model, seed)

    def work(engine: Engine) -> Clustered:
        return _run(engine, workspace.settings, read_corpus(corpus, reading, engine.emit), language, chosen, out)

    with workspace:
        return workspace.start(work).follow(progress)


def _run(
    engine: Engine,
    settings: Settings,
    corpus: Corpus,
    language: Language,
    chosen: ClusterSettings,
    out: str | Path | None,
) -> Clustered:
    documents, store = corpus.documents, settings.store
    refuse_past(MOST_DOCUMENTS, len(documents), "documents", "For clustering, the corpus", "Use a sample of it.")
    within(f"With {len(documents)} documents, -k", chosen.k, 2, len(documents))
    wordnet = find_wordnet(settings.wordnet) if chosen.method == "shgrs" else ""
    spoken = {name: getattr(language, name) for name in ("code", "model", "version", "entities")}
    identity = digest(identifying_parts(documents), spoken, chosen)
    name = default_name(f"{corpus.name}-clusters", identity)
    folder, server = results_folder(out, name), settings.server()
    refuse_overwriting(folder, CLUSTER_FILES, store.artifacts)
    store.create()

    stages = CorpusStages(engine, corpus, Conditions(language=language), None)
    baselines = ["embedding", "tfidf"] if any(document.label for document in documents) else []
    futures = {
        each: engine.submit(_clustering(engine, stages, replace(chosen, method=each, wordnet=wordnet)))
        for each in dict.fromkeys([chosen.method, *baselines])
    }
    subject = clustering_subject(name, identity, corpus.name, corpus_identity(documents), chosen.model)
    with Tracker(store.root, subject, server, settings.share_texts, engine) as tracker:
        found = Clustered(name, corpus, chosen, {each: future.result()[0] for each, future in futures.items()}, folder)
        write_and_warn(folder, files := found.files(), Edition(identity), engine.emit)
        seconds = {each: future.result()[1] for each, future in futures.items()}
        tracker.sync("clusterings", clustering_records(vars(chosen), found.f_measures, files, seconds))
    return found


async def _clustering(engine: Engine, stages: CorpusStages, settings: ClusterSettings) -> tuple[Clustering, float]:
    """With the seconds that it took."""

    async def vectors() -> list[Any]:
        return await stages.model_answers(embeddings(settings.model, stages.texts), "Embedding", 1) if neural else []

    async def compute() -> Clustering:
        inputs = await asyncio.gather(stages.text(), vectors())
        return await engine.workers.run(0, partial(clustered, settings=settings), *inputs)

    neural = settings.method == "embedding"
    key = key_of("clustering", stages.text_key, settings, neural and await stages.model_key(settings.model))
    return await engine.node(key, Clustering, compute), engine.seconds(key)
