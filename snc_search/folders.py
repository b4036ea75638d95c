"""Folders of results. Each lists what snc-search wrote there, so that the user's own files are never touched."""

from collections.abc import Mapping
from pathlib import Path

import msgspec

from snc_search.errors import InputError
from snc_search.files import write_files

LISTING = ".snc-search.json"
USUAL_PLACE = "snc-results"


def results_folder(out: str | Path | None, name: str) -> Path:
    folder = Path(out or Path(USUAL_PLACE, name)).expanduser().resolve()
    if folder.is_file():
        raise InputError(f"--out takes a folder, and {folder} is a file.")
    return folder


def results_in(folder: Path) -> dict[str, str]:
    """The files written to a folder, each with its edition."""
    try:
        return msgspec.json.decode((folder / LISTING).read_bytes(), type=dict[str, str])
    except (OSError, msgspec.DecodeError):
        return {}


def write_results(folder: Path, files: Mapping[str, str | bytes], edition: str) -> None:
    """Write files that belong together. Whatever is left of an edition that they replace is removed."""
    earlier = results_in(folder)
    shared = USUAL_PLACE not in folder.parts[-3:-1]
    for path in map(folder.joinpath, files):
        if shared and path.name not in earlier and path.exists():
            raise InputError(f"The results would overwrite {path}, which is not one of them. Choose another --out.")
    replaced = {earlier[name] for name in files if name in earlier} - {edition}
    kept = {name: its for name, its in earlier.items() if its not in replaced}
    listing = kept | dict.fromkeys(files, edition)
    for path in folder.glob("*"):
        if path.name in earlier and path.name not in listing:
            path.unlink()
    write_files(folder, {LISTING: msgspec.json.encode(listing), **files})
