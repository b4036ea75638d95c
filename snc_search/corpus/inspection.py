"""How the input was understood."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from snc_search.corpus.corpus import Corpus


@dataclass(eq=False)
class Account:
    """Counts of all that reading met, dropped or changed.

    Attributes:
        formats: Each format, with the columns used for each role.
        records, with_abstract, with_keywords: Counted before anything is dropped.
    """

    formats: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    records: int = 0
    with_abstract: int = 0
    with_keywords: int = 0
    window: str = "document"
    dropped: Counter[str] = field(default_factory=Counter)
    cleaned: Counter[str] = field(default_factory=Counter)
    noted: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True, eq=False)
class Inspection:
    corpus: Corpus
    account: Account

    @property
    def summary(self) -> dict[str, Any]:
        account, documents = self.account, self.corpus.documents
        return {
            "format": " + ".join(account.formats),
            "columns": account.formats,
            "records": account.records,
            "with_abstract": account.with_abstract,
            "with_keywords": account.with_keywords,
            "documents": len(documents),
            "labelled": self.corpus.labelled,
            "gold_source": self.corpus.gold_source,
            "window": account.window,
            **{kind: dict(+getattr(account, kind)) for kind in ("dropped", "cleaned", "noted")},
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
        for kind in ("dropped", "cleaned", "noted"):
            if found[kind]:
                counts = "; ".join(f"{what} ({count:,})" for what, count in found[kind].items())
                lines.append(f"{kind.title()}: {counts}.")
        if found["with_abstract"] * 2 < found["records"] - found["dropped"].get("no text", 0):
            lines.append("Most records have only a title. Export them with abstracts for a better map.")
        return lines + [f"Keywords: {found['gold_source']}."] * bool(found["gold_source"])
