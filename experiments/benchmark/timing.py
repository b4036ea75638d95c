"""The time of a call, and the time and memory of a process."""

import subprocess
import sys
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

ROOT = Path(__file__).parents[2]
SAMPLING_SECONDS = 0.2


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_bytes: int
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.peak_bytes / 1e9:.1f} GB"


def median_run(runs: Iterable[Run]) -> Run:
    ordered = sorted(runs, key=lambda run: run.seconds)
    return ordered[len(ordered) // 2]


def timed(function, *arguments, **settings):
    """The result of a call, and its processor time."""
    start = time.process_time()
    result = function(*arguments, **settings)
    return result, time.process_time() - start


def python(folder: str | Path, *arguments: str) -> Run:
    """Run Python in a folder: its wall time, and the peak resident memory of all its processes together."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *arguments], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )
    with ThreadPoolExecutor(1) as thread:
        peak = thread.submit(_peak_bytes, process)
        output, errors = process.communicate()
        seconds = time.perf_counter() - start
    if process.returncode:
        sys.exit(f"python {' '.join(arguments)} ended with status {process.returncode}:\n{errors[-2000:]}")
    return Run(seconds, peak.result(), output)


def command(folder: str | Path, *arguments: str) -> Run:
    """Run snc-search in a folder, which then holds the store and the results."""
    return python(folder, "-m", "snc_search", *arguments)


def cold_search(*arguments: str) -> Run:
    with TemporaryDirectory() as folder:
        return command(folder, "run", *arguments)


def _peak_bytes(process: subprocess.Popen) -> int:
    peak = 0
    while process.returncode is None:
        with suppress(psutil.NoSuchProcess):
            root = psutil.Process(process.pid)
            peak = max(peak, sum(each.memory_info().rss for each in [root, *root.children(recursive=True)]))
        time.sleep(SAMPLING_SECONDS)
    return peak
