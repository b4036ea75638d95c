"""Loading libraries in workers that would otherwise be idle."""

import asyncio
from collections.abc import Callable
from functools import partial
from importlib import import_module

import numpy as np

from snc_search.optional_imports import import_alone
from snc_search.study.execution.engine import Engine
from snc_search.text.english_model import local_english_model
from snc_search.text.language import ONNX_MINILM, Language
from snc_search.text.neural.model_files import local_snapshot
from snc_search.text.neural.onnx_minilm import embed_texts
from snc_search.text.parsing import pipeline

LAST = 9  # a cost, so that all real work goes first


async def warm(engine: Engine, workers: int, embeds: bool = False) -> None:
    await _on_workers(engine, workers, partial(_load_for_maps, embeds))


async def warm_for_english(engine: Engine, workers: int) -> None:
    await _on_workers(engine, workers, _load_for_english)


async def _on_workers(engine: Engine, workers: int, load: Callable[[], None]) -> None:
    if not engine.workers.place:
        await asyncio.gather(*(engine.workers.run(LAST, load) for _ in range(workers)))


def _load_for_english() -> None:
    """Nothing is downloaded for a corpus that may yet be refused."""
    import_alone("nltk.stem")
    if local_english_model():
        pipeline(Language(dependencies=False))


def _load_for_maps(embeds: bool) -> None:
    from snc_search.weighting.network import Network
    from snc_search.weighting.robustness import robustness

    import_alone("igraph")
    import_alone("nltk.stem")
    for name in "matplotlib.figure", "matplotlib.backends.backend_pdf", "snc_search.report.results.figure_files":
        import_module(name)
    robustness(Network(3, np.array([[0, 1], [1, 2]]), np.ones(2)), 0, null_models=1, runs=1)  # loads its kernels
    if embeds and local_snapshot(ONNX_MINILM):
        embed_texts([])
