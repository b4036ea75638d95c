"""Tables as text."""

from pathlib import Path

import pandas as pd


def read_sheet(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, dtype=str, keep_default_na=False, index_col=False)
