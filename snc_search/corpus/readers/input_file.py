"""A file that the user named, with how to read it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from snc_search.corpus.options import ReadOptions
from snc_search.corpus.readers.decoding import decode, read_bytes
from snc_search.corpus.readers.table import Table


@dataclass(frozen=True)
class InputFile:
    """Text without fields is one document if the file is one of many under `root`."""

    path: Path
    options: ReadOptions
    root: Path | None = None

    @cached_property
    def suffix(self) -> str:
        return Path(self.path.name.lower().removesuffix(".gz")).suffix

    @property
    def chosen(self) -> list[str]:
        return list(self.options.columns.values())

    @property
    def is_among_texts(self) -> bool:
        """Then it takes more to show that it is something other than a text."""
        return bool(self.root) and self.suffix == ".txt"

    def as_document(self, format: str, text: str) -> Table:
        """The file as one document, with the phrases of its .key file if it has one."""
        folder, key = self.path.parent, f"{self.path.stem}.key"
        places = [folder / key, folder / "keys" / key, folder.parent / "keys" / key]
        keys = next((decode(read_bytes(place), self.options.encoding) for place in places if place.is_file()), "")
        name = self.path.relative_to(self.root or folder).with_suffix("").as_posix()
        return Table(format, {"id": [name], "text": [text], "keyphrases": [keys]}, is_one_document=True)
