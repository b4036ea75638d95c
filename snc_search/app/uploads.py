"""Copies of the user's files, kept until the app ends. A search keeps its own cleaned corpus."""

import re
from collections.abc import AsyncIterator
from pathlib import Path
from uuid import uuid4

from snc_search.corpus.limits import FILE_BYTES, refuse_past
from snc_search.errors import InputError

MOST_FILES = 5_000
MOST_BYTES = 2 * FILE_BYTES  # for all uploads together
LONGEST_NAME = 60  # characters, each of up to four bytes
NOT_IN_A_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^[. ]|[. ]$|(?i:^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$)))')


class Uploads:
    """Files come in batches, each of which makes one corpus."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._bytes = folder, 0
        self._batches: dict[str, list[Path]] = {}

    def new_batch(self) -> str:
        self._batches[batch := uuid4().hex] = []
        return batch

    async def add(self, batch: str, name: str, size: int, content: AsyncIterator[bytes]) -> None:
        files = self._files(batch)
        refuse_past(MOST_FILES, len(files) + 1, "files", "The upload", "Name their folder to `snc-search run`.")
        refuse_past(MOST_BYTES, self._bytes + size, "bytes", "The upload", "Start the app again to clear earlier ones.")
        # A folder each, since two files may have one name.
        path = self._folder / uuid4().hex / (NOT_IN_A_NAME.sub("_", name[-LONGEST_NAME:]) or "_")
        path.parent.mkdir()
        self._bytes += size
        with path.open("wb") as file:
            async for chunk in content:
                file.write(chunk)
        files.append(path)

    def sources(self, batch: str) -> list[Path | str]:
        return ["example"] if batch == "example" else [*self._files(batch)]

    def without_folders(self, message: str) -> str:
        """A message names a file as the user knows it."""
        return re.sub(re.escape(str(self._folder)) + r"[/\\]\w{32}[/\\]", "", message)

    def _files(self, batch: str) -> list[Path]:
        if batch not in self._batches:
            raise InputError("The app has been started again since then. Go to the start, and choose the files again.")
        return self._batches[batch]
