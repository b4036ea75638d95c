"""A search survives being stopped at any moment."""

import os
import random
import signal
import subprocess
import time

import psutil
import pytest

from tests.support import COMMAND, SMALL, cli, count_rows, flags, mlflow_runs


def stop_when(reached, arguments, folder, how):
    """Signal a search once `reached` holds. Return its status and the processes that outlive it."""
    process = subprocess.Popen([*COMMAND, *arguments], cwd=folder, start_new_session=True, stdout=subprocess.DEVNULL)
    while process.poll() is None and not reached():
        time.sleep(0.005)
    if process.poll() is not None:
        return process.returncode, []
    children = psutil.Process(process.pid).children(recursive=True)
    (os.kill if how == signal.SIGKILL else os.killpg)(process.pid, how)
    process.wait(60)
    deadline = time.monotonic() + 20
    while (left := [child for child in children if alive(child)]) and time.monotonic() < deadline:
        time.sleep(0.05)
    return process.returncode, left


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def cache_entries(store):
    return count_rows(store / "cache/stages.db", "entries")


def artifacts(store):
    return len(list(store.glob("artifacts/*/*/artifacts/*.csv")))


@pytest.mark.slow
def test_ten_kills_change_nothing(corpus_file, tmp_path):
    options = SMALL | {"extractors": "tf,yake,keybert", "detectors": "cnm,louvain,leiden,flpa"}
    arguments = ["run", str(corpus_file), *flags(options), "--name", "shaken"]
    calm = cli(*arguments, "--jobs", 1, "--store", "calm", "--out", "calm-out", cwd=tmp_path)
    assert calm.returncode == 0, calm.stderr

    # Moments are drawn by work done, not by the clock, so that every kill lands within the search.
    draw, ends = random.Random(7), []
    for measure in (cache_entries, artifacts):
        for moment in sorted(draw.sample(range(1, measure(tmp_path / "calm") - 3), 5)):

            def reached(measure=measure, moment=moment):
                return measure(tmp_path / "mlruns") >= moment

            ends.append(stop_when(reached, arguments, tmp_path, signal.SIGKILL))
    assert ends == [(-signal.SIGKILL, [])] * 10

    assert cli("resume", "--out", "out", cwd=tmp_path).returncode == 0
    assert (tmp_path / "out/trials.csv").read_text() == (tmp_path / "calm-out/trials.csv").read_text()
    runs = mlflow_runs(tmp_path / "mlruns", "shaken", "trial")[1]
    assert [run.data.metrics["rank"] for run in runs] == list(range(1, 25))
    assert count_rows(tmp_path / "mlruns/mlflow.db", "runs") == count_rows(tmp_path / "calm/mlflow.db", "runs")


def test_ctrl_c_exits_130_and_leaves_no_process(corpus_file, store, tmp_path):
    cache = store / "cache/stages.db"
    before = count_rows(cache, "entries")
    arguments = ["run", str(corpus_file), "--extractors", "yake,mderank"]
    assert stop_when(lambda: count_rows(cache, "entries") > before, arguments, tmp_path, signal.SIGINT) == (
        130,
        [],
    )
    assert "interrupted" in cli("list", cwd=tmp_path).stdout
