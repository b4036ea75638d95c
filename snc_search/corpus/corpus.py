"""The cleaned texts that a search works on."""

from dataclasses import dataclass, field

MODEL_LABELLED = "model-labelled"
Rules = tuple[tuple[str, str], ...]  # each phrase with its replacement, which is empty to drop it


@dataclass(frozen=True)
class Document:
    """One text, its title included as the first sentence, and what else is known about it.

    Attributes:
        source: The journal, book or newspaper.
        type: Its document types, as in "Article; Early Access".
        file: The file's name without its folders or, for a folder's file, its path below that folder.
        date: As full as is known: 2015, 2015-03 or 2015-03-02.
    """

    id: str
    text: str
    keyphrases: tuple[str, ...] = ()
    title: str = ""
    year: int | None = None
    label: str = ""
    authors: tuple[str, ...] = ()
    source: str = ""
    doi: str = ""
    citations: int | None = None
    type: str = ""
    file: str = ""
    date: str = ""
    retracted: bool = False


@dataclass(frozen=True)
class Dropped:
    """A record that was left out. For a duplicate, `kept_id` and `kept_title` name the record that stands for it."""

    id: str
    title: str
    file: str
    reason: str
    kept_id: str = ""
    kept_title: str = ""


@dataclass(frozen=True)
class Source:
    """A file or table that was read, or a folder of texts.

    Attributes:
        database: Such as "Scopus", or empty if it is not known.
        records: All that it holds. Each is either in the corpus, whole or in windows, or in `Corpus.dropped`.
        files: For a folder of texts, the `file` of each.
    """

    file: str
    database: str
    records: int
    files: tuple[str, ...] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True)
class Corpus:
    """Documents in the order they were read.

    Attributes:
        gold_source: Where the gold keyphrases came from, if a reader of their scores should know.
        text_parts: What a document's text is, in words, such as "title and abstract".
        filters: Which records were asked for, in words.
    """

    name: str
    documents: tuple[Document, ...]
    gold_source: str = ""
    dropped: tuple[Dropped, ...] = ()
    sources: tuple[Source, ...] = ()
    text_parts: str = ""
    filters: str = ""

    def dropped_from(self, source: Source) -> list[Dropped]:
        files = set(source.files or [source.file])
        return [each for each in self.dropped if each.file in files]

    @property
    def labelled(self) -> int:
        return sum(bool(document.keyphrases) for document in self.documents)
