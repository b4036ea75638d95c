"""The stages of a pipeline as nodes of the engine, each keyed by all that it depends on."""

import asyncio
from functools import partial
from typing import Any
from uuid import uuid4

import numpy as np

from snc_search.codec import derived_seed, digest
from snc_search.communities.partition import Partition
from snc_search.corpus.corpus import Corpus
from snc_search.errors import SncSearchError, StoreError, UnsupportedError
from snc_search.extraction import editing
from snc_search.extraction.matrix import Matrix
from snc_search.extraction.ranking import Ranking, joined
from snc_search.shgrs.methods import edge_relations
from snc_search.shgrs.wordnet import find_wordnet
from snc_search.study import tasks
from snc_search.study.engine import Engine, Piecework
from snc_search.study.keys import key_of
from snc_search.study.outcome import Outcome
from snc_search.study.pipeline import Conditions, Pipeline, Step
from snc_search.text import encoder, parsing
from snc_search.text.assembly import assemble
from snc_search.text.encoder import Backend, ModelWork
from snc_search.text.language import pipeline_state
from snc_search.text.model_files import local_snapshot, snapshot
from snc_search.text.stemming import gold_keys
from snc_search.text.text import Text
from snc_search.weighting.network import Network
from snc_search.weighting.robustness import Robustness, robustness


class Stages:
    """A key is known without its node's inputs, so a cached node never loads what lies before it."""

    def __init__(self, engine: Engine, corpus: Corpus, conditions: Conditions) -> None:
        self.engine, self.conditions = engine, conditions
        self._run = engine.workers.run
        self.texts = [document.text for document in corpus.documents]
        self._keyphrases = [each.keyphrases if conditions.use_gold else () for each in corpus.documents]
        self._labelled = corpus.labelled
        self._parser = key_of("parse", conditions.language, pipeline_state(conditions.language))
        self.text_key = key_of("text", self._parser, self.texts)
        self._gold_key = key_of("gold", self._parser, self._keyphrases)
        self._rules_key = key_of("edits", conditions.rules)
        # A cluster's workers may be others next time, so their answer is not looked up again.
        self._machine_key = key_of("backend", uuid4().hex if engine.workers.place else encoder.machine())
        self._model_keys: dict[str, asyncio.Task[str]] = {}

    async def evaluate(self, pipeline: Pipeline) -> Outcome:
        """Run a pipeline as far as it goes. A stage that fails costs only the trials that need it."""
        extractor, selection, measure, detector = pipeline
        outcome, step = Outcome(pipeline), extractor
        try:
            outcome.extraction = await self.extraction(extractor)
            step = selection
            outcome.matrix = await self.matrix(extractor, selection)
            step = measure
            outcome.weighting = await self.weighting(extractor, selection, measure)
            if outcome.weighting.mcc < 1:
                return outcome.ended("rejected", f"{measure.name} fails the veracity pretest")
            network = outcome.weighting.network
            if not len(network.edges):
                raise UnsupportedError("too little text: no two phrases share a document")
            outcome.robustness = await self.robustness(network)
            step = detector
            outcome.partition = await self.partition(network, detector)
        except StoreError:
            raise
        except UnsupportedError as error:
            return outcome.ended("skipped", str(error))
        except Exception as error:
            kind = "" if isinstance(error, SncSearchError) else f"{type(error).__name__}: "
            return outcome.ended("failed", f"{step.name}: {kind}{error}", error)
        return outcome.ended("complete")

    async def text(self) -> Text:
        async def compute() -> Text:
            effort = [len(text) + 1 for text in self.texts]
            parse = partial(parsing.parse, language=self.conditions.language)
            parses = await self.engine.answers(
                Piecework("Parsing", self._parser, parse, parsing.Parse, self.texts, effort)
            )
            return await self._run(0, assemble, self.texts, parses, self.conditions.language)

        return await self.engine.node(self.text_key, Text, compute)

    async def gold(self) -> list[list[str]]:
        return await self.engine.node(
            self._gold_key,
            list[list[str]],
            partial(self._run, 0, gold_keys, self._keyphrases, self.conditions.language),
        )

    async def ranking(self, extractor: Step) -> Ranking:
        async def compute() -> Ranking:
            method = extractor.method
            if method.needs_tags and not (self.conditions.language.trained and (await self.text()).tagged):
                advice = self.conditions.language.how_to_tag
                raise UnsupportedError(f"{extractor.name} needs a trained pipeline: {advice}")
            if self._labelled < method.labelled:
                raise UnsupportedError(f"{extractor.name} needs {method.labelled} documents with keyphrases")
            inputs: list[Any] = [await self.text()]
            if method.prepare:
                work = await self._run(method.cost, partial(method.prepare, **extractor.settings), *inputs)
                inputs.append(await self.model_answers(work, extractor.name, method.cost))
            if method.labelled:
                inputs += [await self.gold(), self.conditions.seed]
            if (sharers := min(method.parts, self.engine.workers.lanes)) == 1:
                return await self._run(0, extractor, *inputs)
            shares = (self._run(0, extractor, *inputs, slice(first, None, sharers)) for first in range(sharers))
            return joined(await asyncio.gather(*shares))

        return await self.engine.node(await self._ranking_key(extractor), Ranking, compute, keep=False)

    async def edits(self) -> editing.Edits | None:
        async def compute() -> editing.Edits:
            inputs = self.conditions.rules, await self.text(), await self.gold(), self.conditions.language
            return await self._run(0, editing.resolve, *inputs)

        key = digest(self._rules_key, self.text_key, self._gold_key)
        return await self.engine.node(key, editing.Edits, compute) if self.conditions.rules else None

    async def edited_gold(self) -> list[list[str]]:
        edits = await self.edits()
        return edits.gold if edits else await self.gold()

    async def phrases(self, extractor: Step) -> tuple[Text, Ranking]:
        """An extractor's ranking after the user's rules, and the text that it points into."""
        edits = await self.edits()
        if not edits:
            return await self.text(), await self.ranking(extractor)

        async def compute() -> Ranking:
            return await self._run(0, editing.edited, edits, await self.ranking(extractor))

        key = digest("edited", await self._ranking_key(extractor), self._rules_key)
        return edits.text, await self.engine.node(key, Ranking, compute, keep=False)

    async def extraction(self, extractor: Step) -> tasks.Extraction:
        async def compute() -> tasks.Extraction:
            edits = await self.edits()
            gold, unmatched = await self.edited_gold(), edits.unmatched if edits else []
            return await self._run(0, tasks.assess, *await self.phrases(extractor), gold, unmatched)

        key = key_of("extraction", await self._ranking_key(extractor), self._gold_key, self._rules_key)
        return await self.engine.node(key, tasks.Extraction, compute)

    async def matrix(self, extractor: Step, selection: Step) -> Matrix:
        async def compute() -> Matrix:
            inputs = *await self.phrases(extractor), self.conditions.vertices
            matrix = await self._run(0, tasks.select, selection, *inputs)
            edits = await self.edits()
            return await self._run(0, editing.relabelled, edits, matrix) if edits else matrix

        return await self.engine.node(await self.matrix_key(extractor, selection), Matrix, compute)

    async def weighting(self, extractor: Step, selection: Step, measure: Step) -> tasks.Weighting:
        async def compute() -> tasks.Weighting:
            matrix = await self.matrix(extractor, selection)
            return await self._run(measure.method.cost, tasks.weigh, measure, matrix, self.conditions.edges)

        resource = measure.method.check and measure.method.check()
        source = await self.matrix_key(extractor, selection)
        key = key_of("weighting", source, measure.identity, resource, self.conditions.edges)
        return await self.engine.node(key, tasks.Weighting, compute)

    async def robustness(self, network: Network) -> Robustness:
        """Weights play no part, so networks of one topology share the result."""
        seed = derived_seed(self.conditions.seed, network.vertices, network.edges)
        measure = partial(robustness, null_models=self.conditions.null_models)
        key = key_of("robustness", network.vertices, network.edges, seed, self.conditions.null_models)
        return await self.engine.node(key, Robustness, partial(self._run, 0, measure, network, seed))

    async def partition(self, network: Network, detector: Step) -> Partition:
        seed = derived_seed(self.conditions.seed, network.vertices, network.edges)
        key = key_of("partition", network, detector.identity, seed)
        compute = partial(self._run, detector.method.cost, tasks.detect, detector, network, seed)
        return await self.engine.node(key, Partition, compute)

    async def relations(self, matrix: Matrix, network: Network) -> list[str]:
        key = key_of("relations", matrix.labels, network, find_wordnet())
        return await self.engine.node(key, list[str], partial(self._run, 0, edge_relations, matrix.labels, network))

    async def model_answers(self, work: ModelWork, user: str, cost: int) -> list[np.ndarray]:
        backend = await self._backend()
        function = f"{work.function.__module__}.{work.function.__name__}"
        piecework = Piecework(
            title=f"{user} on {work.model.rpartition('/')[2]} ({backend.device})",
            identity=digest(function, await self.model_key(work.model)),
            function=partial(encoder.answer, work.function, work.model, backend),
            kind=np.ndarray,
            items=work.items,
            effort=work.effort,
            cost=cost,
            on_gpu=backend.device != "cpu",
        )
        return await self.engine.answers(piecework)

    async def _backend(self) -> Backend:
        return await self.engine.node(self._machine_key, Backend, partial(self._run, 1, encoder.best_backend))

    async def model_key(self, model: str) -> str:
        """A model is looked for once, so that one which cannot be had fails once."""

        async def find() -> str:
            here = None if self.engine.workers.place else local_snapshot(model)
            found = here or await self._run(1, snapshot, model)
            return key_of("model", model, found.revision, await self._backend())

        if model not in self._model_keys:
            self._model_keys[model] = asyncio.create_task(find())
        return await self._model_keys[model]

    async def _models_of(self, extractor: Step) -> str:
        if "model" in extractor.settings:
            return await self.model_key(extractor.settings["model"])
        return key_of("model", await self._backend())

    async def _ranking_key(self, extractor: Step) -> str:
        neural = extractor.method.prepare and await self._models_of(extractor)
        taught = extractor.method.labelled and (self._gold_key, self.conditions.seed)
        return key_of("ranking", self.text_key, extractor.identity, neural, taught)

    async def matrix_key(self, extractor: Step, selection: Step) -> str:
        return key_of(
            "matrix",
            await self._ranking_key(extractor),
            self._rules_key,
            selection.identity,
            self.conditions.vertices,
        )
