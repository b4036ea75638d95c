"""A corpus's best phrases, with the merges that a reader might want and that are not sure enough to make unasked."""

from dataclasses import dataclass, replace

import numpy as np

from snc_search.analysis.themes.assignment import placing
from snc_search.analysis.tidying import Tidied
from snc_search.extraction.matrix import Matrix
from snc_search.extraction.phrases.compounds import all_mentions
from snc_search.extraction.phrases.concepts import by_concept
from snc_search.extraction.phrases.labels import usual_names
from snc_search.extraction.phrases.occurrences import occurrences
from snc_search.extraction.phrases.phrase import concept_keys
from snc_search.extraction.phrases.synonyms import likely_synonyms
from snc_search.extraction.ranking import Ranking
from snc_search.extraction.selection.candidate_phrases import candidate_phrases
from snc_search.study.execution.keys import key_of
from snc_search.study.execution.outcome import Outcome
from snc_search.study.execution.stages import Stages
from snc_search.text.text import Text
from snc_search.text.word_vectors import WORDS

TERMS, VOTES = 300, 10
LIKE_MEANING = 0.86


@dataclass(frozen=True)
class Term:
    """`suggested` is a commoner term that this one may be merged into."""

    label: str
    documents: int
    on_map: bool
    suggested: str = ""
    reason: str = ""


async def terms_of(tidied: Tidied) -> list[Term]:
    """Likeness of meaning is judged before the edits, so that an edit loads no model."""
    stages, base = placing(tidied.base_stages, tidied.base.pipeline), await _terms(tidied.base_stages, tidied.base)
    terms = await _terms(tidied.stages, tidied.outcome)
    if stages.model != WORDS:
        labels = [term.label for term in base]
        vectors = await stages.corpus.embedded(stages.model, labels, "Terms", 0)
        known = dict(zip(labels, vectors, strict=True))
        terms = with_like_meanings(terms, np.array([known.get(term.label, 0 * vectors[0]) for term in terms]))
    refused = tidied.edits.refused
    return [replace(each, suggested="", reason="") if each.label.lower() in refused else each for each in terms]


async def _terms(stages: Stages, outcome: Outcome) -> list[Term]:
    extractor = outcome.pipeline.extractor

    async def compute() -> list[Term]:
        thesaurus = await stages.corpus.thesaurus()
        inputs = await stages.corpus.merged_text(), await stages.ranking(extractor), outcome.matrix
        return await stages.engine.workers.run(0, best_terms, *inputs, thesaurus.labels if thesaurus else {})

    key = key_of("terms", await stages.ranking_key(extractor), outcome.matrix)
    return await stages.engine.node(key, list[Term], compute)


def best_terms(text: Text, ranking: Ranking, matrix: Matrix, labels: dict[str, str]) -> list[Term]:
    """The map's phrases and the best others, the commonest first."""
    concepts, on_map = by_concept(text), dict(zip(concept_keys(text, matrix), matrix.labels, strict=True))
    candidates = candidate_phrases(concepts, ranking, VOTES, 3 * TERMS)
    others = [key for key, alone in zip(candidates.keys, candidates.stands_alone, strict=True) if alone]
    keys = list(dict.fromkeys([*on_map, *others]))[: max(TERMS, len(on_map))]
    found = all_mentions(concepts, keys)
    counts = np.bincount(
        np.unique(found.phrase * len(text.documents) + text.document[found.start]) // len(text.documents)
    )
    keys = [keys[each] for each in np.argsort(-counts, kind="stable")]

    names = [
        on_map.get(key) or labels.get(key, name) for key, name in zip(keys, usual_names(concepts, keys), strict=True)
    ]
    rows = zip(keys, names, sorted(counts.tolist(), reverse=True), strict=True)
    terms = [Term(name, count, key in on_map) for key, name, count in rows]
    for (first, second), reason in likely_synonyms(concepts, keys, occurrences(concepts, keys)).items():
        terms[second] = replace(terms[second], suggested=names[first], reason=reason)
    return terms


def with_like_meanings(terms: list[Term], vectors: np.ndarray) -> list[Term]:
    cosines = np.tril(vectors @ vectors.T, -1)
    # "red clover" is close to "clover", and is a kind of it.
    words = [set(term.label.lower().split()) for term in terms]
    for one, other in np.argwhere(cosines >= LIKE_MEANING):
        if words[one] < words[other] or words[other] < words[one]:
            cosines[one, other] = 0
    return [
        replace(term, suggested=terms[row.argmax()].label, reason="close in meaning")
        if row.max() >= LIKE_MEANING and not term.suggested
        else term
        for term, row in zip(terms, cosines, strict=True)
    ]
