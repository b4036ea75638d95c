"""The stages of a pipeline as nodes of the engine, each keyed by all that it depends on."""

import asyncio
from dataclasses import dataclass, replace
from functools import cached_property, partial
from operator import itemgetter
from pathlib import Path
from typing import Any, Self

import numpy as np

from snc_search.codec import derived_seed, digest
from snc_search.communities.partition import Partition
from snc_search.corpus.corpus import Corpus
from snc_search.errors import SncSearchError, StoreError, UnsupportedError
from snc_search.extraction.matrix import Matrix
from snc_search.extraction.phrases.thesaurus import relabelled, with_merges
from snc_search.extraction.ranking import Ranking
from snc_search.shgrs.methods import edge_relations
from snc_search.study.definition.pipeline import Conditions, Pipeline, Step
from snc_search.study.execution import tasks
from snc_search.study.execution.corpus_stages import CorpusStages
from snc_search.study.execution.engine import Engine
from snc_search.study.execution.keys import key_of
from snc_search.study.execution.outcome import Outcome
from snc_search.study.execution.portions import in_portions
from snc_search.study.execution.resident import Resident
from snc_search.text.document_vectors import DocumentVectors, document_vectors
from snc_search.text.text import Text
from snc_search.weighting.network import Network
from snc_search.weighting.robustness import Robustness, robustness

NO_LINKS = "too little text: no two phrases share a document"


@dataclass(frozen=True, eq=False)
class Stages:
    """The stages on a corpus, or on some `rows` of it.

    Each document keeps the phrases that the extractor gave it in the whole corpus. All after that is done afresh.
    """

    engine: Engine
    corpus: CorpusStages
    conditions: Conditions
    rows: np.ndarray | None = None
    themes: int | None = None  # how many communities the user has asked for
    percolates: bool = True  # if not, outcomes have no RI

    @classmethod
    def of(cls, engine: Engine, corpus: Corpus, conditions: Conditions, wordnet: str | Path | None = None) -> Self:
        return cls(engine, CorpusStages(engine, corpus, conditions, wordnet), conditions)

    def subset(self, rows: np.ndarray, **conditions: Any) -> Self:
        """The same stages on these rows of the whole corpus, perhaps for a map of another size."""
        return replace(self, rows=np.unique(rows), conditions=replace(self.conditions, **conditions))

    async def evaluate(self, pipeline: Pipeline, matrix: Matrix | None = None) -> Outcome:
        """Run a pipeline as far as it goes, perhaps on a given matrix. A stage that fails costs only its own trials."""
        extractor, selection, measure, detector = pipeline
        outcome, step, seconds = Outcome(pipeline), extractor, self.engine.seconds
        try:
            await self.corpus.require(extractor)
            outcome.extraction = await self.extraction(extractor)
            outcome.seconds[step.stage] = seconds(await self._extractor_key(extractor))
            step = selection
            outcome.matrix = matrix or await self.matrix(extractor, selection)
            outcome.seconds[step.stage] = seconds(await self._matrix_key(extractor, selection))
            step = measure
            outcome.weighting = await self.weighting(outcome.matrix, measure)
            outcome.seconds[step.stage] = seconds(await self._weighting_key(outcome.matrix, measure))
            if outcome.weighting.mcc < 1:
                return outcome.ended("rejected", f"{measure.name} fails the veracity pretest")
            network = outcome.weighting.network
            if not len(network.edges):
                raise UnsupportedError(NO_LINKS)
            outcome.robustness = await self.robustness(network) if self.percolates else None
            outcome.seconds[step.stage] += seconds(self._robustness_key(network))
            step = detector
            outcome.partition = await self.partition(network, detector)
            outcome.seconds[step.stage] = seconds(self._partition_key(network, detector))
        except StoreError:
            raise
        except UnsupportedError as error:
            return outcome.ended("skipped", str(error))
        except Exception as error:
            kind = "" if isinstance(error, SncSearchError) else f"{type(error).__name__}: "
            return outcome.ended("failed", f"{step.name}: {kind}{error}", error)
        return outcome.ended("complete")

    async def ranking(self, extractor: Step) -> Resident:
        """Every document's phrases, after the user's thesaurus."""

        async def merged() -> Ranking:
            return await self._run(0, with_merges, await self.corpus.merged_text(), await self._extracted(extractor))

        key = await self.ranking_key(extractor)
        if self.corpus.has_thesaurus:
            return Resident(key, await self.engine.node(key, Ranking, merged, keep=False))
        return Resident(key, await self._extracted(extractor))

    async def extraction(self, extractor: Step) -> tasks.Extraction:
        async def compute() -> tasks.Extraction:
            thesaurus = await self.corpus.thesaurus()
            inputs = await asyncio.gather(self.corpus.merged_text(), self.ranking(extractor), self.corpus.merged_gold())
            return await self._run(0, tasks.assess, *inputs, thesaurus.unmatched if thesaurus else [])

        key = key_of("extraction", await self.ranking_key(extractor), self.corpus.gold_key)
        whole = await self.engine.node(key, tasks.Extraction, compute)
        return whole if self.rows is None else whole.within(self.rows)

    async def matrix(self, extractor: Step, selection: Step) -> Matrix:
        async def compute() -> Matrix:
            inputs = await self.corpus.merged_text(), await self.ranking(extractor), self.rows, self.conditions.vertices
            matrix = await self._run(0, tasks.select, selection, *inputs, *await self._needed_by(selection))
            thesaurus = await self.corpus.thesaurus()
            return relabelled(matrix, thesaurus.labels) if thesaurus else matrix

        return await self.engine.node(await self._matrix_key(extractor, selection), Matrix, compute)

    async def weighting(self, matrix: Matrix, measure: Step) -> tasks.Weighting:
        async def compute() -> tasks.Weighting:
            inputs = matrix, self.conditions.edges, *await self._needed_by(measure)
            return await self._run(measure.method.cost, tasks.weigh, measure, *inputs)

        return await self.engine.node(await self._weighting_key(matrix, measure), tasks.Weighting, compute)

    async def robustness(self, network: Network) -> Robustness:
        """Weights play no part, so networks of one topology share the result."""
        measure = partial(robustness, null_models=self.conditions.null_models)
        compute = partial(self._run, 0, measure, network, self._seed(network))
        return await self.engine.node(self._robustness_key(network), Robustness, compute)

    async def partition(self, network: Network, detector: Step) -> Partition:
        inputs = detector, network, self._seed(network), self.themes
        compute = partial(self._run, detector.method.cost, tasks.detect, *inputs)
        return await self.engine.node(self._partition_key(network, detector), Partition, compute)

    async def relations(self, matrix: Matrix, network: Network) -> list[str]:
        inputs = matrix.labels, network, self.corpus.wordnet
        compute = partial(self._run, 0, edge_relations, *inputs)
        return await self.engine.node(key_of("relations", inputs), list[str], compute)

    async def embeddings(self) -> Resident:
        whole = await self.corpus.embeddings(self.model)
        return whole if self.rows is None else replace(whole, view=itemgetter(self.rows))

    async def vectors(self) -> Resident:
        async def compute() -> DocumentVectors:
            authors = self.corpus.first_authors if self.rows is None else self.corpus.first_authors[self.rows]
            return await self._run(0, document_vectors, await self.embeddings(), authors)

        key = await self.vectors_key()
        return Resident(key, await self.engine.node(key, DocumentVectors, compute))

    @property
    def model(self) -> str:
        return self.conditions.model or self.conditions.language.document_model

    async def _extracted(self, extractor: Step) -> Ranking:
        method = extractor.method

        async def extract(text: Resident | Text, gold: list[list[str]]) -> Ranking:
            inputs: list[Any] = [text]
            if method.prepare:
                work = await self._run(method.cost, partial(method.prepare, **extractor.settings), text)
                inputs.append(await self.corpus.model_answers(work, extractor.name, method.cost) if work else [])
            if "gold" in method.needs:
                inputs += [gold, self.conditions.seed]
            return await self._run(0, extractor, *inputs)

        async def compute() -> Ranking:
            text = await self.corpus.text()
            gold = await self.corpus.gold() if "gold" in method.needs else []
            if text.is_large:
                return await in_portions(extract, text.value, gold, self.engine.workers.lanes)
            return await extract(text, gold)

        return await self.engine.node(await self._extractor_key(extractor), Ranking, compute, keep=False)

    async def _needed_by(self, step: Step) -> list[Any]:
        """The further arguments of a selection or a measure."""
        vectors = [await self.vectors()] if "vectors" in step.method.needs else []
        return [*vectors, self.corpus.wordnet] if "wordnet" in step.method.needs else vectors

    async def _extractor_key(self, extractor: Step) -> str:
        model = extractor.method.prepare and await self.corpus.model_key(extractor.settings.get("model"))
        taught = "gold" in extractor.method.needs and (self.corpus.gold_key, self.conditions.seed)
        return key_of("ranking", self.corpus.text_key, extractor.identity, model, taught)

    async def ranking_key(self, extractor: Step) -> str:
        return digest(await self._extractor_key(extractor), self.corpus.has_thesaurus and self.corpus.thesaurus_key)

    async def _matrix_key(self, extractor: Step, selection: Step) -> str:
        inputs = await self.ranking_key(extractor), await self._step_key(selection)
        return key_of("matrix", *inputs, self._rows_key, self.conditions.vertices)

    async def _weighting_key(self, matrix: Matrix, measure: Step) -> str:
        return key_of("weighting", matrix.digest, await self._step_key(measure), self.conditions.edges)

    def _robustness_key(self, network: Network) -> str:
        return key_of("robustness", network.vertices, network.edges, self._seed(network), self.conditions.null_models)

    def _partition_key(self, network: Network, detector: Step) -> str:
        return key_of("partition", network, detector.identity, self._seed(network), self.themes)

    def _seed(self, network: Network) -> int:
        return derived_seed(self.conditions.seed, network.vertices, network.edges)

    async def _step_key(self, step: Step) -> object:
        needs = step.method.needs
        return (
            step.identity,
            "vectors" in needs and await self.vectors_key(),
            "wordnet" in needs and self.corpus.wordnet,
        )

    async def vectors_key(self) -> str:
        return key_of(
            "vectors", await self.corpus.embeddings_key(self.model), self.corpus.first_authors, self._rows_key
        )

    @cached_property
    def _rows_key(self) -> str:
        return digest(self.rows)

    async def _run(self, cost: int, function: Any, *arguments: Any) -> Any:
        return await self.engine.workers.run(cost, function, *arguments)
