"""The same table from a Dask cluster, and from workers that die."""

import re
import subprocess
import sys
import time

import psutil
import pytest

from tests.support import COMMAND, SMALL, cli, count_rows, flags


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two worker processes, each in a folder of its own."""
    dask, started = [sys.executable, "-m", "dask"], []

    def start(*arguments):
        (folder := tmp_path / f"host{len(started)}").mkdir()
        started.append(
            subprocess.Popen(
                [*dask, *arguments, "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"],
                cwd=folder,
                stderr=subprocess.DEVNULL,
            )
        )

    start("scheduler", "--port", "0", "--scheduler-file", tmp_path / "scheduler.json")
    while not (
        found := (tmp_path / "scheduler.json").exists()
        and re.search(r"tcp://[\d.:]+", (tmp_path / "scheduler.json").read_text())
    ):
        assert started[0].poll() is None
        time.sleep(0.1)
    for _ in range(2):
        start("worker", found[0], "--nthreads", "2", "--no-nanny")
    yield found[0], started
    for process in started:
        process.kill()


def run_and_kill(arguments, folder, victims):
    """Run a search, killing some processes once its first results are in."""
    search = subprocess.Popen(
        [*COMMAND, *map(str, arguments)], cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )
    while count_rows(folder / "mlruns/cache/stages.db", "entries") < 1:
        assert search.poll() is None, search.stderr.read()
        time.sleep(0.005)
    for victim in victims(search):
        victim.kill()
    return search.communicate(timeout=300)[1], search.returncode


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_gives_the_local_table(cluster, corpus_file, tmp_path):
    address, (_, first_worker, _) = cluster
    arguments = ["run", corpus_file, *flags(SMALL | {"extractors": "yake,keybert"})]
    said, status = run_and_kill(
        [*arguments, "--scheduler", address, "--out", "far"], tmp_path, lambda _: [first_worker]
    )
    assert status == 0, said
    assert cli(*arguments, "--store", "other", "--out", "near", cwd=tmp_path).returncode == 0
    for name in ("trials.csv", "contenders.csv", "edges.csv"):
        assert (tmp_path / "far" / name).read_text() == (tmp_path / "near" / name).read_text()
    assert not list(tmp_path.glob("host*/*"))


def test_a_local_pool_that_loses_its_workers_gives_the_same_table(finished, corpus_file, tmp_path):
    def workers(search):
        return [child for child in psutil.Process(search.pid).children() if "popen_loky" in " ".join(child.cmdline())]

    said, status = run_and_kill(["run", corpus_file, *flags(SMALL), "--no-report", "--out", "out"], tmp_path, workers)
    assert status == 0, said
    assert (tmp_path / "out/trials.csv").read_text() == (finished.out / "trials.csv").read_text()
