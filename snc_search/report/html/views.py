"""Maps as the explorer shows them, and the data that its script takes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec

from snc_search.corpus.corpus import Document
from snc_search.report.html.papers import heading, listed, papers_in
from snc_search.report.html.sources import Sources, SourcesByKind
from snc_search.report.map.drawing import Drawing
from snc_search.report.map.map_figure import Colouring


@dataclass(frozen=True, eq=False)
class View:
    """A map. It needs no more than a name and a drawing.

    Attributes:
        about: What a reader must know of it. It stands above any map but the first, and under a saved picture.
        variants: Each vertex's wordings.
        overlays: Colourings other than by theme, by name.
        facts: For "theme" and "link", short remarks on each.
    """

    name: str
    drawing: Drawing
    about: str = ""
    variants: list[list[str]] = field(default_factory=list)
    overlays: dict[str, Colouring] = field(default_factory=dict)
    sources: SourcesByKind = field(default_factory=dict)
    facts: dict[str, list[list[str]]] = field(default_factory=dict)


def explorer_data(views: list[View], documents: Sequence[Document] = ()) -> dict[str, Any]:
    """What `createExplorer` takes, ready for JSON."""
    papers = papers_in([each.rows for view in views for parts in view.sources.values() for each in parts], documents)

    def quotes(sources: Sources) -> dict[int, Any]:
        new = {
            row: [each for each in found if each.text.strip("… .") not in heading(documents[row])]
            for row, found in sources.quotes.items()
            if row in papers
        }
        return {row: msgspec.to_builtins(found) for row, found in new.items() if found}

    def lists(parts: list[Sources]) -> list[dict[str, Any]]:
        held = listed([each.rows for each in parts], papers)
        return [rows | {"quotes": quotes(each)} for rows, each in zip(held, parts, strict=True)]

    def plain(view: View) -> dict[str, Any]:
        data = msgspec.to_builtins(vars(view) | {"sources": None})
        for theme, community in zip(data["drawing"]["communities"], view.drawing.communities, strict=True):
            theme["mark"] = community.mark
        return data | {"sources": {kind: lists(parts) for kind, parts in view.sources.items()}}

    return {"views": list(map(plain, views)), "papers": papers}
