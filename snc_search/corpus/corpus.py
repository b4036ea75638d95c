"""The cleaned texts that a search works on."""

from dataclasses import dataclass

MODEL_LABELLED = "model-labelled"
Rules = tuple[tuple[str, str], ...]  # each phrase with its replacement, which is empty to drop it


@dataclass(frozen=True)
class Document:
    """One text, its title included as the first sentence, and what else is known about it."""

    id: str
    text: str
    keyphrases: tuple[str, ...] = ()
    title: str = ""
    year: int | None = None
    label: str = ""
    authors: tuple[str, ...] = ()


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
class Corpus:
    """Documents in the order they were read.

    Attributes:
        gold_source: Where the gold keyphrases came from, if a reader of their scores should know.
    """

    name: str
    documents: tuple[Document, ...]
    gold_source: str = ""
    dropped: tuple[Dropped, ...] = ()

    @property
    def labelled(self) -> int:
        return sum(bool(document.keyphrases) for document in self.documents)
