"""Finds spaCy's English pipeline, which pip cannot install, and fetches it once if it is missing."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from snc_search.corpus.datasets.downloads import download_folder
from snc_search.errors import SncSearchError

NAME = "en_core_web_sm"
VERSION = "3.8.0"
SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"


def local_english_model() -> str | None:
    """What `spacy.load` takes, if the pipeline is here: the installed package's name, or the downloaded folder."""
    if find_spec(NAME):
        return NAME
    return str(_folder()) if _folder().exists() else None


def english_model() -> str:
    if found := local_english_model():
        return found
    with FileLock(f"{_folder()}.lock"):
        if not _folder().exists():
            _fetch(_folder())
    return str(_folder())


def _folder() -> Path:
    return download_folder("spacy") / f"{NAME}-{VERSION}"


def _fetch(folder: Path) -> None:
    # A thread of its own, because a notebook's thread already runs an event loop.
    with TemporaryDirectory(dir=folder.parent) as scratch, ThreadPoolExecutor(1) as thread:
        try:
            thread.submit(asyncio.run, _download(Path(scratch))).result()
        except Exception as error:
            raise SncSearchError(
                f"Could not download spaCy's {NAME} ({error}). Check the connection, or install it with "
                f"`python -m spacy download {NAME}`, then run again."
            ) from error
        next(Path(scratch, "package").rglob("config.cfg")).parent.rename(folder)


async def _download(scratch: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    found = await Gateway(cache_dir=scratch / "index").query(
        ["conda-forge"], ["noarch"], [f"spacy-model-{NAME} =={VERSION}"], recursive=False
    )
    checksum = bytes.fromhex(SHA256)
    url = next(record.url for records in found for record in records if record.sha256 == checksum)
    await download_and_extract(Client(), url, scratch / "package", checksum)
