"""The list, in each folder of results, of the files that snc-search wrote there."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from snc_search.codec import digest
from snc_search.files import write_atomically

LISTING = ".snc-search.json"
BEFORE_UPGRADE = "before-upgrade"
LOCKED = "locked"


@dataclass(frozen=True)
class Edition:
    """Files that belong together: one `part`, such as a trial's map, of what one `source`, such as a ranking, gives."""

    source: str
    part: str = ""


@dataclass(frozen=True)
class Entry:
    """A file that we wrote, and the digests that it may have: two while it is being replaced."""

    edition: Edition
    digests: list[str]


def results_in(folder: Path) -> set[str]:
    """The names of the files that we wrote to a folder."""
    return set(_listed(folder))


def is_ours(path: Path, listing: dict[str, Entry]) -> bool:
    return path.name in listing and path.is_file() and digest_of(path) in listing[path.name].digests


def digest_of(path: Path) -> str:
    try:
        return digest(path.read_bytes()) if path.is_file() else ""
    except PermissionError:  # on Windows, a program may keep others even from reading
        return LOCKED


def _listed(folder: Path) -> dict[str, Entry | str]:
    try:
        listing = msgspec.json.decode((folder / LISTING).read_bytes(), type=dict[str, Entry | str])
    except OSError, msgspec.DecodeError:
        return {}
    return {name: entry for name, entry in listing.items() if Path(name).name == name}


def read_listing(folder: Path) -> dict[str, Entry]:
    return {name: entry for name, entry in _listed(folder).items() if isinstance(entry, Entry)}


def save_listing(folder: Path, listing: dict[str, Entry]) -> None:
    write_atomically(folder / LISTING, msgspec.json.encode(listing))


def upgrade_listing(folder: Path, originals: Path) -> None:
    """Format 1 listed names without digests. The store's copies show which files are unedited.

    An edition of which the store has no copy at all is set aside, since any file of it may have been edited.
    """
    editions = {name: entry for name, entry in _listed(folder).items() if isinstance(entry, str)}
    if not editions:
        return
    copies = {name: [digest_of(path) for path in originals.glob(f"*/*/artifacts/{name}")] for name in editions}
    known = {editions[name] for name in editions if digest_of(folder / name) in copies[name]}
    listing = read_listing(folder)
    for name, edition in editions.items():
        if edition in known:
            listing[name] = Entry(Edition(edition), copies[name])
        elif (folder / name).is_file():
            (folder / BEFORE_UPGRADE).mkdir(exist_ok=True)
            (folder / name).rename(folder / BEFORE_UPGRADE / name)
    save_listing(folder, listing)
