"""What the store keeps of a search's winning map, so that maps can be compared without computing anything."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from snc_search.codec import digest
from snc_search.corpus.corpus import Corpus
from snc_search.study.execution.outcome import Outcome


@dataclass(frozen=True)
class StoredMap:
    """A network's phrases and links, and its documents' themes.

    Attributes:
        keys: Each phrase's stems, which a thesaurus does not rename.
        documents: A number for each document's text. Its id may be no more than its row in one export.
        themes: Each document's, negative if it has none. The list is empty until a report has run.
    """

    pipeline: str
    keys: list[str]
    labels: list[str]
    links: list[list[int]]
    documents: list[int]
    themes: list[int]

    @classmethod
    def of(cls, outcome: Outcome, corpus: Corpus, themes: np.ndarray | None) -> Self:
        assert outcome.matrix and outcome.weighting
        return cls(
            pipeline=str(outcome.pipeline),
            keys=outcome.matrix.keys,
            labels=outcome.matrix.labels,
            links=outcome.weighting.network.edges.tolist(),
            documents=[int(digest(document.text.casefold().split())[:15], 16) for document in corpus.documents],
            themes=[] if themes is None else themes.tolist(),
        )
