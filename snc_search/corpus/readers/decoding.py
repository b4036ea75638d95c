"""A file's bytes, and those bytes as text."""

import gzip
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from charset_normalizer import from_bytes

from snc_search.corpus import limits
from snc_search.errors import InputError

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
BLOCK_BYTES = 1_000_000


def read_blocks(path: Path) -> Iterator[bytes]:
    """A file piece by piece, unpacked if it is gzipped."""
    try:
        limits.check_bytes(path.stat().st_size)
        with path.open("rb") as file:
            stream = gzip.open(file) if file.peek(2).startswith(b"\x1f\x8b") else file  # noqa: SIM115
            size = 0
            while block := stream.read(BLOCK_BYTES):
                size += len(block)
                limits.check_bytes(size)
                yield block
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"It cannot be read: {getattr(error, 'strerror', None) or error}.") from None


def read_bytes(path: Path) -> bytes:
    return b"".join(read_blocks(path))


def decode(content: bytes, encoding: str | None = None) -> str:
    """Text with plain line ends and no byte-order mark."""
    try:
        text = content.decode(encoding) if encoding else _in_a_usual_encoding(content)
    except (LookupError, ValueError) as error:
        raise InputError(f"It cannot be read with --encoding {encoding}: {error}.") from None
    if text is None or text[:2000].count("\0") > 2:
        raise InputError("It is not text in UTF-8, UTF-16 or Windows-1252. Save it as text, or name its --encoding.")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def filled_lines(text: str) -> Iterator[str]:
    """The lines that are not blank, one at a time."""
    return (match[0].rstrip() for match in re.finditer(r"\S.*", text))


def _in_a_usual_encoding(content: bytes) -> str | None:
    # Odd text is still text, so the library's measure of messiness rules nothing out.
    matches = from_bytes(content, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False)
    return next((str(match) for name in ENCODINGS for match in matches if name in match.could_be_from_charset), None)
