import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of third-party corpora and reference figures."""
    folder = Path(os.environ.get("SNC_SEARCH_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("third-party data is not here: set SNC_SEARCH_TEST_DATA to its folder")
    return folder.resolve()
