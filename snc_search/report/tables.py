"""The winner and its evidence as CSV."""

from snc_search.files import csv_text
from snc_search.report.graph import community_name, documents_behind
from snc_search.report.result import Result


def evidence_tables(result: Result) -> dict[str, str | bytes]:
    assert result.evidence
    stability, labels = result.evidence.stability, dict(result.network.nodes(data="label"))
    behind = documents_behind(result.standings[0].outcome)
    edges = [
        [
            labels[a],
            labels[b],
            weight,
            len(rows),
            survival,
            "; ".join(result.corpus.documents[row].id for row in rows),
        ]
        for (a, b, weight), rows, survival in zip(
            result.network.edges(data="weight"), behind, stability.edges.tolist(), strict=True
        )
    ]
    communities = [
        [number, community_name(phrases), len(phrases), survival, "; ".join(phrases)]
        for (number, phrases), survival in zip(result.communities.items(), stability.communities.tolist(), strict=True)
    ]
    contenders = result.summary["contenders"]
    return {
        "edges.csv": csv_text(["source", "target", "weight", "documents", "survival", "document_ids"], edges),
        "communities.csv": csv_text(["community", "name", "size", "survival", "phrases"], communities),
        "contenders.csv": csv_text(list(contenders[0]), (list(each.values()) for each in contenders)),
    }
