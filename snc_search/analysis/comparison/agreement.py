"""How far the winning maps of searches that share documents agree. An equal J does not make two maps the same."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import pandas as pd

from snc_search.corpus.corpus import Corpus, Document
from snc_search.study.definition.plan import Plan
from snc_search.study.kept_results import KeptMap
from snc_search.text.stemming import stemmer

LEAST_SHARED = 0.1  # of the smaller corpus
SHARES = ["phrases", "links", "themes"]
COLUMNS = ["first", "second", "differ_in", "documents", *SHARES, "only_first", "only_second"]


@dataclass(frozen=True, eq=False)
class Winner:
    """A search's winning map, and what made it."""

    plan: Plan
    pipeline: str
    corpus: Corpus
    map: KeptMap

    @cached_property
    def rows(self) -> dict[str, int]:
        return {_document_key(each): row for row, each in enumerate(self.corpus.documents)}

    @cached_property
    def phrases(self) -> dict[str, str]:
        """Each label, by its key."""
        return {self._key(label): label for _, label in self.map.network.nodes(data="label")}

    @cached_property
    def links(self) -> set[frozenset[str]]:
        labels = self.map.network.nodes(data="label")
        return {frozenset(self._key(labels[end]) for end in edge) for edge in self.map.network.edges}

    def inputs(self, shared: list[str]) -> dict[str, Any]:
        """What can make one map differ from another, with which it shares these documents."""
        conditions = self.plan.conditions
        return {
            "documents": self.rows.keys(),
            "gold": [self.corpus.documents[self.rows[text]].keyphrases for text in shared],
            "pipeline": self.pipeline,
            "seed": conditions.seed,
            "thesaurus": conditions.rules,
            "size": (conditions.vertices, conditions.edges),
            "model": (conditions.model, conditions.language.code, conditions.language.model),
        }

    def _key(self, label: str) -> str:
        """Stems, since one corpus may mostly say "city" and another "cities"."""
        return " ".join(map(stemmer(self.plan.conditions.language.code), label.casefold().split()))


def agreement_table(winners: list[Winner]) -> pd.DataFrame:
    """A row for each pair that shares documents."""
    rows = []
    for first, second in combinations(winners, 2):
        shared = [text for text in first.rows if text in second.rows]
        if len(shared) >= LEAST_SHARED * min(len(first.rows), len(second.rows)):
            rows.append(
                {
                    "first": first.plan.name,
                    "second": second.plan.name,
                    "differ_in": _differences(first, second, shared),
                    "documents": len(shared),
                    "phrases": _shared_share(set(first.phrases), set(second.phrases)),
                    "links": _shared_share(first.links, second.links),
                    "themes": _theme_agreement(first, second, shared),
                    "only_first": _own_phrases(first, second),
                    "only_second": _own_phrases(second, first),
                }
            )
    return pd.DataFrame(rows, columns=COLUMNS).astype(dict.fromkeys(SHARES, float))


def matched_share(first: list[int], second: list[int]) -> float:
    """The share of documents that keep their theme, under the best one-to-one pairing of themes. 0 is no theme."""
    from scipy.optimize import linear_sum_assignment

    counts = pd.crosstab(pd.Series(first), pd.Series(second))
    in_neither = sum(a == b == 0 for a, b in zip(first, second, strict=True))
    themed = counts.drop(index=0, columns=0, errors="ignore").to_numpy()
    return float(themed[linear_sum_assignment(themed, maximize=True)].sum() + in_neither) / len(first)


def _document_key(document: Document) -> str:
    """Its words, less the title, which one export may lack. An id may be no more than a row's number."""
    text, title = (" ".join(re.findall(r"\w+", each.casefold())) for each in (document.text, document.title))
    return text.removeprefix(f"{title} ")


def _theme_agreement(first: Winner, second: Winner, shared: list[str]) -> float | None:
    ours, theirs = first.map.themes, second.map.themes
    if ours is None or theirs is None:
        return None
    return matched_share([ours[first.rows[text]] for text in shared], [theirs[second.rows[text]] for text in shared])


def _differences(first: Winner, second: Winner, shared: list[str]) -> str:
    ours, theirs = first.inputs(shared), second.inputs(shared)
    return ", ".join(name for name in ours if ours[name] != theirs[name])


def _shared_share(first: set[Any], second: set[Any]) -> float:
    return len(first & second) / max(len(first), len(second))


def _own_phrases(winner: Winner, other: Winner) -> str:
    return "; ".join(label for key, label in winner.phrases.items() if key not in other.phrases)
