"""What clustering returns, and its files."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from snc_search.clustering.algorithms import f_measure
from snc_search.clustering.documents import Clustering, ClusterSettings
from snc_search.corpus.corpus import Corpus
from snc_search.files import csv_text, frame_csv
from snc_search.report.html.pages import render
from snc_search.report.map.colours import colour
from snc_search.report.results.result import dropped_table

SHOWN = 8
CLUSTER_FILES = ("documents.csv", "clusters.csv", "neighbours.csv", "dropped.csv", "summary.json", "report.html")


@dataclass(frozen=True, eq=False, repr=False)
class Clustered:
    """A corpus in k clusters. `clusterings` has the chosen method's, and the baselines' if there are classes."""

    name: str
    corpus: Corpus
    settings: ClusterSettings
    clusterings: dict[str, Clustering]
    out: Path

    @property
    def clustering(self) -> Clustering:
        return self.clusterings[self.settings.method]

    @cached_property
    def f_measures(self) -> dict[str, float]:
        classes = [document.label for document in self.corpus.documents]
        return {method: f_measure(classes, each.clusters) for method, each in self.clusterings.items() if any(classes)}

    @cached_property
    def documents(self) -> pd.DataFrame:
        """Each document's cluster, from 1 by falling size."""
        rows = [(each.id, each.title or each.text[:150], each.label) for each in self.corpus.documents]
        return pd.DataFrame(rows, columns=["id", "title", "label"]).assign(cluster=self.clustering.clusters + 1)

    @cached_property
    def clusters(self) -> pd.DataFrame:
        sizes = np.bincount(self.clustering.clusters)
        return pd.DataFrame(
            {"cluster": np.arange(len(sizes)) + 1, "size": sizes, "phrases": map("; ".join, self.clustering.phrases)}
        )

    @property
    def summary(self) -> dict[str, Any]:
        summary = {
            "name": self.name,
            "documents": len(self.documents),
            "method": self.settings.method,
            "clusters": self.clusters.to_dict("records"),
        }
        if self.f_measures:
            summary |= {"f_measure": self.f_measures[self.settings.method], "f_measures": self.f_measures}
        return summary

    def files(self) -> dict[str, str | bytes]:
        ids, clustering = self.documents.id.tolist(), self.clustering
        near = (
            [ids[document], rank, ids[other], round(float(closeness), 4)]
            for document, row in enumerate(zip(clustering.neighbours, clustering.closeness, strict=True))
            for rank, (other, closeness) in enumerate(zip(*row, strict=True), 1)
        )
        return {
            "documents.csv": frame_csv(self.documents),
            "clusters.csv": frame_csv(self.clusters),
            "neighbours.csv": csv_text(["id", "rank", "neighbour", "relatedness"], near),
            "dropped.csv": dropped_table(self.corpus),
            "summary.json": json.dumps(self.summary, indent=2),
            "report.html": self._repr_html_(),
        }

    def _repr_html_(self) -> str:
        # The most typical documents are those that others of their cluster count among their nearest.
        clusters, neighbours = self.clustering.clusters, self.clustering.neighbours
        votes = np.bincount(neighbours[clusters[neighbours] == clusters[:, None]], minlength=len(clusters))
        order = np.argsort(-votes, kind="stable")
        typical = [order[clusters[order] == cluster][:SHOWN] for cluster in range(clusters.max() + 1)]
        return render("clusters.html", found=self, typical=typical, colours=list(map(colour, range(len(typical)))))
