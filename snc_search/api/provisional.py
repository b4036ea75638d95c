"""The best map so far, while a search runs: for its listeners, and as map.svg."""

from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Lock

from snc_search.api.events import Mapped
from snc_search.api.planning import extractor_without_gold
from snc_search.api.reporting import announce_map
from snc_search.api.result_folders import write_and_warn
from snc_search.api.warming import warm
from snc_search.corpus.corpus import Corpus
from snc_search.folders import Edition
from snc_search.report.html.views import View
from snc_search.report.map.drawing import Drawing
from snc_search.report.map.figures import svg_of
from snc_search.report.map.map_figure import by_theme, map_figure
from snc_search.report.results.result import Result
from snc_search.report.results.review import drawn
from snc_search.study.definition.pipeline import Pipeline, Step
from snc_search.study.definition.plan import Plan, usual_edges
from snc_search.study.execution.events import Note
from snc_search.study.execution.outcome import Outcome
from snc_search.study.execution.stages import Stages
from snc_search.text.language import ONNX_MINILM
from snc_search.text.word_vectors import WORDS

PROVISIONAL = "Provisional: the search is still running, and a better map will replace this one."
WITHOUT_EVIDENCE = "Provisional: this map has not yet been tested against chance."
FIRST_CHARACTERS, FIRST_DOCUMENTS, FIRST_VERTICES = 1_000_000, 30, 50


class ProvisionalMaps:
    """No result depends on them."""

    def __init__(self, stages: Stages, plan: Plan, corpus: Corpus, folder: Path) -> None:
        self._stages, self._plan, self._corpus, self._folder = stages, plan, corpus, folder
        self._turn: object = None  # only the latest map that was asked for is shown
        self._writing = Lock()

    def begin(self) -> Future[None]:
        """Start a map that needs no model, of a sample if the corpus is large."""
        return self._stages.engine.submit(self._show_first())

    def offer(self, leader: Outcome) -> None:
        if leader.state == "complete" and leader is not self._turn:
            self._turn = leader
            self._stages.engine.submit(self._show_leader(leader))

    def settle(self, result: Result) -> None:
        """The search's own map, which does not wait for its evidence."""
        with self._writing:
            self._turn = result
        self._stages.engine.submit(self._show(announce_map(self._stages, result), result, WITHOUT_EVIDENCE))

    def close(self) -> None:
        with self._writing:
            self._turn = self

    async def _show_first(self) -> None:
        documents, conditions = self._corpus.documents, self._stages.conditions
        step = min(sum(len(each.text) for each in documents) // FIRST_CHARACTERS + 1, len(documents) // FIRST_DOCUMENTS)
        sample = replace(self._corpus, documents=documents[:: max(1, step)])
        vertices = min(conditions.vertices, FIRST_VERTICES)
        quick = replace(conditions, model=WORDS, use_gold=False, vertices=vertices, edges=usual_edges(vertices))
        stages = replace(Stages.of(self._stages.engine, sample, quick), percolates=False)
        extractor = "keywords" if conditions.from_keywords else extractor_without_gold(sample, conditions.language)
        names = {"extractor": extractor, "selection": "cover", "measure": "context", "detector": "leiden"}
        with suppress(Exception):  # the search itself will say what is wrong
            await stages.corpus.text()
            embeds = self._stages.model == ONNX_MINILM and self._plan.space.needs("vectors")
            idle = stages.engine.workers.lanes - 1  # the rest takes one worker
            stages.engine.submit(warm(stages.engine, idle, embeds))
            outcome = await stages.evaluate(Pipeline(*(Step.of(*each) for each in names.items())))
            if outcome.state == "complete":
                await self._show(await drawn(stages, sample, outcome), None)
                stages.engine.emit(Note(f"A first, provisional map: {self._folder / 'map.svg'}"))

    async def _show_leader(self, leader: Outcome) -> None:
        await self._show(await drawn(self._stages, self._corpus, leader), leader)

    async def _show(self, drawing: Drawing, turn: object, heading: str = PROVISIONAL) -> None:
        engine = self._stages.engine
        svg = await engine.workers.run(0, svg_of, map_figure, drawing, by_theme(drawing), heading, self._plan.width)
        with self._writing:
            if turn is self._turn:
                write_and_warn(self._folder, {"map.svg": svg}, Edition("provisional"), engine.emit)
                if heading == PROVISIONAL:
                    engine.emit(Mapped([View("Provisional map", drawing, heading)]))
