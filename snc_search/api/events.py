"""What a search tells its listeners, besides notes and progress."""

from dataclasses import dataclass

from snc_search.report.html.views import View
from snc_search.report.map.drawing import Drawing
from snc_search.report.results.result import Result
from snc_search.study.execution.events import Event


@dataclass(frozen=True)
class Began(Event):
    """The search is in the store, under this name."""

    name: str


@dataclass(frozen=True)
class Standings(Event):
    """The ranking so far."""

    result: Result

    @property
    def topic(self) -> object:
        return Standings


@dataclass(frozen=True, eq=False)
class Mapped(Event):
    """The latest map: a provisional one, the winner's, or an edited one once the edit is saved.

    It comes first as a drawing alone, and again with the report. A provisional map has no `result`.
    """

    views: list[View]
    result: Result | None = None

    @property
    def drawing(self) -> Drawing:
        return self.views[0].drawing

    @property
    def topic(self) -> object:
        return Mapped
