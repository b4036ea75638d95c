"""A team's MLflow server, on PostgreSQL."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import requests
from mlflow import MlflowClient

import snc_search
from tests.support import COMMAND, SMALL, cli, flags

PASSWORD = "hunter2-secret"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture
def postgres():
    program = shutil.which("initdb") or next(Path("/usr/lib/postgresql").glob("*/bin/initdb"), None)
    if not program:
        pytest.skip("PostgreSQL is not installed")
    user, port = "postgres" if os.geteuid() == 0 else None, free_port()  # it refuses to run as root
    with TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        quietly = {"user": user, "cwd": folder, "check": True, "stdout": subprocess.DEVNULL}
        subprocess.run([program, "--auth=trust", "--username=team", "--no-sync", "data"], **quietly)
        control = [Path(program).with_name("pg_ctl"), "-D", "data", "--wait"]
        subprocess.run([*control, "-o", f"-h 127.0.0.1 -p {port} -k {folder} -F", "start"], **quietly)
        yield f"postgresql+psycopg2://team@127.0.0.1:{port}/postgres"
        subprocess.run([*control, "-m", "immediate", "stop"], **quietly)


class Server:
    def __init__(self, database, folder):
        self.port, self.process = free_port(), None
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [sys.executable, "-m", "mlflow", "server", "--port", str(self.port), "--workers", "1"]
        self.command += ["--backend-store-uri", database, "--artifacts-destination", str(folder)]

    def start(self):
        environment = os.environ | {"MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false"}
        self.process = subprocess.Popen(
            self.command, env=environment, start_new_session=True, stdout=subprocess.DEVNULL
        )
        while self.process.poll() is None:
            with suppress(requests.RequestException):
                return requests.get(f"{self.url}/health", timeout=5)
            time.sleep(0.2)
        raise AssertionError("the server did not start")

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def runs(self):
        client = MlflowClient(self.url)
        experiment = client.get_experiment_by_name("shared")
        return client.search_runs([experiment.experiment_id]) if experiment else []


@pytest.fixture
def server(postgres, tmp_path):
    server = Server(postgres, tmp_path / "served")
    server.start()
    yield server
    server.kill()


@pytest.mark.slow
def test_an_outage_loses_no_run_and_no_password_is_kept(server, store, corpus_file, tmp_path):
    uri = server.url.replace("//", f"//ada:{PASSWORD}@")
    options = flags(SMALL | {"detectors": "cnm,louvain,leiden,flpa"})
    command = [*COMMAND, "run", str(corpus_file), *options, "--name", "shared", "--tracking-uri", uri]
    search = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    while len(server.runs()) < 3:
        assert search.poll() is None, search.stdout.read()
    server.kill()
    said = search.communicate(timeout=300)[0]
    assert search.returncode == 0, said
    assert f"{server.url} lacks some runs" in said

    server.start()
    assert len(server.runs()) < 25
    resumed = cli("resume")
    runs = server.runs()
    assert Counter(run.data.tags["kind"] for run in runs) == {"trial": 16, "stage": 8, "summary": 1}
    assert sorted(run.data.metrics["rank"] for run in runs if "rank" in run.data.metrics) == list(range(1, 17))
    assert {run.info.status for run in runs} == {"FINISHED"}
    assert len(list(tmp_path.glob("served/**/map.svg"))) == 1

    assert "lacks" not in resumed.stderr
    assert PASSWORD not in said + resumed.stdout + resumed.stderr
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and PASSWORD.encode() in path.read_bytes()]


def served_text(folder):
    return b" ".join(path.read_bytes() for path in folder.glob("served/**/*") if path.is_file()).decode(errors="ignore")


def test_a_server_gets_texts_only_when_they_are_shared(server, store, finished, tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", server.url)
    snc_search.resume(progress=False)
    assert f"Logging to {server.url}" in capfd.readouterr().err
    private = [part for each in finished.corpus.documents for part in (each.title, each.text[-60:], f"{each.id},")]
    sent = served_text(tmp_path)
    assert [part for part in private if part in sent] == []
    assert finished.communities[1][0] in sent

    snc_search.resume(share_texts=True, progress=False)
    assert all(each.title in served_text(tmp_path) for each in finished.corpus.documents[:5])
