"""The stages that come before any pipeline: the parse, the gold, the thesaurus, and what models say of the texts."""

from copy import copy
from dataclasses import replace
from functools import cached_property, partial
from itertools import batched
from pathlib import Path
from uuid import uuid4

import numpy as np

from snc_search.codec import digest
from snc_search.corpus.corpus import Corpus
from snc_search.errors import UnsupportedError
from snc_search.extraction.phrases.thesaurus import Thesaurus, resolve
from snc_search.shgrs.wordnet import find_wordnet
from snc_search.study.definition.pipeline import Conditions, Step
from snc_search.study.definition.plan import FEWEST_LABELLED
from snc_search.study.execution.engine import Engine, ItemizedWork
from snc_search.study.execution.keys import key_of
from snc_search.study.execution.portions import LARGE_BYTES, is_large
from snc_search.study.execution.resident import Resident
from snc_search.text import parsing
from snc_search.text.arrays import Column
from snc_search.text.assembly import assemble, joined
from snc_search.text.keyword_lists import keyword_lists, parse_keywords
from snc_search.text.language import ONNX_MINILM, pipeline_state
from snc_search.text.neural import encoder
from snc_search.text.neural.embedding import embeddings
from snc_search.text.neural.encoder import Backend, ModelWork
from snc_search.text.neural.model_files import local_snapshot, snapshot
from snc_search.text.neural.onnx_minilm import embed_documents
from snc_search.text.stemming import gold_keys
from snc_search.text.text import Text
from snc_search.text.word_vectors import WORDS, with_words, word_vectors

PARSED_TOGETHER = 10_000  # documents, whose parses take several times the memory of their arrays


class CorpusStages:
    """A key is known without its node's inputs, so a cached node never loads what lies before it."""

    def __init__(self, engine: Engine, corpus: Corpus, conditions: Conditions, wordnet: str | Path | None) -> None:
        self._engine, self._run, self._wordnet = engine, engine.workers.run, wordnet
        self._language, self._rules = conditions.language, conditions.rules
        self.texts = [document.text for document in corpus.documents]
        self._keyphrases = [each.keyphrases if conditions.use_gold else () for each in corpus.documents]
        self._thesaurus: Thesaurus | None = None
        self.first_authors = _first_authors(corpus)
        self._from_keywords = conditions.from_keywords
        self._parsed = keyword_lists(corpus.documents) if self._from_keywords else self.texts
        self._parser_key = key_of("parse", self._language, pipeline_state(self._language), self._from_keywords)
        self.text_key = key_of("text", self._parser_key, self._parsed, self._from_keywords and self.texts)
        self.gold_key = key_of("gold", self._parser_key, self._keyphrases)
        self.thesaurus_key = key_of("thesaurus", self._rules, self.text_key, self.gold_key)
        # A cluster's workers may be others next time, so their answer is not looked up again.
        self._machine_key = key_of("backend", uuid4().hex if engine.workers.place else encoder.machine())

    @cached_property
    def wordnet(self) -> str:
        return find_wordnet(self._wordnet)

    async def require(self, extractor: Step) -> None:
        """Raise UnsupportedError unless the corpus has all that an extractor needs."""
        needs, language = extractor.method.needs, self._language
        if "gold" in needs and sum(map(bool, self._keyphrases)) < FEWEST_LABELLED:
            raise UnsupportedError(f"{extractor.name} needs {FEWEST_LABELLED} documents with keyphrases")
        if ("keywords" in needs) != self._from_keywords:
            raise UnsupportedError("the extractor `keywords` goes with --from-keywords, and no other does")
        if not language.model and language.trained:
            return
        if "tags" in needs and not (language.trained and (await self.text()).value.tagged):
            raise UnsupportedError(f"{extractor.name} needs a trained pipeline: {language.how_to_tag}")
        if "dependencies" in needs and not (await self.text()).value.has_dependencies:
            raise UnsupportedError(f"{extractor.name} needs a pipeline with a parser: {language.how_to_tag}")

    async def text(self) -> Resident:
        async def assembled(texts: list[str], title: str) -> Text:
            parse = parse_keywords if self._from_keywords else partial(parsing.parse, language=self._language)
            work = ItemizedWork(title, self._parser_key, parse, parsing.Parse, texts, [len(each) + 1 for each in texts])
            return await self._run(0, assemble, texts, await self._engine.answers(work), self._language)

        async def compute() -> Text:
            parts = list(batched(self._parsed, PARSED_TOGETHER, strict=False))
            if len(parts) == 1:
                return await assembled(self._parsed, "Parsing")
            return joined([await assembled([*each], f"Parsing {n} of {len(parts)}") for n, each in enumerate(parts, 1)])

        text = await self._engine.node(self.text_key, Text, compute)
        return Resident(self.text_key, text, is_large=is_large(text))

    async def gold(self) -> list[list[str]]:
        compute = partial(self._run, 0, gold_keys, self._keyphrases, self._language)
        return await self._engine.node(self.gold_key, list[list[str]], compute)

    async def thesaurus(self) -> Thesaurus | None:
        async def compute() -> Thesaurus:
            return await self._run(0, resolve, self._rules, await self.text(), await self.gold(), self._language)

        if self._thesaurus or not self._rules:
            return self._thesaurus
        return await self._engine.node(self.thesaurus_key, Thesaurus, compute)

    async def merged_text(self) -> Resident:
        """The text, with what the thesaurus merges and drops."""
        text, thesaurus = await self.text(), await self.thesaurus()
        return replace(text, view=partial(Text.merged, merges=thesaurus.merges)) if thesaurus else text

    def with_thesaurus(self, thesaurus: Thesaurus) -> CorpusStages:
        """The same stages under another thesaurus, which is resolved already."""
        other = copy(self)
        other._thesaurus, other.thesaurus_key = thesaurus, digest(self.text_key, thesaurus)
        return other

    @property
    def has_thesaurus(self) -> bool:
        return bool(self._rules or self._thesaurus)

    async def merged_gold(self) -> list[list[str]]:
        thesaurus = await self.thesaurus()
        return thesaurus.gold if thesaurus else await self.gold()

    async def embeddings_key(self, model: str) -> str:
        return key_of("vectors", self.text_key, await self.model_key(model))

    async def embeddings(self, model: str) -> Resident:
        """A unit vector for each document."""

        async def from_words() -> np.ndarray:
            return await self._run(0, word_vectors, await self.text())

        async def from_model() -> np.ndarray:
            found = np.array(await self.embedded(model, self.texts, "Embedding", 1))
            return with_words(found, (await self.embeddings(WORDS)).value) if model == ONNX_MINILM else found

        key = await self.embeddings_key(model)
        found = self._engine.node(key, np.ndarray, from_words) if model == WORDS else self._engine.once(key, from_model)
        vectors = await found
        return Resident(key, vectors, is_large=vectors.nbytes > LARGE_BYTES)

    async def embedded(self, model: str, texts: list[str], user: str, cost: int) -> list[np.ndarray]:
        if model != ONNX_MINILM:
            return await self.model_answers(embeddings(model, texts), user, cost)
        effort = [min(len(text), 6_000) // 2 + 300 for text in texts]  # it reads only some passages
        work = ItemizedWork(user, await self.model_key(model), embed_documents, np.ndarray, texts, effort, cost)
        return await self._engine.answers(work)

    async def model_answers(self, work: ModelWork, user: str, cost: int) -> list[np.ndarray]:
        backend = await self._backend()
        function = f"{work.function.__module__}.{work.function.__name__}"
        itemized = ItemizedWork(
            title=f"{user} on {work.model.rpartition('/')[2]} ({backend.device})",
            identity=digest(function, await self.model_key(work.model)),
            function=partial(encoder.answer, work.function, work.model, backend),
            kind=np.ndarray,
            items=work.items,
            effort=work.effort,
            cost=cost,
            on_gpu=backend.device != "cpu",
        )
        return await self._engine.answers(itemized)

    async def model_key(self, model: str | None) -> str:
        """A model is looked for once, so that one which cannot be had fails once. Without one, just the backend."""

        async def find() -> str:
            here = local_snapshot(model) if model and not self._engine.workers.place else None
            found = here or (model and await self._run(1, snapshot, model))
            if model == ONNX_MINILM:
                return key_of("onnx", found and found.revision)
            return key_of("model", model, found and found.revision, await self._backend())

        return WORDS if model == WORDS else await self._engine.once(f"model {model}", find)

    async def _backend(self) -> Backend:
        return await self._engine.node(self._machine_key, Backend, partial(self._run, 1, encoder.best_backend))


def _first_authors(corpus: Corpus) -> np.ndarray:
    """A number for each document's first author, or -1. One who wrote a third of the corpus is its subject."""
    names = ["".join(filter(str.isalpha, each.authors[0].lower())) if each.authors else "" for each in corpus.documents]
    codes = Column.of(["", *names]).codes[1:]
    return np.where(np.bincount(codes)[codes] > len(codes) / 3, 0, codes) - 1
