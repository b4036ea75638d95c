"""How the input was understood."""

from collections import Counter
from dataclasses import dataclass, field, fields
from typing import Any

import pandas as pd

from snc_search.corpus.cleaning.other_languages import OTHER_LANGUAGE
from snc_search.corpus.corpus import Corpus, Dropped
from snc_search.corpus.provenance import KEYWORDS


@dataclass(eq=False)
class ReadingCounts:
    """Counts of all that reading met or changed.

    Attributes:
        formats: Each format, with the columns used for each role.
        records, with_abstract, with_keywords: Counted before anything is dropped.
    """

    formats: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    records: int = 0
    with_abstract: int = 0
    with_keywords: int = 0
    window: str = "document"
    cleaned: Counter[str] = field(default_factory=Counter)
    noted: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True, eq=False)
class Inspection:
    """A corpus, with what was dropped, cleaned and noted on the way to it."""

    corpus: Corpus
    counts: ReadingCounts

    @property
    def dropped(self) -> pd.DataFrame:
        """Each record that was left out, with its file, the reason and, for a duplicate, the record kept."""
        return pd.DataFrame(map(vars, self.corpus.dropped), columns=[each.name for each in fields(Dropped)])

    @property
    def summary(self) -> dict[str, Any]:
        counts, documents = self.counts, self.corpus.documents
        return {
            "format": " + ".join(counts.formats),
            "columns": counts.formats,
            "sources": [
                {"file": each.file, "database": each.database, "records": each.records} for each in self.corpus.sources
            ],
            "text_parts": self.corpus.text_parts,
            "filters": self.corpus.filters,
            "records": counts.records,
            "with_abstract": counts.with_abstract,
            "with_keywords": counts.with_keywords,
            "documents": len(documents),
            "labelled": self.corpus.labelled,
            "gold_source": self.corpus.gold_source,
            "window": counts.window,
            "dropped": dict(Counter(each.reason for each in self.corpus.dropped)),
            "cleaned": dict(+counts.cleaned),
            "noted": dict(+counts.noted),
            "samples": [
                {
                    "id": each.id,
                    "year": each.year,
                    "text": each.text[:300],
                    "keyphrases": list(each.keyphrases),
                }
                for each in documents[:3]
            ],
        }

    def lines(self) -> list[str]:
        """The short form."""
        found = self.summary
        unit = "documents" if found["window"] == "document" else f"documents, one a {found['window']} (--window)"
        lines = [
            f"Read {found['records']:,} records ({found['format']}): {found['with_abstract']:,} with text, "
            f"{found['with_keywords']:,} with keywords. Kept {found['documents']:,} {unit}."
        ]
        if found["filters"]:
            lines.append(f"Filters: {found['filters']}.")
        for kind in ("dropped", "cleaned", "noted"):
            if found[kind]:
                listed = "; ".join(f"{what} ({count:,})" for what, count in found[kind].items())
                lines.append(f"{kind.title()}: {listed}.")
        with_text = found["records"] - found["dropped"].get("no text", 0)
        if found["with_abstract"] * 2 < with_text and found["text_parts"] != KEYWORDS:
            lines.append("Most records have only a title. Export them with abstracts for a better map.")
        if any(reason.startswith(OTHER_LANGUAGE) for reason in found["dropped"]):
            lines.append("To map the texts in another language, translate them, or save them apart and use --language.")
        if found["gold_source"]:
            lines.append(f"Keywords: {found['gold_source']}.")
        return lines
