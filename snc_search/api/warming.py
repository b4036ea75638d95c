"""Loading libraries in workers that would otherwise be idle."""

import asyncio
from importlib import import_module

import numpy as np

from snc_search.optional_imports import import_alone
from snc_search.study.execution.engine import Engine
from snc_search.weighting.network import Network
from snc_search.weighting.robustness import robustness

LAST = 9  # a cost, so that all real work goes first


async def warm(engine: Engine, workers: int) -> None:
    if not engine.workers.place:
        await asyncio.gather(*(engine.workers.run(LAST, _load) for _ in range(workers)))


def _load() -> None:
    import_alone("igraph")
    import_alone("nltk.stem")
    for name in "matplotlib.figure", "matplotlib.backends.backend_pdf", "snc_search.report.results.figure_files":
        import_module(name)
    robustness(Network(3, np.array([[0, 1], [1, 2]]), np.ones(2)), 0, null_models=1, runs=1)  # loads its kernels
