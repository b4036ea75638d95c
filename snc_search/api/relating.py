"""Relating texts by meaning: pairs, one document's structure, and clusters."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from snc_search.api.corpora import announced
from snc_search.api.running import Setup, engine_for, write_and_warn
from snc_search.codec import digest
from snc_search.corpus.languages import language_code
from snc_search.corpus.limits import refuse_past
from snc_search.corpus.pairs import read_pairs
from snc_search.errors import InputError, unknown
from snc_search.folders import Edition, refuse_overwriting, results_folder
from snc_search.report.clustered import CLUSTER_FILES, Clustered
from snc_search.shgrs import clustering, grouping
from snc_search.shgrs.wordnet import find_wordnet, lexicon
from snc_search.study.keys import key_of
from snc_search.study.pipeline import Conditions
from snc_search.study.plan import default_name, within
from snc_search.study.stages import Stages
from snc_search.study.store import Store
from snc_search.text.embedding import embeddings
from snc_search.text.language import MINILM, MULTILINGUAL, Language
from snc_search.tracking.records import Subject, clustering_records
from snc_search.tracking.tracker import Tracker

if TYPE_CHECKING:
    from snc_search.shgrs.tree import Structure

MOST_DOCUMENTS = 10_000
PAIR_CHARACTERS = 20_000


def relate(one: str, other: str, **options: Any) -> float:
    """How related two words, phrases or sentences are, from 0 to 1. The options are those of `relate_pairs`."""
    return relate_pairs([(one, other)], **options)[0]


def relate_pairs(
    pairs: Iterable[tuple[str, str]] | str | Path,
    *,
    method: str = "blend",
    share: float = 0.7,
    local: bool = False,
    model: str = MINILM,
    wordnet: str | Path | None = None,
) -> list[float]:
    """The relatedness of each pair of texts, or of each row of a table with the header `a,b`.

    Args:
        method: `mfssr` is the pure WordNet method, `embedding` a model's cosine, and `blend` both.
        share: λ, the part of MFsSR that is direct relatedness.
        local: Count information content within the pair alone, as the paper does.
    """
    from snc_search.shgrs.pairs import METHODS, blended, by_embedding, by_wordnet
    from snc_search.shgrs.relatedness import Mfssr

    if method not in METHODS:
        raise unknown("method", method, METHODS)
    within("--share", share, 0.5, 1)
    texts = [
        (" ".join(one.split()), " ".join(other.split()))
        for one, other in (read_pairs(pairs) if isinstance(pairs, str | Path) else pairs)
    ]
    for number, pair in enumerate(texts, 1):
        if not all(pair):
            raise InputError(f"Pair {number} lacks a text: {pair[0][:40]!r}, {pair[1][:40]!r}.")
        refuse_past(PAIR_CHARACTERS, max(map(len, pair)), "characters", f"A text of pair {number}", "Use `cluster`.")
    if not texts:
        raise InputError("There are no pairs.")
    if method == "embedding":
        return by_embedding(texts, model).round(6).tolist()
    measure = Mfssr(lexicon(find_wordnet(wordnet)), share, local)
    return (by_wordnet(texts, measure)[0] if method == "mfssr" else blended(texts, measure, model)).round(6).tolist()


def structure(text: str, *, wordnet: str | Path | None = None) -> "Structure":
    """An English document's tree of sentences, main features and attributes, and its graph with typed links."""
    from snc_search.shgrs.tree import structure_of
    from snc_search.text.assembly import text_of

    return structure_of(text_of([text], Language(entities=True)), lexicon(find_wordnet(wordnet)))


def cluster(
    *corpus: Any,
    k: int,
    method: str = "embedding",
    algorithm: str = "spectral",
    threshold: float = 0.8,
    model: str = MINILM,
    wordnet: str | Path | None = None,
    seed: int = Conditions.seed,
    store: str | Path = "mlruns",
    out: str | Path | None = None,
    jobs: int | None = None,
    tracking_uri: str | None = None,
    share_texts: bool = False,
    progress: bool = True,
    **reading: Any,
) -> Clustered:
    """Put documents in k clusters, and find each one's nearest neighbours and each cluster's telling phrases.

    If documents have a `label`, the TF-IDF and embedding baselines are scored against it too.
    """
    for kind, value, choices in (("method", method, grouping.METHODS), ("algorithm", algorithm, clustering.ALGORITHMS)):
        if value not in choices:
            raise unknown(kind, value, choices)
    language = Language(language_code(reading.get("language", "en")))
    if method == "shgrs" and language.code != "en":
        raise InputError("The method shgrs needs English, the language of WordNet. Use --method embedding.")
    texts = announced(corpus, reading, progress)
    refuse_past(MOST_DOCUMENTS, len(texts.documents), "documents", "For clustering, the corpus", "Use a sample of it.")
    within(f"With {len(texts.documents)} documents, -k", k, 2, len(texts.documents))
    within("--threshold", threshold, 0.5, 1)
    within("--seed", seed, 0, 2**32 - 1)
    model = model if language.code == "en" else MULTILINGUAL.get(model, model)
    settings = grouping.Settings(
        k, method, algorithm, threshold, model, seed, find_wordnet(wordnet) if method == "shgrs" else ""
    )
    baselines = ["embedding", "tfidf"] * any(document.label for document in texts.documents)

    identity = digest(texts.documents, language, replace(settings, wordnet=""))
    name, setup = (
        default_name(f"{texts.name}-clusters", identity),
        Setup(Store(store), out, jobs, progress, None, tracking_uri, share_texts),
    )
    folder, server = results_folder(out, name), setup.server()
    refuse_overwriting(folder, CLUSTER_FILES, setup.store.artifacts)
    setup.store.create()
    with engine_for(setup) as engine:
        stages = Stages(engine, texts, Conditions(language=language))
        futures = {
            each: engine.submit(_grouping(stages, replace(settings, method=each)))
            for each in dict.fromkeys([method, *baselines])
        }

        subject = Subject(name, identity, texts.name, digest(texts.documents))
        tracker = Tracker(setup.store.root, subject, server, share_texts, engine.progress)
        found = Clustered(name, texts, settings, {each: future.result() for each, future in futures.items()}, folder)
    write_and_warn(folder, files := found.files(), Edition(identity), engine.progress)
    tracker.sync("clusterings", clustering_records(vars(replace(settings, wordnet="")), found.f_measures, files))
    return found


async def _grouping(stages: Stages, settings: grouping.Settings) -> grouping.Grouping:
    async def vectors() -> list[Any]:
        return await stages.model_answers(embeddings(settings.model, stages.texts), "Embedding", 1) if neural else []

    async def compute() -> grouping.Grouping:
        inputs = await asyncio.gather(stages.text(), vectors())
        return await stages.engine.workers.run(0, partial(grouping.grouped, settings=settings), *inputs)

    neural = settings.method == "embedding"
    key = key_of("grouping", stages.text_key, settings, neural and await stages.model_key(settings.model))
    return await stages.engine.node(key, grouping.Grouping, compute)
