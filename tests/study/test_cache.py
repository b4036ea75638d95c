import sqlite3

import numpy as np
import pytest

from snc_search.study.execution.cache import Cache
from snc_search.weighting.network import Network


@pytest.fixture
def cache(tmp_path):
    cache = Cache(tmp_path / "cache.db")
    cache.put({"a": Network(3, np.array([[0, 1]]), np.array([0.5])), "b": Network(1, np.zeros((0, 2)), np.zeros(0))})
    cache.close()
    return cache


def test_entries_come_back_equal(cache):
    found = cache.get(["a", "b", "c"], Network)
    assert (found["a"].vertices, found["a"].edges.tolist(), found["b"].edges.shape) == (3, [[0, 1]], (0, 2))
    assert "c" not in found


def test_a_damaged_entry_is_missing(cache):
    with sqlite3.connect(cache.path) as database:
        value = database.execute("SELECT value FROM entries WHERE key = 'a'").fetchone()[0]
        database.execute("UPDATE entries SET value = ? WHERE key = 'a'", [value[:-1] + b"!"])
    assert list(cache.get(["a", "b"], Network)) == ["b"]


@pytest.mark.parametrize("damage", [lambda content: content[:20_000], lambda content: b"junk" * 1000])
def test_a_damaged_file_starts_afresh(cache, damage):
    cache.path.write_bytes(damage(cache.path.read_bytes()))
    assert cache.get(["a"], Network) == {}
    cache.put({"a": 1})
    assert cache.get(["a"], int) == {"a": 1}
