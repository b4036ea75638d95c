"""Writing files that survive a kill, and tables that stay text in a spreadsheet."""

import csv
import io
import os
import re
import threading
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any

from snc_search.errors import unwritable

BYTE_ORDER_MARK = "\ufeff"
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def write_atomically(path: Path, content: str | bytes) -> None:
    partial = path.with_name(f".{path.name}.{os.getpid()}.{threading.get_ident()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(content.encode() if isinstance(content, str) else content)
        _replace_patiently(partial, path)
    except OSError as error:
        raise unwritable(path, error.strerror) from error
    finally:
        with suppress(OSError):
            partial.unlink()


def _replace_patiently(partial: Path, path: Path) -> None:
    """Windows refuses while any program, such as `snc-search list` or a virus scanner, is reading the file."""
    for seconds in (0.01, 0.05, 0.2, 0.5):
        with suppress(PermissionError):
            partial.replace(path)
            return
        time.sleep(seconds)
    partial.replace(path)


def write_files(folder: Path, files: Mapping[str, str | bytes]) -> None:
    for name, content in files.items():
        write_atomically(folder / name, content)


def folder_state(folder: Path) -> str:
    """Changes whenever a file below the folder does."""
    files = sorted(path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    state = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    return blake2b(ascii(state).encode(), digest_size=16).hexdigest()


def printable(text: str) -> str:
    """Replace the characters that XML forbids and terminals obey."""
    return _CONTROL.sub("\ufffd", text)


def csv_text(header: Sequence[Any], rows: Iterable[Sequence[Any]]) -> str:
    """A table in which no text can be taken for a formula. Without its byte-order mark, Excel garbles accents."""
    buffer = io.StringIO()
    buffer.write(BYTE_ORDER_MARK)
    csv.writer(buffer).writerows([_inert(cell) for cell in row] for row in [header, *rows])
    return buffer.getvalue()


def frame_csv(frame: Any) -> str:
    """A DataFrame as such a table, with missing values empty."""
    return csv_text(list(frame), frame.astype(object).where(frame.notna(), None).itertuples(index=False))


def _inert(cell: Any) -> Any:
    if not isinstance(cell, str):
        return cell
    return f"'{printable(cell)}" if cell.lstrip().startswith(("=", "+", "-", "@")) else printable(cell)
