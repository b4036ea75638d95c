"""The default space of 200 trials: the median wall time of three runs, and peak memory."""

import os
from tempfile import TemporaryDirectory
from unittest.mock import patch

from experiments.benchmark.grid import plain_runs
from experiments.benchmark.tables import header, ratio, row
from experiments.benchmark.timing import Run, cold_search, command

REPEATS = 3  # the report's share is a small difference of two noisy times


def three_ways(corpus: str) -> tuple[Run, Run, Run]:
    with TemporaryDirectory() as folder:
        return command(folder, "run", corpus), command(folder, "run", corpus), cold_search(corpus, "--no-report")


def median_run(runs: tuple[Run, ...]) -> Run:
    return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]


def main(corpora: list[str]) -> None:
    header(
        "Corpus", "Cold", "Cold, `--no-report`", "The report adds", "Warm", "Compiling too", "Plain classic grid / cold"
    )
    for corpus in corpora:
        cold, warm, bare = map(median_run, zip(*(three_ways(corpus) for _ in range(REPEATS)), strict=True))
        with TemporaryDirectory() as empty, patch.dict(os.environ, NUMBA_CACHE_DIR=empty):
            compiling = cold_search(corpus)
        against_plain = ratio(plain_runs[corpus].seconds, cold.seconds) if corpus in plain_runs else ""
        row(corpus, cold, bare, f"{cold.seconds / bare.seconds - 1:.0%}", warm, compiling, against_plain)
