"""The network under spaCy's English tagger and parser, run for inference alone."""

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from thinc.api import Model

EPSILON = np.float32(1e-8)


class TokenVectors:
    """It gives the vectors of the `tok2vec` model that it is made from, and none depends on another text."""

    def __init__(self, model: Model) -> None:
        features, _, hashes, mix, _ = model.layers[0].layers
        self._columns, self._hashes, self._mix = features.attrs["columns"], hashes.layers[0], mix.layers[0]
        residuals = model.layers[1].layers[0].layers
        self._layers = [_Convolution(each) for each in residuals]

    def of(self, docs: list[Doc]) -> list[np.ndarray]:
        """Each distinct word is embedded once, by BLIS, whose rounding does not depend on a matrix's height."""
        features = np.concatenate([doc.to_array(self._columns) for doc in docs])
        rows = features.view(f"V{features.itemsize * len(self._columns)}").ravel()
        _, first, word = np.unique(rows, return_index=True, return_inverse=True)
        words = self._mix.predict(self._hashes.predict(features[first]))
        return [self._in_context(words[own]) for own in np.split(word, np.cumsum(list(map(len, docs)))[:-1])]

    def _in_context(self, words: np.ndarray) -> np.ndarray:
        """The model was trained with a margin of empty tokens, of which each layer uses up one on either side."""
        # One text at a time, since NumPy's rounding does depend on the height.
        margin = np.zeros((len(self._layers), words.shape[1]), np.float32)
        vectors = np.concatenate([margin, words, margin])
        for layer in self._layers:
            vectors = layer.of(vectors)
        return vectors


class _Convolution:
    """A residual maxout layer over three tokens, normalised."""

    def __init__(self, residual: Model) -> None:
        maxout, norm = (next(each for each in residual.walk() if each.name == name) for name in ("maxout", "layernorm"))
        weights = np.asarray(maxout.get_param("W")).T  # inputs × pieces × outputs
        self._weights, self._biases = weights.reshape(len(weights), -1), maxout.get_param("b").T.ravel()
        self._gain, self._shift = norm.get_param("G"), norm.get_param("b")

    def of(self, vectors: np.ndarray) -> np.ndarray:
        width = vectors.shape[1]
        pieces = np.concatenate([vectors[:-2], vectors[1:-1], vectors[2:]], axis=1) @ self._weights
        pieces += self._biases
        best = np.maximum(np.maximum(pieces[:, :width], pieces[:, width:-width]), pieces[:, -width:])
        best -= best.mean(1, keepdims=True)
        best /= np.sqrt(np.vecdot(best, best) / width + EPSILON)[:, None]
        return vectors[1:-1] + best * self._gain + self._shift
