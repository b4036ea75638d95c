"""What MLflow should hold: an experiment for each subject, and a run for each record."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from typing import Any

from snc_search.codec import digest

PACKAGES = (
    "snc-search",
    "optuna",
    "mlflow",
    "spacy",
    "sentence-transformers",
    "torch",
    "numpy",
    "networkx",
    "igraph",
)
Artifacts = Mapping[str, str | bytes]


@dataclass(frozen=True)
class Subject:
    """What an experiment is about: a search, a clustering or a comparison.

    Attributes:
        identity: With the name, it finds the experiment, whatever that is called by now.
        dataset: The corpus's name.
        corpus: Its digest.
        description: Plain text.
        paths: The folders on this machine that its settings name. No server is told them.
    """

    name: str
    identity: str
    dataset: str = ""
    corpus: str = ""
    description: str = ""
    paths: tuple[str, ...] = ()


@dataclass(frozen=True)
class Link:
    """To one file of the run with a key, or to all of them. It is left out while they are not there."""

    label: str
    key: str
    file: str = ""


def map_links(key: str, folder: str = "") -> tuple[Link, ...]:
    """MLflow's preview never finishes loading an SVG."""
    return Link("Map", key, f"{folder}map.png"), Link("Report", key, f"{folder}report.html")


@dataclass(frozen=True, eq=False)
class RunRecord:
    """One run as it should be.

    Attributes:
        key: Names the run within its search, for good.
        tags: `kind` among them decides which of its files a server may have.
        content: Changes whenever the artifacts do. One that begins with another stands for the same files, and more.
        artifacts: Makes the files, if they have to be written.
        description: Plain text. The links follow it on the run's page.
        seconds: Its duration.
    """

    key: str
    name: str
    params: dict[str, Any]
    metrics: dict[str, Any]
    tags: dict[str, str]
    content: str = ""
    artifacts: Callable[[], Artifacts] = field(default=dict)
    failed: bool = False
    description: str = ""
    links: tuple[Link, ...] = ()
    seconds: float = 0

    @property
    def fingerprint(self) -> str:
        """Changes whenever the figures do."""
        return digest(self.metrics, self.tags, self.seconds)


@cache
def versions() -> dict[str, str]:
    return {f"version.{package}": version(package) for package in PACKAGES}
