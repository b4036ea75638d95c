"""A team's MLflow server, on PostgreSQL, with its files on its own disk or in S3."""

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

import boto3
import pytest
import requests
from mlflow import MlflowClient
from moto.server import ThreadedMotoServer

import snc_search
from tests.support import COMMAND, SMALL, cli, flags, saved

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
    def __init__(self, database, *options):
        self.port, self.process = free_port(), None
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [sys.executable, "-m", "mlflow", "server", "--port", str(self.port), "--workers", "1"]
        self.command += ["--backend-store-uri", database, *map(str, options)]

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
    server = Server(postgres, "--artifacts-destination", tmp_path / "served")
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


@pytest.mark.slow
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


@pytest.fixture
def bucket(monkeypatch):
    """A function that lists the names of the files in an S3 bucket on this machine."""
    endpoint = f"http://127.0.0.1:{(port := free_port())}"
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("AWS_DEFAULT_REGION", "us-east-1")
    for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
        monkeypatch.setenv(name, "dummy")
    for name in ("AWS_ENDPOINT_URL", "MLFLOW_S3_ENDPOINT_URL"):
        monkeypatch.setenv(name, endpoint)
    storage = ThreadedMotoServer("127.0.0.1", port, verbose=False)
    storage.start()
    made = boto3.resource("s3", endpoint_url=endpoint).create_bucket(Bucket="team")
    yield lambda: Counter(each.key.rpartition("/")[2] for each in made.objects.all())
    storage.stop()


@pytest.fixture
def server_with_s3(bucket, postgres):
    server = Server(postgres, "--default-artifact-root", "s3://team/runs", "--no-serve-artifacts")
    server.start()
    yield server
    server.kill()


@pytest.mark.slow
def test_files_that_cannot_go_to_s3_block_no_metric_and_go_later(server_with_s3, bucket, store, corpus_file, tmp_path):
    for package in ("boto3", "botocore"):
        saved(tmp_path, f"raise ModuleNotFoundError(\"No module named '{package}'\")", f"{package}.py")
    without_boto3 = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    (folder := tmp_path / "work").mkdir()
    command = ["run", corpus_file, *flags(SMALL), "--name", "shared", "--store", store]
    command += ["--tracking-uri", server_with_s3.url]

    ended = cli(*command, cwd=folder, env=without_boto3)
    assert ended.returncode == 0, ended.stderr
    assert "pip install boto3" in " ".join(ended.stderr.split())
    assert "lacks some runs" not in ended.stdout + ended.stderr
    runs = server_with_s3.runs()
    assert sorted(run.data.metrics["rank"] for run in runs if "j" in run.data.metrics) == list(range(1, 9))
    assert not bucket()

    assert "pip install" not in cli(*command, cwd=folder).stderr
    assert {run.info.run_id for run in server_with_s3.runs()} == {run.info.run_id for run in runs}
    assert {"map.png": 2, "network.csv": 4, "trials.csv": 1}.items() <= bucket().items()
    assert not {"report.html", "documents.csv", "keyphrases.csv"} & set(bucket())
