"""Writing results without touching a file that the user wrote or edited."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from snc_search.codec import digest
from snc_search.errors import InputError, StoreError
from snc_search.files import write_atomically
from snc_search.folders.listing import (
    LISTING,
    LOCKED,
    Edition,
    Entry,
    digest_of,
    is_ours,
    read_listing,
    save_listing,
    upgrade_listing,
)

USUAL_PLACE = "snc-results"


def results_folder(out: str | Path | None, name: str) -> Path:
    folder = Path(out or Path(USUAL_PLACE, name)).expanduser().resolve()
    if folder.is_file():
        raise InputError(f"--out takes a folder, and {folder} is a file.")
    return folder


def refuse_overwriting(folder: Path, names: Iterable[str], originals: Path) -> None:
    """Stop, before any work, if one of these files is the user's. `originals` is the store's folder of artifacts."""
    upgrade_listing(folder, originals)
    listing = read_listing(folder)
    for name in (each for each in names if _neighbour(each) not in listing):  # those go on beside the user's
        if (folder / name).exists() and not is_ours(folder / name, listing) and digest_of(folder / name) != LOCKED:
            whose = "has been changed since snc-search wrote it" if name in listing else "is not one of them"
            raise InputError(
                f"The results would overwrite {folder / name}, which {whose}. Choose another --out, or rename the file."
            )


def holds_results(folder: Path, names: Iterable[str], edition: Edition) -> bool:
    listing = read_listing(folder)
    return all(is_ours(folder / name, listing) and listing[name].edition == edition for name in names)


def write_results(
    folder: Path, files: Mapping[str, str | bytes], edition: Edition, outdated: Iterable[str] = ()
) -> list[str]:
    """Write files. Remove the `outdated` ones, and what is left of replaced editions, in subfolders too.

    Returns:
        A warning for each file that was edited or is open in another program, and so got a neighbour such as
        trials.new.csv.
    """
    before = read_listing(folder)
    replaced = {before[name].edition for name in files if name in before} - {edition}
    old_sources = {each.source for each in replaced} - {edition.source}
    for listing in folder.glob(f"*/{LISTING}") if old_sources else []:
        inner = read_listing(listing.parent)
        _remove(listing.parent, {name for name, entry in inner.items() if entry.edition.source in old_sources})
    stale = {name for name, entry in before.items() if entry.edition in replaced or entry.edition.source in old_sources}
    _remove(folder, {*stale, *outdated, *map(_neighbour, files)} - set(files))

    contents = {name: content.encode() if isinstance(content, str) else content for name, content in files.items()}
    held_up = _replace(folder, contents, edition)
    _replace(folder, {_neighbour(name): contents[name] for name in held_up}, edition)
    return [f"{folder / name} is edited or open in another program. See {_neighbour(name)}." for name in held_up]


def _neighbour(name: str) -> str:
    return f"{Path(name).stem}.new{Path(name).suffix}"


def _replace(folder: Path, contents: dict[str, bytes], edition: Edition) -> list[str]:
    """Write the files that may be written, and name the others."""
    listing = read_listing(folder)
    new = {name: digest(content) for name, content in contents.items()}
    old = {name: digest_of(folder / name) for name in contents}
    free = [name for name in contents if not (folder / name).exists() or is_ours(folder / name, listing)]
    # Both digests are listed first, so that a kill never leaves a file of ours looking like the user's.
    save_listing(folder, listing | {name: Entry(edition, [old[name], new[name]]) for name in free})
    written = {name for name in free if old[name] == new[name] or _written(folder / name, contents[name])}
    save_listing(folder, listing | {name: Entry(edition, [new[name]]) for name in sorted(written)})
    return [name for name in contents if name not in written]


def _written(path: Path, content: bytes) -> bool:
    try:
        write_atomically(path, content)
    except StoreError as error:
        if isinstance(error.__cause__, PermissionError):  # as Windows says of a file that Excel has open
            return False
        raise
    return True


def _remove(folder: Path, names: set[str]) -> None:
    """An edited file stays, and is the user's from now on."""
    listing = read_listing(folder)
    if not (names := names & set(listing)):
        return
    for name in names:
        if digest_of(folder / name) == LOCKED:
            continue
        try:
            if is_ours(folder / name, listing):
                (folder / name).unlink()
            del listing[name]
        except PermissionError:
            continue
    save_listing(folder, listing)
    if [path.name for path in folder.iterdir()] == [LISTING]:
        (folder / LISTING).unlink()
        with suppress(OSError):
            folder.rmdir()
