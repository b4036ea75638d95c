"""A file's bytes, and those bytes as text."""

import gzip
import zlib
from pathlib import Path

from charset_normalizer import from_bytes

from snc_search.corpus import limits
from snc_search.errors import InputError

ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def read_bytes(path: Path) -> bytes:
    try:
        check_size(path.stat().st_size)
        content = path.read_bytes()
        if content.startswith(b"\x1f\x8b"):
            with gzip.open(path) as packed:
                content = packed.read(limits.FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"It cannot be read: {getattr(error, 'strerror', None) or error}.") from None
    check_size(len(content))
    return content


def check_size(size: int) -> None:
    limits.refuse_past(limits.FILE_BYTES, size, "bytes, unpacked", "The file", "Export fewer records or fields.")


def decode(content: bytes, encoding: str | None = None) -> str:
    """Text with plain line ends and no byte-order mark."""
    try:
        text = content.decode(encoding) if encoding else _in_a_usual_encoding(content)
    except (LookupError, UnicodeError) as error:
        raise InputError(f"It cannot be read with --encoding {encoding}: {error}.") from None
    if text is None or text[:2000].count("\0") > 2 or text.startswith("%PDF"):
        raise InputError("It is not text in UTF-8, UTF-16 or Windows-1252. Save it as text, or name its --encoding.")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def _in_a_usual_encoding(content: bytes) -> str | None:
    # Odd text is still text, so the library's measure of messiness rules nothing out.
    matches = from_bytes(content, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False)
    return next((str(match) for name in ENCODINGS for match in matches if name in match.could_be_from_charset), None)
