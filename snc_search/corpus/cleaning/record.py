"""A clean record, on its way to being a document."""

from dataclasses import dataclass

from snc_search.corpus.corpus import Document, Dropped


@dataclass(frozen=True)
class Record:
    """A row. Its body keeps its line breaks, which mark paragraphs.

    Attributes:
        grouped_by: The attribute that stands for its label, if one does.
        has_abstract: There was a text besides the title, and more than a placeholder or a notice.
        is_publication: A second record of it is a duplicate, whereas two people may give the same answer.
        is_abstract: Its body is a summary, which is one unit however long it is.
    """

    id: str
    title: str
    body: str
    keyphrases: tuple[str, ...]
    label: str
    authors: str
    source: str
    doi: str
    citations: int | None
    type: str
    file: str
    date: str
    retracted: bool
    grouped_by: str
    has_abstract: bool
    is_publication: bool
    is_abstract: bool

    @property
    def year(self) -> int | None:
        return int(self.date[:4]) if self.date else None

    @property
    def text(self) -> str:
        """The title as the first sentence of the body."""
        opening = self.title.rstrip(".!?")
        if not self.title or (self.body.startswith(opening) and self.body[len(opening) :][:1] in ".!?\n"):
            return self.body
        return f"{self.title}{'' if self.title[-1] in '.!?' or not self.body else '.'} {self.body}".strip()

    def document(self) -> Document:
        """Without a text, its keywords stand for one."""
        group = getattr(self, self.grouped_by) if self.grouped_by else None
        return Document(
            id=self.id,
            text=" ".join(self.text.split()) or "; ".join(self.keyphrases),
            keyphrases=self.keyphrases,
            title=self.title,
            year=self.year,
            label=str(group or self.label),
            authors=tuple(filter(None, self.authors.split("; "))),
            source=self.source,
            doi=self.doi,
            citations=self.citations,
            type=self.type,
            file=self.file,
            date=self.date,
            retracted=self.retracted,
        )

    def dropped(self, reason: str, kept: Record | None = None) -> Dropped:
        """The entry that says why it was left out. The first words stand for a missing title."""
        title = self.title or " ".join(self.body[:100].split())
        return Dropped(self.id, title, self.file, reason, kept.id if kept else "", kept.title if kept else "")
