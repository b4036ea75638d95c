"""The best map so far, while a search runs."""

from concurrent.futures import Future

from snc_search.api.events import Mapped
from snc_search.corpus.corpus import Corpus
from snc_search.report.html.views import View
from snc_search.report.results.review import drawn
from snc_search.study.execution.outcome import Outcome
from snc_search.study.execution.stages import Stages

PROVISIONAL = "Provisional: the search is still running, and a better map will replace this one."


class ProvisionalMaps:
    """Nothing waits for them, and no result depends on them."""

    def __init__(self, stages: Stages, corpus: Corpus) -> None:
        self._stages, self._corpus = stages, corpus
        self._shown: Outcome | None = None
        self._drawing: Future[None] = Future()

    def offer(self, leader: Outcome) -> None:
        if leader.state == "complete" and leader is not self._shown:
            self._shown, self._drawing = leader, self._stages.engine.submit(self._show(leader))

    def close(self) -> None:
        self._shown = None

    async def _show(self, outcome: Outcome) -> None:
        drawing = await drawn(self._stages, self._corpus, outcome)
        if outcome is self._shown:
            self._stages.engine.emit(Mapped([View("Provisional map", drawing, PROVISIONAL)]))
