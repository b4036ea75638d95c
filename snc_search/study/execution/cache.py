"""Results by key, in one SQLite file that is safe to lose."""

import sqlite3
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from zlib import crc32

import msgspec

from snc_search.codec import decode, encode
from snc_search.errors import unwritable

_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")


class Cache:
    """Entries are written in transactions and carry a checksum. A damaged one counts as missing."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None

    def get(self, keys: Iterable[str], kind: Any) -> dict[str, Any]:
        """The sound entries among these keys."""
        keys = list(keys)

        def read(database: sqlite3.Connection) -> dict[str, Any]:
            found = {}
            for first in range(0, len(keys), 500):
                some = keys[first : first + 500]
                query = f"SELECT key, checksum, value FROM entries WHERE key IN ({','.join('?' * len(some))})"
                for key, checksum, value in database.execute(query, some).fetchall():
                    with suppress(msgspec.DecodeError, TypeError):
                        if crc32(value) == checksum:
                            found[key] = decode(value, kind)
            return found

        return self._transact(read)

    def put(self, entries: Mapping[str, Any]) -> None:
        contents = {key: encode(value) for key, value in entries.items()}

        def write(database: sqlite3.Connection) -> None:
            for key, content in contents.items():
                # As a parameter, a large value would be copied twice more.
                row = database.execute(
                    "REPLACE INTO entries VALUES (?, ?, zeroblob(?))", (key, crc32(content), len(content))
                )
                with database.blobopen("entries", "value", row.lastrowid or 0) as blob:
                    blob.write(content)

        self._transact(write)

    def size(self) -> int:
        """The bytes of all entries."""
        query = "SELECT total(length(value)) FROM entries"
        return int(self._transact(lambda database: database.execute(query).fetchone()[0])) if self.path.exists() else 0

    def clear(self) -> None:
        """The file stays, since other processes may have it open."""
        if self.path.exists():
            self._transact(lambda database: database.executescript("DELETE FROM entries; VACUUM;"))

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _transact(self, action: Callable[[sqlite3.Connection], Any], mend: bool = True) -> Any:
        try:
            with self._open() as database:
                return action(database)
        except sqlite3.DatabaseError as error:
            self.close()
            if not (mend and getattr(error, "sqlite_errorname", "SQLITE_ERROR").startswith(_DAMAGE)):
                raise unwritable(self.path, error) from error
        self.path.unlink(missing_ok=True)
        return self._transact(action, mend=False)

    def _open(self) -> sqlite3.Connection:
        if not self._connection:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(self.path, timeout=120, check_same_thread=False)
            self._connection.executescript(
                """
                PRAGMA page_size = 16384;
                PRAGMA synchronous = OFF;
                CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, checksum INTEGER, value BLOB);
                """
            )
        return self._connection
