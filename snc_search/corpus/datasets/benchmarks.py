"""The paper's data sets by name: downloaded once, and checked by hash."""

import io
import re
import tarfile
import tomllib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from snc_search.corpus.corpus import Document
from snc_search.corpus.datasets.downloads import download_folder
from snc_search.errors import SncSearchError

BENCHMARKS = tomllib.loads((Path(__file__).parent / "benchmarks.toml").read_text(encoding="utf-8"))


def benchmark(name: str) -> list[Document]:
    import pooch

    source = BENCHMARKS[name]
    folder, filename = download_folder("benchmarks"), PurePosixPath(source["url"]).name
    try:
        archive = Path(pooch.retrieve(source["url"], f"sha256:{source['sha256']}", filename, folder))
    except (OSError, ValueError) as error:
        raise SncSearchError(
            f"Could not download {name} ({type(error).__name__}). Check the connection, "
            f"or save {source['url']} in {folder} yourself."
        ) from error
    documents = _inspec(archive) if name == "inspec" else _texts_with_keys(archive)
    return sorted(documents, key=lambda document: (int(document.id) if name == "inspec" else 0, document.id))


def _texts_with_keys(archive: Path) -> Iterator[Document]:
    with ZipFile(archive) as files:
        for name in files.namelist():
            path = PurePosixPath(name)
            if path.parent.name == "docsutf8" and path.suffix == ".txt":
                keys = files.read(f"{path.parent.parent}/keys/{path.stem}.key").decode().splitlines()
                yield _document(path.stem, files.read(name).decode(), keys)


def _inspec(archive: Path) -> Iterator[Document]:
    with tarfile.open(archive) as outer:
        parts = [
            inner.read() for member in outer if member.name.endswith(".zip") and (inner := outer.extractfile(member))
        ]
    for part in parts:
        with ZipFile(io.BytesIO(part)) as files:
            for name in files.namelist():
                if name.endswith(".abstr"):
                    # A line that starts with a tab continues the one before.
                    title, _, abstract = re.sub(r"\r?\n\t", " ", files.read(name).decode()).partition("\n")
                    keys = files.read(name.replace(".abstr", ".uncontr")).decode().split(";")
                    yield _document(PurePosixPath(name).stem, f"{title.strip()}. {abstract}", keys)


def _document(identifier: str, text: str, keys: list[str]) -> Document:
    return Document(identifier, " ".join(text.split()), tuple(" ".join(key.split()) for key in keys if key.strip()))
