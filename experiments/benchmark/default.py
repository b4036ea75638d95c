"""The default space of 200 trials: wall time and peak memory."""

import os
from tempfile import TemporaryDirectory
from unittest.mock import patch

from experiments.benchmark.grid import plain_runs
from experiments.benchmark.tables import header, ratio, row
from experiments.benchmark.timing import cold_search, command


def main(corpora: list[str]) -> None:
    header(
        "Corpus", "Cold", "Cold, `--no-report`", "The report adds", "Warm", "Compiling too", "Plain classic grid / cold"
    )
    for corpus in corpora:
        with TemporaryDirectory() as folder:
            cold, warm = command(folder, "run", corpus), command(folder, "run", corpus)
        bare = cold_search(corpus, "--no-report")
        with TemporaryDirectory() as empty, patch.dict(os.environ, NUMBA_CACHE_DIR=empty):
            compiling = cold_search(corpus)
        against_plain = ratio(plain_runs[corpus].seconds, cold.seconds) if corpus in plain_runs else ""
        row(corpus, cold, bare, f"{cold.seconds / bare.seconds - 1:.0%}", warm, compiling, against_plain)
