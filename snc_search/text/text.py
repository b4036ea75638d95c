"""A whole parsed corpus as flat arrays, one entry per token."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from snc_search.text.arrays import Column, Spans
from snc_search.text.phrase_keys import Merges, StemTable, hash_keys


@dataclass(frozen=True, eq=False)
class Text:
    """Every token of every document, end to end.

    Attributes:
        documents: The texts.
        starts: Each document's first token, then the number of tokens.
        pos: Universal part-of-speech tags.
        tags: Penn tags.
        relations: Each token's dependency on its head, which lies `to_head` tokens on.
        entities: Entity types, or "-".
        characters: Where each token starts in its document's text.
        sentence: Each token's sentence, counted through the corpus.
        chunks: The noun chunks.
        merges: What the user's thesaurus and stop phrases make of some spans.
    """

    documents: list[str]
    starts: np.ndarray
    words: Column
    stems: Column
    pos: Column
    tags: Column
    relations: Column
    entities: Column
    to_head: np.ndarray
    characters: np.ndarray
    sentence: np.ndarray
    chunks: Spans
    stop_words: list[str]
    language: str
    merges: Merges = field(default_factory=Merges.none)

    @property
    def tagged(self) -> bool:
        return bool(set(self.pos.values) - {"X"})

    @property
    def has_dependencies(self) -> bool:
        return bool(set(self.relations.values) - {"dep"})

    def subset(self, rows: np.ndarray) -> Subtext:
        """The documents in these rows, which rise. How words are read is still settled on the whole corpus."""
        chosen = np.zeros(len(self.documents), bool)
        chosen[rows] = True
        tokens = np.flatnonzero(chosen[self.document])

        def moved(spans: Any) -> Any:
            kept = spans[chosen[self.document[spans.start]]]
            return replace(kept, start=tokens.searchsorted(kept.start))

        columns = "words", "stems", "pos", "tags", "relations", "entities", "to_head", "characters"
        return Subtext(
            **{name: getattr(self, name)[tokens] for name in columns},
            documents=[self.documents[row] for row in rows.tolist()],
            starts=np.append(0, np.cumsum(np.diff(self.starts)[rows])),
            sentence=np.cumsum(self.opens_sentence[tokens], dtype=np.int32) - 1,
            chunks=moved(self.chunks),
            stop_words=self.stop_words,
            language=self.language,
            merges=replace(self.merges, mentions=moved(self.merges.mentions)),
            whole=self,
            rows=rows,
            tokens=tokens,
        )

    def alone(self) -> Text:
        """As a corpus of its own."""
        return Text(**self._fields())

    def reread(self, **columns: Column) -> Text:
        """The same tokens with other `words` or `stems`."""
        return self._sharing(Text(**self._fields(**columns)))

    def merged(self, merges: Merges) -> Text:
        """The same text with further merges, which stand before its own."""
        return self._sharing(MergedText(**self._fields(merges=merges.before(self.merges)), plain=self, added=merges))

    def _sharing(self, other: Text) -> Text:
        """Each reading of a large corpus would otherwise hold its own copy of these."""
        vars(other).update(document=self.document, opens_sentence=self.opens_sentence)
        return other

    def _fields(self, **changes: Any) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(Text)} | changes

    def per_token[T: (np.ndarray, Column)](self, compute: Callable[[Text], T]) -> T:
        """A value for each token, computed once for the whole corpus."""
        if compute not in self._computed:
            self._computed[compute] = compute(self)
        return self._computed[compute]

    def rekeyed(self, change: Callable[[Text], Text]) -> Text:
        """The same tokens under other stems or merges, which are worked out once for the whole corpus."""
        if change not in self._computed:
            self._computed[change] = change(self)
        return self._computed[change]

    @cached_property
    def document(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.documents)), np.diff(self.starts))

    @cached_property
    def offset(self) -> np.ndarray:
        """Each token's place in its document."""
        return np.arange(len(self.document)) - self.starts[self.document]

    @cached_property
    def opens_sentence(self) -> np.ndarray:
        return np.diff(self.sentence, prepend=-1) > 0

    @cached_property
    def is_stop(self) -> np.ndarray:
        return self.per_token(_is_stop)

    @cached_property
    def word_length(self) -> np.ndarray:
        return self.per_token(_word_length)

    @cached_property
    def stem_counts(self) -> np.ndarray:
        """A token may stand for several stems, as an acronym does."""
        return self.per_token(_stem_counts)

    def opening(self, stems: Iterable[str]) -> np.ndarray:
        """The tokens whose first stem is one of these."""
        return np.flatnonzero(self._stem_table.firsts.isin(stems)[self.stems.codes])

    def stem_hashes(self, spans: Spans) -> np.ndarray:
        """The `hash_key` of each span's own stems, built from its last token to its first."""
        table, hashes = self._stem_table, np.zeros(len(spans), np.uint64)
        unfinished, step = np.flatnonzero(spans.length), 1
        while len(unfinished):
            length = spans.length[unfinished]
            stems = self.stems.codes[spans.start[unfinished] + length - step]
            hashes[unfinished] = hashes[unfinished] * table.shifts[stems] + table.hashes[stems]
            unfinished, step = unfinished[length > step], step + 1
        return hashes

    def keys(self, spans: Spans) -> np.ndarray:
        """The `hash_key` of each span's key."""
        keys = self.stem_hashes(spans)
        if self.merges.keys:
            merged = self.merges.phrase_of(spans)
            keys[merged >= 0] = hash_keys(self.merges.keys)[merged[merged >= 0]]
        return keys

    def key_strings(self, spans: Spans) -> list[str]:
        """Each span's key: its stems, unless the thesaurus makes it a mention of another phrase."""
        stems, codes = self.stems.values, self.stems.codes
        places = zip(spans.start.tolist(), spans.end.tolist(), self.merges.phrase_of(spans).tolist(), strict=True)
        return [
            self.merges.keys[merged] if merged >= 0 else " ".join([stems[code] for code in codes[a:b].tolist()])
            for a, b, merged in places
        ]

    def surfaces(self, spans: Spans) -> list[str]:
        """Each span as it is written."""
        last = spans.end - 1
        ends = self.characters[last] + self.word_length[last]
        places = np.column_stack([self.document[spans.start], self.characters[spans.start], ends])
        return [self.documents[document][a:b] for document, a, b in places.tolist()]

    @cached_property
    def _computed(self) -> dict[Any, Any]:
        return {}

    @cached_property
    def _stem_table(self) -> StemTable:
        return StemTable.of(self.stems.values)


@dataclass(frozen=True, eq=False, kw_only=True)
class Subtext(Text):
    """Some documents of a corpus: `rows` are their places in the whole, and `tokens` those of their tokens."""

    whole: Text
    rows: np.ndarray
    tokens: np.ndarray

    def per_token[T: (np.ndarray, Column)](self, compute: Callable[[Text], T]) -> T:
        return self.whole.per_token(compute)[self.tokens]

    def rekeyed(self, change: Callable[[Text], Text]) -> Text:
        if change not in self._computed:
            self._computed[change] = self.whole.rekeyed(change).subset(self.rows)
        return self._computed[change]

    @cached_property
    def _stem_table(self) -> StemTable:
        return self.whole._stem_table


@dataclass(frozen=True, eq=False, kw_only=True)
class MergedText(Text):
    """It shares whatever has been worked out for the `plain` text."""

    plain: Text
    added: Merges

    def per_token[T: (np.ndarray, Column)](self, compute: Callable[[Text], T]) -> T:
        return self.plain.per_token(compute)

    def rekeyed(self, change: Callable[[Text], Text]) -> Text:
        if change not in self._computed:
            self._computed[change] = self.plain.rekeyed(change).merged(self.added)
        return self._computed[change]

    @cached_property
    def _stem_table(self) -> StemTable:
        return self.plain._stem_table


def _is_stop(text: Text) -> np.ndarray:
    stop_words = frozenset(text.stop_words)
    return text.words.map(lambda word: word.lower() in stop_words)


def _word_length(text: Text) -> np.ndarray:
    return text.words.map(len, np.int32)


def _stem_counts(text: Text) -> np.ndarray:
    return text.stems.map(lambda stem: stem.count(" ") + 1, np.int32)
