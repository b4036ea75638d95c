import subprocess

import psutil
import pytest
import requests

from tests.support import COMMAND


class App:
    """The real command, in a folder of its own."""

    def __init__(self, folder):
        self.folder = folder
        self.start()

    def start(self):
        command = [*COMMAND, "app", "--no-browser", "--jobs", "2"]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()
        self.root, self.token = self.address.split("?token=")

    def kill(self):
        for each in [*psutil.Process(self.process.pid).children(recursive=True), self.process]:
            each.kill()
        self.process.communicate()

    def ask(self, method, path, **options):
        return requests.request(method, f"{self.root}{self.token}/{path}", timeout=120, **options)


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    running = App(tmp_path_factory.mktemp("app"))
    yield running
    running.kill()
