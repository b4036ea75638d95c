import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import snc_search
from snc_search.shgrs.wordnet import find_wordnet
from snc_search.study.execution.processes import WORKER_ENVIRONMENT, Process
from tests.support import SMALL, read_rows, write_rows

# As in the workers: one thread, on which results cannot depend.
os.environ.update(WORKER_ENVIRONMENT)
os.environ.pop("MLFLOW_TRACKING_URI", None)
os.environ["HF_HUB_ETAG_TIMEOUT"] = "600"  # the oracles ask the hub themselves, and a mirror's value may overflow
os.environ["MLFLOW_DISABLE_TELEMETRY"] = "true"
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=30,
    suppress_health_check=[HealthCheck.too_slow],
    database=None,
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of third-party corpora and reference figures."""
    folder = Path(os.environ.get("SNC_SEARCH_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("third-party data is not here: set SNC_SEARCH_TEST_DATA to its folder")
    return folder.resolve()


@pytest.fixture(scope="session")
def corpus_file(tmp_path_factory):
    return write_rows(tmp_path_factory.mktemp("corpus") / "cities.jsonl", read_rows()[:60])


@pytest.fixture(scope="session")
def finished(tmp_path_factory, corpus_file):
    """A small finished search. Tests that change a store use `store`, its copy."""
    folder = tmp_path_factory.mktemp("finished")
    return snc_search.search(corpus_file, **SMALL, store=folder / "store", out=folder / "out", progress=False)


@pytest.fixture
def store(finished, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(finished.store, tmp_path / "mlruns")


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        quiet = [
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--disable-quic",
        ]
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture(scope="session")
def wordnet():
    try:
        return find_wordnet()
    except snc_search.InputError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session", autouse=True)
def warm_workers():
    """Searches in this process share their workers, whose imports take longer than a small search does."""
    idle = []

    class Borrowed:
        def __init__(self):
            self.process = idle.pop() if idle else Process()
            self.submit = self.process.submit

        def shutdown(self, wait=True):
            # A pool that has broken is shut down without waiting.
            idle.append(self.process) if wait else self.process.shutdown(wait)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("snc_search.api.workspace.Process", Borrowed)
        yield
    for process in idle:
        process.shutdown()
