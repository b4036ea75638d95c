"""What a server may have when the user has not shared their texts."""

from dataclasses import replace

from snc_search.tracking.records import Artifacts, RunRecord

# These hold figures and the maps' phrases alone. Even a document's id may be its title, or a person's name.
WITHOUT_TEXTS = {
    *("trials.csv", "summary.json", "contenders.csv", "vertices.csv", "clusters.csv"),
    *("map.svg", "map.pdf", "map.png", "network.graphml", "network.gexf", "vosviewer.json"),
    *("term-term.csv", "network.csv", "communities.csv"),
}


def without_texts(record: RunRecord) -> RunRecord:
    def artifacts() -> Artifacts:
        # An error's message may quote a text, and trials.csv has those.
        allowed = WITHOUT_TEXTS - {"trials.csv"} if record.metrics.get("failed_trials") else WITHOUT_TEXTS
        return {name: content for name, content in record.artifacts().items() if name in allowed}

    tags = record.tags | {"reason": "see the store"} if record.failed else record.tags
    return replace(record, tags=tags, content=f"without texts/{record.content}", artifacts=artifacts)
