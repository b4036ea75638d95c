"""The driver's loop: draw pipelines, run them, and hand out the standings as they form."""

import time
from collections.abc import Iterator
from queue import Empty, SimpleQueue
from typing import Any

from snc_search.study.execution.events import Progress
from snc_search.study.execution.outcome import Outcome
from snc_search.study.execution.stages import Stages
from snc_search.study.sampling import Study
from snc_search.study.standings import Trial, standings

INTERIM_SECONDS = 10


def run_study(study: Study, stages: Stages) -> Iterator[list[Trial]]:
    """Yield the standings every few seconds while they change, and last when they are final."""
    outcomes: dict[int, Outcome] = {}
    shown, due = 0, time.monotonic() + INTERIM_SECONDS
    finished: SimpleQueue[Any] = SimpleQueue()
    for batch in study.batches():
        futures = [stages.engine.submit(stages.evaluate(pipeline)) for pipeline in batch]
        numbers = {future: number for number, future in enumerate(futures, len(outcomes))}
        for future in futures:
            future.add_done_callback(finished.put)
        while numbers:
            stages.engine.emit(Progress("Trials", len(outcomes), study.plan.trials))
            if time.monotonic() > due and len(outcomes) > shown and finished.empty():
                yield standings(study.plan, outcomes)
                shown, due = len(outcomes), time.monotonic() + INTERIM_SECONDS
            try:
                future = finished.get(timeout=0.5)
            except Empty:
                continue
            outcomes[numbers.pop(future)] = future.result()
        for future in futures:
            study.tell(future.result())
    stages.engine.emit(Progress("Trials", len(outcomes), len(outcomes)))
    yield standings(study.plan, outcomes)
