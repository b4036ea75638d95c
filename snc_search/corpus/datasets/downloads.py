"""Where downloaded models and benchmarks live."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def download_folder(kind: str) -> Path:
    folder = Path(os.environ.get("SNC_SEARCH_DOWNLOADS") or user_cache_path("snc-search")) / kind
    folder.mkdir(parents=True, exist_ok=True)
    return folder
