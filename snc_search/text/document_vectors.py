"""What a selection or a measure gets when it needs "vectors"."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class DocumentVectors:
    """`embeddings` has a unit vector in each document's row."""

    embeddings: np.ndarray
